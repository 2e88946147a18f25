"""Errors and notes as a client gets them.

An error is `{"detail": "where, what and the remedy"}`. It names a setting as a field of the
request, in backticks, and the explorer puts that field's label in its place:

    the API        Choose one with `column`.
    the explorer   Choose one with “Column”.

The settings of the server itself are no fields. `Guard` and `Queue` name those as whoever started
the server would write them.
"""

import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from padan.settings import setting, spelled_for

log = logging.getLogger("padan")

# Statuses whose names in `HTTPStatus` differ between versions of Python.
TOO_LARGE = 413
BAD_INPUT = 422

# A long list may be wrong in every item, and the first few show the mistake.
_MOST_PROBLEMS = 3

# A request that is answered at once has no field that lifts a limit.
_OF_IMMEDIATE_ROUTES = ()

_notes: ContextVar[list[str] | None] = ContextVar("notes", default=None)


class JsonReply(JSONResponse):
    """JSON in UTF-8, in which a lone surrogate of a user's text stays an escape."""

    def render(self, content: Any) -> bytes:
        text = json.dumps(content, ensure_ascii=False)
        return text.encode("utf-8", "backslashreplace")


class SpellSettingsAsFields:
    """Middleware that answers each request under `spelled_for("server")`.

    A route runs in a thread of Starlette's pool, which takes the request's context with it.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with spelled_for("server", _OF_IMMEDIATE_ROUTES):
            await self._app(scope, receive, send)


async def reply_to_bad_input(_: Request, error: Exception) -> Response:
    """For an `InputError` of the library."""
    return JsonReply({"detail": str(error)}, BAD_INPUT)


async def reply_to_bad_request(_: Request, error: RequestValidationError) -> Response:
    """For a request that does not fit its schema. FastAPI would send the input back whole."""
    problems = []
    for problem in error.errors()[:_MOST_PROBLEMS]:
        place = _place_in_request(problem["loc"])
        problems.append(f"{place}: {problem['msg'].removeprefix('Value error, ')}")
    detail = "; ".join(problems) + ". /docs describes the request."
    return JsonReply({"detail": detail}, BAD_INPUT)


def _place_in_request(location: Sequence[str | int]) -> str:
    """Pydantic's `("body", "files", 0, "name")` is the field `files.0.name`."""
    _, *steps = location
    if not steps:
        return "the request"
    path = ".".join(map(str, steps))
    # For broken JSON, the one step is a position in the text.
    is_field = isinstance(steps[0], str)
    return setting(path) if is_field else path


@contextmanager
def notes_of_this_request() -> Iterator[list[str]]:
    """Collect what the library logs for one request, and keep it off the server's terminal."""
    notes: list[str] = []
    token = _notes.set(notes)
    try:
        yield notes
    finally:
        _notes.reset(token)


def _is_for_terminal(record: logging.LogRecord) -> bool:
    notes = _notes.get()
    if notes is not None:
        notes.append(record.getMessage())
    return notes is None


log.addFilter(_is_for_terminal)
