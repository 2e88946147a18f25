"""The Indonesian front end: text to sentences of tokens with tags and names."""

import threading
from collections.abc import Iterable, Set
from functools import cache
from itertools import pairwise
from pathlib import Path
from sys import intern
from unicodedata import normalize

import pycrfsuite
import regex

from padan.indonesian.clitics import ENCLITICS, split_clitics
from padan.indonesian.lexicon import load_lexicon
from padan.indonesian.sentences import group_sentences
from padan.indonesian.tagger_features import Features
from padan.indonesian.tags import PUNCTUATION
from padan.indonesian.tokens import Token, is_emoji, split_words

MODEL_FOLDER = Path(__file__).parents[1] / "models" / "indonesian"

_SURROGATE = regex.compile(r"[\ud800-\udfff]")


class Labeller:
    """A trained CRF that threads can share."""

    def __init__(self, path: Path) -> None:
        self._model = path.read_bytes()  # CRFsuite reads from this buffer for as long as it lives.
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(self._model)
        self._lock = threading.Lock()

    def __call__(self, features: list[list[str]]) -> list[str]:
        with self._lock:
            return list(map(intern, self._tagger.tag(features)))


class FrontEnd:
    def __init__(self, folder: Path) -> None:
        self.lexicon = load_lexicon(folder / "lexicon.tsv.gz")
        self._features = Features(self.lexicon)
        self._tags = Labeller(folder / "tags.crfsuite")
        self._names = Labeller(folder / "names.crfsuite")

    def parse(
        self,
        text: str,
        spans: Iterable[tuple[int, int]] = (),
        tokens: list[list[tuple[int, int]]] | None = None,
    ) -> list[list[Token]]:
        """Tagged sentences. No token reaches across an edge of one of the `spans`.

        `tokens` gives the spans of the user's own words, sentence by sentence. Clitics are still split from them.
        """
        text = _SURROGATE.sub("\ufffd", text)  # JSON may hold a lone one, and CRFsuite takes UTF-8.
        if tokens is None:
            sentences = group_sentences(text, split_words(text))
        else:
            sentences = [
                [_token(text, *span) for span in sentence] for sentence in tokens if sentence
            ]
        sentences = [split_clitics(text, sentence, self.lexicon) for sentence in sentences]
        if edges := {edge for span in spans for edge in span}:
            sentences = [
                [part for token in s for part in _cut(text, token, edges)] for s in sentences
            ]
        for sentence in sentences:
            self.annotate(sentence)
        return sentences

    def annotate(self, sentence: list[Token]) -> None:
        """Fill in each token's `tag` and `name`."""
        words = []
        for token in sentence:
            if not is_emoji(token):
                words.append(token)
            else:  # The training data has no emoji, so the labellers are not shown any.
                token.tag, token.name = PUNCTUATION, "O"
        features = self._features.for_tags(words)
        for token, tag in zip(words, self._tags(features), strict=True):
            token.tag = tag
        for token, name in zip(
            words, self._names(self._features.for_names(words, features)), strict=True
        ):
            token.name = name


def _cut(text: str, token: Token, edges: Set[int]) -> list[Token]:
    inside = [offset for offset in range(token.start + 1, token.end) if offset in edges]
    if not inside:
        return [token]
    return [_token(text, *span) for span in pairwise([token.start, *inside, token.end])]


def _token(text: str, start: int, end: int) -> Token:
    return Token(normalize("NFC", text[start:end]), start, end, clitic=text[start:end] in ENCLITICS)


@cache
def front_end() -> FrontEnd:
    """The front end that ships with the package."""
    return FrontEnd(MODEL_FOLDER)


def name_spans(labels: list[str]) -> list[tuple[int, int, str]]:
    """First token, end token and type of each name in a sequence of `B-`, `I-` and `O` labels."""
    spans: list[tuple[int, int, str]] = []
    for position, label in enumerate(labels):
        if label == "O":
            continue
        if label[0] == "I" and spans and spans[-1][1:] == (position, label[2:]):
            spans[-1] = (spans[-1][0], position + 1, label[2:])
        else:
            spans.append((position, position + 1, label[2:]))
    return spans
