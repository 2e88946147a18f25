"""The requests for the three uses of chains: quotations, rewritten text and entities.

Each use can be asked for at once or as a job. So a request is put together from the use's own
settings and from one of two kinds of input: `Texts` at once, or `DocumentSource` for a job.
"""

from typing import Literal, Self

from pydantic import Field, model_validator

from padan.coref.uses.thresholds import SURE_EDIT, SURE_ENTITY, SURE_SPEAKER
from padan.server.schemas import SHORT_TEXT_ONLY, DocumentSource, Modelled, Record, Share, Short

# Documents in a request that is answered at once.
_MOST_DOCUMENTS = 1_000


class _Quoting(Modelled):
    min_confidence: Share = Field(
        SURE_SPEAKER,
        description="A less sure speaker is given as unknown.",
    )


class _Rewriting(Modelled):
    min_confidence: Share = Field(
        SURE_EDIT,
        description="A less sure mention is left alone.",
    )
    forms: Short = Field(
        "pronouns,clitics,descriptions",
        description="What to replace, as for `padan rewrite`.",
    )
    per: Literal["mention", "sentence", "paragraph"] = Field(
        "mention",
        description="Name an entity once in each.",
    )


class _Collecting(Modelled):
    min_confidence: Share = Field(
        SURE_ENTITY,
        description="A less sure mention is left out.",
    )
    name: Short | None = Field(
        None,
        description="Only this entity, with its sentences and what it said.",
    )


class Texts(Modelled):
    """One short text, or a few documents."""

    text: str | None = Field(None, description=SHORT_TEXT_ONLY)
    documents: list[Record] = Field(
        [],
        max_length=_MOST_DOCUMENTS,
        description="Records, raw or resolved, instead of a text.",
    )

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        has_text = self.text is not None
        if has_text == bool(self.documents):
            raise ValueError("give either `text` or `documents`")
        return self


class QuotesRequest(_Quoting, Texts):
    """Find who said what, at once."""


class RewriteRequest(_Rewriting, Texts):
    """Replace pronouns with names, at once."""


class EntitiesRequest(_Collecting, Texts):
    """List the named entities, at once."""


class QuotesJob(_Quoting, DocumentSource):
    """Find who said what, as a job."""


class RewriteJob(_Rewriting, DocumentSource):
    """Replace pronouns with names, as a job."""


class EntitiesJob(_Collecting, DocumentSource):
    """List the named entities, as a job."""
