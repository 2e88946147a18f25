"""The explorer's pages, scripts and styles. They are read once, when the server starts.

Most are the files of `assets`, each under its own name. The rest come from elsewhere in Padan, so
that the explorer cannot fall out of step with it:

    /views.js, /page.css   the scripts and styles that also draw the HTML reports
    /formats.js            the annotated file formats, and which of them hold the types of entities
"""

import json
from collections.abc import Callable
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import Response

from padan.coref.formats.table import ENTITY_TYPES, FORMATS
from padan.report.html import page

_ASSETS = Path(__file__).parent / "assets"

_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
}

# The files whose address is not simply their name.
_ADDRESSES = {
    "explorer.html": "/",
    "docs.html": "/docs",
}


def page_routes() -> APIRouter:
    routes = APIRouter(include_in_schema=False)
    for name, content in _files().items():
        address = _ADDRESSES.get(name, f"/{name}")
        media_type = _MEDIA_TYPES[Path(name).suffix]
        routes.add_api_route(address, _answering_with(content, media_type))
    return routes


def _files() -> dict[str, str]:
    """The content of each file, by its name."""
    files = {}
    for path in _ASSETS.iterdir():
        if path.suffix in _MEDIA_TYPES:
            files[path.name] = path.read_text("utf-8")
    files["views.js"] = page.scripts()
    files["page.css"] = (page.ASSETS / "page.css").read_text("utf-8")
    files["formats.js"] = _formats_script()
    return files


def _formats_script() -> str:
    titles = {name: each.title for name, each in FORMATS.items()}
    with_types = [name for name, each in FORMATS.items() if ENTITY_TYPES not in each.cannot_hold]
    return (
        f"const ANNOTATED_FORMATS = {json.dumps(titles)};\n"
        f"const FORMATS_WITH_TYPES = {json.dumps(['jsonl', *with_types])};\n"
    )


def _answering_with(content: str, media_type: str) -> Callable[[], Response]:
    return lambda: Response(content, media_type=media_type)
