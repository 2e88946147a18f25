"""Telling the user what a long search will cost. Slabs are cut by a hash, so the first are a fair sample."""

import logging
import time
from copy import copy

from padan.analogy.search.jobs import Job, Part

log = logging.getLogger("padan")

_SAMPLE_SECONDS = 3
_SAMPLE_TASKS = 8
_LONG_SECONDS = 20


class Estimate:
    def __init__(self, job: Job, warm_up: int) -> None:
        """The first `warm_up` tasks of a stage are left out: they load the kernels, and hold the anagrams."""
        self._job, self._warm_up = job, warm_up

    def start(self, tasks: int, done: int) -> None:
        """Of a stage."""
        self._tasks, self._remaining, self._skip = tasks, tasks - done, self._warm_up
        self._sample: list[Part] | None = []
        self._start = time.monotonic()

    def add(self, part: Part) -> None:
        self._remaining, self._skip = self._remaining - 1, self._skip - 1
        if self._skip >= 0:
            self._start = time.monotonic()
        elif (sample := self._sample) is not None:
            sample.append(part)
            if (elapsed := time.monotonic() - self._start) >= _SAMPLE_SECONDS and len(
                sample
            ) >= _SAMPLE_TASKS:
                self._sample = None
                if (seconds := elapsed / len(sample) * self._remaining) >= _LONG_SECONDS:
                    self._tell(seconds, sample)

    def _tell(self, seconds: float, sample: list[Part]) -> None:
        job, scale = self._job, self._tasks / len(sample)
        # With --top, less and less is worth clustering as the run goes on.
        note = f"The search should take {'at most' if job.settings.get('top') else 'about'} {_duration(seconds)}"
        if job.search.near:
            note = f"The search of near pairs should take about {_duration(seconds)}"
            # Only plain slabs hold whole groups.
            job = copy(job)
            job.search = job.search.unpruned()
            tasks = job.search.slabs.tasks
            sample = [job.work(task, job.least) for task in tasks[1 : 1 + _SAMPLE_TASKS]]
            scale = len(tasks) / len(sample)
        if megabytes := sum(map(job.output_bytes, sample)) * scale / 1e6:
            note += f", and give about {max(1, megabytes):,.0f} MB"
        log.warning("%s.", note)


def _duration(seconds: float) -> str:
    amount, unit = (seconds, "seconds") if seconds < 100 else (seconds / 60, "minutes")
    amount, unit = (amount, unit) if seconds < 6000 else (seconds / 3600, "hours")
    return f"{amount:,.0f} more {unit}"
