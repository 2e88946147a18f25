"""Running independent tasks on a cluster of machines, with Dask distributed.

All tasks need one large value, such as the corpus, which should travel to each worker only once.
Two things see to that:

- The value is sent as the result of a task, and not as scattered data. So the scheduler can make it
  again when every worker that held it has died.
- Dask keeps only as many copies of a result as there are tasks waiting for it. So for each worker
  there is a *holder*: a task that waits for the value, and that can run nowhere.

It travels as a pickle between the workers too. What it becomes on one, such as a loaded model, may
be much larger, and may not be fit to pickle again.
"""

import logging
import pickle
import threading
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from typing import Any, TypeVar

from padan import __version__
from padan.errors import InputError, needs_extra
from padan.settings import offers, setting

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

# Without it, each thread of a worker would unpickle a copy.
_OPENING = threading.Lock()


class _Parcel:
    """A pickled value, which is unpickled once on each worker."""

    def __init__(self, pickled: bytes) -> None:
        self._pickled = pickled
        self._value: Any = None

    def __reduce__(self) -> tuple[Any, ...]:
        return _Parcel, (self._pickled,)

    def open(self) -> Any:
        with _OPENING:
            if self._value is None:
                self._value = pickle.loads(self._pickled)
        return self._value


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
            pending.append(client.submit(_run, work, sent, task, pure=False, priority=-number))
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
    try:
        pickled = pickle.dumps(shared)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        remedy = "Define a pass of your own in a module that the workers can import."
        raise InputError(f"The work cannot be sent to Dask ({error}). {remedy}") from None
    with warnings.catch_warnings():
        # Dask advises scattering a large value, but scattered data dies with its workers.
        warnings.filterwarnings("ignore", "Sending large graph")
        return client.submit(_receive, pickled, __version__, pure=False)


def _receive(pickled: bytes, version: str) -> _Parcel:
    """This runs on a worker. `version` is that of the machine that sent the value."""
    if version != __version__:
        raise InputError(
            f"A worker has Padan {__version__}, and this machine {version}. "
            "Install one version on both."
        )
    return _Parcel(pickled)


def _run(work: Callable[[Any, Task], Result], shared: _Parcel, task: Task) -> Result:
    return work(shared.open(), task)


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
        if future.status == "error":
            remedy = "Check its disk and its files, and see its log."
            raise InputError(f"A task failed on a Dask worker ({error}). {remedy}") from error
        raise _interruption(f"The Dask scheduler is lost ({error})") from None
    except BaseException as error:
        if future.cancelled():
            raise _interruption(f"Dask cancelled the work ({error})") from None
        raise


def _interruption(cause: str) -> InputError:
    if not offers("checkpoint"):
        return InputError(f"{cause}. Run it again when the cluster is back.")
    return InputError(f"{cause}. With {setting('checkpoint')}, a search can go on.")
