"""SACR (Oberle 2018): running text, with each mention in braces after its label.

    #textid:story

    {M1 Sari} membaca buku{M1:kind="clitic" nya}.

That is `Sari membaca bukunya.` (Sari reads her book), with `Sari` and `nya` in one chain. A label
may have properties, as the second has here; Padan does not read them. `stacked_labels.py` makes
chains of the labels.
"""

import logging
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from padan import limits
from padan.coref.document import Document
from padan.coref.formats.stacked_labels import Labelled, chains_of
from padan.coref.formats.table import Losses
from padan.coref.formats.writable_mentions import Marked, trimmed, writable_mentions
from padan.errors import ErrorHandler, InputError
from padan.files.reading import LINE_END, split_lines

log = logging.getLogger("padan")

_VALUE = r'(?:"(?:\\"|[^"])*"|[^\s,;"{}]*)'
_PROPERTIES = rf"\w+={_VALUE}(?:[,;]\w+={_VALUE})*[,;]?"
# All that is not text.
_MARKUP = re.compile(
    rf"""
      ^\#.*\n?                                                    # a comment
    | ^\*{{5,}}[ \t]*$\n?                                         # a rule of five or more stars
    | \{{(?P<label>[-\w]+)(?::{_PROPERTIES})?\s                   # a label with its properties
    | [{{}}]                                                      # any other brace
    """,
    re.VERBOSE | re.MULTILINE,
)
_TEXT_ID = re.compile(r"^#\s*textid\s*:(?P<id>.*)$", re.MULTILINE)
# A property, or a comment that is no id.
_UNREAD = re.compile(r"\{[-\w]+:\w+=|^#(?!textid)", re.MULTILINE)

# SACR has no escapes, so text that would be read as markup is written in full-width forms.
_FULL_WIDTH_BRACES = str.maketrans("{}", "｛｝")
_START_OF_COMMENT = re.compile(r"(?<![^\r\n])([^\S\r\n]*)#")
_START_OF_RULE = re.compile(r"(?<![^\r\n])\*(?=\*{4})")
# SACR's own parser wants each mention closed within its paragraph.
_WHITE_SPACE = re.compile(r"\s{2,}")


class _MarkupError(Exception):
    """Broken markup at an offset of a document's source. `read` turns that into a line number."""

    def __init__(self, offset: int, problem: str) -> None:
        super().__init__(problem)
        self.offset = offset


class _OpenBrace(NamedTuple):
    """A mention that is not closed yet: its place among the marks, and where its brace stands."""

    mark_index: int
    source_offset: int


class _Brace(NamedTuple):
    """A brace to write. They sort by offset; at one offset, closing ones, then longer mentions."""

    offset: int
    opens: bool
    negated_end: int
    markup: str


def read(
    source: str, file_name: str, default_id: str, on_error: ErrorHandler
) -> Iterator[Document]:
    """Each document of a file. `table.py` explains the arguments."""
    source = "\n".join(split_lines(source))
    if _UNREAD.search(source):
        log.info("From SACR, the properties of mentions and the # lines are not read.")
    first_line = 1
    for section in _sections(source):
        try:
            text, marks = _remove_markup(section)
        except _MarkupError as error:
            line = first_line + section.count("\n", 0, error.offset)
            on_error(InputError(f"{file_name}, line {line}: {error}"))
        else:
            text, marks = _remove_padding(text, marks)
            heading = _TEXT_ID.search(section)
            if text or heading:
                document_id = heading["id"].strip() if heading else default_id
                yield Document(text, document_id, chains_of(marks))
        first_line += section.count("\n")


def sentences(source: str, file_name: str, on_error: ErrorHandler) -> Iterator[tuple[int, str]]:
    """Each line without its markup, since SACR knows no sentences."""
    for number, line in enumerate(split_lines(source), 1):
        if text := _MARKUP.sub("", line + "\n").strip():
            yield number, text


def _sections(source: str) -> Iterator[str]:
    """The source of each document. Each `#textid:` line but the first starts a new one."""
    headings = [heading.start() for heading in _TEXT_ID.finditer(source)]
    edges = [0, *headings[1:], len(source)]
    for start, end in pairwise(edges):
        yield source[start:end]


def _remove_markup(source: str) -> tuple[str, list[Labelled]]:
    """The plain text, and the span and label of each pair of braces, in the order of opening."""
    pieces = []
    length = 0
    source_offset = 0
    marks: list[Labelled] = []
    still_open: list[_OpenBrace] = []
    for markup in _MARKUP.finditer(source):
        at = markup.start()
        piece = source[source_offset:at]
        pieces.append(piece)
        length += len(piece)
        source_offset = markup.end()

        if markup["label"]:
            still_open.append(_OpenBrace(len(marks), at))
            # The span is empty until its closing brace comes.
            marks.append(Labelled((length, length), markup["label"]))
            if len(still_open) > limits.MAX_NESTING:
                raise _MarkupError(
                    at, f"mentions nest deeper than {limits.MAX_NESTING}. Look for a missing }}."
                )
        elif markup.group() == "{":
            raise _MarkupError(at, "a { has no label. Write {label mention}.")
        elif markup.group() == "}":
            if not still_open:
                raise _MarkupError(at, "a } closes no mention. Remove it.")
            index = still_open.pop().mark_index
            (start, _), label = marks[index]
            marks[index] = Labelled((start, length), label)

    if still_open:
        raise _MarkupError(still_open[-1].source_offset, "a mention is never closed. Add its }.")
    pieces.append(source[source_offset:])
    return "".join(pieces), marks


def _remove_padding(text: str, marks: list[Labelled]) -> tuple[str, list[Labelled]]:
    """Drop the blank lines before the text, and white space after it and at a mention's edges."""
    unpadded = text.lstrip("\n")
    padding = len(text) - len(unpadded)
    moved = []
    for span, label in marks:
        visible = trimmed(text, span)
        if visible:
            start, end = visible
            moved_span = (start - padding, end - padding)
            moved.append(Labelled(moved_span, label))
    return unpadded.rstrip(), moved


def write(document: Document, losses: Losses, number: int) -> Iterator[str]:
    """The text of one document, with a label for each chain. `table.py` explains the arguments."""
    text = _without_markup_characters(document.text)
    changed = sum(map(str.__ne__, document.text, text))
    losses["markup characters in the text (written full-width)"] += changed

    mentions = writable_mentions(document, losses, may_cross=False)
    text = _without_blank_lines(text, mentions, losses)
    braces = []
    for start, end, chain in mentions:
        opening = "{" + f"M{chain + 1} "
        braces.append(_Brace(start, opens=True, negated_end=-end, markup=opening))
        braces.append(_Brace(end, opens=False, negated_end=-end, markup="}"))

    on_one_line = " ".join(document.id.split())
    yield f"#textid:{on_one_line}\n\n"
    written = 0
    for brace in sorted(braces):
        yield text[written : brace.offset] + brace.markup
        written = brace.offset
    yield text[written:] + "\n\n"


def _without_markup_characters(text: str) -> str:
    """One character replaces one, so that the offsets stay right."""
    text = text.translate(_FULL_WIDTH_BRACES)
    text = _START_OF_COMMENT.sub(r"\1＃", text)
    return _START_OF_RULE.sub("＊", text)


def _without_blank_lines(text: str, mentions: list[Marked], losses: Losses) -> str:
    """The text with as many spaces in the place of each blank line that is inside a mention."""
    starts = [mention.start for mention in mentions]
    furthest_ends = [0, *accumulate((mention.end for mention in mentions), max)]

    def joined(gap: re.Match[str]) -> str:
        is_inside = gap.start() < furthest_ends[bisect_right(starts, gap.start())]
        if not is_inside or len(LINE_END.findall(gap[0])) <= 1:
            return gap[0]
        losses["blank lines inside a mention (written as spaces)"] += 1
        return " " * len(gap[0])

    return _WHITE_SPACE.sub(joined, text)
