"""Running independent tasks on Dask distributed."""

import logging
import pickle
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from typing import Any, TypeVar

from padan import __version__
from padan.errors import InputError, needs_extra

with needs_extra("cluster", "--scheduler"):
    from distributed import Client, KilledWorker

log = logging.getLogger("padan")

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_AHEAD = 8
"""For each thread in the cluster."""
_CONNECT_SECONDS = 15


def map_on_dask(
    work: Callable[[Shared, Task], Result], shared: Shared, tasks: Iterable[Task], scheduler: Any
) -> Generator[Result, None, None]:
    """Results in the order of the tasks. `scheduler` is an address or a client.

    `shared` travels to each worker once. It is a task's result and not scattered data, so the scheduler can make it
    again when every worker that held it has died. Dask keeps only as many copies of a result as there are tasks
    waiting for it, so for each worker one task waits that can run nowhere.
    """
    with ExitStack() as stack:
        client = (
            scheduler if isinstance(scheduler, Client) else stack.enter_context(_connect(scheduler))
        )
        if not client.nthreads():
            log.warning("Waiting for a worker to join the scheduler.")
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            there = client.submit(_unpack, pickle.dumps(shared), __version__, pure=False)
        pending: deque[Any] = deque()
        holding: list[Any] = []
        stack.callback(lambda: client.cancel([there, *holding, *pending]))
        ahead = 0
        for number, task in enumerate(tasks):
            if number % 64 == 0:  # Workers come and go.
                threads = client.nthreads()
                ahead = _TASKS_AHEAD * max(1, sum(threads.values()))
                for _ in range(len(threads) - len(holding)):
                    holding.append(
                        client.submit(id, there, resources={"padan-holds-a-copy": 1}, pure=False)
                    )
            pending.append(client.submit(work, there, task, pure=False, priority=-number))
            while len(pending) > ahead:
                yield _result(pending.popleft())
        while pending:
            yield _result(pending.popleft())


def _connect(address: object) -> Any:
    if not isinstance(address, str) or not address:
        raise InputError(
            f"The scheduler must be an address or a dask.distributed.Client, not {address!r}."
        )
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        remedy = "Start one with `dask scheduler`, and give the address that it prints."
        raise InputError(f"No Dask scheduler answers at {address} ({error}). {remedy}") from None


def _unpack(pickled: bytes, version: str) -> Any:
    if version != __version__:
        raise InputError(
            f"A worker has Padan {__version__}, and this machine {version}. Install one version on both."
        )
    return pickle.loads(pickled)


def _result(future: Any) -> Any:
    try:
        return future.result()
    except KilledWorker:
        raise InputError(
            "Workers keep dying on one task. Give them more memory, and see their logs."
        ) from None
    except OSError as error:
        raise InputError(
            f"The Dask scheduler is lost ({error}). With --checkpoint, a search can go on."
        ) from None
    except BaseException as error:
        if future.cancelled():
            raise InputError(
                f"Dask cancelled the work ({error}). With --checkpoint, a search can go on."
            ) from None
        raise
