"""The requests for quotations, rewritten text and entities, and the routes that answer them at once."""

from typing import Literal, Self

from fastapi import APIRouter, HTTPException
from pydantic import Field, model_validator

import padan
from padan.coref.uses.thresholds import SURE_EDIT, SURE_ENTITY, SURE_SPEAKER
from padan.server.schemas import QUICK_LENGTH, DocumentSource, Modelled, Record, Short


class _Quoting(Modelled):
    min_confidence: float = Field(
        SURE_SPEAKER, ge=0, le=1, description="A less sure speaker is given as unknown."
    )


class _Rewriting(Modelled):
    min_confidence: float = Field(
        SURE_EDIT, ge=0, le=1, description="A less sure mention is left alone."
    )
    forms: Short = Field(
        "pronouns,clitics,descriptions", description="What to replace, as for `padan rewrite`."
    )
    per: Literal["mention", "sentence", "paragraph"] = Field(
        "mention", description="Name an entity once in each."
    )


class _Collecting(Modelled):
    min_confidence: float = Field(
        SURE_ENTITY, ge=0, le=1, description="A less sure mention is left out."
    )
    name: Short | None = Field(
        None, description="Only this entity, with its sentences and what it said."
    )


class _Texts(Modelled):
    text: str | None = Field(
        None, description=f"At most {QUICK_LENGTH:,} characters. A longer text is a job."
    )
    documents: list[Record] = Field(
        [], max_length=1_000, description="Records, raw or resolved, instead of a text."
    )

    @model_validator(mode="after")
    def _has_input(self) -> Self:
        if (self.text is None) == (not self.documents):
            raise ValueError("give either `text` or `documents`")
        return self


class QuotesRequest(_Quoting, _Texts):
    pass


class RewriteRequest(_Rewriting, _Texts):
    pass


class EntitiesRequest(_Collecting, _Texts):
    pass


class QuotesJob(_Quoting, DocumentSource):
    pass


class RewriteJob(_Rewriting, DocumentSource):
    pass


class EntitiesJob(_Collecting, DocumentSource):
    pass


def use_routes(model: str | None) -> APIRouter:
    routes = APIRouter(prefix="/api")

    def resolved(request: _Texts, route: str) -> "list[padan.Document]":
        records = request.documents or [{"id": "", "text": request.text}]
        documents = [
            padan.Document.from_dict({"id": number} | record)
            for number, record in enumerate(records)
        ]
        if sum(len(document.text) for document in documents) > QUICK_LENGTH:
            raise HTTPException(
                413, f"The text is over {QUICK_LENGTH:,} characters. Use /api/jobs/{route}."
            )
        keep_chains = request.model == "default"
        return list(
            padan.resolve_many(documents, model=request.model_on(model), keep_chains=keep_chains)
        )

    @routes.post("/quotes")
    def quotes(request: QuotesRequest) -> list[Record]:
        """Each stretch of direct speech, with its speaker."""
        found = padan.quotes(resolved(request, "quotes"), min_confidence=request.min_confidence)
        return [quote.to_dict() for quote in found]

    @routes.post("/rewrite")
    def rewrite(request: RewriteRequest) -> list[Record]:
        """Each text with names in place of its pronouns, and its edits."""
        settings = request.model_dump(include={"min_confidence", "forms", "per"})
        return [
            padan.rewrite(document, **settings).to_dict()
            for document in resolved(request, "rewrite")
        ]

    @routes.post("/entities")
    def entities(request: EntitiesRequest) -> list[Record]:
        """The named entities of the texts, each once."""
        found = padan.entities(
            resolved(request, "entities"), name=request.name, min_confidence=request.min_confidence
        )
        return [entity.to_dict(evidence=request.name is not None) for entity in found]

    return routes
