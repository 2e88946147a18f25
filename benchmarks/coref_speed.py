"""Time `padan resolve` on raw text, as whole processes: `python -m benchmarks.coref_speed paragraphs.txt`."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from benchmarks.processes import Run, measure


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
    print(f"{label:30}{words:9,} words{run.seconds:7.1f} s{words / run.seconds:8,.0f} words/s{run.megabytes:6.0f} MB")
    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paragraphs", type=Path, help="Indonesian text of 200,000 words or more, a paragraph a line")
    parser.add_argument("--neural", action="store_true", help="the neural model beside the ranker, on less text")
    options = parser.parse_args()
    paragraphs = options.paragraphs.read_text(encoding="utf-8").split("\n")
    models, count, length = (("ranker", "neural"), 50, 3_000) if options.neural else (("sieve", "ranker"), None, 20_000)
    with tempfile.TemporaryDirectory() as name:
        for model in models:
            resolve(f"{model}, 600-word documents", documents_of(paragraphs, 600)[:count], model, Path(name))
        short, long = (
            resolve(f"{models[1]}, one document", documents_of(paragraphs, words)[:1], models[1], Path(name))
            for words in (length, 10 * length)
        )
    print(f"Ten times the length takes {long.seconds / short.seconds:.1f} times as long.")


if __name__ == "__main__":
    main()
