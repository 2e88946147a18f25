"""The routes that answer while the client waits."""

import io
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fastapi import APIRouter, HTTPException

import padan
from padan.report.chains import mention_rows
from padan.report.html.page import page
from padan.report.html.views import chains_view
from padan.report.tsv import tsv_lines
from padan.server import schemas


def quick_routes(model: str | None) -> APIRouter:
    routes = APIRouter(prefix="/api")

    @routes.post("/resolve")
    def resolve(request: schemas.Text) -> dict[str, Any]:
        """The coreference chains of a short Indonesian text, as a document record."""
        if len(request.text) > schemas.QUICK_LENGTH:
            raise HTTPException(
                413, f"The text is over {schemas.QUICK_LENGTH:,} characters. Use /api/jobs/resolve."
            )
        return padan.resolve(
            padan.Document(request.text, request.id, mentions=request.mentions),
            model=request.model_on(model),
            given_mentions=request.mentions is not None,
            passes=request.passes,
            min_confidence=request.min_confidence,
        ).to_dict()

    @routes.post("/solve")
    def solve(request: schemas.Equation) -> schemas.Solutions:
        """The solutions of `a : b :: c : x`."""
        return schemas.Solutions(solutions=padan.solve(**request.model_dump()))

    @routes.post("/convert")
    def convert(request: schemas.Documents) -> schemas.Converted:
        """Documents in another format. `padan train` reads `jsonl`, `conll`, `conllu` and `sacr`."""
        documents, file = list(map(padan.Document.from_dict, request.documents)), io.StringIO()
        with _notes_of_this_thread() as notes:
            if request.format == "html":
                file.write(page(chains_view(documents)))
            elif request.format == "tsv":
                file.writelines(tsv_lines(mention_rows(documents)))
            else:
                padan.write_documents(documents, file, format=request.format)
        return schemas.Converted(content=file.getvalue(), notes=notes)

    return routes


@contextmanager
def _notes_of_this_thread() -> Iterator[list[str]]:
    notes, thread, log = list[str](), threading.get_ident(), logging.getLogger("padan")

    def keep(record: logging.LogRecord) -> bool:
        if record.thread == thread:
            notes.append(record.getMessage())
        return record.thread != thread

    with _converting:
        log.addFilter(keep)
        try:
            yield notes
        finally:
            log.removeFilter(keep)


_converting = threading.Lock()
"""A logger's filters must not change while another thread goes through them."""
