"""Time `padan clusters` beside RapidFuzz's `cdist` and, if it is installed, nlg.

Each is a whole process.

python -m benchmarks.analogy_speed CORPUS... [--nlg 'python nlg/scripts/Words2Clusters.py']
"""

import argparse
import shlex
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.processes import Run, measure

CDIST = """
import sys
import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist
lines = sys.stdin.buffer.read().decode().splitlines()
cdist(lines, lines, scorer=Indel.distance, dtype=np.uint8, workers=-1)
"""


def compare(corpus: Path, nlg: str | None, repeats: int, folder: Path) -> None:
    commands = {
        "padan": [
            sys.executable,
            "-m",
            "padan",
            "clusters",
            str(corpus),
            "-o",
            str(folder / "out.jsonl"),
        ],
        "cdist": [sys.executable, "-c", CDIST],
    }
    measure(commands["padan"])  # Fills the compile cache.
    runs: dict[str, list[Run]] = {name: [] for name in commands}
    for _ in range(repeats):  # In turns, so that a change in the machine's load hits both.
        for name, command in commands.items():
            (folder / "out.jsonl").unlink(
                missing_ok=True
            )  # Else the disk would be timed as it frees the last one.
            runs[name].append(measure(command, corpus))
    if nlg:
        runs["nlg"] = [measure(shlex.split(nlg), corpus)]
    seconds = {name: median(run.seconds for run in done) for name, done in runs.items()}
    for name, done in runs.items():
        peak = max(run.megabytes for run in done)
        print(
            f"{corpus.name:22}{name:8}{seconds[name]:8.2f} s"
            f"{peak:7.0f} MB{seconds[name] / seconds['padan']:7.1f}×"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="+", help="UTF-8 files with one string a line")
    parser.add_argument(
        "--nlg", metavar="COMMAND", help="reads the corpus on standard input; run once"
    )
    parser.add_argument(
        "--repeats", type=int, default=5, help="runs of Padan and cdist; the median is shown"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for corpus in options.corpora:
            compare(corpus, options.nlg, options.repeats, Path(folder))


if __name__ == "__main__":
    main()
