"""The trained dictionary: what the front end knows about words out of context.

It maps a word in lower case to its `Entry`. The file is gzipped text, with a line for each word:
the word, then the fields of its entry, apart by tabs.
"""

import gzip
from pathlib import Path
from typing import NamedTuple

# Two of the letters in `Entry.classes`.
NOUN_CLASS = "n"
VERB_CLASS = "v"

# The values of `Entry.case` for a word that has been seen without a capital.
COMMON_CASES = ("lower", "mixed")


class Entry(NamedTuple):
    """What is known about one word. A field is empty where nothing is known.

    Attributes:
        classes: its word classes in Wordnet Bahasa, as letters: `n` for a noun, `v` for a verb,
            `a` for an adjective and `r` for an adverb.
        case: inside a sentence it is written in `lower` case, as a `name`, or `mixed`.
        clitic: `split` or `whole`, where the treebanks attest a word that looks as if it held a
            clitic.
        kind: what it mostly denotes as a common noun: `person`, `group`, `location`, `time` and
            so on.
        named: what it mostly names: `given` for a given name, else one of the kinds.
        groups: its coarse and its fine distributional class, apart by a space.
    """

    classes: str = ""
    case: str = ""
    clitic: str = ""
    kind: str = ""
    named: str = ""
    groups: str = ""


UNKNOWN = Entry()
Lexicon = dict[str, Entry]


def entry_of(word: str, lexicon: Lexicon) -> Entry:
    """The entry of a word in lower case.

    An unlisted word with a hyphen takes after its first part: `anak-anak` (children), or
    `gomez-rejon`.
    """
    entry = lexicon.get(word)
    if entry is not None:
        return entry
    first_part, _, _ = word.partition("-")
    return lexicon.get(first_part, UNKNOWN)


def load_lexicon(path: Path) -> Lexicon:
    text = gzip.decompress(path.read_bytes()).decode()
    lexicon = {}
    for line in text.split("\n"):
        word, *fields = line.split("\t")
        lexicon[word] = Entry(*fields)
    return lexicon


def save_lexicon(lexicon: Lexicon, path: Path) -> None:
    lines = []
    for word, entry in sorted(lexicon.items()):
        lines.append("\t".join((word, *entry)))
    text = "\n".join(lines)
    # With no time stamp, the same lexicon gives the same bytes.
    path.write_bytes(gzip.compress(text.encode(), mtime=0))
