"""Time `padan resolve` on raw text, as whole processes.

python -m benchmarks.coref_speed paragraphs.txt
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from benchmarks.processes import Run, measure
from padan.coref.models import FIRST_NEURAL

_SENTENCE = "Sari membaca bukunya."
_START_UPS = 5


def documents_of(paragraphs: list[str], words: int) -> list[str]:
    """The paragraphs joined into as many documents of at least this length as they fill."""
    documents, current, length = [], [], 0
    for paragraph in paragraphs:
        current.append(paragraph)
        length += len(paragraph.split())
        if length >= words:
            documents.append("\n\n".join(current))
            current, length = [], 0
    return documents


def resolve(label: str, documents: list[str], model: str, folder: Path) -> Run:
    source = folder / "in.jsonl"
    source.write_text("".join(json.dumps({"text": text}) + "\n" for text in documents))
    run = measure([sys.executable, "-m", "padan", "resolve", str(source), "--model", model])
    words = sum(len(text.split()) for text in documents)
    print(
        f"{label:30}{words:9,} words{run.seconds:7.1f} s"
        f"{words / run.seconds:8,.0f} words/s{run.megabytes:6.0f} MB"
    )
    return run


def time_lengths(paragraphs: list[str], model: str, length: int, folder: Path) -> None:
    short, long = (
        resolve(f"{model}, one document", documents_of(paragraphs, words)[:1], model, folder)
        for words in (length, 10 * length)
    )
    print(f"Ten times the length takes {long.seconds / short.seconds:.1f} times as long.")


def time_small_models(paragraphs: list[str], folder: Path) -> None:
    for _ in range(_START_UPS):
        resolve("compact, one sentence", [_SENTENCE], "compact", folder)
    documents = documents_of(paragraphs, 600)
    _, ranker, compact = (
        resolve(f"{model}, 600-word documents", documents, model, folder)
        for model in ("sieve", "ranker", "compact")
    )
    print(f"That is {ranker.seconds / compact.seconds:.2f} times as fast as the ranker.")
    for model in ("ranker", "compact"):
        time_lengths(paragraphs, model, 20_000, folder)


def time_neural(paragraphs: list[str], folder: Path) -> None:
    for label in ("neural, to fill the cache", "neural, one sentence"):
        resolve(label, [_SENTENCE], "neural", folder)
    documents = documents_of(paragraphs, 600)[:50]
    _, first, own = (
        resolve(f"{name}, 600-word documents", documents, model, folder)
        for name, model in (
            ("compact", "compact"),
            ("version 1", str(FIRST_NEURAL)),
            ("neural", "neural"),
        )
    )
    print(f"That is {first.seconds / own.seconds:.1f} times as fast as version 1.")
    time_lengths(paragraphs, "neural", 10_000, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "paragraphs", type=Path, help="Indonesian text of 200,000 words or more, a paragraph a line"
    )
    parser.add_argument(
        "--neural", action="store_true", help="the neural model beside its version 1 and compact"
    )
    options = parser.parse_args()
    paragraphs = options.paragraphs.read_text(encoding="utf-8").split("\n")
    with tempfile.TemporaryDirectory() as name:
        (time_neural if options.neural else time_small_models)(paragraphs, Path(name))


if __name__ == "__main__":
    main()
