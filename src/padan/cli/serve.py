"""`padan serve`: the explorer and the HTTP API, which are in `padan/server`."""

from typing import Annotated

from typer import Option

import padan
from padan import limits
from padan.cli import options


def serve(
    host: Annotated[
        str,
        Option(metavar="ADDRESS", help="Listen here. The server has no passwords."),
    ] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", help="0 takes any free port.")] = 8765,
    allow_host: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A name by which users reach this machine. May be repeated."),
    ] = None,
    model: Annotated[
        str | None,
        Option(metavar="NAME|FILE", help="The default model: a name, or a file from padan train."),
    ] = None,
    jobs: options.Jobs = None,
    max_bytes: Annotated[
        int,
        Option(metavar="N", help="Refuse a larger request."),
    ] = limits.MAX_REQUEST_BYTES,
    max_jobs: Annotated[
        int,
        Option(metavar="N", help="Refuse a job while this many wait or run."),
    ] = limits.MAX_JOBS,
) -> None:
    """Start the explorer and the HTTP API."""
    padan.serve(
        host,
        port,
        allow_hosts=allow_host or (),
        model=model,
        jobs=jobs,
        max_bytes=max_bytes,
        max_jobs=max_jobs,
    )
