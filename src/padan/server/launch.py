"""`padan.serve`"""

import logging
import socket
from collections.abc import Iterable
from ipaddress import ip_address
from pathlib import Path

from padan import limits
from padan.coref.models import NAMES
from padan.errors import InputError, needs_extra
from padan.files.reading import PathLike
from padan.runtime.workers import count_jobs

log = logging.getLogger("padan")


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
        port: 0 takes any free port.
        allow_hosts: the names, apart from `localhost` and `host`, by which users reach this machine.
        model: a model's name, or a file that `train` wrote. It answers the requests for `default` and for `ranker`.
        jobs: threads for each search; all usable cores by default.
        max_bytes, max_jobs: refuse a larger request, or a job while this many wait or run.
    """
    with needs_extra("serve", "padan serve"):
        import uvicorn

        from padan.server.app import Settings, make_app

    if min(max_bytes, max_jobs) < 1:
        raise InputError("--max-bytes and --max-jobs must be 1 or more.")
    served = None if model is None else str(model if model in NAMES else Path(model).resolve())
    app = make_app(Settings([host, *allow_hosts], served, count_jobs(jobs), max_bytes, max_jobs))
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        if not ip_address(address).is_loopback:
            log.warning(
                "Anyone who can reach this machine can use the server: it has no passwords."
            )
        log.warning(
            "Padan is at http://%s:%d. Ctrl-C stops it.", f"[{host}]" if ":" in host else host, port
        )
        config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=2)
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError, TypeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f"Cannot listen at {host}:{port} ({cause}). Choose another --port or --host."
        ) from None
    listener.setsockopt(
        socket.IPPROTO_TCP, socket.TCP_NODELAY, 1
    )  # Else each reply waits 40 ms for an ACK.
    return listener
