"""Writing clusters as JSONL records. `stored.py` reads them back.

Calling `json.dumps` on each cluster would take several times as long as finding it. So each string
is encoded once, and a kernel puts the records together from such *pieces* of UTF-8:

    {"id": "…", "key": "…", "pairs": [["buku", "bukunya"], ["teh", "tehnya"]], "analogies": [2, 2],
     "rate": 1.0, "distance": 3, "label": "… : …nya", "kind": "affix", "unit": "char",
     "lowercase": false, "version": 1}
"""

import json
from json.encoder import encode_basestring
from typing import NamedTuple

import numpy as np

from padan.analogy.cluster_ids import Hashes
from padan.analogy.corpus import Corpus
from padan.analogy.jit import Array, integer, kernel, step
from padan.analogy.oppositions.kinds import KINDS
from padan.analogy.oppositions.labels import Labels
from padan.analogy.table import Table
from padan.files.jsonl import escape_line_ends

FORMAT_VERSION = 1

# The texts that are the same in every record. The kernel knows each by its number.
_FIXED_TEXTS: list[str] = []


def _fixed(text: str) -> int:
    _FIXED_TEXTS.append(text)
    return len(_FIXED_TEXTS) - 1


_BEFORE_ID = _fixed('{"id": "')
_BEFORE_KEY = _fixed('", "key": "')
_BEFORE_PAIRS = _fixed('", "pairs": [[')
_COMMA = _fixed(", ")
_BETWEEN_PAIRS = _fixed("], [")
_BEFORE_ANALOGIES = _fixed(']], "analogies": [')
_BEFORE_RATE = _fixed('], "rate": ')
_BEFORE_DISTANCE = _fixed(', "distance": ')
_BEFORE_LABEL = _fixed(', "label": "')
# After these come the ends of a record, one for each kind.
_FIRST_ENDING = len(_FIXED_TEXTS)

# The kernel does not check bounds, so these must be generous. Strings are counted apart.
_MOST_BYTES_PER_RECORD = 300
_MOST_BYTES_PER_PAIR = 30
# An escape such as `\u2028` is the longest form of a character.
_MOST_BYTES_PER_CHARACTER = 6

_QUOTE = ord('"')
_BACKSLASH = ord("\\")
_LETTER_U = ord("u")
_DIGIT_ZERO = ord("0")
_LETTER_A = ord("a")

_BITS_PER_HEX_DIGIT = 4
_HEX_DIGIT_MASK = 0xF
_DIGITS_IN_A_HASH = 16
_DIGITS_IN_AN_ESCAPE = 4

# JSON escapes the control characters, which are those below the space.
_FIRST_PRINTABLE = 0x20
# Some readers end a line at these: next line, and the line and paragraph separators.
_LINE_ENDS = (0x85, 0x2028, 0x2029)
# UTF-8 cannot hold a lone surrogate.
_FIRST_SURROGATE = 0xD800
_LAST_SURROGATE = 0xDFFF

# In UTF-8, a code point from each of these on takes one more continuation byte.
_CONTINUATION_LIMITS = (0x80, 0x800, 0x10000)
# The high bits of the first byte, by the number of continuation bytes.
_LEAD_MARKS = (0b0000_0000, 0b1100_0000, 0b1110_0000, 0b1111_0000)
_CONTINUATION_MARK = 0b1000_0000
_CONTINUATION_MASK = 0b0011_1111
_BITS_PER_CONTINUATION = 6


class Pieces(NamedTuple):
    """Texts in UTF-8, end to end. Piece `i` is `data[starts[i]:starts[i + 1]]`."""

    data: Array
    starts: Array


class RecordWriter:
    """Writes the records of clusters from one corpus."""

    def __init__(self, corpus: Corpus, is_member: Array) -> None:
        """Only the strings for which `is_member` holds can be written."""
        strings = zip(corpus.strings, is_member.tolist(), strict=True)
        quoted = [encode_basestring(string) if wanted else "" for string, wanted in strings]
        self._strings = _as_pieces(quoted)
        endings = [_ending(kind, corpus) for kind in KINDS]
        self._fixed = _as_pieces(_FIXED_TEXTS + endings)

    def write(self, table: Table, hashes: Hashes, labels: Labels) -> bytes:
        """One line for each cluster of the table."""
        # Few rates are distinct, so Python can afford to format each.
        distinct_rates, rate_numbers = np.unique(table.rates(), return_inverse=True)
        rates = _as_pieces([str(rate) for rate in distinct_rates.tolist()])
        output = np.empty(self._most_bytes(table, labels), np.uint8)
        size = _write_records(
            table, hashes, labels, rate_numbers, rates, self._fixed, self._strings, output
        )
        return output[:size].tobytes()

    def _most_bytes(self, table: Table, labels: Labels) -> int:
        starts = self._strings.starts
        total = _MOST_BYTES_PER_RECORD * len(table.firsts)
        total += _MOST_BYTES_PER_PAIR * len(table.left)
        total += _MOST_BYTES_PER_CHARACTER * len(labels.points)
        for side in (table.left, table.right):
            lengths = starts[side + 1] - starts[side]
            total += int(lengths.sum())
        return total


def _ending(kind: str, corpus: Corpus) -> str:
    """All of a record that comes after the text of its label."""
    fields = {
        "kind": kind,
        "unit": corpus.unit,
        "lowercase": corpus.lowercase,
        "version": FORMAT_VERSION,
    }
    return '", ' + json.dumps(fields).removeprefix("{") + "\n"


def _as_pieces(texts: list[str]) -> Pieces:
    """Encode texts of JSON. A lone surrogate becomes its JSON escape."""
    # JSON escapes NUL, so NULs can mark the bounds while all the texts are encoded at once.
    joined = escape_line_ends("\0".join(["", *texts, ""]))
    data = np.frombuffer(joined.encode("utf-8", "backslashreplace"), np.uint8)
    marks = np.flatnonzero(data == 0)
    marks_before = np.arange(len(marks))
    return Pieces(data[data > 0], marks - marks_before)


@kernel
def _write_records(
    table: Table,
    hashes: Hashes,
    labels: Labels,
    rate_numbers: Array,
    rates: Pieces,
    fixed: Pieces,
    strings: Pieces,
    output: Array,
) -> int:
    """Returns the number of bytes. Each `_put` below writes at `at`, and returns the next place."""
    at = integer(0)
    for cluster in range(len(table.firsts)):
        at = _put(output, at, fixed, integer(_BEFORE_ID))
        at = _put_hex(output, at, integer(hashes.ids[cluster]), integer(_DIGITS_IN_A_HASH))
        at = _put(output, at, fixed, integer(_BEFORE_KEY))
        at = _put_hex(output, at, integer(hashes.keys[cluster]), integer(_DIGITS_IN_A_HASH))

        first = table.firsts[cluster]
        last = first + table.sizes[cluster]
        for row in range(first, last):
            at = _put(output, at, fixed, _BEFORE_PAIRS if row == first else _BETWEEN_PAIRS)
            at = _put(output, at, strings, table.left[row])
            at = _put(output, at, fixed, integer(_COMMA))
            at = _put(output, at, strings, table.right[row])
        for row in range(first, last):
            at = _put(output, at, fixed, _BEFORE_ANALOGIES if row == first else _COMMA)
            at = _put_number(output, at, table.analogies[row])

        at = _put(output, at, fixed, integer(_BEFORE_RATE))
        at = _put(output, at, rates, rate_numbers[cluster])
        at = _put(output, at, fixed, integer(_BEFORE_DISTANCE))
        at = _put_number(output, at, table.distance[cluster])

        at = _put(output, at, fixed, integer(_BEFORE_LABEL))
        label_start = labels.ends[cluster - 1] if cluster else 0
        for position in range(label_start, labels.ends[cluster]):
            at = _put_character(output, at, integer(labels.points[position]))
        at = _put(output, at, fixed, _FIRST_ENDING + labels.kinds[cluster])
    return at


@step
def _put(output: Array, at: int, pieces: Pieces, number: int) -> int:
    start = pieces.starts[number]
    size = pieces.starts[number + 1] - start
    for offset in range(size):
        # Unsigned indices spare the test for negative ones.
        output[np.uint64(at + offset)] = pieces.data[np.uint64(start + offset)]
    return int(at + size)


@step
def _put_hex(output: Array, at: int, value: int, digits: int) -> int:
    for place in range(digits):
        shift = _BITS_PER_HEX_DIGIT * (digits - 1 - place)
        digit = (value >> shift) & _HEX_DIGIT_MASK
        if digit < 10:
            output[at + place] = _DIGIT_ZERO + digit
        else:
            output[at + place] = _LETTER_A + digit - 10
    return at + digits


@step
def _put_number(output: Array, at: int, value: int) -> int:
    """In decimal. It must not be negative."""
    scale = 1
    while scale * 10 <= value:
        scale *= 10
    while scale:
        digit = value // scale % 10
        output[at] = _DIGIT_ZERO + digit
        at += 1
        scale //= 10
    return at


@step
def _put_character(output: Array, at: int, point: int) -> int:
    """In UTF-8, or as an escape where `json_lines` would write one."""
    is_surrogate = _FIRST_SURROGATE <= point <= _LAST_SURROGATE
    if point < _FIRST_PRINTABLE or point in _LINE_ENDS or is_surrogate:
        output[at] = _BACKSLASH
        output[at + 1] = _LETTER_U
        return _put_hex(output, at + 2, point, integer(_DIGITS_IN_AN_ESCAPE))
    if point in (_QUOTE, _BACKSLASH):
        output[at] = _BACKSLASH
        at += 1

    continuations = 0
    for limit in _CONTINUATION_LIMITS:
        continuations += point >= limit
    # The first byte takes the highest bits, and each further byte the next six.
    shift = _BITS_PER_CONTINUATION * continuations
    output[at] = _LEAD_MARKS[continuations] | (point >> shift)
    for place in range(1, continuations + 1):
        shift -= _BITS_PER_CONTINUATION
        output[at + place] = _CONTINUATION_MARK | ((point >> shift) & _CONTINUATION_MASK)
    return at + continuations + 1
