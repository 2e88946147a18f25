"""Running independent tasks on all the cores of this machine.

Threads suit work that releases the GIL, as kernels do, and processes suit work in plain Python.
Either way the results come in the order of the tasks, so the number of workers changes no output.
"""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from padan.errors import InputError
from padan.runtime.lifetime import end_after
from padan.settings import setting

Task = TypeVar("Task")
Result = TypeVar("Result")

# It is called with the share of the work that is done, from 0 to 1.
Progress = Callable[[float], None]

# For each thread, this many tasks are started before their results are asked for. It bounds the
# results that wait for a slow reader.
_TASKS_AHEAD = 8

# A process is sent its tasks in batches, to save messages. It gets about this many batches, so that
# all processes end at about the same time.
_BATCHES_FOR_A_PROCESS = 16
# A batch has one task, and at most this many more.
_MOST_EXTRA_TASKS = 32
# The allocations between two garbage collections in a worker, as in the command's own process.
_GC_THRESHOLD = 1_000_000


def count_jobs(jobs: int | None) -> int:
    """The number of workers: `jobs`, or by default the cores that this process may use.

    As in scikit-learn, -1 is all of those cores, -2 is all but one, and so on.
    """
    if jobs is None:
        return _usable_cores()
    if jobs == 0:
        raise InputError(
            f"{setting('jobs')} must be 1 or more, not 0. Leave it out to use all cores."
        )
    return jobs if jobs > 0 else max(1, _usable_cores() + 1 + jobs)


def _usable_cores() -> int:
    # A process may be confined to some of the cores, but not every system can tell.
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_in_threads(
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int, ahead: int = _TASKS_AHEAD
) -> Generator[Result, None, None]:
    """`work(task)` for each task, in the order of the tasks, from `jobs` threads.

    About `ahead` tasks for each thread are taken before their results are read. On an error or
    Ctrl-C, it returns without waiting for the rest.
    """
    pool = ThreadPoolExecutor(jobs)
    pending: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            pending.append(pool.submit(work, task))
            if len(pending) > ahead * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def map_in_processes(
    work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int
) -> Iterator[Result]:
    """The same from `jobs` processes, for work that holds the GIL. An error ends them all."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker)
    try:
        batches = _BATCHES_FOR_A_PROCESS * jobs
        batch_size = 1 + min(_MOST_EXTRA_TASKS, len(tasks) // batches)
        yield from pool.map(work, tasks, chunksize=batch_size)
    except BaseException:
        # The public way to do this, `terminate_workers`, needs Python 3.14.
        for process in pool._processes.values():
            process.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        end_after(parent.join)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # A worker leaves Ctrl-C to its parent.
    gc.set_threshold(_GC_THRESHOLD)
    os.environ["OMP_NUM_THREADS"] = "1"  # The other workers have the other cores.
