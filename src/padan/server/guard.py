"""Refusals that come before a request's body is read: other sites' pages, and too much at once.

The server has no passwords, and any page that its user opens in a browser can send requests to
this machine. So a request is refused if

- it calls the server by a name that the server was not given;
- the browser says that it comes from another site's page;
- it posts anything but JSON of a stated size, or too much;
- too many requests are open already.

Every reply also gets headers that keep other sites from framing it or reading it.
"""

from collections.abc import Iterable
from http import HTTPStatus
from ipaddress import ip_address
from typing import NamedTuple

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from padan.server.messages import TOO_LARGE
from padan.settings import setting

# Requests that are being answered at one time. Each may hold its whole body in memory.
_MOST_REQUESTS = 128

_HEADERS_OF_EVERY_REPLY = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _Refusal(NamedTuple):
    status: int
    detail: str
    headers: dict[str, str] | None = None


_UNKNOWN_NAME = _Refusal(
    HTTPStatus.FORBIDDEN,
    "The server is not known by this name. Use localhost, or start it with --allow-host NAME.",
)
_OTHER_SITE = _Refusal(
    HTTPStatus.FORBIDDEN,
    "Pages of other sites may not use this server.",
)
_NOT_JSON = _Refusal(
    HTTPStatus.UNSUPPORTED_MEDIA_TYPE,
    "Send JSON, with the header Content-Type: application/json.",
)
_UNKNOWN_SIZE = _Refusal(
    HTTPStatus.LENGTH_REQUIRED,
    "Send the header Content-Length, and no Transfer-Encoding.",
)
_BUSY = _Refusal(
    HTTPStatus.SERVICE_UNAVAILABLE,
    f"The server is busy with {_MOST_REQUESTS} requests. Try again in a moment.",
    {"Retry-After": "1"},
)


class Guard:
    """Middleware that refuses a request, or else passes it on to `app`."""

    def __init__(self, app: ASGIApp, hosts: Iterable[str], max_bytes: int) -> None:
        self._app = app
        self._hosts = {"localhost", *map(str.lower, hosts)}
        self._max_bytes = max_bytes
        self._open_requests = 0
        # This is worded now, outside any request, since it is for whoever started the server.
        self._too_large = _Refusal(
            TOO_LARGE,
            f"The request is over the limit of {max_bytes:,} bytes. "
            f"{setting('max_bytes')} raises it.",
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The server's start and end come this way too.
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS_OF_EVERY_REPLY)
            await send(message)

        refusal = self._refusal(scope["method"], Headers(scope=scope))
        if refusal:
            reply = JSONResponse({"detail": refusal.detail}, refusal.status, refusal.headers)
            await reply(scope, receive, send_guarded)
            return
        self._open_requests += 1
        try:
            await self._app(scope, receive, send_guarded)
        finally:
            self._open_requests -= 1

    def _refusal(self, method: str, headers: Headers) -> _Refusal | None:
        host = headers.get("host", "").lower()
        if not self._is_own(host):
            return _UNKNOWN_NAME
        if _is_from_another_site(method, headers, host):
            return _OTHER_SITE
        if method == "POST":
            # No page can send JSON to another site without asking first, and asking is refused.
            if _media_type(headers) != "application/json":
                return _NOT_JSON
            if "transfer-encoding" in headers or "content-length" not in headers:
                return _UNKNOWN_SIZE
            if int(headers["content-length"]) > self._max_bytes:
                return self._too_large
        if self._open_requests >= _MOST_REQUESTS:
            return _BUSY
        return None

    def _is_own(self, host: str) -> bool:
        """Whether the header `Host` is an address, or one of the server's names.

        Another site can point a name of its own at this machine (DNS rebinding), but no address.
        """
        name = _without_port(host)
        try:
            ip_address(name)
        except ValueError:
            return name in self._hosts
        return True


def _without_port(host: str) -> str:
    """`localhost:8765` gives `localhost`, and `[::1]:8765` gives `::1`."""
    if host.startswith("["):
        name, _, _ = host.removeprefix("[").partition("]")
    else:
        name, _, _ = host.partition(":")
    return name


def _is_from_another_site(method: str, headers: Headers, host: str) -> bool:
    # Programs such as curl send neither of these headers. A browser does, and no page can stop it.
    origin = headers.get("origin")
    own_origins = (f"http://{host}", f"https://{host}")
    if origin is not None and origin.lower() not in own_origins:
        return True
    is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    # A link from another site may open a page here, which changes nothing.
    follows_link = method == "GET" and headers.get("sec-fetch-dest") == "document"
    return is_foreign and not follows_link


def _media_type(headers: Headers) -> str:
    """`Application/JSON; charset=utf-8` gives `application/json`."""
    media_type, _, _ = headers.get("content-type", "").partition(";")
    return media_type.strip().lower()
