"""Applying every rule that fits to each string."""

from typing import NamedTuple

import numpy as np

from padan.analogy.intrinsics import count_ones
from padan.analogy.jit import Array, grow, inlined_step, integer, kernel, step
from padan.analogy.oppositions.characters import WORD, letters_end
from padan.analogy.oppositions.edits import MAX_EDITS, holds
from padan.analogy.space.bigrams import Tables, dot, lift, token_after, token_before
from padan.analogy.space.edit_judging import PLACES, VETO, WINDOW, place_of, plausibility
from padan.analogy.space.rule_index import Index, find_candidates
from padan.analogy.space.rules import Rules
from padan.analogy.space.witnesses import Buffers, find_witness

MATCH = 3 + MAX_EDITS
"""The numbers in a match: the string, the rule, the witness, and where each edit starts."""

_BEFORE, _AFTER, _NEXT, _FIRST = range(4)
"""What is noted for each position of a string: the tokens on either side, and the next position of the same kind of
place. And for each kind of place, its first position."""


class Settings(NamedTuple):
    by_words: bool
    filtered: bool
    """Whether a counterpart must be plausible."""
    room: int
    """The longest string plus the longest member."""
    symbols: int
    """More than any code point, or any word's slot."""


@kernel
def find_matches(
    rules: Rules,
    index: Index,
    tables: Tables,
    text: tuple[Array, ...],
    openings: Array,
    settings: Settings,
) -> Array:
    """Rows of `MATCH` numbers, end to end."""
    (characters, starts), room = text, settings.room
    masks = np.zeros(settings.symbols, np.uint64)
    buffers = Buffers(
        np.empty(room, np.int64), np.empty((3, room), np.uint32), masks, np.zeros(room, np.uint64)
    )
    scratch = np.empty((4, room + PLACES), np.int64), np.empty(room + 2 * WINDOW, np.int64)
    met, candidates = np.zeros(len(index.rules), np.int64), np.empty(len(index.rules), np.int64)
    matches, count = np.empty(1024, np.int64), 0
    for number in range(len(starts) - 1):
        string = characters[starts[number] : starts[number + 1]]
        found = (
            find_candidates(rules.characters, index, string, number + 1, met, candidates)
            if len(string)
            else 0
        )
        if count + MATCH * found > len(matches):
            matches = grow(matches, count + MATCH * found)
        own = candidates[:found], string, openings[number]
        written = _apply_all(rules, tables, own, settings, scratch, buffers, matches[count:])
        for match in range(count, count + written, MATCH):
            matches[match] = number
        count += written
    return matches[:count]


@step
def _apply_all(
    rules: Rules,
    tables: Tables,
    own: tuple[Array, Array, Array],
    settings: Settings,
    scratch: tuple[Array, Array],
    buffers: Buffers,
    matches: Array,
) -> int:
    (candidates, string, opening), (notes, _) = own, scratch
    final, count = letters_end(string), 0
    for place in range(PLACES):
        notes[_FIRST, place] = -1
    for position in range(len(string), -1, -1):
        place = place_of(string, position, position, final)
        notes[_NEXT, position], notes[_FIRST, place] = notes[_FIRST, place], position
        notes[_BEFORE, position] = token_before(
            tables.tokens, string[max(0, position - WINDOW) :], min(position, WINDOW)
        )
        notes[_AFTER, position] = token_after(tables.tokens, string[: position + WINDOW], position)
    for rule in candidates:
        least = max(rules.least[rule], 1e-9) if settings.filtered else 0.0
        for token in range(len(opening) if rules.opening[rule] >= 0 else 0):
            least /= dot(rules.weights[rules.opening[rule], token], opening[token])
        sites, done = matches[count + 3 : count + MATCH], integer(0)
        for edit in range(rules.edit_counts[rule >> 1]):
            site = sites[edit] = _best_site(
                rules, tables, rule, edit, string, done, final, least, scratch
            )
            if site < 0:
                break
            done = site + rules.spans[rule, edit, 1] - rules.spans[rule, edit, 0] + 1
        else:
            witness = find_witness(rules, tables, rule, string, sites, settings.by_words, buffers)
            if witness >= 0:
                matches[count + 1], matches[count + 2] = rule, witness
                count += MATCH
    return count


@step
def _best_site(
    rules: Rules,
    tables: Tables,
    rule: int,
    edit: int,
    string: Array,
    done: int,
    final: int,
    least: float,
    scratch: tuple[Array, Array],
) -> int:
    """The most plausible site from `done` on that reaches `least`, or -1."""
    text, (notes, _) = rules.characters, scratch
    old = text[rules.spans[rule, edit, 0] : rules.spans[rule, edit, 1]]
    new = text[rules.spans[rule ^ 1, edit, 0] : rules.spans[rule ^ 1, edit, 1]]
    first, last = rules.outer_tokens[rule ^ 1, edit, 0], rules.outer_tokens[rule ^ 1, edit, 1]
    places, best, site = rules.places[rule, edit], least, -1
    if not len(old):
        while places:
            start, places = (
                notes[_FIRST, count_ones(np.uint64((places & -places) - 1))],
                places & (places - 1),
            )
            while start >= 0:
                score = (
                    _score(tables, string, start, start, new, first, last, scratch)
                    if start >= done
                    else -1.0
                )
                if score > best or (score == best and site < 0):
                    best, site = score, start
                start = notes[_NEXT, start]
        return site
    for start in range(done, len(string) - len(old) + 1):
        end = start + len(old)
        if string[np.uint64(start)] == old[0] and holds(string, start, old):
            attested = places >> place_of(string, start, end, final) & 1
            score = (
                _score(tables, string, start, end, new, first, last, scratch) if attested else -1.0
            )
            if score > best or (score == best and site < 0):
                best, site = score, start
    return site


@inlined_step
def _score(
    tables: Tables,
    string: Array,
    start: int,
    end: int,
    new: Array,
    first: int,
    last: int,
    scratch: tuple[Array, Array],
) -> float:
    """`plausibility`, with a short cut where no word changes, so that all four tokens are known already."""
    notes, window = scratch
    if (
        first < 0
        or (start and string[start - 1] & new[0] & WORD)
        or (end < len(string) and string[end] & new[-1] & WORD)
    ):
        return plausibility(tables, string, start, end, new, integer(0), window)
    opens = lift(tables, notes[_BEFORE, start], first, integer(0))
    closes = lift(tables, last, notes[_AFTER, end], integer(0)) if opens >= VETO else 0.0
    return opens * closes if closes >= VETO else 0.0
