"""A text with its coreference chains."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from numbers import Integral, Real
from typing import Any

from padan.display import Shown
from padan.errors import InputError

Span = tuple[int, int]
"""Start and end in code points of the document's text, end exclusive."""

_FORMAT, _VERSION = "padan_document_version", 1


def opening_order(span: Span) -> tuple[int, int]:
    """The key that sorts spans as their brackets open: by start, the longer first."""
    return span[0], -span[1]


class _NumericId(str):
    """The id of a record that had a number for one."""

    number: float


def _id_of(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    numeric = _NumericId(value)
    numeric.number = value
    return numeric


def given_id(document: "Document") -> str | float:
    """The id as the user's record had it: a number comes back as a number."""
    return document.id.number if isinstance(document.id, _NumericId) else document.id


@dataclass(frozen=True, slots=True)
class Link:
    """Why a mention joined the chain of its antecedent."""

    mention: Span
    antecedent: Span
    sieve: str
    reason: str
    confidence: float | None = None
    """From 0 to 1 for a learned link; None for one that a rule made."""


@dataclass(frozen=True, slots=True)
class Entity:
    """What a chain refers to."""

    representative: Span
    """The mention that names it best."""
    type: str
    """From a resolver: `person`, `organisation`, `place`, `work`, `event` or `other`; from `compact` and `neural` also
    `group` and `animal`."""
    members: tuple[Span, ...] = ()
    """For a group such as `mereka`, a mention of each member."""
    mentions: tuple[Span, ...] = field(default=(), kw_only=True, compare=False, repr=False)
    """Its own chain. A `Document` fills this in from its `clusters` when it is made."""


@dataclass(frozen=True, slots=True)
class Speech:
    """A stretch of direct speech, with its quotation marks."""

    span: Span
    speaker_mention: Span | None
    """A mention of whoever speaks. None if the text does not say."""
    confidence: float | None = None
    """In the speaker, from 0 to 1."""


@dataclass(slots=True)
class Document(Shown):
    """`clusters` holds the chains in the order of the text, those of one mention too."""

    text: str
    id: str = ""
    clusters: list[list[Span]] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    entities: list[Entity] = field(default_factory=list, kw_only=True)
    """One for each of `clusters`, or none."""
    mentions: list[Span] | None = field(default=None, kw_only=True)
    """Spans to resolve with `given_mentions`. If None, those of `clusters` are taken."""
    tokens: list[list[Span]] | None = field(default=None, kw_only=True)
    """Your own words, sentence by sentence. If None, Padan finds them."""
    extra: dict[str, Any] = field(default_factory=dict, kw_only=True)
    """The record's other fields, which are passed through."""
    speech: list[Speech] = field(default_factory=list, kw_only=True)
    """Direct speech, in the order of the text."""

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(
                f"A document's text must be a string, not {self.text!r}. Drop such items first."
            )
        self.clusters = self._span_lists(self.clusters, "`clusters`")
        if self.mentions is not None:
            self.mentions = self._spans(self.mentions, "`mentions`")
        if self.tokens is not None:
            self.tokens = self._span_lists(self.tokens, "`tokens`")
            for one, other in pairwise(span for sentence in self.tokens for span in sentence):
                if other[0] < one[1]:
                    raise InputError(
                        f"{list(other)} in `tokens` starts before {list(one)} ends. Put them in order."
                    )
        self._spans(
            [span for link in self.links for span in (link.mention, link.antecedent)], "`links`"
        )
        self._spans(
            [span for e in self.entities for span in (e.representative, *e.members)], "`entities`"
        )
        self._spans(
            [span for s in self.speech for span in (s.span, s.speaker_mention) if span], "`speech`"
        )
        if self.entities and len(self.entities) != len(self.clusters):
            raise InputError(
                "`entities` must have one item for each chain of `clusters`. Mend it or leave it out."
            )
        paired = zip(self.entities, self.clusters, strict=False)
        self.entities = [replace(entity, mentions=tuple(chain)) for entity, chain in paired]

    def __getitem__(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    def chains(self) -> list[list[str]]:
        """The chains with two or more mentions, as text. For a chain with its type, use `Entity.mentions`."""
        return [[self[span] for span in chain] for chain in self.clusters if len(chain) > 1]

    @classmethod
    def from_tokens(
        cls, sentences: Iterable[Iterable[str]], text: str | None = None, id: str = ""
    ) -> "Document":
        """A document with your own words. They are looked up in `text`, which by default joins them."""
        words = [
            sentence if isinstance(sentence, str) else list(sentence) for sentence in sentences
        ]
        if not all(
            isinstance(s, list) and all(isinstance(w, str) and w.strip() for w in s) for s in words
        ):
            raise InputError('`tokens` must be sentences of words, as in [["Sari", "tiba", "."]].')
        text = "\n".join(map(" ".join, words)) if text is None else text
        tokens: list[list[Span]] = [[] for _ in words]
        end = 0
        for sentence, spans in zip(words, tokens, strict=True):
            for word in sentence:
                start = text.find(word, end)
                if start < 0:
                    raise InputError(
                        f"The token {word!r} is not in the text after offset {end}. Spell it as there."
                    )
                end = start + len(word)
                spans.append((start, end))
        return cls(text, id, tokens=tokens)

    def to_dict(self) -> dict[str, Any]:
        """The document's JSONL record."""
        record: dict[str, Any] = {
            "id": self.id,
            "text": self.text,
            "clusters": [_lists(chain) for chain in self.clusters],
            "links": [
                {
                    "mention": list(k.mention),
                    "antecedent": list(k.antecedent),
                    "sieve": k.sieve,
                    "reason": k.reason,
                }
                | ({} if k.confidence is None else {"confidence": k.confidence})
                for k in self.links
            ],
        }
        if self.entities:
            record["entities"] = [
                {"representative": list(e.representative), "type": e.type}
                | ({"members": _lists(e.members)} if e.members else {})
                for e in self.entities
            ]
        if self.speech:
            record["speech"] = self._speech_records()
            if "speech" in self.extra:
                record["input_speech"] = self.extra["speech"]
        if self.mentions is not None:
            record["mentions"] = _lists(self.mentions)
        if self.tokens is not None:
            record["tokens"] = [_lists(sentence) for sentence in self.tokens]
        record[_FORMAT] = _VERSION
        return record | {name: value for name, value in self.extra.items() if name not in record}

    @classmethod
    def from_dict(cls, record: dict[str, Any]) -> "Document":
        """The reverse of `to_dict`. `tokens` may also hold words.

        A field of another kind under one of Padan's names, such as a tweet's `links`, is kept as `input_links`.
        """
        extra = {
            f"input_{name}" if _is_foreign(name, value) else name: value
            for name, value in record.items()
        }
        # A table's cell holds it as text.
        if str(version := extra.pop(_FORMAT, _VERSION)) != str(_VERSION):
            raise InputError(
                f"its format version is {version}, and this Padan reads {_VERSION}. Upgrade Padan."
            )
        text, id_, tokens = extra.pop("text", None), extra.pop("id", ""), extra.pop("tokens", None)
        if _holds(tokens, list) and any(_holds(sentence, str) for sentence in tokens):
            tokens = cls.from_tokens(tokens, text).tokens
        elif _holds(tokens, str):
            tokens = cls.from_tokens([tokens], text).tokens
        try:
            links = list(map(_link, extra.pop("links", None) or []))
            entities = [
                Entity(
                    tuple(e["representative"]),
                    str(e["type"]),
                    tuple(map(tuple, e.get("members", ()))),
                )
                for e in extra.pop("entities", None) or []
            ]
        except (KeyError, TypeError):
            raise InputError(
                "each of `links` needs a mention, an antecedent, a sieve and a reason, and each of `entities` a "
                "representative and a type. Mend or rename the field."
            ) from None
        speech = _speech(extra.pop("speech")) if _is_own_speech(extra.get("speech")) else []
        clusters, mentions = extra.pop("clusters", None) or [], extra.pop("mentions", None)
        fields = {
            "entities": entities,
            "mentions": mentions,
            "tokens": tokens,
            "extra": extra,
            "speech": speech,
        }
        return cls(text, _id_of(id_), clusters, links, **fields)

    def _speech_records(self) -> list[dict[str, Any]]:
        """`speaker` is worked out from the mention, so it stays right when the chains are corrected."""
        chain_of: dict[Span | None, int] = {
            span: n for n, chain in enumerate(self.clusters) for span in chain
        }
        return [
            {
                "span": list(each.span),
                "speaker": chain_of.get(each.speaker_mention),
                "speaker_mention": each.speaker_mention and list(each.speaker_mention),
                "confidence": each.confidence,
            }
            for each in self.speech
        ]

    def _span_lists(self, lists: object, where: str) -> list[list[Span]]:
        if not isinstance(lists, list | tuple):
            raise InputError(
                f"{where} must be a list of lists of spans, as in [[[0, 4], [9, 11]]]."
            )
        return [self._spans(spans, f"an item of {where}") for spans in lists]

    def _spans(self, spans: object, where: str) -> list[Span]:
        if not isinstance(spans, list | tuple):
            raise InputError(f"{where} must be a list of spans, as in [[0, 4], [9, 11]].")
        for span in spans:
            if not (
                isinstance(span, list | tuple)
                and len(span) == 2
                and all(isinstance(offset, int | Integral) for offset in span)
                and 0 <= span[0] < span[1] <= len(self.text)
            ):
                raise InputError(
                    f"{span!r} in {where} is no span of a text of {len(self.text):,} characters. "
                    "Write [start, end] in code points, end exclusive."
                )
        return [(int(start), int(end)) for start, end in spans]


def _lists(spans: Iterable[Span]) -> list[list[int]]:
    return [list(span) for span in spans]


def _holds(items: Any, kind: Any) -> bool:
    return isinstance(items, list) and bool(items) and isinstance(items[0], kind)


def _is_foreign(name: str, value: Any) -> bool:
    if name not in ("links", "entities", "mentions", "tokens") or value is None or value == []:
        return False
    if name in ("links", "entities"):
        return not (_holds(value, dict) and value[0].keys() & {"antecedent", "representative"})
    return not (_holds(value, list | tuple) or (name == "tokens" and _holds(value, str)))


def _is_own_speech(value: Any) -> bool:
    """Any other field of this name is passed through."""
    return _holds(value, dict) and value[0].keys() == {
        "span",
        "speaker",
        "speaker_mention",
        "confidence",
    }


def _speech(records: list[dict[str, Any]]) -> list[Speech]:
    try:
        return [
            Speech(
                tuple(each["span"]),
                tuple(each["speaker_mention"] or ()) or None,
                each["confidence"],
            )
            for each in records
        ]
    except (KeyError, TypeError):
        raise InputError(
            "each of `speech` needs a span, a speaker_mention and a confidence. Mend or rename the field."
        ) from None


def _link(record: dict[str, Any]) -> Link:
    spans, confidence = (
        (tuple(record["mention"]), tuple(record["antecedent"])),
        record.get("confidence"),
    )
    if not isinstance(confidence, Real | None):
        raise TypeError
    return Link(
        *spans,
        str(record["sieve"]),
        str(record["reason"]),
        None if confidence is None else float(confidence),
    )
