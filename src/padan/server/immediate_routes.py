"""The routes that resolve, solve and convert while the client waits.

A route's docstring is its description at `/docs`.
"""

import io
from typing import Any

from fastapi import APIRouter, HTTPException

import padan
from padan.coref.formats.table import FORMATS, Losses
from padan.coref.writing import write_to
from padan.report.chains import mention_rows
from padan.report.html.page import page
from padan.report.html.views.chains import chains_view
from padan.report.tsv import tsv_lines
from padan.server import schemas
from padan.server.messages import TOO_LARGE, notes_of_this_request


def immediate_routes(served_model: str | None) -> APIRouter:
    routes = APIRouter(prefix="/api")

    @routes.post("/resolve")
    def resolve(request: schemas.Text) -> dict[str, Any]:
        """The coreference chains of a short Indonesian text, as a document record."""
        check_is_short(len(request.text), "resolve")
        document = padan.Document(request.text, request.id, mentions=request.mentions)
        resolved = padan.resolve(
            document,
            model=request.model_on(served_model),
            given_mentions=request.mentions is not None,
            passes=request.passes,
            min_confidence=request.min_confidence,
        )
        return resolved.to_dict()

    @routes.post("/solve")
    def solve(request: schemas.Equation) -> schemas.Solutions:
        """The solutions of `a : b :: c : x`."""
        with notes_of_this_request() as notes:
            solutions = padan.solve(**request.model_dump())
        return schemas.Solutions(solutions=solutions, notes=notes)

    @routes.post("/convert", description=_describe_converting())
    def convert(request: schemas.Documents) -> schemas.Converted:
        documents = [padan.Document.from_dict(record) for record in request.documents]
        with notes_of_this_request() as notes:
            content, losses = _written_as(request.format, documents)
        place_of = {id(document): place for place, document in enumerate(documents)}
        left_out = [
            schemas.LeftOut(document=place_of[id(document)], span=span)
            for document, span in losses.left_out
        ]
        return schemas.Converted(content=content, notes=notes, left_out=left_out)

    return routes


def check_is_short(characters: int, kind_of_job: str) -> None:
    """Refuse a text that would keep the client waiting, and name the job that takes it."""
    if characters > schemas.QUICK_LENGTH:
        raise HTTPException(
            TOO_LARGE,
            f"The text is over {schemas.QUICK_LENGTH:,} characters. Use /api/jobs/{kind_of_job}.",
        )


def _describe_converting() -> str:
    *others, last = [f"`{name}`" for name in ("jsonl", *FORMATS)]
    return f"Documents in another format. `padan train` reads {', '.join(others)} and {last}."


def _written_as(kind: str, documents: "list[padan.Document]") -> tuple[str, Losses]:
    if kind == "html":
        return page(chains_view(documents)), Losses()
    if kind == "tsv":
        return "".join(tsv_lines(mention_rows(documents))), Losses()
    file = io.StringIO()
    losses = write_to(file, documents, kind)
    return file.getvalue(), losses
