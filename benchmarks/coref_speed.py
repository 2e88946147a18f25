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
    paragraphs = parser.parse_args().paragraphs.read_text(encoding="utf-8").split("\n")
    with tempfile.TemporaryDirectory() as name:
        for model in ("sieve", "ranker"):
            resolve(f"{model}, 600-word documents", documents_of(paragraphs, 600), model, Path(name))
        short, long = (
            resolve("ranker, one document", documents_of(paragraphs, words)[:1], "ranker", Path(name))
            for words in (20_000, 200_000)
        )
    print(f"Ten times the length takes {long.seconds / short.seconds:.1f} times as long.")


if __name__ == "__main__":
    main()
