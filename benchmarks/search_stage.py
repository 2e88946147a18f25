"""The search stage alone: with and without pruning, on one core and two, and its kernel beside a
bare loop.

python -m benchmarks.search_stage DATA
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

import numba
import numpy as np

import padan
from padan import limits
from padan.analogy.corpus import Corpus
from padan.analogy.jit import Array
from padan.analogy.search import groups, slabs
from padan.runtime.workers import map_in_threads

ENGLISH = "en_tanaka_40k", "en_travel_40k"


def in_turns(*works: Callable[[], object], repeats: int = 7) -> list[float]:
    """The median seconds of each.

    They take turns, so that a change in the machine's load hits all.
    """

    def seconds(work: Callable[[], object]) -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    rounds = [list(map(seconds, works)) for _ in range(repeats + 1)]
    return list(map(median, zip(*rounds[1:], strict=True)))


def load(path: Path, unit: str = "char", first: int | None = None) -> Corpus:
    return Corpus(padan.read_corpus(path)[:first], unit, False, limits.MAX_STRING_LENGTH)


def search(corpus: Corpus, jobs: int = 2) -> None:
    """From fingerprints to confirmed groups with their distances."""
    plan = groups.Search(corpus, limits.MAX_GROUP)
    if near := plan.near:
        plan.adopt(map_in_threads(partial(near.work, least=2), near.slabs.tasks, jobs))
    list(map_in_threads(partial(plan.groups, least=2), plan.slabs.tasks, jobs))


def plain_search(corpus: Corpus) -> None:
    with patch.object(groups, "prune", return_value=None):
        search(corpus)


@numba.njit
def bare_loop(keys: Array, rows: int) -> np.uint32:
    """Form the differences of the first `rows` keys with all keys, and store each row."""
    row, check = np.empty_like(keys), np.uint32(0)
    for left in range(rows):
        key = keys[left]
        for right in range(len(keys)):
            row[right] = keys[right] - key
        check ^= row[key % len(keys)]
    return check


def kernel_costs(corpora: list[Corpus]) -> None:
    works, pairs = [], []
    for corpus in corpora:
        classes = corpus.fingerprints[corpus.class_members[corpus.class_starts]]
        kernel = slabs.Slabs(classes, corpus.class_sizes)
        count, rows = 100_000_000 // kernel.mean_size, 100_000_000 // len(classes)
        works += [
            partial(kernel.repeats, range(1, 1 + count), 5),
            partial(bare_loop, classes[:, 1].copy(), rows),
        ]
        pairs += [count * kernel.mean_size, rows * len(classes)]
    costs = (np.array(in_turns(*works)) / pairs * 1e9).reshape(-1, 2)
    for corpus, (cost, bare) in zip(corpora, costs, strict=True):
        print(
            f"{len(corpus.strings):8,} strings: {cost:.2f} ns a pair "
            f"({cost / costs[0, 0]:.2f}× the first), "
            f"bare loop {bare:.3f} ns ({cost / bare:.0f}×)"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data / "sentences"
    for name, unit in (
        ("ja_tanaka_40k", "char"),
        ("en_tanaka_40k", "word"),
        *((name, "char") for name in ENGLISH),
    ):
        corpus = load(folder / f"{name}.txt", unit)
        plain, pruned = in_turns(partial(plain_search, corpus), partial(search, corpus))
        print(
            f"{name} by {unit}: plain {plain:.2f} s, pruned {pruned:.3f} s ({plain / pruned:.1f}×)"
        )
    for name in ENGLISH:
        corpus = load(folder / f"{name}.txt")
        one, two = in_turns(partial(search, corpus, 1), partial(search, corpus, 2))
        print(f"{name}: one core {one:.2f} s, two {two:.2f} s ({one / two:.2f}×)")
    kernel_costs(
        [load(folder / "en_mixed_708k.txt.gz", first=first) for first in (40_000, 400_000, None)]
    )


if __name__ == "__main__":
    main()
