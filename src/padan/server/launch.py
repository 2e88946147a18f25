"""`padan.serve`: opens the port, says where the server is, and runs it.

The port is opened here and not by Uvicorn. A taken port is then an `InputError` like any other,
and with the port 0 the number that the system chose is known before the server starts.
"""

import logging
import socket
from collections.abc import Iterable
from ipaddress import ip_address
from pathlib import Path

from padan import limits
from padan.coref.models import NAMES
from padan.errors import InputError, needs_extra
from padan.files.reading import PathLike
from padan.runtime.lifetime import on_ending_signal
from padan.runtime.workers import count_jobs
from padan.settings import setting

log = logging.getLogger("padan")

# How long open requests may go on after Ctrl-C.
_SECONDS_TO_STOP = 2


def serve(
    host: str = "127.0.0.1",
    port: int = 8765,
    *,
    allow_hosts: Iterable[str] = (),
    model: PathLike | None = None,
    jobs: int | None = None,
    max_bytes: int = limits.MAX_REQUEST_BYTES,
    max_jobs: int = limits.MAX_JOBS,
) -> None:
    """Run the explorer and the HTTP API until Ctrl-C. It has no passwords.

    Args:
        host: the address at which to listen. By default only this machine can reach the server.
        port: the port at which to listen. 0 takes any free port.
        allow_hosts: the names, apart from `localhost` and `host`, by which users reach the server.
        model: a model's name, or a file that `train` wrote. It answers the requests for `default`
            and for `ranker`.
        jobs: threads for each search; all usable cores by default.
        max_bytes: refuse a larger request.
        max_jobs: refuse a job while this many wait or run.

    Returns:
        Nothing, and only once the server has stopped. Its address goes to the logger `padan`.

    Raises:
        InputError: the extra `serve` is missing, a limit is below 1, the model cannot be loaded,
            or the port cannot be opened.

    Example:
        >>> padan.serve(model="ranker")  # doctest: +SKIP
        Padan is at http://127.0.0.1:8765. Ctrl-C stops it.
        >>> padan.serve(max_jobs=0)
        Traceback (most recent call last):
        padan.errors.InputError: max_bytes and max_jobs must be 1 or more.
    """
    if min(max_bytes, max_jobs) < 1:
        raise InputError(f"{setting('max_bytes')} and {setting('max_jobs')} must be 1 or more.")
    with needs_extra("serve", "padan serve"):
        import uvicorn

        from padan.server.app import Settings, make_app

    settings = Settings(
        hosts=[host, *allow_hosts],
        model=_name_or_full_path(model),
        jobs=count_jobs(jobs),
        max_bytes=max_bytes,
        max_jobs=max_jobs,
    )
    app = make_app(settings)
    with _listen(host, port) as listener:
        _announce(host, listener)
        config = uvicorn.Config(
            app,
            log_level="warning",
            ws="none",
            timeout_graceful_shutdown=_SECONDS_TO_STOP,
        )
        server = uvicorn.Server(config)
        # Uvicorn itself stops cleanly on Ctrl-C and on SIGTERM, but not when its terminal closes.
        with on_ending_signal(lambda number: server.handle_exit(number, None)):
            server.run([listener])


def _name_or_full_path(model: PathLike | None) -> str | None:
    """A job runs in a folder of its own, from which a relative path would lead nowhere."""
    if model is None:
        return None
    if model in NAMES:
        return str(model)
    return str(Path(model).resolve())


def _is_ipv6(host: str) -> bool:
    return ":" in host


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if _is_ipv6(host) else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f"Cannot listen at {host}:{port} ({cause}). "
            f"Choose another {setting('port')} or {setting('host')}."
        ) from None
    # Without this, each reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _announce(host: str, listener: socket.socket) -> None:
    address, port, *_ = listener.getsockname()
    if not ip_address(address).is_loopback:
        log.warning("Anyone who can reach this machine can use the server: it has no passwords.")
    host_in_url = f"[{host}]" if _is_ipv6(host) else host
    log.warning("Padan is at http://%s:%d. Ctrl-C stops it.", host_in_url, port)
