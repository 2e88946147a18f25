"""SACR (Oberle 2018): `{label:property="value" mention}` in running text.

In ordinary SACR, mentions with one label are a chain. IndoCoref also stacks labels on one span to link them:
`{M3 {M1 Ia}}` says that M3 is M1. With three or more labels the span is a group, an entity of its own.
"""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator

from scipy.cluster.hierarchy import DisjointSet

from padan import limits
from padan.coref.document import Document, Span
from padan.coref.formats.layout import Losses, trimmed, writable_mentions
from padan.errors import ErrorHandler, InputError
from padan.files.reading import split_lines

log = logging.getLogger("padan")

_VALUE = r'(?:"[^"]*"|[^\s,"{}]*)'
_MARKUP = re.compile(
    rf"""(?P<comment>^\#.*\n?|^\*{{5,}}[ \t]*$\n?)
       | \{{(?P<label>\w+)(?::\w+={_VALUE}(?:,\w+={_VALUE})*)?\s
       | [{{}}]""",
    re.VERBOSE | re.MULTILINE,
)
_TEXT_ID = re.compile(r"^#\s*textid\s*:(.*)$", re.MULTILINE)


def read_sacr(source: str, name: str, id_: str, on_error: ErrorHandler) -> Iterator[Document]:
    """Each further `#textid:` line starts a new document."""
    source = "\n".join(split_lines(source))
    if re.search(r"\{\w+:\w+=|^#(?!textid)", source, re.MULTILINE):
        log.info("From SACR, the properties of mentions and the # lines are not read.")
    cuts = [match.start() for match in _TEXT_ID.finditer(source)][1:]
    line = 1
    for start, end in zip([0, *cuts], [*cuts, len(source)], strict=True):
        part = source[start:end]
        named = _TEXT_ID.search(part)
        try:
            text, marks = _unmark(part, f"{name}, line", line)
        except InputError as error:
            on_error(error)
        else:
            if text or named:
                yield _document(text, named[1].strip() if named else id_, marks)
        line += part.count("\n")


def _unmark(source: str, where: str, first_line: int) -> tuple[str, list[tuple[int, int, str]]]:
    """The text without padding, and each bracket's start, end and label in the order in which they open."""

    def fail(offset: int, problem: str) -> InputError:
        return InputError(f"{where} {first_line + source.count(chr(10), 0, offset)}: {problem}")

    pieces = []
    marks: list[tuple[int, int, str]] = []
    opened: list[tuple[int, int]] = []
    length = position = 0
    for match in _MARKUP.finditer(source):
        pieces.append(source[position : match.start()])
        length, position = length + len(pieces[-1]), match.end()
        if match["label"]:
            opened.append((len(marks), match.start()))
            marks.append((length, length, match["label"]))
            if len(opened) > limits.MAX_NESTING:
                raise fail(
                    match.start(),
                    f"mentions nest deeper than {limits.MAX_NESTING}. Look for a missing }}.",
                )
        elif match[0] == "{":
            raise fail(match.start(), "a { has no label. Write {label mention}.")
        elif match[0] == "}":
            if not opened:
                raise fail(match.start(), "a } closes no mention. Remove it.")
            number, _ = opened.pop()
            marks[number] = marks[number][0], length, marks[number][2]
    if opened:
        raise fail(opened[-1][1], "a mention is never closed. Add its }.")
    text = "".join(pieces) + source[position:]
    padding = len(text) - len(text.lstrip("\n"))
    spans = ((trimmed(text, (start, end)), label) for start, end, label in marks)
    return text[padding:].rstrip(), [
        (span[0] - padding, span[1] - padding, label) for span, label in spans if span
    ]


def _document(text: str, id_: str, marks: list[tuple[int, int, str]]) -> Document:
    stacks: dict[Span, list[str]] = defaultdict(list)
    for start, end, label in marks:
        stacks[start, end] += [] if label in stacks[start, end] else [label]
    same = DisjointSet(label for _, _, label in marks)
    seen: set[str] = set()
    own_labels, groups = [], []
    for labels in stacks.values():
        unseen = [label for label in labels if label not in seen]
        own = unseen[0] if len(unseen) == 1 else labels[0]
        own_labels.append(own)
        seen.update(labels)
        if len(labels) == 2:
            same.merge(*labels)
        elif len(labels) > 2:
            groups.append((own, [label for label in labels if label != own]))
    by_members: dict[frozenset[str], str] = {}
    for own, members in groups:
        distinct = frozenset(same[member] for member in members)
        # Annotators sometimes made the members one chain. Then the group is that chain.
        same.merge(own, members[0] if len(distinct) == 1 else by_members.setdefault(distinct, own))
    chains: dict[str, list[Span]] = defaultdict(list)
    for span, own in zip(stacks, own_labels, strict=True):
        chains[same[own]].append(span)
    return Document(text, id_, sorted(map(sorted, chains.values())))


def write_sacr(document: Document, losses: Losses) -> Iterator[str]:
    text = document.text
    # SACR has no escapes, so its markup characters become their full-width forms.
    safe = re.sub(r"(?<![^\r\n])#", "＃", text.translate(str.maketrans("{}", "｛｝")))
    safe = re.sub(r"(?<![^\r\n])\*(?=\*{4})", "＊", safe)
    losses["markup characters in the text (written full-width)"] += sum(map(str.__ne__, text, safe))
    marks = []
    for mention in writable_mentions(document, losses, may_cross=False):
        marks += [
            (mention.start, 1, -mention.end, f"{{M{mention.chain + 1} "),
            (mention.end, 0, 0, "}"),
        ]
    yield f"#textid:{' '.join(document.id.split())}\n\n"
    position = 0
    for offset, _, _, mark in sorted(marks):
        yield safe[position:offset] + mark
        position = offset
    yield safe[position:] + "\n\n"
