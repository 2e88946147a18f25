"""The application: its pages, routes, guard and errors."""

import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response

import padan
from padan.report.html import page
from padan.server.guard import Guard
from padan.server.immediate_routes import quick_routes
from padan.server.job_queue import Queue
from padan.server.job_routes import job_routes
from padan.server.use_routes import use_routes

_ASSETS = Path(__file__).parent / "assets"
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


class Settings(NamedTuple):
    hosts: list[str]
    model: str | None
    jobs: int
    max_bytes: int
    max_jobs: int


class _Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        """A lone surrogate in a user's text stays an escape."""
        return json.dumps(content, ensure_ascii=False).encode("utf-8", "backslashreplace")


def make_app(settings: Settings) -> FastAPI:
    padan.resolve(
        "Sari tiba.", model=settings.model
    )  # Reports a bad model now, and spares the first request.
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
        default_response_class=_Json,
        exception_handlers={padan.InputError: _bad_input, RequestValidationError: _bad_request},
        responses={422: {"description": "Bad input"}},
        docs_url=None,  # FastAPI's own pages load their scripts from the network.
        redoc_url=None,
    )
    app.add_middleware(Guard, hosts=settings.hosts, max_bytes=settings.max_bytes)
    app.include_router(quick_routes(settings.model))
    app.include_router(use_routes(settings.model))
    app.include_router(
        job_routes(queue, settings.model, {"jobs": settings.jobs, "max_bytes": settings.max_bytes})
    )
    files = {
        f"/{path.name}": path.read_text("utf-8")
        for path in _ASSETS.iterdir()
        if path.suffix in _MEDIA_TYPES
    }
    files |= {
        "/views.js": page.scripts(),
        "/page.css": (page.ASSETS / "page.css").read_text("utf-8"),
    }
    for name, content in files.items():
        route = {"/explorer.html": "/", "/docs.html": "/docs"}.get(name, name)
        app.get(route, include_in_schema=False)(_constant(content, _MEDIA_TYPES[Path(name).suffix]))
    return app


def _constant(content: str, media_type: str) -> Callable[[], Response]:
    return lambda: Response(content, media_type=media_type)


async def _bad_input(_: Request, error: Exception) -> Response:
    return _Json({"detail": str(error)}, 422)


async def _bad_request(_: Request, error: RequestValidationError) -> Response:
    """Without the input itself, which FastAPI would send back whole."""
    problems = (
        f"{'.'.join(map(str, each['loc'][1:])) or 'the request'}: {each['msg']}"
        for each in error.errors()[:3]
    )
    return _Json({"detail": f"{'; '.join(problems)}. /docs describes the request."}, 422)
