"""Running a job's tasks in order: in threads or on Dask, and on from a checkpoint.

A plain search is one stage, the job's own tasks. A pruned search first runs the tasks of its near
pairs. A checkpoint keeps the results of that stage in the folder `near`, inside its own.
"""

import logging
import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from padan.analogy.search.estimate import Estimate
from padan.analogy.search.jobs import Job, Part
from padan.analogy.search.near_pairs import NearPairs
from padan.files.reading import PathLike
from padan.runtime.checkpoints import Checkpoint
from padan.runtime.workers import Progress, map_in_threads

log = logging.getLogger("padan")

# The share of a pruned search's progress that its near pairs take.
_NEAR_SHARE = 0.8
# The size of the hash by which a checkpoint knows its corpus.
_DIGEST_BYTES = 16

_Stage = Job | NearPairs
# The arguments of a stage's `work`: the residues of some slabs, and `least`.
_Task = tuple[range, int]


class Venue(NamedTuple):
    """Where and how a search runs. None of it changes the results."""

    jobs: int
    checkpoint: PathLike | None
    scheduler: Any
    progress: Progress | None


def run(job: Job, venue: Venue) -> Generator[Part, None, None]:
    """The results of all the job's tasks, in order.

    Each task is given `job.least` as it stands when the task starts, or is sent to Dask.
    """
    search = job.search
    with ExitStack() as stack:
        # After an error or Ctrl-C, kernels may still be running in other threads.
        stack.callback(search.stop.fill, 1)

        checkpoint = None
        near_checkpoint = None
        if venue.checkpoint is not None:
            folder = Path(venue.checkpoint)
            identity = _identity(job)
            checkpoint = stack.enter_context(Checkpoint(folder, identity))
            if search.near:
                near_identity = identity | {"plan": _near_plan(search.near)}
                near_checkpoint = stack.enter_context(Checkpoint(folder / "near", near_identity))

        estimate = Estimate(job, venue.jobs)
        near = search.near
        if near:
            near_venue = _with_part_of_progress(venue, 0, _NEAR_SHARE)
            parts = _run_stage(near, near.slabs.tasks, near_checkpoint, near_venue, estimate)
            search.adopt(parts)
            # It need not travel to the workers again.
            search.near = None
            venue = _with_part_of_progress(venue, _NEAR_SHARE, 1)
        yield from _run_stage(job, search.slabs.tasks, checkpoint, venue, estimate)


def _with_part_of_progress(venue: Venue, start: float, end: float) -> Venue:
    """The venue for a stage during which the whole search goes from `start` to `end`."""
    progress = venue.progress
    if not progress:
        return venue
    share = end - start
    return venue._replace(progress=lambda done: progress(start + share * done))


def _run_stage(
    stage: _Stage,
    tasks: list[range],
    checkpoint: Checkpoint | None,
    venue: Venue,
    estimate: Estimate,
) -> Iterator[Part]:
    """The results of one stage: first those that the checkpoint has, and then the rest."""
    done = 0
    if checkpoint:
        yield from checkpoint.load()
        done = checkpoint.done
        if done:
            percent = 100 * done / len(tasks)
            log.warning("%s: resuming, with %.0f%% done.", checkpoint.folder, percent)

    # It is lazy, so that `least` is read as late as possible.
    remaining = ((residues, stage.least) for residues in tasks[done:])
    estimate.start(len(tasks), done)
    results = _work_on_all(stage, remaining, venue, estimate)
    with closing(results):
        for part in results:
            done += 1
            if checkpoint:
                checkpoint.add(part)
            if venue.scheduler is not None:
                estimate.add_in_order(part)
            if venue.progress:
                venue.progress(done / len(tasks))
            yield part


def _work_on_all(
    stage: _Stage, tasks: Iterable[_Task], venue: Venue, estimate: Estimate
) -> Generator[Part, None, None]:
    if venue.scheduler is None:
        return map_in_threads(partial(_timed_work, stage, estimate), tasks, venue.jobs)

    # Dask is an optional dependency, and slow to import.
    from padan.runtime.distributed import map_on_dask

    return map_on_dask(_work, stage, tasks, venue.scheduler)


def _timed_work(stage: _Stage, estimate: Estimate, task: _Task) -> Part:
    is_typical = estimate.is_typical()
    start = time.monotonic()
    part = _work(stage, task)
    estimate.add(part, time.monotonic() - start if is_typical else None)
    return part


def _work(stage: _Stage, task: _Task) -> Part:
    residues, least = task
    # It may have risen while the task waited for a thread.
    return stage.work(residues, max(least, stage.least))


def _identity(job: Job) -> dict[str, object]:
    """What a checkpoint must agree on, for its results to be those of this job."""
    corpus = job.search.corpus
    text = "\0".join(corpus.strings).encode("utf-8", "surrogatepass")
    digest = blake2b(text, digest_size=_DIGEST_BYTES)
    # A string may itself hold a null, so the strings' bounds are hashed too.
    starts = corpus.packed.starts.astype("<i8")
    digest.update(starts.tobytes())
    return {
        "unit": corpus.unit,
        "lowercase": corpus.lowercase,
        **job.settings,
        "corpus": digest.hexdigest(),
        "plan": job.search.plan,
    }


def _near_plan(near: NearPairs) -> list[int]:
    """How the near pairs are cut into tasks: the modulus, and the number of slabs in a task."""
    first_task = near.slabs.tasks[0]
    return [near.slabs.modulus, len(first_task)]
