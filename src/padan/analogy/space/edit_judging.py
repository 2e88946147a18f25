"""Judging one edit at one site: the kind of place, and how plausible the result is there."""

import numpy as np

from padan.analogy.jit import Array, integer, step
from padan.analogy.oppositions.characters import APOSTROPHE, LETTER, SPACE, WORD
from padan.analogy.space.bigrams import (
    Tables,
    hash_of,
    lift,
    slot_of,
    token_after,
    token_before,
    token_end,
    token_start,
)

PLACES = 24
INSIDE_WORD = 1 << 6 * 3 + 3
_BREAKS = 0b110111
WINDOW = 40
"""The characters on either side of an edit that are read. A longer word counts as unseen."""

VETO = 0.03
"""A lift that rules an edit out. Holding the text to replace is evidence in itself, so no more is asked there."""


@step
def place_of(string: Array, start: int, end: int, final: int) -> int:
    """A number for what stands on either side of a span: the string's edge, a space, a letter or another sign,
    and on the right whether only punctuation follows, which it does from `final` on."""
    before = _class_of(string[start - 1]) if start else 0
    after = _class_of(string[end]) if end < len(string) else 0
    return 6 * before + after + (3 if end >= final and 0 < after < 3 else 0)


def before_any_break(places: int) -> int:
    """A word that is exchanged before a space may also be exchanged before a comma, or at the end."""
    return places | sum(
        _BREAKS << shift for shift in range(0, PLACES, 6) if places >> shift & _BREAKS
    )


def after_any_break(places: int) -> int:
    """And one that is exchanged at the start, also after a space; and the other way round."""
    either = (places | places >> 6) & 0b111111
    return places | either | either << 6


@step
def _class_of(character: int) -> int:
    return 1 if character & SPACE else 3 if character & (LETTER | APOSTROPHE | WORD) else 2


@step
def plausibility(
    tables: Tables, string: Array, start: int, end: int, new: Array, left_out: int, window: Array
) -> float:
    """The product of the lifts of the joints that putting `new` for the span makes. It is 0 if that makes a word
    up, or if one joint is so bad that no other should make up for it."""
    size = 0
    for part in (string[max(0, start - WINDOW) : start], new, string[end : end + WINDOW]):
        for character in part:
            window[np.uint64(size)] = character
            size += 1
    result, opens = window[:size], min(start, WINDOW)
    first, last = token_start(result, opens), token_end(result, opens + len(new))
    product, veto = 1.0, 0.0 if left_out else VETO
    for joint in (first, last):
        before, after = (
            token_before(tables.tokens, result, joint),
            token_after(tables.tokens, result, joint),
        )
        changed = after if joint < opens else before if joint > opens + len(new) else -1
        if (
            changed >= 0
            and tables.counts[changed] == 0
            and not _has_known_stem(tables, string, start, end)
        ):
            return 0.0
        own = lift(tables, before, after, left_out)
        if own < veto:
            return 0.0
        product *= own
        if first == last:
            break
    return product


@step
def _has_known_stem(tables: Tables, string: Array, start: int, end: int) -> bool:
    """Whether the span is an affix on a known word, as `mu` is in `bukumu`, and not in `kamu`."""
    first, last = token_start(string, start), token_end(string, end)
    if start == end or (first < start) == (end < last):
        return False
    stem = string[first:start] if first < start else string[end:last]
    return bool(tables.counts[slot_of(tables.tokens, hash_of(stem))] > integer(0))
