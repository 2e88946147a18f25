"""Writing cluster records. Calling `json.dumps` on each would take several times as long as finding them."""

import json
from collections.abc import Callable
from json.encoder import encode_basestring
from typing import Any

import numpy as np

from padan.analogy.corpus import Corpus
from padan.analogy.jit import Array
from padan.analogy.oppositions.kinds import KINDS
from padan.analogy.table import Table
from padan.text.jsonl import escape_line_ends

FORMAT_VERSION = 1


class Records:
    """Lays ready-made pieces of JSON out in one array, and joins them once."""

    def __init__(self, corpus: Corpus) -> None:
        self._quoted = np.array(list(map(encode_basestring, corpus.strings)), object)
        everything = "".join(corpus.strings)
        self._has_line_ends = escape_line_ends(everything) != everything
        settings = {"unit": corpus.unit, "lowercase": corpus.lowercase, "version": FORMAT_VERSION}
        self._endings = {kind: ", " + json.dumps({"kind": kind} | settings).removeprefix("{") + "\n" for kind in KINDS}

    def format(self, table: Table, ids: list[str], keys: list[str], labels: list[str], kinds: list[str]) -> str:
        # A record is 5 pieces, then 4 for each pair, then 1 for each pair's analogies, then 4.
        firsts, sizes = table.firsts, table.sizes
        starts = 5 * firsts + 9 * np.arange(len(sizes))
        place = np.arange(len(table.left)) - np.repeat(firsts, sizes)
        pairs = np.repeat(starts + 5, sizes) + 4 * place
        counts = np.repeat(starts + 5 + 4 * sizes, sizes) + place
        ends = starts + 5 + 5 * sizes

        pieces = np.empty(ends[-1] + 4, object)
        for offset, piece in enumerate(['{"id": "', ids, '", "key": "', keys, '", "pairs": [[']):
            pieces[starts + offset] = piece
        for offset, part in enumerate([self._quoted[table.left], ", ", self._quoted[table.right], "], ["]):
            pieces[pairs + offset] = part
        pieces[counts] = _each(table.analogies, ", {}".format)
        pieces[counts[firsts] - 1] = ']], "analogies": ['
        pieces[counts[firsts]] = _each(table.analogies[firsts], str)
        pieces[ends] = _each(table.rates(), '], "rate": {}'.format)
        pieces[ends + 1] = _each(table.distance, ', "distance": {}, "label": '.format)
        pieces[ends + 2] = list(map(encode_basestring, labels))
        pieces[ends + 3] = [self._endings[kind] for kind in kinds]
        text = "".join(pieces.tolist())
        return escape_line_ends(text) if self._has_line_ends else text


def _each(values: Array, write: Callable[[Any], str]) -> Array:
    distinct, which = np.unique(values, return_inverse=True)
    return np.array(list(map(write, distinct.tolist())), object)[which]
