"""Best-match F1 of `padan paradigms` on SIGMORPHON 2021, task 2, beside other ways to group words.

python -m benchmarks.paradigm_grouping DATA [--grids] [--speed]

Words that the gold lacks are dropped, the groups are matched one to one with the gold paradigms for
the most shared words, and the F1 is that of those words. Padan's settings were chosen on the 1st,
3rd, 5th … gold paradigm of each language. The figure in brackets is for the others, which were
not read: it is their recall in the same matching, scaled as the F1 is.

Morfessor Baseline is run if it is installed (`pip install morfessor`). It is trained on the word
types, and words are grouped by their rarest morph.
"""

import argparse
import random
import sys
import time
from collections import Counter
from collections.abc import Callable, Hashable
from importlib.util import find_spec
from pathlib import Path
from statistics import mean

import numpy as np
from scipy.optimize import linear_sum_assignment

import padan
from benchmarks.processes import measure
from padan import limits

LANGUAGES = ("english", "maltese", "persian", "portuguese")

# For each word, the name of its group.
Grouping = dict[str, Hashable]


def best_match_f1(group_of: Grouping, gold: list[list[str]]) -> tuple[float, float]:
    """The F1 on all gold paradigms, and the figure for those that were not tuned on."""
    gold_words = {word for paradigm in gold for word in paradigm if word in group_of}
    column_of = {group: n for n, group in enumerate({group_of[word] for word in gold_words})}
    shared = np.zeros((len(gold), len(column_of)), np.int32)
    for row, paradigm in enumerate(gold):
        for word in gold_words.intersection(paradigm):
            shared[row, column_of[group_of[word]]] += 1
    matched = np.zeros(len(gold))
    rows, columns = linear_sum_assignment(shared, maximize=True)
    matched[rows] = shared[rows, columns]

    sizes = np.array(list(map(len, gold)))
    f1 = 2 * matched.sum() / (sizes.sum() + len(gold_words))
    recall = matched.sum() / sizes.sum()
    unseen_recall = matched[1::2].sum() / sizes[1::2].sum()
    return 100 * f1, 100 * f1 * unseen_recall / recall


def alone(words: list[str]) -> Grouping:
    return {word: word for word in words}


def by_paradigms(words: list[str]) -> Grouping:
    return {form: each.lemma for each in padan.paradigms(words) for form in each.forms}


def by_grid_rows(words: list[str]) -> Grouping:
    """A word that is in several rows counts in the first."""
    group_of: Grouping = {}
    grids = padan.grids(padan.clusters(words, top=limits.DIMENSIONS), corpus=words)
    for number, grid in enumerate(grids):
        for row, cells in enumerate(grid.cells):
            for cell in filter(None, cells):
                group_of.setdefault(cell, (number, row))
    return alone(words) | group_of


def by_morfessor(words: list[str]) -> Grouping:
    import morfessor

    morfessor.utils.show_progress_bar = False
    random.seed(0)
    model = morfessor.BaselineModel()
    model.load_data([(1, word) for word in words])
    model.train_batch()
    morphs_of = {word: model.segment(word) for word in words}
    counts = Counter(morph for morphs in morphs_of.values() for morph in morphs)
    return {word: min(morphs, key=counts.__getitem__) for word, morphs in morphs_of.items()}


def print_row(name: str, group: Callable[[list[str]], Grouping], folder: Path) -> None:
    start = time.perf_counter()
    scores = []
    for language in LANGUAGES:
        words = padan.read_corpus(folder / f"{language}-counts.txt", input_format="counts")
        blocks = (folder / f"{language}-gold.txt").read_text("utf-8").strip().split("\n\n")
        scores.append(best_match_f1(group(words), [block.splitlines() for block in blocks]))
    scores.append((mean(f1 for f1, _ in scores), mean(unseen for _, unseen in scores)))
    cells = "".join(f"{f1:8.1f} ({unseen:4.1f})" for f1, unseen in scores)
    print(f"{name:12}{cells}{time.perf_counter() - start:7.0f} s", flush=True)


def print_speed(data: Path) -> None:
    for path in sorted((data / "words").glob("*_50k_counts.txt")):
        arguments = ["paradigms", str(path), "--input-format", "counts"]
        run = measure([sys.executable, "-m", "padan", *arguments])
        print(f"{path.name}: {run.seconds:.0f} s, {run.megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--grids", action="store_true", help="score the rows of grids too")
    parser.add_argument("--speed", action="store_true", help="only time lists of 50,000 words")
    options = parser.parse_args()
    if options.speed:
        print_speed(options.data)
        return

    ways = {"alone": alone, "paradigms": by_paradigms}
    if options.grids:
        ways["grids"] = by_grid_rows
    if find_spec("morfessor"):
        ways["Morfessor"] = by_morfessor
    print(" " * 12 + "".join(f"{name:>15}" for name in (*LANGUAGES, "mean")))
    for name, group in ways.items():
        print_row(name, group, options.data / "morphology" / "paradigms")


if __name__ == "__main__":
    main()
