"""The routes that help a form to be filled in: a table's columns, and a text's words.

A route's docstring is its description at `/docs`.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import APIRouter

from padan.coref.formats.written_words import words_and_pieces
from padan.coref.reading import format_by_content
from padan.files.reading import read_text
from padan.files.records import RECORD_FORMATS, columns_of, format_of
from padan.server.form_schemas import Column, Columns, ColumnsRequest, Words, WordsRequest
from padan.server.messages import notes_of_this_request


def form_routes(max_bytes: int) -> APIRouter:
    routes = APIRouter(prefix="/api")

    @routes.post("/columns")
    def columns(request: ColumnsRequest) -> Columns:
        """The columns of a table, or the fields of JSONL. Anything else has none."""
        from padan.analogy.morphology.unimorph import holds_inflections

        # The job that reads the file will give the notes.
        with notes_of_this_request():
            text, kind = _text_and_format(request, max_bytes)
            found = columns_of(text, kind) if kind in RECORD_FORMATS else []
        return Columns(
            input_format=kind,
            columns=[Column(**column._asdict()) for column in found],
            inflections=kind == "tsv" and holds_inflections(text),
        )

    @routes.post("/words")
    def words(request: WordsRequest) -> Words:
        """Where the words and clitics of an Indonesian text start and end."""
        sure, possible = words_and_pieces(request.text)
        return Words(words=sure, pieces=possible)

    return routes


def _text_and_format(request: ColumnsRequest, max_bytes: int) -> tuple[str, str]:
    if request.file is None:
        text = request.text or ""
        by_looks = format_by_content(text) or ("tsv" if _has_tabs(text) else "text")
        return text, request.input_format or by_looks
    with TemporaryDirectory(prefix="padan-") as folder:
        path = Path(folder, request.file.stored_name)
        path.write_bytes(request.file.content)
        return read_text(path, request.encoding, max_bytes), format_of(path, request.input_format)


def _has_tabs(text: str) -> bool:
    """Whether most lines are rows, as a spreadsheet copies them. A tab that indents makes none."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    return sum("\t" in line for line in lines) > len(lines) / 2
