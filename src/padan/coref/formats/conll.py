"""CoNLL-2012: a word a line, a blank line after each sentence, and the chains in the last column.

`Sari membaca bukunya.` (Sari reads her book) is written so, but with twelve columns:

    #begin document (story); part 000
    story   0   0   Sari      (0)
    story   0   1   membaca   -
    story   0   2   buku      (1
    story   0   3   nya       (0)|1)
    story   0   4   .         -

    #end document

The format does not keep the spacing. A text that is read from it is its words, apart by spaces,
with a sentence on each line. Part 001 of the document `a` has the id `a/001`. The
eighth column has the marks of `whole_words.py`.
"""

import logging
import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from padan.coref.document import Document, Span
from padan.coref.formats.brackets import Nesting, brackets
from padan.coref.formats.table import Losses
from padan.coref.formats.whole_words import FittedMentions, restore_exact
from padan.coref.formats.writable_mentions import Marked, writable_mentions
from padan.coref.formats.written_words import lay_out
from padan.errors import ErrorHandler, InputError
from padan.files.reading import split_lines

log = logging.getLogger("padan")

_BEGIN = re.compile(r"#\s*begin document\s*\(?(?P<name>.*?)\)?;?\s*(?:part\s+(?P<part>\d+))?\s*")
_END = re.compile(r"#\s*end document")
_END_LINE = "#end document"

# The first part of a document has no number in its id.
_FIRST_PART = "000"
_ID_WITH_PART = re.compile(r"(?P<name>.*)/(?P<part>(?!000)\d{3})")

# `(3`, `(3)` or `3)`.
_BRACKET = re.compile(r"\((\d+)(\))?|(\d+)\)")
# What else the last column may hold: marks for "no chain", and the bar between two brackets.
_FILLERS = "-_|*"
_NO_CHAINS = ["-"]
# A whole last column: one such mark, or brackets.
_CHAINS = re.compile(r"[-_*]|(?=.*[()])[\d()|]+")

# The number of a row such as `3-4 bukunya`, whose words follow on rows of their own.
_RANGE_OF_WORDS = re.compile(r"\d+-\d+")

# The variants of the format, by the index of the column that has the word. Their rows open with
# `Sari`, `0 Sari`, `story 0 Sari` and `story 0 0 Sari`.
_WORD_FIRST = 0
_AFTER_NUMBER = 1
_AFTER_NAME_AND_NUMBER = 2
_AFTER_NAME_PART_AND_NUMBER = 3

# Padan writes no tag, tree or lemma, and after the marks no sense, speaker or names.
_COLUMNS_BEFORE_MARKS = "-\t-\t-"
_COLUMNS_AFTER_MARKS = "-\t-\t*"
_MARKS_COLUMN = 7
_MARKS_PREFIX = "exact="


class _Row(NamedTuple):
    """A line between the start and the end of a document. A blank one has no cells."""

    line_number: int
    cells: list[str]


def read(
    source: str, file_name: str, default_id: str, on_error: ErrorHandler
) -> Iterator[Document]:
    """Each document of a file. `table.py` explains the arguments."""
    log.info("From CoNLL-2012, only the words and the last column are read.")
    for own_id, rows in _sections(source):
        has_words = any(row.cells for row in rows)
        if own_id is None and not has_words:
            continue
        try:
            yield _document(default_id if own_id is None else own_id, rows)
        except InputError as error:
            on_error(InputError(f"{file_name}, {error}"))


def sentences(source: str, file_name: str, on_error: ErrorHandler) -> Iterator[tuple[int, str]]:
    """The words of each sentence, apart by spaces. `table.py` explains the arguments."""
    for _, rows in _sections(source):
        word_column = _word_column(rows)
        for has_words, group in groupby(rows, lambda row: bool(row.cells)):
            if not has_words:
                continue
            own_rows = list(group)
            try:
                words = [_word_of(row, word_column) for row in own_rows]
            except InputError as error:
                on_error(InputError(f"{file_name}, {error}"))
            else:
                yield own_rows[0].line_number, " ".join(filter(None, words))


def _sections(source: str) -> Iterator[tuple[str | None, list[_Row]]]:
    """The rows between any two lines that begin or end a document, with the id if one began."""
    own_id: str | None = None
    rows: list[_Row] = []
    for line_number, line in enumerate(split_lines(source), 1):
        content = line.strip()
        begin = _BEGIN.fullmatch(content)
        if begin or _END.match(line):
            yield own_id, _without_comments(rows)
            own_id = _id_in(begin) if begin else None
            rows = []
        else:
            # Only where tabs part the columns can a word hold a space.
            separator = "\t" if "\t" in content else None
            cells = [cell.strip() for cell in content.split(separator)]
            rows.append(_Row(line_number, cells))
    yield own_id, _without_comments(rows)


def _without_comments(rows: list[_Row]) -> list[_Row]:
    """A line that starts with `#` is a comment, unless it has the columns of a word."""
    widths = {len(row.cells) for row in rows if row.cells and row.cells[0][0] != "#"}

    def is_comment(cells: list[str]) -> bool:
        if not cells or cells[0][0] != "#":
            return False
        has_usual_width = len(cells) in widths or (not widths and len(cells) > 1)
        return not (has_usual_width and _CHAINS.fullmatch(cells[-1]))

    return [row for row in rows if not is_comment(row.cells)]


def _id_in(begin: re.Match[str]) -> str:
    name: str = begin["name"]
    part = begin["part"] or _FIRST_PART
    if int(part) == 0:
        return name
    return f"{name}/{part}"


def _document(document_id: str, rows: list[_Row]) -> Document:
    word_column = _word_column(rows)
    nesting = Nesting()
    pieces: list[str] = []
    length = 0
    sentence: list[Span] = []
    all_sentences = [sentence]
    marks: list[tuple[int, str]] = []
    for row in rows:
        if not row.cells:
            sentence = []
            all_sentences.append(sentence)
            continue
        word = _word_of(row, word_column)
        if word is None:
            continue

        if pieces:
            pieces.append(" " if sentence else "\n")
            length += 1
        start = length
        pieces.append(word)
        length += len(word)
        sentence.append((start, length))
        if len(row.cells) > _MARKS_COLUMN and row.cells[_MARKS_COLUMN].startswith(_MARKS_PREFIX):
            marks.append((start, row.cells[_MARKS_COLUMN].removeprefix(_MARKS_PREFIX)))

        for opened, closes_at_once, closed in _BRACKET.findall(row.cells[-1]):
            if opened:
                nesting.open(opened, start, row.line_number)
            if closes_at_once or closed:
                nesting.close(opened or closed, length, row.line_number)

    text = "".join(pieces)
    chains = nesting.chains()
    extra = restore_exact(text, chains, marks)
    tokens = [each for each in all_sentences if each]
    return Document(text, document_id, list(chains.values()), tokens=tokens, extra=extra)


def _word_of(row: _Row, word_column: int) -> str | None:
    """None for a range of words. A row is refused unless a column of brackets follows its word."""
    cells = row.cells
    last_column = len(cells) - 1
    has_word = word_column < last_column and cells[word_column]
    unknown_marks = _BRACKET.sub("", cells[last_column]).strip(_FILLERS)
    if not has_word or unknown_marks:
        raise InputError(
            f"line {row.line_number}: "
            "expected a word and, in the last column, chains such as (3 or -."
        )
    is_range = word_column == _AFTER_NUMBER and _RANGE_OF_WORDS.fullmatch(cells[0])
    return None if is_range else cells[word_column]


def _word_column(rows: list[_Row]) -> int:
    """Which column has the word. The columns of numbers before it tell the variants apart."""
    filled = [row.cells for row in rows if row.cells]
    if _holds_numbers(filled, column=1) and _holds_numbers(filled, column=2):
        return _AFTER_NAME_PART_AND_NUMBER
    if _holds_numbers(filled, column=0):
        return _AFTER_NUMBER
    if _holds_numbers(filled, column=1):
        return _AFTER_NAME_AND_NUMBER
    return _WORD_FIRST


def _holds_numbers(rows: list[list[str]], column: int) -> bool:
    """Whether most rows have a number in this column, with room for a word and chains after it."""
    chains_column = column + 2
    numbers = 0
    for cells in rows:
        if chains_column < len(cells) and cells[column].isdigit():
            numbers += 1
    return numbers > len(rows) / 2


def write(document: Document, losses: Losses, number: int) -> Iterator[str]:
    """The lines of one document, with each clitic as a word. `table.py` explains the arguments."""
    mentions = writable_mentions(document, losses, may_cross=True)
    rows = _rows_by_sentence(document)
    words = [span for sentence in rows for span in sentence]
    fitted = FittedMentions(document.text, mentions, rows, losses)
    brackets_of = brackets(fitted.shown, words, _chain_name)
    marks_of = fitted.marks(_chain_name)

    is_respaced = _text_as_read(document, rows) != document.text
    losses["the spacing of a text, so offsets change"] += is_respaced

    name, part = _name_and_part(document.id)
    # A space would start another column, and a `#` a comment.
    name_cell = re.sub(r"[\s#]", "_", name) or "_"
    first_columns = f"{name_cell}\t{int(part)}"

    yield f"#begin document ({name}); part {part}\n"
    word_index = 0
    for sentence in rows:
        for place, span in enumerate(sentence):
            chains = "|".join(brackets_of.get(word_index, _NO_CHAINS))
            marks = _MARKS_PREFIX + marks_of[word_index] if word_index in marks_of else "-"
            middle = f"{_COLUMNS_BEFORE_MARKS}\t{marks}\t{_COLUMNS_AFTER_MARKS}"
            yield f"{first_columns}\t{place}\t{document[span]}\t{middle}\t{chains}\n"
            word_index += 1
        yield "\n"
    yield _END_LINE + "\n"


def _rows_by_sentence(document: Document) -> list[list[Span]]:
    """The span of each row, sentence by sentence."""
    rows = []
    for written_words in lay_out(document):
        rows.append([part for word in written_words for part in word.parts])
    return rows


def _chain_name(mention: Marked) -> str:
    return str(mention.chain)


def _text_as_read(document: Document, rows: list[list[Span]]) -> str:
    """The text that `read` will make of these rows."""
    lines = []
    for sentence in rows:
        words = [document[span] for span in sentence]
        lines.append(" ".join(words))
    return "\n".join(lines)


def _name_and_part(document_id: str) -> tuple[str, str]:
    """`a` and `001` for the id `a/001`."""
    on_one_line = " ".join(document_id.split())
    with_part = _ID_WITH_PART.fullmatch(on_one_line)
    if with_part:
        return with_part["name"], with_part["part"]
    return on_one_line, _FIRST_PART
