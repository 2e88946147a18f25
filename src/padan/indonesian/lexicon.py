"""What the front end knows about words out of context."""

import gzip
from pathlib import Path
from typing import NamedTuple


class Entry(NamedTuple):
    classes: str = ""
    """Its word classes in Wordnet Bahasa: `n`, `v`, `a` and `r`."""
    case: str = ""
    """Inside a sentence it is written in `lower` case, as a `name`, or `mixed`. Empty when unseen."""
    clitic: str = ""
    """`split` or `whole`, where the treebanks attest a word that looks as if it held a clitic."""
    kind: str = ""
    """What it mostly denotes as a common noun: `person`, `group`, `location`, `time` and so on."""
    named: str = ""
    """What it mostly names: `given` for a given name, else one of the kinds."""
    groups: str = ""
    """Its coarse and fine distributional class, apart by a space."""


UNKNOWN = Entry()
Lexicon = dict[str, Entry]


def entry_of(word: str, lexicon: Lexicon) -> Entry:
    """An unlisted hyphenated word takes after its first part: anak-anak, Gomez-Rejon."""
    return lexicon.get(word) or lexicon.get(word.partition("-")[0], UNKNOWN)


def load_lexicon(path: Path) -> Lexicon:
    rows = (line.split("\t") for line in gzip.decompress(path.read_bytes()).decode().split("\n"))
    return {word: Entry(*fields) for word, *fields in rows}


def save_lexicon(lexicon: Lexicon, path: Path) -> None:
    text = "\n".join("\t".join((word, *entry)) for word, entry in sorted(lexicon.items()))
    path.write_bytes(gzip.compress(text.encode(), mtime=0))
