"""Running independent tasks on a cluster of machines, with Dask distributed.

All tasks need one large value, such as the corpus, which should travel to each worker only once.
Two things see to that:

- The value is sent as the result of a task, and not as scattered data. So the scheduler can make it
  again when every worker that held it has died.
- Dask keeps only as many copies of a result as there are tasks waiting for it. So for each worker
  there is a *holder*: a task that waits for the value, and that can run nowhere.
"""

import logging
import pickle
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from typing import Any, TypeVar

from padan import __version__
from padan.errors import InputError, needs_extra
from padan.settings import setting

with needs_extra("cluster", setting("scheduler")):
    from distributed import Client, KilledWorker

log = logging.getLogger("padan")

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Result = TypeVar("Result")

# For each thread in the cluster, this many tasks are sent before their results are asked for.
_TASKS_AHEAD = 8
# Workers come and go, so they are counted again after this many tasks.
_TASKS_BETWEEN_COUNTS = 64
# How long to wait for a scheduler to answer.
_CONNECT_SECONDS = 15
# A holder asks for this resource. No worker has it, so the holder waits for ever.
_MISSING_RESOURCE = "padan-holds-a-copy"


def map_on_dask(
    work: Callable[[Shared, Task], Result], shared: Shared, tasks: Iterable[Task], scheduler: Any
) -> Generator[Result, None, None]:
    """`work(shared, task)` for each task, in the order of the tasks.

    `scheduler` is an address, or a client, which is left open. Closing the generator cancels the
    tasks that are not done.
    """
    with ExitStack() as stack:
        if isinstance(scheduler, Client):
            client = scheduler
        else:
            client = stack.enter_context(_connect(scheduler))
        if not client.nthreads():
            log.warning("Waiting for a worker to join the scheduler.")

        sent = _send(client, shared)
        holders: list[Any] = []
        pending: deque[Any] = deque()
        stack.callback(lambda: client.cancel([sent, *holders, *pending]))

        most_pending = 0
        for number, task in enumerate(tasks):
            if number % _TASKS_BETWEEN_COUNTS == 0:
                threads_by_worker = client.nthreads()
                threads = sum(threads_by_worker.values())
                most_pending = _TASKS_AHEAD * max(1, threads)
                while len(holders) < len(threads_by_worker):
                    holders.append(_submit_holder(client, sent))
            # An earlier task goes first, since its result is needed first.
            pending.append(client.submit(work, sent, task, pure=False, priority=-number))
            while len(pending) > most_pending:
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


def _send(client: Any, shared: object) -> Any:
    """A future that holds the shared value on the cluster."""
    with warnings.catch_warnings():
        # Dask advises scattering a large value, but scattered data dies with its workers.
        warnings.filterwarnings("ignore", "Sending large graph")
        return client.submit(_unpack, pickle.dumps(shared), __version__, pure=False)


def _unpack(pickled: bytes, version: str) -> Any:
    """This runs on a worker. `version` is that of the machine that sent the value."""
    if version != __version__:
        raise InputError(
            f"A worker has Padan {__version__}, and this machine {version}. "
            "Install one version on both."
        )
    return pickle.loads(pickled)


def _submit_holder(client: Any, sent: Any) -> Any:
    # It never runs, so any function of one argument will do.
    return client.submit(id, sent, resources={_MISSING_RESOURCE: 1}, pure=False)


def _result(future: Any) -> Any:
    """Wait for a task's result. A failure of the cluster becomes an error with a remedy."""
    try:
        return future.result()
    except KilledWorker:
        raise InputError(
            "Workers keep dying on one task. Give them more memory, and see their logs."
        ) from None
    except OSError as error:
        raise _interruption(f"The Dask scheduler is lost ({error})") from None
    except BaseException as error:
        if future.cancelled():
            raise _interruption(f"Dask cancelled the work ({error})") from None
        raise


def _interruption(cause: str) -> InputError:
    return InputError(f"{cause}. With {setting('checkpoint')}, a search can go on.")
