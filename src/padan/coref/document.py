"""A text with its coreference chains."""

from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

from padan.errors import InputError

Span = tuple[int, int]
"""Start and end in code points of the document's text, end exclusive."""


@dataclass(frozen=True, slots=True)
class Link:
    """Why a mention joined the chain of its antecedent."""

    mention: Span
    antecedent: Span
    sieve: str
    reason: str


@dataclass(slots=True)
class Document:
    """`clusters` holds the chains in the order of the text, those of one mention too."""

    text: str
    id: str = ""
    clusters: list[list[Span]] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    mentions: list[Span] | None = None
    """Spans to resolve with `given_mentions`. If None, those of `clusters` are taken."""
    extra: dict[str, Any] = field(default_factory=dict)
    """The record's other fields, which are passed through."""

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(f"A document's text must be a string, not {self.text!r}. Drop such items first.")
        if not isinstance(self.clusters, list | tuple):
            raise InputError("`clusters` must be a list of chains, as in [[[0, 4], [9, 11]]].")
        self.clusters = [self._spans(chain, "a chain of `clusters`") for chain in self.clusters]
        if self.mentions is not None:
            self.mentions = self._spans(self.mentions, "`mentions`")

    def __getitem__(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    def chains(self) -> list[list[str]]:
        """The chains with two or more mentions, as text."""
        return [[self[span] for span in chain] for chain in self.clusters if len(chain) > 1]

    def to_dict(self) -> dict[str, Any]:
        """The document's JSONL record."""
        record: dict[str, Any] = {
            "id": self.id,
            "text": self.text,
            "clusters": [[list(span) for span in chain] for chain in self.clusters],
            "links": [
                {
                    "mention": list(k.mention),
                    "antecedent": list(k.antecedent),
                    "sieve": k.sieve,
                    "reason": k.reason,
                }
                for k in self.links
            ],
        }
        if self.mentions is not None:
            record["mentions"] = [list(span) for span in self.mentions]
        return record | {name: value for name, value in self.extra.items() if name not in record}

    @classmethod
    def from_dict(cls, record: dict[str, Any]) -> "Document":
        extra = dict(record)
        try:
            links = [
                Link(tuple(link["mention"]), tuple(link["antecedent"]), link["sieve"], link["reason"])
                for link in extra.pop("links", None) or []
            ]
        except (KeyError, TypeError):
            raise InputError("each of `links` needs a mention, an antecedent, a sieve and a reason.") from None
        text, id_, clusters = extra.pop("text", None), extra.pop("id", ""), extra.pop("clusters", None) or []
        return cls(text, str(id_), clusters, links, extra.pop("mentions", None), extra)

    def _spans(self, spans: object, where: str) -> list[Span]:
        if not isinstance(spans, list | tuple):
            raise InputError(f"{where} must be a list of spans, as in [[0, 4], [9, 11]].")
        for span in spans:
            if not (
                isinstance(span, list | tuple)
                and len(span) == 2
                and all(isinstance(offset, Integral) for offset in span)
                and 0 <= span[0] < span[1] <= len(self.text)
            ):
                raise InputError(
                    f"{span!r} in {where} is no span of a text of {len(self.text):,} characters. "
                    "Write [start, end] in code points, end exclusive."
                )
        return [(int(start), int(end)) for start, end in spans]
