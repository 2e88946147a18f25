"""Time and memory of `padan clusters` on the largest inputs, as whole processes.

It takes about 10 minutes.

python -m benchmarks.large_corpora DATA
"""

import argparse
import sys
import tempfile
from pathlib import Path

import padan
from benchmarks.processes import measure


def report(strings: list[str], options: str, folder: Path) -> None:
    corpus, output = folder / "corpus.txt", folder / "clusters.jsonl"
    corpus.write_text("\n".join(strings), "utf-8")
    run = measure(
        [
            sys.executable,
            "-m",
            "padan",
            "clusters",
            str(corpus),
            *options.split(),
            "-o",
            str(output),
        ]
    )
    pairs = len(set(strings)) ** 2 / 2
    print(
        f"{len(strings):8,} strings {options:14}{run.seconds:8.1f} s{run.megabytes:7.0f} MB"
        f"{run.seconds / pairs * 1e9:8.2f} ns a pair, output {output.stat().st_size / 1e6:,.1f} MB",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    sentences = padan.read_corpus(data / "sentences" / "en_mixed_708k.txt.gz")
    words = padan.read_corpus(data / "words" / "id_50k_counts.txt", input_format="counts")
    with tempfile.TemporaryDirectory() as folder:
        for first in (40_000, 40_000, 400_000, None):  # The first run fills the compile cache.
            report(sentences[:first], "--min-size 5", Path(folder))
        report(words[:10_000], "", Path(folder))
        report(words, "--top 1000", Path(folder))


if __name__ == "__main__":
    main()
