"""CoNLL-2012: a word a line, with the chains in the last column. The text is its words, a sentence a line."""

import logging
import re
from collections.abc import Iterator

from padan.coref.document import Document, Span
from padan.coref.formats.layout import Losses, brackets, lay_out, writable_mentions
from padan.coref.formats.nesting import Nesting
from padan.errors import ErrorHandler, InputError
from padan.files.reading import split_lines

log = logging.getLogger("padan")

_BEGIN = re.compile(r"#\s*begin document\s*\(?(.*?)\)?;?\s*(?:part\s+(\d+))?\s*")
_BRACKET = re.compile(r"\((\d+)(\))?|(\d+)\)")

Row = tuple[int, list[str]]


def read_conll(source: str, name: str, id_: str, on_error: ErrorHandler) -> Iterator[Document]:
    log.info("From CoNLL-2012, only the words and the last column are read.")
    rows: list[Row] = []
    named = None
    for number, line in enumerate([*split_lines(source), "#end document"], 1):
        begin = _BEGIN.fullmatch(line.strip())
        if begin or re.match(r"#\s*end document", line):
            if named is not None or any(cells for _, cells in rows):
                try:
                    yield _document(id_ if named is None else named, rows)
                except InputError as error:
                    on_error(InputError(f"{name}, {error}"))
            rows, named = [], begin and begin[1] + (f"/{begin[2]}" if int(begin[2] or 0) else "")
        elif not line.startswith("#"):
            cells = line.strip().split("\t") if "\t" in line.strip() else line.split()
            rows.append((number, [cell.strip() for cell in cells]))


def _document(id_: str, rows: list[Row]) -> Document:
    column, nesting = _word_column([cells for _, cells in rows if cells]), Nesting()
    sentences: list[list[Span]] = [[]]
    pieces, length = list[str](), 0
    for number, cells in rows:
        if not cells:
            sentences.append([])
            continue
        if (
            len(cells) < column + 2
            or not cells[column]
            or _BRACKET.sub("", cells[-1]).strip("-_|*")
        ):
            raise InputError(
                f"line {number}: expected a word and, in the last column, chains such as (3 or -."
            )
        if column == 1 and re.fullmatch(r"\d+-\d+", cells[0]):
            continue
        pieces += [" " if sentences[-1] else "\n" if pieces else "", cells[column]]
        start = length + len(pieces[-2])
        length = start + len(cells[column])
        sentences[-1].append((start, length))
        for opens, alone, closes in _BRACKET.findall(cells[-1]):
            if opens:
                nesting.open(opens, start, number)
            if alone or closes:
                nesting.close(opens or closes, length, number)
    return Document(
        "".join(pieces), id_, list(nesting.chains().values()), tokens=[s for s in sentences if s]
    )


def _word_column(rows: list[list[str]]) -> int:
    """The fourth, after document, part and word number. Shorter variants have the number alone, or nothing."""

    def numbers(column: int) -> bool:
        return 2 * sum(len(cells) > column + 2 and cells[column].isdigit() for cells in rows) > len(
            rows
        )

    return (
        3
        if numbers(1) and numbers(2)
        else 2
        if numbers(1) and not numbers(0)
        else 1
        if numbers(0)
        else 0
    )


def write_conll(document: Document, losses: Losses) -> Iterator[str]:
    mentions = writable_mentions(document, losses, may_cross=True)
    sentences = [
        [part for word in sentence for part in word] for sentence in lay_out(document, mentions)
    ]
    marks = brackets(
        mentions, [part for s in sentences for part in s], lambda m: str(m.chain), lambda m: ""
    )
    spaced = "\n".join(" ".join(document[part] for part in sentence) for sentence in sentences)
    losses["the spacing of a text, so offsets change"] += spaced != document.text
    name, part = re.fullmatch(r"(.*?)(?:/(?!000)(\d{3}))?", " ".join(document.id.split())).groups(
        "000"
    )  # type: ignore[union-attr]
    yield f"#begin document ({name}); part {part}\n"
    column, number = re.sub(r"[\s#]", "_", name) or "_", 0
    for sentence in sentences:
        for place, span in enumerate(sentence):
            chains = "|".join(marks.get(number + place, "-"))
            yield f"{column}\t{int(part)}\t{place}\t{document[span]}\t-\t-\t-\t-\t-\t-\t*\t{chains}\n"
        number += len(sentence)
        yield "\n"
    yield "#end document\n"
