"""Writing cluster records. Calling `json.dumps` on each would take several times as long as finding them."""

import json
from json.encoder import encode_basestring

import numpy as np

from padan.analogy.corpus import Corpus
from padan.analogy.jit import Array, integer, kernel, step
from padan.analogy.oppositions.kinds import KINDS
from padan.analogy.table import Table
from padan.files.jsonl import escape_line_ends

FORMAT_VERSION = 1

_FIXED = [
    '{"id": "',
    '", "key": "',
    '", "pairs": [[',
    ", ",
    "], [",
    ']], "analogies": [',
    '], "rate": ',
]
_FIXED += [', "distance": ', ', "label": "']
_ID, _KEY, _PAIRS, _COMMA, _NEXT_PAIR, _ANALOGIES, _RATE, _DISTANCE, _LABEL, _ENDINGS = range(
    len(_FIXED) + 1
)

_QUOTE, _BACKSLASH, _U, _ZERO, _A = b'"\\u0a'

Pieces = tuple[Array, Array]
"""UTF-8 bytes, and where each piece starts."""


class Records:
    def __init__(self, corpus: Corpus, members: Array) -> None:
        """Only the strings that are `members` can be written."""
        self._strings = _pieces(
            [
                encode_basestring(s) if m else ""
                for s, m in zip(corpus.strings, members.tolist(), strict=True)
            ]
        )
        settings = {"unit": corpus.unit, "lowercase": corpus.lowercase, "version": FORMAT_VERSION}
        endings = [
            '", ' + json.dumps({"kind": kind} | settings).removeprefix("{") + "\n" for kind in KINDS
        ]
        self._fixed = _pieces([*_FIXED, *endings])

    def format(
        self, table: Table, ids: Array, keys: Array, labels: tuple[Array, Array, Array]
    ) -> bytes:
        rates, rate_of = np.unique(table.rates(), return_inverse=True)
        starts = self._strings[1]
        strings = sum(
            int((starts[side + 1] - starts[side]).sum()) for side in (table.left, table.right)
        )
        record = np.empty(
            strings + 30 * len(table.left) + 300 * len(ids) + 6 * len(labels[0]), np.uint8
        )
        pieces = self._fixed, self._strings, _pieces(list(map(str, rates.tolist())))
        return record[
            : _write(tuple(table), (ids, keys), labels, rate_of, pieces, record)
        ].tobytes()


def _pieces(texts: list[str]) -> Pieces:
    """No piece holds a NUL, which JSON escapes. A lone surrogate becomes its JSON escape too."""
    joined = escape_line_ends("\0".join(["", *texts, ""])).encode("utf-8", "backslashreplace")
    data = np.frombuffer(joined, np.uint8)
    return data[data > 0], np.flatnonzero(data == 0) - np.arange(len(texts) + 1)


@kernel
def _write(
    table: tuple[Array, ...],
    names: tuple[Array, Array],
    labels: tuple[Array, Array, Array],
    rate_of: Array,
    pieces: tuple[Pieces, Pieces, Pieces],
    record: Array,
) -> int:
    (firsts, sizes, distance, left, right, analogies), (fixed, strings, rates) = table, pieces
    points, label_ends, kinds = labels
    at = integer(0)
    for cluster in range(len(firsts)):
        first, last = firsts[cluster], firsts[cluster] + sizes[cluster]
        for name in range(2):
            at = _put_hex(
                record,
                _put(record, at, fixed, _ID + name),
                integer(names[name][cluster]),
                integer(16),
            )
        for row in range(first, last):
            at = _put(
                record,
                _put(record, at, fixed, _PAIRS if row == first else _NEXT_PAIR),
                strings,
                left[row],
            )
            at = _put(record, _put(record, at, fixed, integer(_COMMA)), strings, right[row])
        for row in range(first, last):
            at = _put_number(
                record,
                _put(record, at, fixed, _ANALOGIES if row == first else _COMMA),
                analogies[row],
            )
        at = _put(record, _put(record, at, fixed, integer(_RATE)), rates, rate_of[cluster])
        at = _put_number(record, _put(record, at, fixed, integer(_DISTANCE)), distance[cluster])
        at = _put(record, at, fixed, integer(_LABEL))
        for position in range(label_ends[cluster - 1] if cluster else 0, label_ends[cluster]):
            at = _put_character(record, at, integer(points[position]))
        at = _put(record, at, fixed, _ENDINGS + kinds[cluster])
    return at


@step
def _put(record: Array, at: int, pieces: Pieces, number: int) -> int:
    data, starts = pieces
    start, size = starts[number], starts[number + 1] - starts[number]
    for offset in range(size):
        record[np.uint64(at + offset)] = data[np.uint64(start + offset)]
    return int(at + size)


@step
def _put_hex(record: Array, at: int, value: int, digits: int) -> int:
    for place in range(digits):
        digit = value >> 4 * (digits - 1 - place) & 15
        record[at + place] = _ZERO + digit if digit < 10 else _A + digit - 10
    return at + digits


@step
def _put_number(record: Array, at: int, value: int) -> int:
    scale = 1
    while scale * 10 <= value:
        scale *= 10
    while scale:
        record[at] = _ZERO + value // scale % 10
        at, scale = at + 1, scale // 10
    return at


@step
def _put_character(record: Array, at: int, point: int) -> int:
    """In UTF-8, or as an escape where `json_lines` would write one."""
    if point < 0x20 or point == 0x85 or 0x2028 <= point <= 0x2029 or 0xD800 <= point < 0xE000:
        record[at], record[at + 1] = _BACKSLASH, _U
        return _put_hex(record, at + 2, point, integer(4))
    if point == _QUOTE or point == _BACKSLASH:  # noqa: SIM109
        record[at], at = _BACKSLASH, at + 1
    more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000)
    record[at] = (0xFF80 >> more if more else 0) | point >> 6 * more
    for place in range(1, more + 1):
        record[at + place] = 0x80 | point >> 6 * (more - place) & 0x3F
    return at + more + 1
