"""Refusals that come before a request's body is read: other sites' pages, and too much at once."""

from collections.abc import Iterable
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_MOST_REQUESTS = 128
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, hosts: Iterable[str], max_bytes: int) -> None:
        self._app, self._hosts, self._max_bytes = (
            app,
            {"localhost", *map(str.lower, hosts)},
            max_bytes,
        )
        self._open = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if refusal := self._refusal(scope["method"], Headers(scope=scope)):
            status, detail = refusal
            response = JSONResponse(
                {"detail": detail}, status, {"Retry-After": "1"} if status == 503 else None
            )
            return await response(scope, receive, send_guarded)
        self._open += 1
        try:
            await self._app(scope, receive, send_guarded)
        finally:
            self._open -= 1

    def _refusal(self, method: str, headers: Headers) -> tuple[int, str] | None:
        host = headers.get("host", "").lower()
        if not self._is_own(host):
            return (
                403,
                "The server is not known by this name. Use localhost, or start it with --allow-host NAME.",
            )
        foreign = headers.get("origin", f"http://{host}").lower() not in (
            f"http://{host}",
            f"https://{host}",
        )
        # A link from another site may open a page here, which changes nothing.
        follows_link = method == "GET" and headers.get("sec-fetch-dest") == "document"
        if foreign or (
            headers.get("sec-fetch-site") in ("cross-site", "same-site") and not follows_link
        ):
            return 403, "Pages of other sites may not use this server."
        if method == "POST":
            # No page can send this type to another site without asking first, and asking is refused.
            if (
                headers.get("content-type", "").partition(";")[0].strip().lower()
                != "application/json"
            ):
                return 415, "Send JSON, with the header Content-Type: application/json."
            if "transfer-encoding" in headers or "content-length" not in headers:
                return 411, "Send the header Content-Length, and no Transfer-Encoding."
            if int(headers["content-length"]) > self._max_bytes:
                return (
                    413,
                    f"The request is over the limit of {self._max_bytes:,} bytes. --max-bytes raises it.",
                )
        if self._open >= _MOST_REQUESTS:
            return 503, f"The server is busy with {_MOST_REQUESTS} requests. Try again in a moment."
        return None

    def _is_own(self, host: str) -> bool:
        """Another site can point a name of its own at this machine (DNS rebinding), but not an address."""
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        try:
            ip_address(name)
        except ValueError:
            return name in self._hosts
        return True
