"""The routes that give quotations, rewritten text and entities while the client waits.

A route's docstring is its description at `/docs`.
"""

from fastapi import APIRouter

import padan
from padan.server.immediate_routes import check_is_short
from padan.server.schemas import Record
from padan.server.use_schemas import EntitiesRequest, QuotesRequest, RewriteRequest, Texts


def use_routes(served_model: str | None) -> APIRouter:
    routes = APIRouter(prefix="/api")

    @routes.post("/quotes")
    def quotes(request: QuotesRequest) -> list[Record]:
        """Each stretch of direct speech, with its speaker."""
        documents = _resolved(request, served_model, "quotes")
        found = padan.quotes(documents, min_confidence=request.min_confidence)
        return [quote.to_dict() for quote in found]

    @routes.post("/rewrite")
    def rewrite(request: RewriteRequest) -> list[Record]:
        """Each text with names in place of its pronouns, and its edits."""
        records = []
        for document in _resolved(request, served_model, "rewrite"):
            rewritten = padan.rewrite(
                document,
                min_confidence=request.min_confidence,
                forms=request.forms,
                per=request.per,
            )
            records.append(rewritten.to_dict())
        return records

    @routes.post("/entities")
    def entities(request: EntitiesRequest) -> list[Record]:
        """The named entities of the texts, each once."""
        documents = _resolved(request, served_model, "entities")
        found = padan.entities(
            documents,
            name=request.name,
            min_confidence=request.min_confidence,
        )
        with_evidence = request.name is not None
        return [entity.to_dict(evidence=with_evidence) for entity in found]

    return routes


def _resolved(request: Texts, served_model: str | None, kind_of_job: str) -> "list[padan.Document]":
    records = request.documents or [{"id": "", "text": request.text}]
    documents = []
    for position, record in enumerate(records):
        # A record without an id is known by its position.
        documents.append(padan.Document.from_dict({"id": position} | record))
    characters = sum(len(document.text) for document in documents)
    check_is_short(characters, kind_of_job)
    results = padan.resolve_many(
        documents,
        model=request.model_on(served_model),
        keep_chains=request.names_no_model,
    )
    return list(results)
