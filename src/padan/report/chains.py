"""Coreference chains as a terminal report or as rows.

The report numbers each chain, marks its mentions in the text, and lists them below it:

    [Sari]₁ membaca buku[nya]₁.

      1  person  Sari · nya
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TextIO

from rich.table import Table
from rich.text import Text

from padan.coref.document import Document, Entity, Link, Span
from padan.report.terminal import console_for, counted, heading, plain

_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# The most different wordings that the list shows for one chain.
_FORMS_SHOWN = 8
_PARAGRAPH_END = re.compile(r"[\r\n]\s*[\r\n]")

_MENTION_COLUMNS = ("document", "chain", "start", "end", "mention")
_LINK_COLUMNS = ("antecedent", "pass", "reason", "confidence")
_ENTITY_COLUMNS = ("representative", "type")


class _Chain(NamedTuple):
    """A chain with the number that reports give it, from 1."""

    number: int
    spans: list[Span]
    entity: Entity


class _Bracket(NamedTuple):
    """One end of a mention. The order of the fields is the order in which brackets are written."""

    offset: int
    # At one offset, mentions close before others open.
    opens: bool
    # Minus the mention's other end: the longer mention opens first and closes last.
    nesting: int
    number: int


def print_documents(documents: Iterable[Document], file: TextIO, explain: bool) -> None:
    """Each text with its chains marked. Below it come the chains, or with `explain` the links."""
    console = console_for(file)
    for document in documents:
        chains = [chain for chain in _chains(document) if _is_shown(chain.spans, chain.entity)]
        number_of = {span: chain.number for chain in chains for span in chain.spans}
        lone_mentions = len(document.clusters) - len(chains)

        facts = f"{counted(len(chains), 'chain')}, {counted(lone_mentions, 'other mention')}"
        console.print(heading(document.id, facts))
        console.print(_marked_text(document.text, number_of), end="\n\n")
        if chains:
            table = _link_table(document, number_of) if explain else _chain_table(document, chains)
            console.print(table, "")


def mention_rows(documents: Iterable[Document]) -> Iterator[Sequence[str]]:
    """A header, then one row for each mention."""
    yield *_MENTION_COLUMNS, *_LINK_COLUMNS, *_ENTITY_COLUMNS
    for document in documents:
        link_of = {link.mention: link for link in document.links}
        for number, spans, entity in _chains(document):
            for span in spans:
                start, end = span
                mention = (document.id, str(number), str(start), str(end), document[span])
                link = _link_cells(document, link_of.get(span))
                yield *mention, *link, document[entity.representative], entity.type


def _link_cells(document: Document, link: Link | None) -> Sequence[str]:
    if link is None:
        return [""] * len(_LINK_COLUMNS)
    confidence = str(link.confidence or "")
    return document[link.antecedent], link.sieve, link.reason, confidence


def _chains(document: Document) -> list[_Chain]:
    """The chains that a report shows, and then the lone mentions."""
    entities = document.entities
    if not entities:
        # A file of another tool has only chains. The first mention then stands for each.
        entities = [Entity(min(spans, default=(0, 0)), "") for spans in document.clusters]
    pairs = zip(document.clusters, entities, strict=True)
    shown_first = sorted(pairs, key=lambda pair: not _is_shown(*pair))
    return [_Chain(number, *pair) for number, pair in enumerate(shown_first, 1)]


def _is_shown(spans: list[Span], entity: Entity) -> bool:
    """A lone mention is shown only if it stands for a group of others, as a plural pronoun may."""
    return len(spans) > 1 or bool(entity.members)


def _colour(number: int) -> str:
    return _COLOURS[(number - 1) % len(_COLOURS)]


def _marked_text(text: str, number_of: dict[Span, int]) -> Text:
    """`[Sari]₁ membaca [buku[nya]₁]₂`, with the paragraphs of the source."""
    brackets = []
    for (start, end), number in number_of.items():
        brackets.append(_Bracket(start, True, -end, number))
        brackets.append(_Bracket(end, False, -start, number))

    marked = Text()
    # White space around the text is left out.
    written_up_to = len(text) - len(text.lstrip())
    open_chains: list[int] = []
    for offset, opens, _, number in sorted(brackets):
        style = f"bold {_colour(open_chains[-1])}" if open_chains else ""
        marked.append(_paragraphs(text[written_up_to:offset], style))
        written_up_to = max(written_up_to, offset)
        if opens:
            open_chains.append(number)
            marked.append("[", _colour(number))
        else:
            open_chains.remove(number)
            subscript = str(number).translate(_SUBSCRIPTS)
            marked.append("]" + subscript, _colour(number))
    marked.append(_paragraphs(text[written_up_to:].rstrip(), ""))
    return marked


def _paragraphs(text: str, style: str) -> Text:
    """Blank lines are kept. Other line ends become spaces, so that the terminal wraps the text."""
    paragraphs = _PARAGRAPH_END.split(text.replace("\r\n", "\n"))
    return Text("\n\n").join(plain(paragraph, style) for paragraph in paragraphs)


def _chain_table(document: Document, chains: list[_Chain]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right")
    table.add_column(style="dim")
    table.add_column(overflow="fold")
    for chain in chains:
        number = Text(f"{chain.number:3}", f"bold {_colour(chain.number)}")
        table.add_row(number, plain(chain.entity.type), plain(_forms(document, chain)))
    return table


def _forms(document: Document, chain: _Chain) -> str:
    """`Sari · dia ×2 · nya`, and for a group `mereka = Sari + Budi`."""
    entity = chain.entity
    representative_first = sorted(chain.spans, key=lambda span: span != entity.representative)
    counts = Counter(document[span] for span in representative_first)
    forms = [form if count == 1 else f"{form} ×{count}" for form, count in counts.items()]

    line = " · ".join(forms[:_FORMS_SHOWN])
    if len(forms) > _FORMS_SHOWN:
        line += f" · and {len(forms) - _FORMS_SHOWN} more"
    if entity.members:
        line += " = " + " + ".join(document[span] for span in entity.members)
    return line


def _link_table(document: Document, number_of: dict[Span, int]) -> Table:
    table = Table(box=None, header_style="dim")
    for title in ("chain", "mention", "antecedent", "pass", "conf.", "reason"):
        is_numeric = title in ("chain", "conf.")
        table.add_column(title, overflow="fold", justify="right" if is_numeric else "left")

    by_chain = sorted(document.links, key=lambda link: (number_of[link.mention], link.mention))
    for link in by_chain:
        number = number_of[link.mention]
        confidence = "rule" if link.confidence is None else f"{link.confidence:.2f}"
        table.add_row(
            Text(str(number), f"bold {_colour(number)}"),
            plain(document[link.mention]),
            plain(document[link.antecedent]),
            plain(link.sieve),
            plain(confidence),
            plain(link.reason),
        )
    return table
