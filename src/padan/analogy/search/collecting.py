"""Putting the tasks' results in their final order, on disk if they are many."""

from collections.abc import Iterable, Iterator

import numpy as np

from padan.analogy.jit import Array
from padan.analogy.search.jobs import Job, Part
from padan.analogy.table import Table, concatenate, from_columns
from padan.runtime.spill import Spool, sorted_rows


def largest_clusters(parts: Iterable[Part], job: Job, top: int) -> Table:
    """Once there are `top` clusters, a group that is smaller than all of them needs no work."""
    held: list[Table] = []
    for part in parts:
        held.append(from_columns(part))
        if sum(len(table.sizes) for table in held) >= top + top // 8:
            held = [concatenate(held).largest(top)]
            job.least = max(job.least, int(held[0].sizes[-1]))
    return concatenate(held).largest(top)


def all_clusters(parts: Iterable[Part]) -> Table:
    rows = [Spool(np.int32) for _ in range(3)]

    def keys() -> Iterator[Array]:
        for part in parts:
            table = from_columns(part)
            yield np.column_stack([*table.sort_keys(), table.firsts + len(rows[0])])
            for spool, column in zip(rows, part[2:], strict=True):
                spool.append(column)

    firsts, sizes, distance = Spool(np.int64), Spool(np.int32), Spool(np.int32)
    for chunk in sorted_rows(keys()):
        firsts.append(chunk[:, 2])
        sizes.append(-(chunk[:, 0] >> 32))
        distance.append(chunk[:, 0] & 0xFFFFFFFF)
    return Table(*(spool.whole() for spool in (firsts, sizes, distance, *rows)))


def sorted_analogies(parts: Iterable[Part]) -> Iterator[Array]:
    """Chunks of rows of four string numbers. The search is over when this returns."""
    halves = (found.astype(np.int64).reshape(-1, 2, 2) for _, found in parts)
    chunks = sorted_rows(half[:, :, 0] << 32 | half[:, :, 1] for half in halves)
    return (np.stack([chunk >> 32, chunk & 0xFFFFFFFF], axis=2).reshape(-1, 4) for chunk in chunks)
