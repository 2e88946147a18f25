"""Coreference chains as a terminal report or as rows."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from rich.table import Table
from rich.text import Text

from padan.coref.document import Document, Entity, Span
from padan.report.terminal import console_for, counted, plain

_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_FORMS_SHOWN = 8
_PARAGRAPH_END = re.compile(r"[\r\n]\s*[\r\n]")


def print_documents(documents: Iterable[Document], file: TextIO, explain: bool) -> None:
    """Each text with its chains marked, a list of the chains, and with `explain` the reason for each link."""
    console = console_for(file)
    for document in documents:
        chains = [chain for chain, entity in _numbered(document) if _is_shown(chain, entity)]
        number_of = {span: number for number, chain in enumerate(chains, 1) for span in chain}
        facts = f"   {counted(len(chains), 'chain')}, {counted(len(document.clusters) - len(chains), 'other mention')}"
        console.print(Text.assemble(plain(document.id, "bold"), (facts, "dim")))
        console.print(_marked_text(document.text, number_of), end="\n\n")
        if chains:
            console.print(_links(document, number_of) if explain else _chain_list(document), "")


def _colour(number: int) -> str:
    return _COLOURS[(number - 1) % len(_COLOURS)]


def _marked_text(text: str, number_of: dict[Span, int]) -> Text:
    """`[Sari]₁ membaca [buku[nya]₁]₂`, with the paragraphs of the source."""
    marks = [(start, 1, -end, number) for (start, end), number in number_of.items()]
    marks += [(end, 0, -start, number) for (start, end), number in number_of.items()]
    marked, position = Text(), len(text) - len(text.lstrip())
    open_chains: list[int] = []
    for offset, opens, _, number in [*sorted(marks), (len(text.rstrip()), 0, 0, 0)]:
        style = f"bold {_colour(open_chains[-1])}" if open_chains else ""
        paragraphs = _PARAGRAPH_END.split(text[position:offset].replace("\r\n", "\n"))
        marked.append(Text("\n\n").join(plain(paragraph, style) for paragraph in paragraphs))
        position = max(position, offset)
        if opens:
            open_chains.append(number)
            marked.append("[", _colour(number))
        elif number:
            open_chains.remove(number)
            marked.append("]" + str(number).translate(_SUBSCRIPTS), _colour(number))
    return marked


def _chain_list(document: Document) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right")
    table.add_column(style="dim")
    table.add_column(overflow="fold")
    for number, (chain, entity) in enumerate(_numbered(document), 1):
        if not _is_shown(chain, entity):
            break
        forms = Counter(
            document[span] for span in sorted(chain, key=lambda span: span != entity.representative)
        )
        shown = [form if count == 1 else f"{form} ×{count}" for form, count in forms.items()][
            :_FORMS_SHOWN
        ]
        rest = f" · and {len(forms) - len(shown)} more" if len(forms) > len(shown) else ""
        members = (
            f" = {' + '.join(document[span] for span in entity.members)}" if entity.members else ""
        )
        table.add_row(
            Text(f"{number:3}", f"bold {_colour(number)}"),
            plain(entity.type),
            plain(" · ".join(shown) + rest + members),
        )
    return table


def _links(document: Document, number_of: dict[Span, int]) -> Table:
    table = Table(box=None, header_style="dim")
    for heading in ("chain", "mention", "antecedent", "pass", "conf.", "reason"):
        table.add_column(
            heading, overflow="fold", justify="right" if heading in ("chain", "conf.") else "left"
        )
    for link in sorted(document.links, key=lambda link: (number_of[link.mention], link.mention)):
        number, confidence = (
            number_of[link.mention],
            "rule" if link.confidence is None else f"{link.confidence:.2f}",
        )
        cells = (
            document[link.mention],
            document[link.antecedent],
            link.sieve,
            confidence,
            link.reason,
        )
        table.add_row(Text(str(number), f"bold {_colour(number)}"), *map(plain, cells))
    return table


def mention_rows(documents: Iterable[Document]) -> Iterator[Sequence[str]]:
    """A header, then one row for each mention."""
    yield "document chain start end mention antecedent pass reason confidence representative type".split()
    for document in documents:
        links = {
            link.mention: (
                document[link.antecedent],
                link.sieve,
                link.reason,
                str(link.confidence or ""),
            )
            for link in document.links
        }
        for number, (chain, entity) in enumerate(_numbered(document), 1):
            for span in chain:
                own = document.id, str(number), *map(str, span), document[span]
                yield (
                    *own,
                    *links.get(span, ("",) * 4),
                    document[entity.representative],
                    entity.type,
                )


def _numbered(document: Document) -> list[tuple[list[Span], Entity]]:
    """The chains that a report shows, then the lone mentions."""
    entities = document.entities or [
        Entity(min(chain, default=(0, 0)), "") for chain in document.clusters
    ]
    return sorted(
        zip(document.clusters, entities, strict=True), key=lambda pair: not _is_shown(*pair)
    )


def _is_shown(chain: list[Span], entity: Entity) -> bool:
    return len(chain) > 1 or bool(entity.members)
