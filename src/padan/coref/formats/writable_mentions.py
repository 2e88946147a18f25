"""The mentions of a document that a format of brackets can show.

Brackets cannot show a mention that is blank, that has white space at its edge, or that is listed
twice. Nor can they always show two that *cross*, as `a b` and `b c` do in `a b c`. Numbered
brackets can if the chains differ: `(1 a (2 b 1) c 2)`. Within one chain, a reader would take
`(1 a (1 b 1) c 1)` for `a b c` and `b`.
"""

from typing import NamedTuple

from padan.coref.document import Document, Span, opening_order
from padan.coref.formats.table import Losses


class Marked(NamedTuple):
    """A mention to be written. `chain` is the index of its chain in the document's `clusters`."""

    start: int
    end: int
    chain: int

    @property
    def span(self) -> Span:
        return self.start, self.end


def trimmed(text: str, span: Span) -> Span | None:
    """The span without the white space at its edges. None if nothing else is in it."""
    start, end = span
    inside = text[start:end]
    visible = inside.strip()
    if not visible:
        return None
    visible_start = end - len(inside.lstrip())
    return visible_start, visible_start + len(visible)


def writable_mentions(document: Document, losses: Losses, may_cross: bool) -> list[Marked]:
    """The mentions that can be written, in the order in which they open.

    `may_cross` says whether the format lets mentions of different chains cross. Of two that must
    not cross, the earlier is kept. What is left out or changed is counted in `losses`.
    """
    chain_of = _trimmed_mentions(document, losses)
    mentions = [Marked(*span, chain_of[span]) for span in sorted(chain_of, key=opening_order)]
    kept, crossing = without_crossing(mentions, may_cross)
    for mention in crossing:
        losses.drop("mentions that cross another", document, mention.span)
    return kept


def without_crossing(mentions: list[Marked], may_cross: bool) -> tuple[list[Marked], list[Marked]]:
    """Those that can be shown, and those that cross an earlier one. They are in opening order."""
    kept: list[Marked] = []
    crossing: list[Marked] = []
    still_open: list[Marked] = []
    for mention in mentions:
        still_open = [outer for outer in still_open if outer.end > mention.start]
        crossed_chains = [outer.chain for outer in still_open if outer.end < mention.end]
        can_be_shown = mention.chain not in crossed_chains if may_cross else not crossed_chains
        if can_be_shown:
            still_open.append(mention)
            kept.append(mention)
        else:
            crossing.append(mention)
    return kept, crossing


def _trimmed_mentions(document: Document, losses: Losses) -> dict[Span, int]:
    """Each distinct mention, trimmed, with the first chain that lists it."""
    chain_of: dict[Span, int] = {}
    for number, chain in enumerate(document.clusters):
        for span in chain:
            inner = trimmed(document.text, span)
            if inner is None or inner in chain_of:
                losses.drop("blank or repeated mentions", document, span)
                continue
            losses["white space at the edge of a mention"] += inner != span
            chain_of[inner] = number
    return chain_of
