"""Applying every rule that fits to each string.

A *match* says that a rule turns a string into a counterpart, so that the string can join the
rule's side of its cluster. For `He is a pilot.` the steps are:

1. List the rules whose old text the string holds, such as `He -> She`, and the insertions
   (`rule_index.py`).
2. For each edit of such a rule, choose the best site (`site_choosing.py`). Here it is position 0.
   A rule fails if one of its edits has none.
3. Find a pair of the cluster that forms an analogy with `He is a pilot. : She is a pilot.`
   (`witnesses.py`). A rule fails if there is none.
"""

from typing import NamedTuple

import numpy as np

from padan.analogy.jit import Array, compiled_kernel, grow, inlined_step, integer, step
from padan.analogy.oppositions.characters import letters_end
from padan.analogy.oppositions.edits import MAX_EDITS
from padan.analogy.space.bigrams import Tables
from padan.analogy.space.edit_judging import PLACES, WINDOW
from padan.analogy.space.rule_index import Index, find_candidates
from padan.analogy.space.rules import NO_WEIGHTS, Rules, old_length, variant_of
from padan.analogy.space.site_choosing import NO_SITE, NOTE_ROWS, Scratch, best_site, take_notes
from padan.analogy.space.witnesses import NO_WITNESS, SYMBOL_ROWS, Buffers, find_witness
from padan.analogy.space.word_classes import dot

# A match is a row of numbers, in these columns.
STRING = 0
RULE = 1
_WITNESS = 2
_SITES = 3  # From here on, where each edit starts. Those beyond the rule's edits mean nothing.
MATCH_SIZE = _SITES + MAX_EDITS

# The numbers for which there is room at first. The array grows as it needs to.
_FIRST_CAPACITY = 1024
# Just above the score of a refused edit, so that any other reaches it.
_ANY_PLAUSIBLE_SCORE = 1e-9
# Two edits of one rule leave at least this many characters between them.
_GAP_BETWEEN_EDITS = 1


class Settings(NamedTuple):
    """How to match, and how much memory that needs.

    Attributes:
        by_words: whether distances count words, and not characters.
        filtered: whether a counterpart must be plausible.
        room: the length of the longest string, plus that of the longest member.
        symbols: more than any code point, or any word's slot.
    """

    by_words: bool
    filtered: bool
    room: int
    symbols: int


class _Subject(NamedTuple):
    """One string, the classes of its first tokens, and the rules that are worth trying on it."""

    string: Array
    opening: Array
    candidates: Array


@compiled_kernel
def find_matches(
    rules: Rules,
    index: Index,
    tables: Tables,
    text: tuple[Array, ...],
    openings: Array,
    settings: Settings,
) -> Array:
    """The matches of all the strings, as rows of `MATCH_SIZE` numbers, end to end.

    Args:
        text: the strings' characters and starts, from `Bigrams.text`.
        openings: the classes of each string's first tokens, from `Openings.of`.
    """
    characters, starts = text
    room = settings.room

    # A step cannot allocate, so all the memory that the steps need is made here.
    buffers = Buffers(
        counterpart=np.empty(room, np.int64),
        symbols=np.empty((SYMBOL_ROWS, room), np.uint32),
        masks=np.zeros(2 * settings.symbols, np.uint64),
        carries=np.zeros(room, np.uint64),
    )
    scratch = Scratch(
        notes=np.empty((NOTE_ROWS, room + PLACES), np.int64),
        window=np.empty(room + 2 * WINDOW, np.int64),
    )
    stamps = np.zeros(len(index.rules), np.int64)
    candidates = np.empty(len(index.rules), np.int64)
    matches = np.empty(_FIRST_CAPACITY, np.int64)

    filled = 0
    for number in range(len(starts) - 1):
        string = characters[starts[number] : starts[number + 1]]
        if len(string) == 0:
            continue
        stamp = number + 1
        found = find_candidates(rules.characters, index, string, stamp, stamps, candidates)
        most_filled = filled + MATCH_SIZE * found
        if most_filled > len(matches):
            matches = grow(matches, most_filled)

        subject = _Subject(string, openings[number], candidates[:found])
        written = _apply_all(rules, tables, subject, settings, scratch, buffers, matches[filled:])
        for match in range(filled, filled + written, MATCH_SIZE):
            matches[match + STRING] = number
        filled += written
    return matches[:filled]


@step
def _apply_all(
    rules: Rules,
    tables: Tables,
    subject: _Subject,
    settings: Settings,
    scratch: Scratch,
    buffers: Buffers,
    matches: Array,
) -> int:
    """Write one string's matches, but for their column `STRING`. Returns the numbers filled."""
    string = subject.string
    ending = letters_end(string)
    take_notes(tables, string, ending, scratch.notes)

    filled = 0
    for rule in subject.candidates:
        least_score = _least_score(rules, rule, subject.opening, settings.filtered)
        # The sites go straight into the next row. If the rule fails, that row is used again.
        sites = matches[filled + _SITES : filled + MATCH_SIZE]
        if not _choose_sites(rules, tables, rule, string, ending, least_score, scratch, sites):
            continue
        witness = find_witness(rules, tables, rule, string, sites, settings.by_words, buffers)
        if witness != NO_WITNESS:
            matches[filled + RULE] = rule
            matches[filled + _WITNESS] = witness
            filled += MATCH_SIZE
    return filled


@inlined_step
def _least_score(rules: Rules, rule: int, opening: Array, filtered: bool) -> float:
    """The plausibility that each edit of a rule must reach, in a string with this opening."""
    least_score = 0.0
    if filtered:
        least_score = max(rules.least_scores[rule], _ANY_PLAUSIBLE_SCORE)
    row = rules.weight_rows[rule]
    if row != NO_WEIGHTS:
        # An insertion's threshold is for its plausibility times the lift of the opening. So the
        # more a string opens like the members, the less is asked of the edit itself.
        for token in range(len(opening)):
            least_score /= dot(rules.opening_weights[row, token], opening[token])
    return least_score


@inlined_step
def _choose_sites(
    rules: Rules,
    tables: Tables,
    rule: int,
    string: Array,
    ending: int,
    least_score: float,
    scratch: Scratch,
    sites: Array,
) -> bool:
    """Write the best site of each edit, from left to right. Returns whether each one has a site."""
    earliest = integer(0)
    for edit in range(rules.edit_counts[variant_of(rule)]):
        site = best_site(rules, tables, rule, edit, string, earliest, ending, least_score, scratch)
        if site == NO_SITE:
            return False
        sites[edit] = site
        earliest = site + old_length(rules, rule, edit) + _GAP_BETWEEN_EDITS
    return True
