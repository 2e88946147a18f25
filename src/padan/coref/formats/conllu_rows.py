r"""One row of a CoNLL-U file: its ten columns, and the attributes in the last of them.

The last column, MISC, holds attributes such as `SpaceAfter=No|Entity=(e1)`. Those that give white
space write it with escapes, so that a space and a line end are `SpacesAfter=\s\n`.
"""

import re
from typing import NamedTuple

# What stands in a column that has no value.
EMPTY = "_"

# A backslash and a letter stand for each of these. Any other character is written as `\u00A0`.
_LETTER_OF = {
    " ": "s",
    "\t": "t",
    "\r": "r",
    "\n": "n",
    "|": "p",
    "\\": "\\",
}
_CHARACTER_OF = {letter: character for character, letter in _LETTER_OF.items()}
_ESCAPE = re.compile(r"\\(?:u(?P<code>[0-9A-Fa-f]{4})|(?P<letter>.))")
_HEXADECIMAL = 16


class Row(NamedTuple):
    """The ten columns, in their order.

    Attributes:
        id: `3` for a sentence's third word, `3-4` for a multiword token, `3.1` for an empty node.
        form: the word or token as it is written.
        head: the id of the word that this one depends on, or `0` for the root of the tree.
        relation: how it depends on that word, such as `nsubj`.
        misc: the attributes.

    Padan passes the other columns through without reading them.
    """

    id: str
    form: str
    lemma: str = EMPTY
    universal_tag: str = EMPTY
    own_tag: str = EMPTY
    features: str = EMPTY
    head: str = EMPTY
    relation: str = EMPTY
    enhanced_relations: str = EMPTY
    misc: str = EMPTY

    @classmethod
    def of(cls, line: str) -> "Row":
        """The row on a line that is known to have ten columns."""
        return cls._make(line.split("\t"))

    def line(self) -> str:
        return "\t".join(self)


COLUMNS = len(Row._fields)


def attributes(misc: str) -> dict[str, str]:
    """The attributes of a MISC column by name: `{"SpaceAfter": "No"}` for `SpaceAfter=No`."""
    values = {}
    for item in misc.split("|"):
        name, _, value = item.partition("=")
        values[name] = value
    return values


def escape(spaces: str) -> str:
    """White space as the value of an attribute."""
    escaped = ""
    for character in spaces:
        by_code = f"u{ord(character):04X}"
        escaped += "\\" + _LETTER_OF.get(character, by_code)
    return escaped


def unescape(value: str) -> str:
    """The white space that an attribute's value stands for. An unknown escape stays as it is."""
    return _ESCAPE.sub(_escaped_character, value)


def _escaped_character(found: re.Match[str]) -> str:
    if found["code"]:
        return chr(int(found["code"], _HEXADECIMAL))
    return _CHARACTER_OF.get(found["letter"], found.group())
