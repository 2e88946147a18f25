"""Running a job's tasks in order: in threads or on Dask, and from a checkpoint."""

import logging
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from padan.analogy.search.estimate import Estimate
from padan.analogy.search.jobs import Job, Part
from padan.analogy.search.pruning import NearPairs
from padan.files.reading import PathLike
from padan.runtime.checkpoints import Checkpoint
from padan.runtime.workers import Progress, map_in_threads

log = logging.getLogger("padan")

_FIRST_STAGE = 0.8
"""Its share of the progress of a pruned search."""


class Venue(NamedTuple):
    """Where and how a search runs. None of it changes the results."""

    jobs: int
    checkpoint: PathLike | None
    scheduler: Any
    progress: Progress | None


def run(job: Job, venue: Venue) -> Generator[Part, None, None]:
    """The results of all the tasks. Each task is given `job.least` as it stands when the task is sent off."""
    search, progress = job.search, venue.progress or (lambda done: None)
    with ExitStack() as stack:
        stack.callback(search.stop.fill, 1)
        identity = _identity(job) if venue.checkpoint is not None else {}

        def open_checkpoint(folder: str, **changes: object) -> Checkpoint | None:
            if venue.checkpoint is None:
                return None
            return stack.enter_context(
                Checkpoint(Path(venue.checkpoint, folder), identity | changes)
            )

        checkpoint, share, estimate = open_checkpoint(""), 0.0, Estimate(job, 2 * venue.jobs)
        if near := search.near:
            saved = open_checkpoint("near", plan=[near.slabs.modulus, len(near.slabs.tasks[0])])
            share, first = (
                _FIRST_STAGE,
                venue._replace(progress=lambda done: progress(share * done)),
            )
            search.adopt(_run_stage(near, near.slabs.tasks, saved, first, estimate))
            search.near = None  # It need not travel to the workers again.
        last = venue._replace(progress=lambda done: progress(share + (1 - share) * done))
        yield from _run_stage(job, search.slabs.tasks, checkpoint, last, estimate)


def _run_stage(
    stage: Job | NearPairs,
    tasks: list[range],
    checkpoint: Checkpoint | None,
    venue: Venue,
    estimate: Estimate,
) -> Iterator[Part]:
    done = 0
    if checkpoint:
        yield from checkpoint.load()
        if done := checkpoint.done:
            log.warning(
                "%s: resuming, with %.0f%% done.", checkpoint.folder, 100 * done / len(tasks)
            )
    remaining = ((task, stage.least) for task in tasks[done:])
    if venue.scheduler is None:
        results = map_in_threads(partial(_work, stage), remaining, venue.jobs)
    else:
        from padan.runtime.distributed import map_on_dask

        results = map_on_dask(_work, stage, remaining, venue.scheduler)
    estimate.start(len(tasks), done)
    with closing(results):
        for part in results:
            done += 1
            if checkpoint:
                checkpoint.add(part)
            estimate.add(part)
            if venue.progress:
                venue.progress(done / len(tasks))
            yield part


def _work(stage: Job | NearPairs, task: tuple[range, int]) -> Part:
    return stage.work(*task)


def _identity(job: Job) -> dict[str, object]:
    corpus = job.search.corpus
    digest = blake2b("\0".join(corpus.strings).encode("utf-8", "surrogatepass"), digest_size=16)
    digest.update(corpus.packed.starts.astype("<i8").tobytes())
    settings = {"unit": corpus.unit, "lowercase": corpus.lowercase, **job.settings}
    return {**settings, "corpus": digest.hexdigest(), "plan": job.search.plan}
