"""The Indonesian front end: text to sentences of tokens, with parts of speech and names.

Every resolver starts from `front_end().parse(text)`. For `Joko Santoso membaca bukunya.` (Joko
Santoso reads his book) it gives one sentence:

    text    Joko        Santoso     membaca     buku    nya     .
    tag     NNP         NNP         VBT         NNO     PRK     PUN
    name    B-person    I-person    O           O       O       O

Rules cut the text into words, sentences and clitics. Then two conditional random fields (CRFs)
label each sentence: one with parts of speech, and the next, which sees those, with names.
"""

import threading
from collections.abc import Iterable, Set
from functools import cache
from itertools import pairwise
from pathlib import Path
from sys import intern
from typing import NamedTuple
from unicodedata import normalize

import pycrfsuite
import regex

from padan.indonesian import tags
from padan.indonesian.clitics import ENCLITICS, split_clitics
from padan.indonesian.lexicon import load_lexicon
from padan.indonesian.sentences import group_sentences
from padan.indonesian.tagger_features import Features
from padan.indonesian.tokens import Token, is_emoji, split_words

MODEL_FOLDER = Path(__file__).parents[1] / "models" / "indonesian"

_SURROGATE = regex.compile(r"[\ud800-\udfff]")
_REPLACEMENT_CHARACTER = "\ufffd"


class Labeller:
    """A trained CRF that threads can share. From each token's features it gives its label."""

    def __init__(self, path: Path) -> None:
        # CRFsuite reads from this buffer for as long as it lives.
        self._model = path.read_bytes()
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(self._model)
        self._lock = threading.Lock()

    def __call__(self, features: list[list[str]]) -> list[str]:
        with self._lock:
            labels = self._tagger.tag(features)
        return list(map(intern, labels))


class FrontEnd:
    """The lexicon and the two taggers of one folder."""

    def __init__(self, folder: Path) -> None:
        self.lexicon = load_lexicon(folder / "lexicon.tsv.gz")
        self._features = Features(self.lexicon)
        self._tag_labeller = Labeller(folder / "tags.crfsuite")
        self._name_labeller = Labeller(folder / "names.crfsuite")

    def parse(
        self,
        text: str,
        spans: Iterable[tuple[int, int]] = (),
        tokens: list[list[tuple[int, int]]] | None = None,
    ) -> list[list[Token]]:
        """The tagged sentences of a text.

        Args:
            text: running text.
            spans: given mentions. No token reaches across the start or the end of one.
            tokens: the spans of the user's own words, sentence by sentence. Clitics are still
                split from them.
        """
        # JSON may hold a lone surrogate, and CRFsuite takes UTF-8.
        text = _SURROGATE.sub(_REPLACEMENT_CHARACTER, text)
        if tokens is None:
            sentences = group_sentences(text, split_words(text))
        else:
            sentences = _given_sentences(text, tokens)
        sentences = [split_clitics(text, sentence, self.lexicon) for sentence in sentences]

        edges = {edge for span in spans for edge in span}
        if edges:
            sentences = [_cut_at(edges, text, sentence) for sentence in sentences]

        for sentence in sentences:
            self.annotate(sentence)
        return sentences

    def annotate(self, sentence: list[Token]) -> None:
        """Fill in each token's `tag` and `name`."""
        # The training data has no emoji, so the labellers are not shown any.
        words = []
        for token in sentence:
            if is_emoji(token):
                token.tag = tags.PUNCTUATION
                token.name = tags.NO_NAME
            else:
                words.append(token)

        tag_features = self._features.for_tags(words)
        tag_labels = self._tag_labeller(tag_features)
        for token, tag in zip(words, tag_labels, strict=True):
            token.tag = tag

        name_features = self._features.for_names(words, tag_features)
        name_labels = self._name_labeller(name_features)
        for token, name in zip(words, name_labels, strict=True):
            token.name = name


@cache
def front_end() -> FrontEnd:
    """The front end that ships with the package."""
    return FrontEnd(MODEL_FOLDER)


def _given_sentences(text: str, word_spans: list[list[tuple[int, int]]]) -> list[list[Token]]:
    """The user's own words as tokens, without any empty sentence."""
    sentences = []
    for spans in word_spans:
        if spans:
            sentences.append([_token(text, start, end) for start, end in spans])
    return sentences


def _cut_at(edges: Set[int], text: str, sentence: list[Token]) -> list[Token]:
    """The sentence with each token cut at those of the offsets that fall inside it."""
    tokens = []
    for token in sentence:
        inner_offsets = range(token.start + 1, token.end)
        cuts = [offset for offset in inner_offsets if offset in edges]
        if not cuts:
            tokens.append(token)
            continue
        for start, end in pairwise([token.start, *cuts, token.end]):
            tokens.append(_token(text, start, end))
    return tokens


def _token(text: str, start: int, end: int) -> Token:
    written = text[start:end]
    word = normalize("NFC", written)
    return Token(word, start, end, clitic=written in ENCLITICS)


class NameSpan(NamedTuple):
    """The tokens from `first` to before `end` name a `person`, a `place` or an `organisation`."""

    first: int
    end: int
    type: str


def name_spans(labels: list[str]) -> list[NameSpan]:
    """The names in a sequence of the name tagger's labels.

    `B-person I-person O B-place` has a person from 0 to 2 and a place from 3 to 4. An `I-` label
    that continues no name of its type begins one.
    """
    names: list[NameSpan] = []
    for position, label in enumerate(labels):
        if label == tags.NO_NAME:
            continue
        first = position
        name_type = label[tags.NAME_TYPE]
        if names and label.startswith(tags.NAME_GOES_ON):
            previous = names[-1]
            if previous.end == position and previous.type == name_type:
                first = names.pop().first
        names.append(NameSpan(first, position + 1, name_type))
    return names
