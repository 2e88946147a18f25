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
with a sentence on each line. Part 001 of the document `a` has the id `a/001`.
"""

import logging
import re
from collections.abc import Iterator
from typing import NamedTuple

from padan.coref.document import Document, Span
from padan.coref.formats.brackets import Nesting, brackets
from padan.coref.formats.table import Losses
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

# The number of a row such as `3-4 bukunya`, whose words follow on rows of their own.
_RANGE_OF_WORDS = re.compile(r"\d+-\d+")

# The variants of the format, by the index of the column that has the word. Their rows open with
# `Sari`, `0 Sari`, `story 0 Sari` and `story 0 0 Sari`.
_WORD_FIRST = 0
_AFTER_NUMBER = 1
_AFTER_NAME_AND_NUMBER = 2
_AFTER_NAME_PART_AND_NUMBER = 3

# Tag, tree, lemma, frame, sense, speaker and names, none of which Padan writes.
_UNUSED_COLUMNS = "-\t-\t-\t-\t-\t-\t*"


class _Row(NamedTuple):
    """A line that is no comment. A blank one has no cells."""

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


def _sections(source: str) -> Iterator[tuple[str | None, list[_Row]]]:
    """The rows between any two lines that begin or end a document, with the id if one began."""
    own_id: str | None = None
    rows: list[_Row] = []
    for line_number, line in enumerate(split_lines(source), 1):
        content = line.strip()
        begin = _BEGIN.fullmatch(content)
        if begin or _END.match(line):
            yield own_id, rows
            own_id = _id_in(begin) if begin else None
            rows = []
        elif not line.startswith("#"):
            # Only where tabs part the columns can a word hold a space.
            separator = "\t" if "\t" in content else None
            cells = [cell.strip() for cell in content.split(separator)]
            rows.append(_Row(line_number, cells))
    yield own_id, rows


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
    sentences = [sentence]
    for row in rows:
        if not row.cells:
            sentence = []
            sentences.append(sentence)
            continue
        _check(row, word_column)
        if word_column == _AFTER_NUMBER and _RANGE_OF_WORDS.fullmatch(row.cells[0]):
            continue

        if pieces:
            pieces.append(" " if sentence else "\n")
            length += 1
        word = row.cells[word_column]
        start = length
        pieces.append(word)
        length += len(word)
        sentence.append((start, length))

        for opened, closes_at_once, closed in _BRACKET.findall(row.cells[-1]):
            if opened:
                nesting.open(opened, start, row.line_number)
            if closes_at_once or closed:
                nesting.close(opened or closed, length, row.line_number)

    text = "".join(pieces)
    clusters = list(nesting.chains().values())
    tokens = [each for each in sentences if each]
    return Document(text, document_id, clusters, tokens=tokens)


def _check(row: _Row, word_column: int) -> None:
    """Refuse a row unless it has a word and, after that, a last column of brackets."""
    cells = row.cells
    last_column = len(cells) - 1
    has_word = word_column < last_column and cells[word_column]
    unknown_marks = _BRACKET.sub("", cells[last_column]).strip(_FILLERS)
    if not has_word or unknown_marks:
        raise InputError(
            f"line {row.line_number}: "
            "expected a word and, in the last column, chains such as (3 or -."
        )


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
    sentences = _sentences(document, mentions)
    words = [span for sentence in sentences for span in sentence]
    brackets_of = brackets(mentions, words, _chain_name)

    is_respaced = _text_as_read(document, sentences) != document.text
    losses["the spacing of a text, so offsets change"] += is_respaced

    name, part = _name_and_part(document.id)
    # A space would start another column, and a `#` a comment.
    name_cell = re.sub(r"[\s#]", "_", name) or "_"
    first_columns = f"{name_cell}\t{int(part)}"

    yield f"#begin document ({name}); part {part}\n"
    word_index = 0
    for sentence in sentences:
        for place, span in enumerate(sentence):
            chains = "|".join(brackets_of.get(word_index, _NO_CHAINS))
            word = document[span]
            yield f"{first_columns}\t{place}\t{word}\t{_UNUSED_COLUMNS}\t{chains}\n"
            word_index += 1
        yield "\n"
    yield _END_LINE + "\n"


def _sentences(document: Document, mentions: list[Marked]) -> list[list[Span]]:
    """The span of each row, sentence by sentence."""
    sentences = []
    for written_words in lay_out(document, mentions):
        parts = [part for word in written_words for part in word.parts]
        sentences.append(parts)
    return sentences


def _chain_name(mention: Marked) -> str:
    return str(mention.chain)


def _text_as_read(document: Document, sentences: list[list[Span]]) -> str:
    """The text that `read` will make of these rows."""
    lines = []
    for sentence in sentences:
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
