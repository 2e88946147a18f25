"""Telling the user what a long search will cost, a few seconds after it starts.

Slabs are cut by a hash, so the first tasks are a fair sample of all. If 10 tasks took 4 seconds
and 900 remain, the note is "The search should take about 6 more minutes". The size of the output
is scaled up in the same way.
"""

import logging
import time
from copy import copy

from padan.analogy.search.jobs import Job, Part

log = logging.getLogger("padan")

# A sample is complete once it has both this much time and this many tasks.
_SAMPLE_SECONDS = 3
_SAMPLE_TASKS = 8
# A search that will be over sooner than this gets no note.
_LONG_SECONDS = 20

_MINUTE = 60
_HOUR = 60 * _MINUTE
# From this many seconds or minutes on, a time is told in the next larger unit.
_TOO_MANY_UNITS = 100
_MEGABYTE = 1e6


class Estimate:
    """Watches the tasks of a job finish, and logs at most one note for each stage."""

    def __init__(self, job: Job, warm_up: int) -> None:
        """The first `warm_up` tasks of a stage are left out of its sample.

        They are not typical, since they load the kernels, and hold the anagrams.
        """
        self._job = job
        self._warm_up = warm_up

    def start(self, tasks: int, done: int) -> None:
        """Begin a stage with this many tasks, of which a checkpoint has `done` already."""
        self._tasks = tasks
        self._remaining = tasks - done
        self._to_skip = self._warm_up
        # It becomes None once it is complete.
        self._sample: list[Part] | None = []
        self._sample_start = time.monotonic()

    def add(self, part: Part) -> None:
        """Take note of a task that has just finished."""
        self._remaining -= 1
        if self._to_skip > 0:
            self._to_skip -= 1
            self._sample_start = time.monotonic()
            return

        sample = self._sample
        if sample is None:
            return
        sample.append(part)
        elapsed = time.monotonic() - self._sample_start
        if elapsed < _SAMPLE_SECONDS or len(sample) < _SAMPLE_TASKS:
            return

        self._sample = None
        seconds_left = elapsed / len(sample) * self._remaining
        if seconds_left >= _LONG_SECONDS:
            self._tell(seconds_left, sample)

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
    typical_tasks = tasks[1 : 1 + _SAMPLE_TASKS]
    sample = [plain.work(task, plain.least) for task in typical_tasks]
    return _megabytes(plain, sample, len(tasks))


def _duration(seconds: float) -> str:
    if seconds < _TOO_MANY_UNITS:
        return f"{seconds:,.0f} more seconds"
    if seconds < _TOO_MANY_UNITS * _MINUTE:
        return f"{seconds / _MINUTE:,.0f} more minutes"
    return f"{seconds / _HOUR:,.0f} more hours"
