"""Running independent tasks on all cores."""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from padan.errors import InputError

Task = TypeVar("Task")
Result = TypeVar("Result")

Progress = Callable[[float], None]
"""Called with the share of the work that is done, from 0 to 1."""

_TASKS_AHEAD = 8
"""For each thread. It bounds the results that wait for a slow reader."""


def count_jobs(jobs: int | None) -> int:
    """The number of workers: by default, the cores that this process may use."""
    if jobs is None:
        return (
            len(os.sched_getaffinity(0))
            if hasattr(os, "sched_getaffinity")
            else os.cpu_count() or 1
        )
    if jobs < 1:
        raise InputError(f"--jobs must be 1 or more, not {jobs}. Leave it out to use all cores.")
    return jobs


def map_in_threads(
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int, ahead: int = _TASKS_AHEAD
) -> Generator[Result, None, None]:
    """Results in the order of the tasks. On an error or Ctrl-C it returns without waiting for the rest."""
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


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(1_000_000)  # As in the command's own process.
    os.environ["OMP_NUM_THREADS"] = "1"  # The other workers have the other cores.


def map_in_processes(
    work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int
) -> Iterator[Result]:
    """The same for work that holds the GIL. Workers leave Ctrl-C to their parent."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker)
    try:
        yield from pool.map(work, tasks, chunksize=1 + min(32, len(tasks) // (16 * jobs)))
    except BaseException:
        for process in pool._processes.values():  # `terminate_workers` needs Python 3.14.
            process.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
