"""Mentions, and the passage that holds them."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from sys import intern

from padan.coref.document import Document, Span, opening_order
from padan.indonesian import tags
from padan.indonesian.frontend import front_end
from padan.indonesian.phrases import head_of, is_proper
from padan.indonesian.pronouns import PRONOUNS, is_pronoun
from padan.indonesian.proper_nouns import find_proper
from padan.indonesian.tokens import Token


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
    return tuple(map(intern, filter(None, words)))


def best_named(mentions: Iterable[Mention]) -> Mention:
    """The first name, else the first nominal, else the first pronoun."""
    return min(
        mentions,
        key=lambda mention: (("name", "nominal", "pronoun").index(mention.kind), mention.index),
    )


class Passage:
    """A parsed text with its mentions: what a sieve reads."""

    def __init__(self, text: str, sentences: list[list[Token]], spans: Iterable[Span]) -> None:
        self.text = text
        self.sentences = sentences
        self.tokens = [token for sentence in sentences for token in sentence]
        self.sentence_of = [number for number, sentence in enumerate(sentences) for _ in sentence]
        self._starts = [token.start for token in self.tokens]
        ordered = sorted(set(spans), key=opening_order)
        self.mentions = [self.mention_at(index, span) for index, span in enumerate(ordered)]

    def tokens_in(self, span: Span) -> tuple[int, int]:
        """The number of the first token that starts in it, and of the first after it."""
        return bisect_left(self._starts, span[0]), bisect_left(self._starts, span[1])

    def mention_at(self, index: int, span: Span) -> Mention:
        first, end = self.tokens_in(span)
        text = intern(self.text[span[0] : span[1]])
        tokens = self.tokens[first:end]
        words = words_of(tokens)
        # A given span may hold nothing but white space.
        head, full_head = head_of(tokens or [Token(text, *span)])
        # Most mentions are all head, and a novel has 60,000 of them, so equal lists are shared.
        head, full_head = (
            tokens if len(each) == len(tokens) else each for each in (head, full_head)
        )
        if words and words[0] in PRONOUNS and (len(words) == 1 or is_pronoun(tokens[0])):
            kind, entity = "pronoun", "person"
        elif is_proper(head[0]):
            kind, entity = "name", _name_type(head)
        else:
            kind, entity = "nominal", _noun_type(head[0])
        sentence = self.sentence_of[min(first, len(self.tokens) - 1)] if self.tokens else 0
        return Mention(
            index, span, text, sentence, first, tokens, words, head, full_head, kind, entity
        )


def describe(document: Document, spans: Iterable[Span]) -> Passage:
    """A document's spans with their heads and kinds."""
    distinct = set(spans)
    sentences = front_end().parse(document.text, distinct, document.tokens)
    tag_proper_nouns(sentences)
    return Passage(document.text, sentences, distinct)


def tag_proper_nouns(sentences: list[list[Token]]) -> None:
    """Add the names that the tagger missed, but the whole document shows."""
    tokens = (token for sentence in sentences for token in sentence)
    for token, proper in zip(tokens, find_proper(sentences, front_end().lexicon), strict=True):
        token.tag = tags.PROPER_NOUN if proper else token.tag


def _name_type(head: list[Token]) -> str:
    """`Presiden Indonesia` is a person, so a type counts only if the name opens the head or is a person's."""
    if any(token.name.endswith("person") for token in head):
        return "person"
    return head[0].name[2:] or _noun_type(head[0])


def _noun_type(noun: Token) -> str:
    entry = front_end().lexicon.get(noun.text.lower().partition("-")[0])
    kinds = {"person": "person", "location": "place", "group": "organisation"}
    return kinds.get(entry.kind, "other") if entry else "other"
