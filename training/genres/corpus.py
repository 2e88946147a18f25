"""The documents that the neural resolver is trained, tuned and tested on."""

import json
from pathlib import Path
from zlib import crc32

import padan
from training.genres.marked import read_marked
from training.genres.sources import source_text

HERE = Path(__file__).parent
ROUNDS = "abc"
"""Each round of Padan's own labels has files that start with its letter."""
TEST_FOLDS = (0, 1)

_TUNING_EVERY, _TUNING_EVERY_OF_NTREX = 12, 6


def shared_genres(data: Path, part: str) -> list[padan.Document]:
    """`part` is `train` or `test`."""
    paths = sorted((data / "genres" / part).glob("*.txt"))
    return [padan.Document.from_dict(record) for path in paths for record in read_marked(path)]


def own_labels(data: Path, rounds: str = ROUNDS) -> list[padan.Document]:
    records = []
    for letter in rounds:
        for path in sorted(HERE.glob(f"written/{letter}-*.txt")):
            records += read_marked(path)
        for path in sorted(HERE.glob(f"offsets/{letter}-*.jsonl")):
            records += [
                _with_text(data, json.loads(line))
                for line in path.read_text(encoding="utf-8").splitlines()
            ]
    return [padan.Document.from_dict(record) for record in records]


def is_for_tuning(document: padan.Document) -> bool:
    """Errors are read, and thresholds chosen, on these. They are never trained on."""
    every = _TUNING_EVERY_OF_NTREX if document.extra["genre"] == "ntrex" else _TUNING_EVERY
    return crc32(document.id.encode()) % every == 0


def is_real(document: padan.Document) -> bool:
    """Whether people wrote its text."""
    return document.extra["genre"] in ("ntrex", "wikipedia", "frog", "icon")


def _with_text(data: Path, record: dict) -> dict:
    source, first, last = record["id"].split("-")
    text = source_text(data, source, int(first), int(last))
    if crc32(text.encode()) != record.pop("crc32"):
        raise ValueError(f"{record['id']}: the text in {data} is not the one that was labelled.")
    return record | {"genre": source, "text": text}
