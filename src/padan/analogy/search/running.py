"""Running a job's tasks in order: in threads or on Dask, from a checkpoint, with an estimate if it is long."""

import logging
import time
from collections.abc import Generator
from contextlib import ExitStack
from hashlib import blake2b
from typing import Any, NamedTuple

from padan.analogy.search.jobs import Job, Part
from padan.runtime.checkpoints import Checkpoint
from padan.runtime.workers import Progress, map_in_threads
from padan.text.files import PathLike

log = logging.getLogger("padan")

_SAMPLE_SECONDS = 3
_LONG_SECONDS = 20


class Venue(NamedTuple):
    """Where and how a search runs. None of it changes the results."""

    jobs: int
    checkpoint: PathLike | None
    scheduler: Any
    progress: Progress | None


def run(job: Job, venue: Venue) -> Generator[Part, None, None]:
    """The results of all the tasks. Each task is given `job.least` as it stands when the task is sent off."""
    tasks, done = job.search.tasks, 0
    with ExitStack() as stack:
        stack.callback(job.search.stop.fill, 1)
        checkpoint = None
        if venue.checkpoint is not None:
            checkpoint = stack.enter_context(Checkpoint(venue.checkpoint, _identity(job)))
            yield from checkpoint.load()
            if done := checkpoint.done:
                log.warning("%s: resuming, with %.0f%% done.", venue.checkpoint, 100 * done / len(tasks))
        remaining = ((task, job.least) for task in tasks[done:])
        if venue.scheduler is None:
            results = map_in_threads(lambda task: job.work(*task), remaining, venue.jobs)
        else:
            from padan.runtime.distributed import map_on_dask

            results = map_on_dask(_work, job, remaining, venue.scheduler)
        stack.callback(results.close)
        estimate = _Estimate(job, len(tasks) - done, 2 * venue.jobs)
        for part in results:
            done += 1
            if checkpoint:
                checkpoint.add(part)
            estimate.add(part)
            if venue.progress:
                venue.progress(done / len(tasks))
            yield part


def _work(job: Job, task: tuple[range, int]) -> Part:
    return job.work(*task)


def _identity(job: Job) -> dict[str, object]:
    corpus = job.search.corpus
    digest = blake2b("\0".join(corpus.strings).encode("utf-8", "surrogatepass"), digest_size=16)
    digest.update(corpus.packed.starts.astype("<i8").tobytes())
    settings = {"unit": corpus.unit, "lowercase": corpus.lowercase, **job.settings}
    return {**settings, "corpus": digest.hexdigest(), "plan": job.search.plan}


class _Estimate:
    """Slabs are cut by a hash, so the first are a fair sample of the rest."""

    def __init__(self, job: Job, tasks: int, warm_up: int) -> None:
        """The first `warm_up` tasks are left out: they load the kernels, and hold the anagrams."""
        self._job, self._tasks, self._sampled = job, tasks - warm_up, -warm_up
        self._start, self._bytes, self._told = time.monotonic(), 0, False

    def add(self, part: Part) -> None:
        self._sampled += 1
        if self._sampled <= 0:
            self._start = time.monotonic()
        elif not self._told:
            self._bytes += self._job.output_bytes(part)
            if (elapsed := time.monotonic() - self._start) >= _SAMPLE_SECONDS and self._sampled >= 8:
                self._told = True
                self._tell(elapsed / self._sampled * (self._tasks - self._sampled))

    def _tell(self, seconds: float) -> None:
        if seconds < _LONG_SECONDS:
            return
        amount, unit = (seconds, "seconds") if seconds < 100 else (seconds / 60, "minutes")
        amount, unit = (amount, unit) if seconds < 6000 else (seconds / 3600, "hours")
        # With --top, less and less is worth clustering as the run goes on.
        bound = "at most" if self._job.settings.get("top") else "about"
        note = f"The search should take {bound} {amount:,.0f} more {unit}"
        if megabytes := self._bytes / self._sampled * len(self._job.search.tasks) / 1e6:
            note += f", and give about {max(1, megabytes):,.0f} MB"
        log.warning("%s.", note)
