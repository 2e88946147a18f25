"""Reading text that is labelled inline, as in `{p1 Sari} membaca buku{p1 nya}.` The README has the
convention.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_TYPES = {
    "p": "person",
    "g": "group",
    "o": "organisation",
    "l": "place",
    "a": "animal",
    "w": "work",
    "e": "event",
    "t": "other",
}
_BRACE = re.compile(r"\{(\S+) |\}")
_GROUP_LINE = re.compile(r"^#group (\S+) = (.*)\n?", re.MULTILINE)


def read_marked(path: Path) -> Iterator[dict[str, Any]]:
    """A JSONL record for each document of the file."""
    for block in re.split(r"^#textid:", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
        name, _, body = block.partition("\n")
        yield record_of(name.strip(), body)


def record_of(name: str, body: str) -> dict[str, Any]:
    text, spans = _unmarked(_GROUP_LINE.sub("", body).strip())
    chains = defaultdict(list)
    for start, end, label in spans:
        if not label.startswith(">"):
            chains[label].append([start, end])
    number = {label: place for place, label in enumerate(chains)}
    groups = [
        {"cluster": number[whole], "members": [number[member] for member in members.split()]}
        for whole, members in _GROUP_LINE.findall(body)
    ]
    speech = [
        {"span": [start, end], "speaker": number.get(label[1:])}
        for start, end, label in spans
        if label[0] == ">"
    ]
    return {
        "id": name,
        "genre": name.partition("-")[0],
        "text": text,
        "clusters": list(chains.values()),
        "types": [_TYPES[label[0]] for label in chains],
        "groups": groups,
        "speech": speech,
    }


def _unmarked(marked: str) -> tuple[str, list[tuple[int, int, str]]]:
    """The plain text, and the start, end and label of each span."""
    opened, spans, removed = [], [], 0
    for brace in _BRACE.finditer(marked):
        offset = brace.start() - removed
        removed += len(brace[0])
        if brace[1]:
            opened.append((offset, brace[1]))
        else:
            start, label = opened.pop()
            spans.append((start, offset, label))
    return _BRACE.sub("", marked), sorted(spans, key=lambda span: span[:2])
