"""Telling the user what a long search will cost, a few seconds after it starts.

Slabs are cut by a hash, so the first tasks are a fair sample of all. If 10 tasks took 4 seconds
and 900 remain, the note is "The search should take about 6 more minutes". The size of the output
is scaled up in the same way.
"""

import logging
import time
from copy import copy
from statistics import mean
from threading import Lock

from padan.analogy.search.jobs import Job, Part

log = logging.getLogger("padan")

# A sample is complete once it has both this much time and this many tasks.
_SAMPLE_SECONDS = 1.5
_SAMPLE_TASKS = 2
# The plain tasks that tell the output of a pruned search.
_PLAIN_TASKS = 8
# A search that will be over sooner than this gets no note.
_LONG_SECONDS = 10

_MINUTE = 60
_HOUR = 60 * _MINUTE
# From this many seconds or minutes on, a time is told in the next larger unit.
_TOO_MANY_UNITS = 100
_MEGABYTE = 1e6


class Estimate:
    """Watches the tasks of a job finish, and logs at most one note for each stage."""

    def __init__(self, job: Job, threads: int) -> None:
        self._job = job
        self._threads = threads
        self._lock = Lock()

    def start(self, tasks: int, done: int) -> None:
        """Begin a stage with this many tasks, of which a checkpoint has `done` already."""
        self._tasks = tasks
        self._remaining = tasks - done
        # Each thread's first task is not typical: it loads the kernels, or holds the anagrams.
        self._to_skip = self._threads
        # It becomes None once it is complete.
        self._sample: list[Part] | None = []
        self._task_seconds: list[float] = []
        self._last_end = time.monotonic()

    def is_typical(self) -> bool:
        """Call it as a task begins. It says whether that task belongs in the sample."""
        with self._lock:
            self._to_skip -= 1
            return self._to_skip < 0

    def add(self, part: Part, seconds: float | None) -> None:
        """Take note of a finished task, and of how long one thread took for it if it was typical.

        Threads call it as they finish, so one long task does not hold up the estimate.
        """
        with self._lock:
            self._remaining -= 1
            sample = self._sample
            if sample is None or seconds is None:
                return
            sample.append(part)
            self._task_seconds.append(seconds)
            if sum(self._task_seconds) < _SAMPLE_SECONDS or len(sample) < _SAMPLE_TASKS:
                return
            self._sample = None
        seconds_left = mean(self._task_seconds) * self._remaining / self._threads
        if seconds_left >= _LONG_SECONDS:
            self._tell(seconds_left, sample)

    def add_in_order(self, part: Part) -> None:
        """The same for a task that ran elsewhere. Its time is told from when the results come."""
        now = time.monotonic()
        seconds = (now - self._last_end) * self._threads
        self._last_end = now
        self.add(part, seconds if self.is_typical() else None)

    def _tell(self, seconds: float, sample: list[Part]) -> None:
        job = self._job
        duration = _duration(seconds)
        if job.search.near:
            note = f"The search of near pairs should take about {duration}"
            megabytes = _megabytes_by_plain_search(job)
        else:
            # With `top`, less and less is worth clustering as the run goes on.
            roughly = "at most" if job.settings.get("top") else "about"
            note = f"The search should take {roughly} {duration}"
            megabytes = _megabytes(job, sample, self._tasks)
        if megabytes:
            note += f", and give about {max(1, megabytes):,.0f} MB"
        log.warning("%s.", note)


def _megabytes(job: Job, sample: list[Part], tasks: int) -> float:
    """The output of this many tasks, if they are like those of the sample."""
    sample_bytes = sum(map(job.output_bytes, sample))
    scale = tasks / len(sample)
    return sample_bytes * scale / _MEGABYTE


def _megabytes_by_plain_search(job: Job) -> float:
    """The output of a pruned search. A few plain tasks are run, as only they hold whole groups."""
    plain = copy(job)
    plain.search = job.search.unpruned()
    tasks = plain.search.slabs.tasks
    # The first task holds the anagrams.
    typical_tasks = tasks[1 : 1 + _PLAIN_TASKS]
    sample = [plain.work(task, plain.least) for task in typical_tasks]
    return _megabytes(plain, sample, len(tasks))


def _duration(seconds: float) -> str:
    if seconds < _TOO_MANY_UNITS:
        return f"{seconds:,.0f} more seconds"
    if seconds < _TOO_MANY_UNITS * _MINUTE:
        return f"{seconds / _MINUTE:,.0f} more minutes"
    return f"{seconds / _HOUR:,.0f} more hours"
