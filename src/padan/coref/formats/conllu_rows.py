r"""One row of a CoNLL-U file: its ten columns, and the attributes in the last of them.

The last column, MISC, holds attributes such as `SpaceAfter=No|Entity=(e1)`. Those that give white
space write it with escapes, so that a space and a line end are `SpacesAfter=\s\n`.
"""

import re
from typing import NamedTuple
from unicodedata import normalize

# What stands in a column that has no value.
EMPTY = "_"

# The format wants its forms in NFC. This attribute has a form as the text writes it, if it is not.
AS_WRITTEN = "AsWritten"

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
_ESCAPE = re.compile(
    r"\\(?:(?P<code>u[0-9A-Fa-f]{4}|U00(?:0[0-9A-F]|10)[0-9A-F]{4})|(?P<letter>.))"
)
_LAST_OF_FOUR_DIGITS = 0xFFFF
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

    @property
    def written_form(self) -> str:
        """The form, with its accents composed or not as in the text."""
        if AS_WRITTEN not in self.misc:
            return self.form
        written = unescape(attributes(self.misc).get(AS_WRITTEN, ""))
        return written if normalize("NFC", written) == self.form else self.form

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


def escape(characters: str) -> str:
    """White space, or any other characters, as the value of an attribute."""
    escaped = ""
    for character in characters:
        point = ord(character)
        by_code = f"u{point:04X}" if point <= _LAST_OF_FOUR_DIGITS else f"U{point:08X}"
        escaped += "\\" + _LETTER_OF.get(character, by_code)
    return escaped


def unescape(value: str) -> str:
    """The characters that an attribute's value stands for. An unknown escape stays as it is."""
    return _ESCAPE.sub(_escaped_character, value)


def _escaped_character(found: re.Match[str]) -> str:
    if found["code"]:
        return chr(int(found["code"][1:], _HEXADECIMAL))
    return _CHARACTER_OF.get(found["letter"], found.group())
