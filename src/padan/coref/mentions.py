"""Mentions, and the passage that holds them. These are what a pass reads.

A document knows a mention only as a span. Here it gets its tokens, its head, its kind and the type
of what it refers to:

    span                                    head      kind       entity
    Sari                                    Sari      name       person
    seorang guru (a teacher)                guru      nominal    person
    ia (he or she)                          ia        pronoun    person
"""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from sys import intern

from padan.coref.document import Document, Span, opening_order
from padan.indonesian import tags
from padan.indonesian.frontend import front_end
from padan.indonesian.phrases import head_of, is_proper
from padan.indonesian.pronouns import PRONOUNS, is_pronoun
from padan.indonesian.proper_nouns import find_proper
from padan.indonesian.tokens import Token

# The kinds of mention, from the one that names an entity best.
_KINDS_BY_MERIT = ("name", "nominal", "pronoun")

# A token of a name is labelled `B-place` or `I-place`. The type follows this many characters.
_LABEL_PREFIX = len("B-")

# From the lexicon's kinds of noun to the types of entity.
_TYPE_OF_NOUN = {
    "person": "person",
    "location": "place",
    "group": "organisation",
}


@dataclass(slots=True, eq=False)
class Mention:
    """Words that refer to something.

    Attributes:
        index: its place among the document's mentions, which are sorted by start, the longer first.
        span: where it stands in the text.
        text: what stands there.
        sentence: the number of its sentence, from 0.
        first: the number of its first token in the document.
        tokens: the tokens that start in it.
        words: those in lower case, without punctuation.
        head: the first noun after the determiners. A name counts as one word.
        full_head: the run of nouns and names that the head opens.
        kind: `pronoun`, `name` or `nominal`.
        entity: `person`, `place`, `organisation` or `other`.
    """

    index: int
    span: Span
    text: str
    sentence: int
    first: int
    tokens: list[Token]
    words: tuple[str, ...]
    head: list[Token]
    full_head: list[Token]
    kind: str
    entity: str

    @property
    def end(self) -> int:
        """The number of the token after it."""
        return self.first + len(self.tokens)

    def overlaps(self, other: "Mention") -> bool:
        start, end = self.span
        other_start, other_end = other.span
        return start < other_end and other_start < end


def words_of(tokens: Iterable[Token]) -> tuple[str, ...]:
    """The tokens in lower case, with only their letters and digits. Punctuation is left out."""
    words = []
    for token in tokens:
        word = "".join(filter(str.isalnum, token.text.lower()))
        if word:
            words.append(intern(word))
    return tuple(words)


def best_named(mentions: Iterable[Mention]) -> Mention:
    """The first name, else the first nominal, else the first pronoun."""
    return min(mentions, key=_naming_order)


def _naming_order(mention: Mention) -> tuple[int, int]:
    return _KINDS_BY_MERIT.index(mention.kind), mention.index


class Passage:
    """A parsed text with its mentions. A resolver may subclass it to tell its passes more.

    Attributes:
        text: the document's text.
        sentences: the tokens of each sentence.
        tokens: all of them in one list. A token's place in it is its number.
        sentence_of: for each token, the number of its sentence.
        mentions: one for each distinct span, sorted by start, the longer first.
    """

    def __init__(self, text: str, sentences: list[list[Token]], spans: Iterable[Span]) -> None:
        self.text = text
        self.sentences = sentences
        self.tokens: list[Token] = []
        self.sentence_of: list[int] = []
        for number, sentence in enumerate(sentences):
            self.tokens += sentence
            self.sentence_of += [number] * len(sentence)
        self._starts = [token.start for token in self.tokens]
        ordered = sorted(set(spans), key=opening_order)
        self.mentions: list[Mention] = []
        for index, span in enumerate(ordered):
            self.mentions.append(self.mention_at(index, span))

    def tokens_in(self, span: Span) -> tuple[int, int]:
        """The number of the first token that starts in it, and of the first after it."""
        start, end = span
        first = bisect_left(self._starts, start)
        after = bisect_left(self._starts, end)
        return first, after

    def mention_at(self, index: int, span: Span) -> Mention:
        """Describe a span as a mention. It is not added to `mentions`."""
        start, end = span
        text = intern(self.text[start:end])
        first, after = self.tokens_in(span)
        tokens = self.tokens[first:after]
        words = words_of(tokens)

        # A given span may hold nothing but white space.
        phrase = tokens or [Token(text, start, end)]
        head, full_head = head_of(phrase)
        # Most mentions are all head, and a novel has 60,000 of them, so equal lists are shared.
        if len(head) == len(tokens):
            head = tokens
        if len(full_head) == len(tokens):
            full_head = tokens

        # Alone, a pronoun's form is enough. In a longer span it may be a name, as in `Lu Xun`.
        opens_like_pronoun = words and words[0] in PRONOUNS
        if opens_like_pronoun and (len(words) == 1 or is_pronoun(tokens[0])):
            kind = "pronoun"
            entity = "person"
        elif is_proper(head[0]):
            kind = "name"
            entity = _name_type(head)
        else:
            kind = "nominal"
            entity = _noun_type(head[0])

        sentence = 0
        if self.tokens:
            # A span of white space may lie after the last token.
            last_token = len(self.tokens) - 1
            sentence = self.sentence_of[min(first, last_token)]
        return Mention(
            index, span, text, sentence, first, tokens, words, head, full_head, kind, entity
        )


def describe(document: Document, spans: Iterable[Span]) -> Passage:
    """A document's spans with their heads and kinds, for those who need no resolver."""
    distinct = set(spans)
    sentences = front_end().parse(document.text, distinct, document.tokens)
    tag_proper_nouns(sentences)
    return Passage(document.text, sentences, distinct)


def tag_proper_nouns(sentences: list[list[Token]]) -> None:
    """Add the names that the tagger missed, but the whole document shows."""
    tokens = chain.from_iterable(sentences)
    are_proper = find_proper(sentences, front_end().lexicon)
    for token, is_name in zip(tokens, are_proper, strict=True):
        if is_name:
            token.tag = tags.PROPER_NOUN


def _name_type(head: list[Token]) -> str:
    """The type of a name. The tagger's counts only if it is a person's, or if it opens the head.

    `Presiden Indonesia` (the president of Indonesia) holds the name of a place, but is a person.
    """
    if any(token.name.endswith("person") for token in head):
        return "person"
    first = head[0]
    tagged_type = first.name[_LABEL_PREFIX:]
    return tagged_type or _noun_type(first)


def _noun_type(noun: Token) -> str:
    """The type of a noun, by the lexicon. `guru-guru` (teachers) is looked up as `guru`."""
    singular, _, _ = noun.text.lower().partition("-")
    entry = front_end().lexicon.get(singular)
    if not entry:
        return "other"
    return _TYPE_OF_NOUN.get(entry.kind, "other")
