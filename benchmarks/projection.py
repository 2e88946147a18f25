"""Recall, precision and speed of `padan project`.

python -m benchmarks.projection DATA [--sample 100]
"""

import argparse
import random
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import padan
from benchmarks.processes import measure

CORPORA = {
    "sentences/en_tanaka_40k": 10,
    "sentences/ja_tanaka_40k": 10,
    "sentences/id_tatoeba_11k": 10,
    "sentences/en_travel_40k": 10,
    "words/id_10k": 100,
}
"""With the fewest pairs of a large cluster."""

TENTH = 1
"""Which tenth of each cluster is removed. The thresholds were set on tenths 0 and 2 to 5."""


def members(clusters: padan.Clusters) -> set[str]:
    return {string for cluster in clusters for pair in cluster.pairs for string in pair}


def recall(strings: list[str], large: list[padan.Cluster], min_size: int) -> Iterator[str]:
    """Remove a tenth of the pairs, find the clusters again, and project the removed strings on the
    cluster with their key. Bigrams come from a file of the large clusters, from a file of all, or
    from the remaining corpus.
    """
    held = [
        (c.key, pair)
        for c in large
        for pair in random.Random(c.id).sample(c.pairs, len(c))[TENTH::10]
    ]
    rest = sorted(set(strings).difference(*(pair for _, pair in held)))
    found = padan.clusters(rest, min_size=2 if min_size < 100 else 5)
    keys, dimensions = {cluster.key for cluster in large}, {}
    for cluster in found:
        if cluster.key in keys:
            dimensions.setdefault(cluster.key, cluster)
    lost = sum(key not in dimensions for key, _ in held) / len(held)
    yield f"{2 * len(held):6} strings, {lost:4.0%} lose their cluster"
    column = {key: number for number, key in enumerate(dimensions)}
    for corpus in ((), members(found), rest):
        vectors = padan.FeatureSpace(dimensions.values(), corpus=corpus).project(
            s for _, pair in held for s in pair
        )
        right = sum(
            key in column and vectors[2 * row + side, column[key]] == 2 * side - 1
            for row, (key, _) in enumerate(held)
            for side in (0, 1)
        )
        yield f"{right / vectors.shape[0]:7.1%}"


def lacking_the_word(space: padan.FeatureSpace, strings: list[str]) -> str:
    """On dimensions that exchange whole words, the non-zero values of strings without that side's
    words.
    """
    vectors, values, lacking = space.project(strings).tocsc(), 0, 0
    words = [set(re.findall(r"[\w']+", string.lower())) for string in strings]
    for column, cluster in enumerate(space.clusters):
        if cluster.kind == "substitution" and not re.search(r"…[\w']|\w…", cluster.label):
            sides = [
                set(re.findall(r"[\w']+", side)) for side in cluster.label.lower().split(" : ")
            ]
            own = vectors[:, column]
            values += own.nnz
            lacking += sum(
                not sides[int(v > 0)] <= words[row]
                for row, v in zip(own.indices, own.data, strict=True)
            )
    return f"{lacking:,} of {values:,} ({lacking / max(1, values):.2%}) lack the word"


def print_sample(space: padan.FeatureSpace, strings: list[str], size: int) -> None:
    """Non-zero values on the other kinds, to be read and labelled."""
    rng = random.Random(TENTH)
    found = [
        e
        for s in rng.sample(strings, 2000)
        for e in space.explain(s)
        if e.cluster.kind != "substitution"
    ]
    for each in sorted(rng.sample(found, size), key=lambda e: (e.cluster.kind, e.side)):
        print(
            each.cluster.kind, each.side, each.cluster.label, each.text, each.counterpart, sep="\t"
        )


def speed(corpus: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "padan"]
        find = [
            *command,
            "clusters",
            str(corpus),
            "--top",
            "5000",
            "-o",
            f"{folder}/clusters.jsonl",
        ]
        project = [
            *command,
            "project",
            f"{folder}/clusters.jsonl",
            str(corpus),
            "-o",
            f"{folder}/vectors.jsonl",
        ]
        finding, projecting = (
            min(measure(each).seconds for _ in range(3)) for each in (find, project)
        )
    return f"finding {finding:.1f} s, projecting {projecting:.1f} s ({projecting / finding:.1f}×)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--sample", type=int, default=0, help="only print this many values of the first corpus"
    )
    parser.add_argument("--speed", action="store_true", help="only time the commands")
    options = parser.parse_args()
    for name, min_size in CORPORA.items():
        path = options.data / f"{name}.txt"
        if options.speed:
            print(name, speed(path) if "40k" in name else "")
            continue
        strings = padan.read_corpus(path)
        found = padan.clusters(strings, min_size=2 if min_size < 100 else min_size)
        large = [cluster for cluster in found if len(cluster) >= min_size]
        space = padan.FeatureSpace(large, corpus=members(found))
        if options.sample:
            return print_sample(space, strings, options.sample)
        print(f"{name:26}{len(large):5} clusters", *recall(strings, large, min_size))
        if " " in strings[0]:
            print(f"{'':26}", lacking_the_word(space, strings))
        if len(large) > 100:
            print(f"{'':26}{100:5} clusters", *recall(strings, large[:100], min_size))


if __name__ == "__main__":
    main()
