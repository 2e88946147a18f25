"""The public running text that the files in `offsets` point into."""

import re
from functools import cache
from pathlib import Path

_FILES = {"icon": "indonesian/icon/train.txt", "wikipedia": "indonesian/wikipedia_paragraphs.txt"}
_LEAF = re.compile(r"\([A-Z]+ ([^() ]+)\)")
_RESPELLINGS = [
    (r"-LRB- ?", "("),
    (r" ?-RRB-", ")"),
    (r"(?<=\w) (?:- )?(nya|ku|mu|lah|kah)\b", r"\1"),
    (r"(?<=\w) ([-/]) (?=\w)", r"\1"),
    (r"(?<=\d) ([.,]) (?=\d)", r"\1"),
    (r" ([.,;:?!%])", r"\1"),
]


def source_text(data: Path, source: str, first: int, last: int) -> str:
    """Lines `first` to `last` of a source, counted from 1.

    ICON's trees are turned back into prose.
    """
    lines = _lines(data / _FILES[source])[first - 1 : last]
    if source == "wikipedia":
        return "\n".join(line.strip() for line in lines)
    return prose(" ".join(map(icon_sentence, lines)))


def icon_sentence(tree: str) -> str:
    """Its tokens, with spaces between."""
    return " ".join(_LEAF.findall(tree))


def prose(text: str) -> str:
    """Spaced tokens as they are normally typed: `buku nya .` becomes `bukunya.`"""
    for pattern, replacement in _RESPELLINGS:
        text = re.sub(pattern, replacement, text)
    return re.sub(r'" ?([^"]*?) ?"', r'"\1"', text)


@cache
def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split("\n")
