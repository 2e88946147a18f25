"""Puts the application together. A request goes through these, in order:

1. `Guard`, which may refuse it unread;
2. `SpellSettingsAsFields`, so that messages name the request's fields;
3. its route. An `InputError` there becomes a reply with the status 422.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError

import padan
from padan.server import messages
from padan.server.form_routes import form_routes
from padan.server.guard import Guard
from padan.server.immediate_routes import immediate_routes
from padan.server.job_queue import Queue
from padan.server.job_routes import job_routes
from padan.server.pages import page_routes
from padan.server.use_routes import use_routes


class Settings(NamedTuple):
    """What `padan.serve` was given. `hosts` are the names by which users reach the server."""

    hosts: list[str]
    model: str | None
    jobs: int
    max_bytes: int
    max_jobs: int


def make_app(settings: Settings) -> FastAPI:
    # Resolving any text reports a bad model now, and spares the first request its loading.
    padan.resolve("Sari tiba.", model=settings.model)
    queue = Queue(settings.max_jobs)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        queue.close()

    app = FastAPI(
        title="Padan",
        version=padan.__version__,
        description='Requests are JSON. An error is `{"detail": "where, what and the remedy"}`.',
        lifespan=lifespan,
        default_response_class=messages.JsonReply,
        exception_handlers={
            padan.InputError: messages.reply_to_bad_input,
            RequestValidationError: messages.reply_to_bad_request,
        },
        responses={messages.BAD_INPUT: {"description": "Bad input"}},
        # FastAPI's own pages load their scripts from the network.
        docs_url=None,
        redoc_url=None,
    )
    # The one that is added last sees a request first.
    app.add_middleware(messages.SpellSettingsAsFields)
    app.add_middleware(Guard, hosts=settings.hosts, max_bytes=settings.max_bytes)

    for_every_job = {"jobs": settings.jobs, "max_bytes": settings.max_bytes}
    app.include_router(immediate_routes(settings.model))
    app.include_router(use_routes(settings.model))
    app.include_router(job_routes(queue, settings.model, for_every_job))
    app.include_router(form_routes(settings.max_bytes))
    app.include_router(page_routes())
    return app
