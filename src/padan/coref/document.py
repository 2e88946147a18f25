"""The document: a text with its coreference chains. Every part of `coref` reads or makes one.

The text is the user's own and never changes. All else points into it with spans. A document checks
those spans when it is made, so that no later step has to.

Its parts are defined in `spans.py` and `annotations.py`, and are imported from here.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from padan.coref.annotations import Entity, Link, Speech
from padan.coref.records import document_fields, to_record
from padan.coref.spans import (
    Span,
    check_token_order,
    checked_span_lists,
    checked_spans,
    checked_words,
    joined,
    opening_order,
    spans_of_words,
)
from padan.display import Shown
from padan.errors import InputError

__all__ = ["Document", "Entity", "Link", "Span", "Speech", "given_id", "opening_order"]


@dataclass(slots=True)
class Document(Shown):
    """A text with its coreference chains. `document[span]` is the text of a span.

    A span is `(start, end)` in code points of the text. The end is not included.

    Attributes:
        text: the user's own text, unchanged.
        id: its name, by which `score` pairs it with its key.
        clusters: the chains in the order of the text, those of one mention too.
        links: why each mention joined its chain.
        entities: one for each of `clusters`, or none.
        mentions: the spans to resolve with `given_mentions`. If None, those of `clusters` are.
        tokens: your own words as spans, sentence by sentence. If None, Padan finds them.
        extra: the record's other fields, which are passed through.
        speech: the direct speech, in the order of the text.

    Raises:
        InputError: if the text is no string, a span is not in it, tokens overlap, or the entities
            do not match the chains in number.

    Example:
        >>> document = padan.Document("Sari tiba. Ia duduk.", "story", [[(0, 4), (11, 13)]])
        >>> document[11, 13]
        'Ia'
    """

    text: str
    id: str = ""
    clusters: list[list[Span]] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    entities: list[Entity] = field(default_factory=list, kw_only=True)
    mentions: list[Span] | None = field(default=None, kw_only=True)
    tokens: list[list[Span]] | None = field(default=None, kw_only=True)
    extra: dict[str, Any] = field(default_factory=dict, kw_only=True)
    speech: list[Speech] = field(default_factory=list, kw_only=True)

    def __post_init__(self) -> None:
        text = self.text
        if not isinstance(text, str):
            raise InputError(
                f"A document's text must be a string, not {text!r}. Drop such items first."
            )
        self.clusters = checked_span_lists(self.clusters, text, "`clusters`")
        if self.mentions is not None:
            self.mentions = checked_spans(self.mentions, text, "`mentions`")
        if self.tokens is not None:
            self.tokens = checked_span_lists(self.tokens, text, "`tokens`")
            check_token_order(self.tokens)
        self._check_annotations()
        self._give_entities_their_chains()

    def __getitem__(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    def chains(self) -> list[list[str]]:
        """The chains as text. For a chain together with its type, use `Entity.mentions`.

        Returns:
            The words of each mention, for each chain of two or more.

        Example:
            >>> padan.resolve("Sari tiba. Ia duduk.", model="sieve").chains()
            [['Sari', 'Ia']]
        """
        chains = []
        for chain in self.clusters:
            if len(chain) > 1:
                chains.append([self[span] for span in chain])
        return chains

    @classmethod
    def from_tokens(
        cls, sentences: Iterable[Iterable[str]], text: str | None = None, id: str = ""
    ) -> "Document":
        """Make a document that is cut into your own words.

        Args:
            sentences: the words of each sentence.
            text: the text in which to look them up. By default the words are joined, with a
                sentence on each line.
            id: the document's name.

        Returns:
            A document with `tokens`, and no chains yet.

        Raises:
            InputError: if a sentence is not made of words, or a word is not in the text.

        Example:
            >>> padan.Document.from_tokens([["Sari", "tiba", "."]], "Sari tiba.").tokens
            [[(0, 4), (5, 9), (9, 10)]]
        """
        words = checked_words(sentences)
        if text is None:
            text = joined(words)
        return cls(text, id, tokens=spans_of_words(words, text))

    def to_dict(self) -> dict[str, Any]:
        """The document's JSONL record.

        Returns:
            All that the document holds, in lists and dictionaries, with the fields of `extra`
            beside Padan's own.

        Example:
            >>> padan.Document("Sari tiba.", "story", [[(0, 4)]]).to_dict()
            {'id': 'story', 'text': 'Sari tiba.', 'clusters': [[[0, 4]]], 'links': [],
             'padan_document_version': 1}
        """
        return to_record(self)

    @classmethod
    def from_dict(cls, record: dict[str, Any]) -> "Document":
        """The reverse of `to_dict`.

        Args:
            record: it needs only `text`. Its `tokens` may be spans or words.

        Returns:
            The document, with any unknown fields in `extra`. A field of another kind under one of
            Padan's names, such as a tweet's `links`, is kept there as `input_links`.

        Raises:
            InputError: if one of Padan's fields is broken, or the record is of a newer version.

        Example:
            >>> padan.Document.from_dict({"text": "Sari tiba.", "genre": "news"}).extra
            {'genre': 'news'}
        """
        fields = document_fields(record)
        fields["id"] = _id_of(fields["id"])
        return cls(**fields)

    def _check_annotations(self) -> None:
        """Refuse links, entities and speech that point outside the text."""
        spans: list[Span] = []
        for link in self.links:
            spans += (link.mention, link.antecedent)
        checked_spans(spans, self.text, "`links`")

        spans = []
        for entity in self.entities:
            spans += (entity.representative, *entity.members)
        checked_spans(spans, self.text, "`entities`")

        spans = []
        for speech in self.speech:
            spans += [span for span in (speech.span, speech.speaker_mention) if span]
        checked_spans(spans, self.text, "`speech`")

    def _give_entities_their_chains(self) -> None:
        if self.entities and len(self.entities) != len(self.clusters):
            raise InputError(
                "`entities` must have one item for each chain of `clusters`. "
                "Mend it or leave it out."
            )
        paired = zip(self.entities, self.clusters, strict=False)
        self.entities = [replace(entity, mentions=tuple(chain)) for entity, chain in paired]


class _NumericId(str):
    """The id of a record that had a number for one. It is a string that remembers the number."""

    number: float


def _id_of(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    numeric = _NumericId(value)
    numeric.number = value
    return numeric


def given_id(document: Document) -> str | float:
    """The id as the user's record had it: a number comes back as a number."""
    if isinstance(document.id, _NumericId):
        return document.id.number
    return document.id
