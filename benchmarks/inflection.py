"""Accuracy, calibration and time of `padan inflect` on CoNLL-SIGMORPHON 2017, task 1.

python -m benchmarks.inflection DATA

Each language is one run of the command, on its 1,000 test items. A form is right only if it matches
exactly. No setting was chosen on the test files.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import padan
from benchmarks.processes import measure

SIZES = ("low", "medium")
CONFIDENCE_BANDS = 5


class Answer(NamedTuple):
    is_right: bool
    is_among_three: bool
    has_new_bundle: bool
    confidence: float


def answer(examples: Path, test: Path) -> tuple[list[Answer], float]:
    """The answers to one test file, and the seconds that the whole command took."""
    rows = padan.read_inflections(test)
    with tempfile.TemporaryDirectory() as folder:
        queries = Path(folder, "queries.tsv")
        queries.write_text("".join(f"{lemma}\t{tags}\n" for lemma, _, tags in rows), "utf-8")
        output = Path(folder, "answers.jsonl")
        files = [str(examples), str(queries), "-o", str(output)]
        run = measure([sys.executable, "-m", "padan", "inflect", *files])
        records = list(map(json.loads, output.read_text("utf-8").splitlines()))

    seen = {features for _, _, features in padan.read_inflections(examples)}
    answers = []
    for (_, form, features), record in zip(rows, records, strict=True):
        forms = [candidate["form"] for candidate in record["candidates"]]
        confidence = record["candidates"][0]["confidence"]
        answers.append(Answer(forms[0] == form, form in forms, features not in seen, confidence))
    return answers, run.seconds


def accuracy(answers: list[Answer]) -> float:
    return 100 * mean(each.is_right for each in answers)


def print_summary(answers: list[Answer]) -> None:
    """Each language has as many items, so the figure for all items is the mean of the languages."""
    among_three = 100 * mean(each.is_among_three for each in answers)
    new = [each for each in answers if each.has_new_bundle]
    print(f"{'mean':12}{accuracy(answers):6.1f}   among the first three {among_three:.1f}")
    print(f"{'new bundles':12}{accuracy(new):6.1f}   {len(new) / len(answers):.0%} of the items")
    for band in range(CONFIDENCE_BANDS):
        low, high = band / CONFIDENCE_BANDS, (band + 1) / CONFIDENCE_BANDS
        within = [each for each in answers if low < each.confidence <= high]
        print(f"confidence {low:.1f} to {high:.1f}: {accuracy(within):.0f}% of {len(within):,}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data / "morphology" / "inflection"
    for size in SIZES:
        print(size)
        all_answers = []
        for test in sorted(folder.glob("*-test.tsv")):
            language = test.name.removesuffix("-test.tsv")
            answers, seconds = answer(folder / f"{language}-{size}.tsv", test)
            print(f"{language:12}{accuracy(answers):6.1f}{seconds:6.1f} s", flush=True)
            all_answers += answers
        print_summary(all_answers)


if __name__ == "__main__":
    main()
