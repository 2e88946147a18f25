"""Mentions: the user's spans, or the pronouns, names and noun phrases of raw text."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from padan.coref.document import Span
from padan.text.frontend import front_end
from padan.text.phrases import head_of, is_proper, names, noun_phrases
from padan.text.pronouns import PRONOUNS, is_pronoun
from padan.text.tokens import Token
from padan.text.wordlists import word_list


@dataclass(slots=True, eq=False)
class Mention:
    index: int
    """Its place among the document's mentions, which are sorted by start, the longer first."""
    span: Span
    text: str
    sentence: int
    first: int
    """The number of its first token in the document."""
    tokens: list[Token]
    words: tuple[str, ...]
    """In lower case, without punctuation."""
    head: list[Token]
    full_head: list[Token]
    kind: str
    """`pronoun`, `name` or `nominal`."""
    entity: str
    """`person`, `place`, `organisation` or `other`."""

    @property
    def end(self) -> int:
        """The number of the token after it."""
        return self.first + len(self.tokens)

    def overlaps(self, other: "Mention") -> bool:
        return self.span[0] < other.span[1] and other.span[0] < self.span[1]


def words_of(tokens: Iterable[Token]) -> tuple[str, ...]:
    words = ("".join(filter(str.isalnum, token.text.lower())) for token in tokens)
    return tuple(filter(None, words))


class Passage:
    """A parsed text with its mentions: what a sieve reads."""

    def __init__(self, text: str, spans: Iterable[Span] | None = None) -> None:
        given = None if spans is None else set(spans)
        self.text = text
        self.sentences = front_end().parse(text, {edge for span in given or () for edge in span})
        self.tokens = [token for sentence in self.sentences for token in sentence]
        self.sentence_of = [number for number, sentence in enumerate(self.sentences) for _ in sentence]
        self._starts = [token.start for token in self.tokens]
        if given is None:
            given = {span for sentence in self.sentences for span in find_spans(sentence)}
        ordered = sorted(given, key=lambda span: (span[0], -span[1]))
        self.mentions = [self._describe(index, span) for index, span in enumerate(ordered)]

    def _describe(self, index: int, span: Span) -> Mention:
        first, end = bisect_left(self._starts, span[0]), bisect_left(self._starts, span[1])
        text = self.text[span[0] : span[1]]
        tokens = self.tokens[first:end]
        words = words_of(tokens)
        # A given span may hold nothing but white space.
        head, full_head = head_of(tokens or [Token(text, *span)])
        if words and words[0] in PRONOUNS and (len(words) == 1 or is_pronoun(tokens[0])):
            kind, entity = "pronoun", "person"
        elif is_proper(head[0]):
            kind, entity = "name", _name_type(head)
        else:
            kind, entity = "nominal", _noun_type(head[0])
        sentence = self.sentence_of[min(first, len(self.tokens) - 1)] if self.tokens else 0
        return Mention(index, span, text, sentence, first, tokens, words, head, full_head, kind, entity)


def find_spans(sentence: list[Token]) -> Iterator[Span]:
    """Noun phrases, the names inside them, and pronouns."""
    for first, end in noun_phrases(sentence):
        head, _ = head_of(sentence[first:end])
        if head[0].name == "O" and head[0].text.lower() in word_list("times"):
            inner = names(sentence[first:end])
        else:
            yield sentence[first].start, sentence[end - 1].end
            # A name that is the head, or follows only a title, is the phrase's own referent.
            inner = [
                (i, j, kind)
                for i, j, kind in names(sentence[first:end])
                if not any(token is sentence[first + i] for token in head)
                or (kind != "person" and sentence[first + i] is not head[0])
            ]
        yield from ((sentence[first + i].start, sentence[first + j - 1].end) for i, j, _ in inner)
    yield from ((token.start, token.end) for token in sentence if is_pronoun(token))


def _name_type(head: list[Token]) -> str:
    """`Presiden Indonesia` is a person, so a type counts only if the name opens the head or is a person's."""
    if any(token.name.endswith("person") for token in head):
        return "person"
    return head[0].name[2:] or _noun_type(head[0])


def _noun_type(noun: Token) -> str:
    entry = front_end().lexicon.get(noun.text.lower().partition("-")[0])
    kinds = {"person": "person", "location": "place", "group": "organisation"}
    return kinds.get(entry.kind, "other") if entry else "other"
