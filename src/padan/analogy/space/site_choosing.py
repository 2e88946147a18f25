"""Choosing where in a string to make one edit.

An edit may fit at several sites. `is -> was` finds its old text three times in

    Th[is] [is] what it [is].

The first is at a kind of place that the rule's members do not attest. The other two are scored,
and the more plausible one wins. `edit_judging.py` has both tests.

An insertion has no old text to look for, and thousands of them may be tried on one string. So each
string is read once beforehand, and *notes* are made of the positions of each kind of place, and of
the tokens on both sides of each position. An insertion then visits only the places that it attests,
and most edits are scored without reading the string again.
"""

from typing import NamedTuple

import numpy as np

from padan.analogy.intrinsics import count_ones
from padan.analogy.jit import Array, inlined_step, integer
from padan.analogy.oppositions.characters import WORD
from padan.analogy.oppositions.edits import holds
from padan.analogy.space.bigrams import Tables, lift
from padan.analogy.space.edit_judging import (
    LEAST_LIFT,
    PLACES,
    REFUSED,
    WINDOW,
    place_of,
    plausibility,
)
from padan.analogy.space.rules import (
    FIRST_TOKEN,
    LAST_TOKEN,
    NO_TOKEN,
    Rules,
    old_and_new,
    opposite,
)
from padan.analogy.space.tokens import token_after, token_before

NO_SITE = -1

# The rows of the notes. They are one array because a step pays for each array that it is passed.
_TOKEN_BEFORE = 0  # For each position, the number of the token before it.
_TOKEN_AFTER = 1  # And of the token after it.
_FIRST_SITE = 2  # For each kind of place, its first position, or `NO_SITE`.
_NEXT_SITE = 3  # For each position, the next one of the same kind of place, or `NO_SITE`.
NOTE_ROWS = 4


class Scratch(NamedTuple):
    """Memory that is used again for each string.

    Attributes:
        notes: `NOTE_ROWS` rows, each with room for every position and every kind of place.
        window: room for `plausibility` to try an edit in.
    """

    notes: Array
    window: Array


class _NewText(NamedTuple):
    """What an edit writes, with the numbers of its outer tokens, or `NO_TOKEN` if it has none."""

    characters: Array
    first_token: int
    last_token: int


@inlined_step
def take_notes(tables: Tables, string: Array, ending: int, notes: Array) -> None:
    """Read a string for `best_site`. `ending` is where its final punctuation starts."""
    for place in range(PLACES):
        notes[_FIRST_SITE, place] = NO_SITE
    # Each position goes to the front of its place's list, so going backwards leaves them in order.
    for position in range(len(string), -1, -1):
        place = place_of(string, position, position, ending)
        notes[_NEXT_SITE, position] = notes[_FIRST_SITE, place]
        notes[_FIRST_SITE, place] = position

        window_start = max(0, position - WINDOW)
        window_end = position + WINDOW
        before = token_before(tables.tokens, string[window_start:], position - window_start)
        after = token_after(tables.tokens, string[:window_end], position)
        notes[_TOKEN_BEFORE, position] = before
        notes[_TOKEN_AFTER, position] = after


@inlined_step
def best_site(
    rules: Rules,
    tables: Tables,
    rule: int,
    edit: int,
    string: Array,
    earliest: int,
    ending: int,
    least_score: float,
    scratch: Scratch,
) -> int:
    """Where the most plausible site for one edit of a rule starts, or `NO_SITE`.

    Args:
        earliest: the site may not start before this position.
        ending: where the string's final punctuation starts.
        least_score: the site must score at least this.
        scratch: with the notes that `take_notes` made of this string.
    """
    # `outer_tokens` describes old texts, and this rule's new text is its reverse's old one.
    reverse = opposite(rule)
    old, new_characters = old_and_new(rules, rule, edit)
    new = _NewText(
        new_characters,
        integer(rules.outer_tokens[reverse, edit, FIRST_TOKEN]),
        integer(rules.outer_tokens[reverse, edit, LAST_TOKEN]),
    )
    places = integer(rules.places[rule, edit])
    if len(old) == 0:
        return _best_insertion(tables, string, new, places, earliest, least_score, scratch)
    return _best_replacement(
        tables, string, old, new, places, earliest, ending, least_score, scratch
    )


@inlined_step
def _best_insertion(
    tables: Tables,
    string: Array,
    new: _NewText,
    places: int,
    earliest: int,
    least_score: float,
    scratch: Scratch,
) -> int:
    """Try the noted positions of each attested kind of place."""
    best_score = least_score
    best_start = NO_SITE
    while places:
        # Take the lowest place out of the set. Its number is that of the bits below its own.
        lowest_bit = places & -places
        places ^= lowest_bit
        place = count_ones(np.uint64(lowest_bit - 1))

        start = scratch.notes[_FIRST_SITE, place]
        while start >= 0:
            if start >= earliest:
                score = _score(tables, string, start, start, new, scratch)
                if _is_better(score, best_score, best_start):
                    best_score = score
                    best_start = start
            start = scratch.notes[_NEXT_SITE, start]
    return best_start


@inlined_step
def _best_replacement(
    tables: Tables,
    string: Array,
    old: Array,
    new: _NewText,
    places: int,
    earliest: int,
    ending: int,
    least_score: float,
    scratch: Scratch,
) -> int:
    """Try each occurrence of the old text that is at an attested kind of place."""
    best_score = least_score
    best_start = NO_SITE
    latest = len(string) - len(old)
    for start in range(earliest, latest + 1):
        # Most positions fail on the first character, which is the quickest to test. An unsigned
        # index spares Numba its check for a negative one.
        starts_alike = string[np.uint64(start)] == old[0]
        if not (starts_alike and holds(string, start, old)):
            continue
        end = start + len(old)
        is_attested = (places >> place_of(string, start, end, ending)) & 1
        if is_attested:
            score = _score(tables, string, start, end, new, scratch)
            if _is_better(score, best_score, best_start):
                best_score = score
                best_start = start
    return best_start


@inlined_step
def _is_better(score: float, best_score: float, best_start: int) -> bool:
    """The first site need only reach the least score. A later one must beat the best so far."""
    return score > best_score or (score == best_score and best_start == NO_SITE)


@inlined_step
def _score(
    tables: Tables, string: Array, start: int, end: int, new: _NewText, scratch: Scratch
) -> float:
    """`plausibility`, with a short cut for new text that is whole tokens.

    In `He | was | here`, the notes have `He` and `here`, and the rule has `was`. So both joints can
    be scored without writing the counterpart.
    """
    # Every occurrence of a bigram counts here. Some are left out only in judging a member.
    left_out = integer(0)
    if new.first_token == NO_TOKEN or _joins_a_word(string, start, end, new.characters):
        return plausibility(tables, string, start, end, new.characters, left_out, scratch.window)

    before = scratch.notes[_TOKEN_BEFORE, start]
    left_lift = lift(tables, before, new.first_token, left_out)
    if left_lift >= LEAST_LIFT:
        after = scratch.notes[_TOKEN_AFTER, end]
        right_lift = lift(tables, new.last_token, after, left_out)
        if right_lift >= LEAST_LIFT:
            return left_lift * right_lift
    return REFUSED


@inlined_step
def _joins_a_word(string: Array, start: int, end: int, new: Array) -> bool:
    """Whether the new text, which is not empty, would become part of a neighbouring word."""
    # Two characters in a row are in one word if both have the flag `WORD`.
    if start > 0:
        flags_at_start = string[start - 1] & new[0]
        if flags_at_start & WORD:
            return True
    if end < len(string):
        flags_at_end = new[-1] & string[end]
        if flags_at_end & WORD:
            return True
    return False
