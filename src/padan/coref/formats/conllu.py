"""CoNLL-U with CorefUD's `Entity` and `SplitAnte` attributes.

A document keeps its lines, without the coreference, in `extra["conllu"]`, so that its trees are written back.
"""

import logging
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator

from padan.coref.document import Document, Entity, Span
from padan.coref.formats.layout import Losses, Marked, brackets, writable_mentions
from padan.coref.formats.nesting import Nesting
from padan.coref.formats.treebank import Treebank, attributes, treebank_lines
from padan.coref.mentions import describe
from padan.errors import ErrorHandler, InputError
from padan.files.reading import split_lines

log = logging.getLogger("padan")

_NEW_DOCUMENT = re.compile(r"#\s*newdoc(?:\s+id\s*=(.*))?\s*")
_FIELDS = re.compile(r"#\s*global\.Entity\s*=\s*(\S+)\s*")
_BRACKET = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")
_PART = re.compile(r"(.*)\[(\d+)/(\d+)\]")
_COREFERENCE = ("Entity", "SplitAnte", "Split", "Bridge")


def read_conllu(source: str, name: str, id_: str, on_error: ErrorHandler) -> Iterator[Document]:
    lines = [line.rstrip(" ") for line in split_lines(source)]
    declared = next(filter(None, map(_FIELDS.fullmatch, lines)), None)
    fields = declared[1].split("-") if declared else ["eid", "etype"]
    unread = sorted({*fields[2:], *(["Bridge"] if "Bridge=" in source else [])} - {"head", "other"})
    if unread:
        log.info("From CoNLL-U, these attributes of mentions are not read: %s.", ", ".join(unread))
    starts = [number for number, line in enumerate(lines) if _NEW_DOCUMENT.fullmatch(line)]
    for start, end in zip([0, *starts], [*starts, len(lines)], strict=True):
        named = _NEW_DOCUMENT.fullmatch(lines[start]) if start < end else None
        try:
            treebank = Treebank(lines[start:end], start + 1)
            if named or treebank.text:
                unnamed = id_ if len(starts) < 2 else f"{id_}:{start + 1}"
                yield _document(
                    named[1].strip() if named and named[1] is not None else unnamed,
                    treebank,
                    fields,
                )
        except InputError as error:
            on_error(InputError(f"{name}, {error}"))


def _document(id_: str, treebank: Treebank, fields: list[str]) -> Document:
    nesting, types, members = Nesting(), dict[str, str | None](), defaultdict(list)
    kept = list(treebank.lines)
    for index, (start, end) in treebank.words.items():
        row, _, misc = kept[index].rpartition("\t")
        values, line = attributes(misc), treebank.first_line + index
        for opens, alone, closes in _BRACKET.findall(values.get("Entity", "")):
            chain, *described = (opens or closes).split("-")
            part = _PART.fullmatch(
                chain
            )  # A mention with gaps is read from its first part to its last.
            chain = part[1] if part else chain
            if opens and (not part or part[2] == "1"):
                nesting.open(chain, start, line)
                types.setdefault(chain, dict(zip(fields[1:], described, strict=False)).get("etype"))
            if (alone or closes) and (not part or part[2] == part[3]):
                nesting.close(chain, end, line)
        for member, group in re.findall(
            r"([^,<]+)<([^,]+)", values.get("SplitAnte") or values.get("Split", "")
        ):
            members[group].append(member)
        others = [item for item in misc.split("|") if item.partition("=")[0] not in _COREFERENCE]
        kept[index] = f"{row}\t{'|'.join(others) or '_'}"
    found = nesting.chains()
    chains = {
        chain: worded
        for chain, spans in found.items()
        if (worded := [s for s in spans if s[0] < s[1]])
    }
    if zeros := sum(map(len, found.values())) - sum(map(len, chains.values())):
        log.warning(
            "Document %r: %d mentions have no words (dropped pronouns) and are left out.",
            id_,
            zeros,
        )
    entities = [
        Entity(
            spans[0],
            types[chain] or "other",
            tuple(chains[m][0] for m in members[chain] if m in chains),
        )
        for chain, spans in chains.items()
    ]
    lines = [
        line for line in kept if not _NEW_DOCUMENT.fullmatch(line) and not _FIELDS.fullmatch(line)
    ]
    extra = {"conllu": "\n".join(lines).strip("\n")}
    return Document(
        treebank.text,
        id_,
        list(chains.values()),
        entities=entities,
        tokens=treebank.tokens,
        extra=extra,
    )


def write_conllu(document: Document, losses: Losses, number: int) -> Iterator[str]:
    """`number` makes the ids of sentences and entities unique in the file."""
    mentions = writable_mentions(document, losses, may_cross=True)
    source = document.extra.get("conllu")
    treebank = Treebank(source.split("\n"), 1) if isinstance(source, str) else None
    if treebank is None or treebank.text != document.text:
        treebank = Treebank(list(treebank_lines(document, mentions, f"d{number}")), 1)
    rows = [index for index, span in treebank.words.items() if span[0] < span[1]]
    words = [treebank.words[index] for index in rows]
    fitting = [mention for mention in mentions if treebank.holds(mention.start, mention.end)]
    losses["mentions that cut a word or sentence of the treebank"] += len(mentions) - len(fitting)

    def name(mention: Marked) -> str:
        return f"d{number}e{mention.chain + 1}"

    cells = [treebank.lines[index].split("\t") for index in rows]
    parsed = any(row[7] not in ("root", "dep", "_") for row in cells)
    heads = _heads_by_tree(fitting, words, cells) if parsed else _heads(document, fitting, words)

    def more(mention: Marked) -> str:
        kind = document.entities[mention.chain].type if document.entities else ""
        return f"-{re.sub(r'[^A-Za-z0-9_]', '_', kind)}-{heads[mention.start, mention.end]}"

    added = {
        i: ["Entity=" + "".join(marks)] for i, marks in brackets(fitting, words, name, more).items()
    }
    by_span = {(mention.start, mention.end): mention for mention in fitting}
    first_word = {span[0]: i for i, span in reversed(list(enumerate(words)))}
    splits: dict[int, list[str]] = defaultdict(list)
    for group in (
        {mention.chain: mention for mention in reversed(fitting)}.values()
        if document.entities
        else ()
    ):
        members = {
            name(by_span[span])
            for span in document.entities[group.chain].members
            if span in by_span
        }
        if len(members - {name(group)}) > 1:
            splits[first_word[group.start]] += [
                f"{member}<{name(group)}" for member in sorted(members - {name(group)})
            ]
    lines = list(treebank.lines)
    for i, items in added.items():
        row, _, misc = lines[rows[i]].rpartition("\t")
        items += ["SplitAnte=" + ",".join(splits[i])] if i in splits else []
        lines[rows[i]] = (
            f"{row}\t{'|'.join(sorted([*items, *(misc.split('|') if misc != '_' else [])]))}"
        )
    if not words:
        losses["documents with no words"] += 1
        return
    yield f"# newdoc id = {' '.join(document.id.split())}\n# global.Entity = eid-etype-head-other\n"
    yield "\n".join(lines).strip("\n") + "\n\n"


def _heads_by_tree(
    mentions: list[Marked], words: list[Span], cells: list[list[str]]
) -> dict[Span, int]:
    starts, heads = [start for start, _ in words], {}
    for start, end, _ in mentions:
        inside = cells[bisect_left(starts, start) : bisect_left(starts, end)]
        numbers = {row[0] for row in inside}
        heads[start, end] = next(
            (place for place, row in enumerate(inside, 1) if row[6] not in numbers), 1
        )
    return heads


def _heads(document: Document, mentions: list[Marked], words: list[Span]) -> dict[Span, int]:
    """The place of each mention's head among its words, from 1."""
    spans, starts = (
        [(mention.start, mention.end) for mention in mentions],
        [start for start, _ in words],
    )
    return {
        mention.span: max(
            1, bisect_right(starts, mention.head[0].start) - bisect_left(starts, mention.span[0])
        )
        for mention in describe(document, spans).mentions
    }
