"""Reading an example as a change that can be carried to another word.

A change is a regular expression for the word, and a template for its form:

    try : tried            (.+)y      \\1ied
    sulat : sumulat        (.)(.+)    \\1um\\2       an infix, so basa : bumasa
    buku : buku-buku       (.+)       \\1-\\1        full reduplication
    sulat : susulat        (..)(.+)   \\1\\1\\2       partial reduplication, so basa : babasa

One example can be read in several ways. The last one may also have the prefix `su`, and the infix
may stand four letters before the end. `readings_of` gives them all, each with a prior weight. The
reading that other examples share is then believed: see `voting.py`.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from padan.analogy.morphology.alignment import Stretch, shared_stretches

# The prior weight of a reading in which the longest stretch is not the one that varies in length.
_UNLIKELY = 0.1
# That of a reading that finds its places by letters, and not by counting.
_BY_LETTERS = 1.5
# A reading gains this factor for each new letter that it explains as a copy, after the first.
_GAIN_OF_A_COPIED_LETTER = 10.0
_MOST_LETTERS_THAT_GAIN = 5
# One repeated letter is mostly chance, as in `kiss : kisses`.
_LONE_COPIED_LETTER = 0.3
_MOST_EDGE_LETTERS = 3
_MOST_WAYS_TO_COPY = 2
_SHORTEST_DOUBLED = 2
_STRETCHES_AROUND_A_GAP = 2
_EXPRESSIONS_KEPT = 1 << 14

# A piece of a template: new text, or the number of a group of the expression.
Piece = str | int


class Change(NamedTuple):
    """What an example does to its word."""

    expression: str
    template: tuple[Piece, ...]
    reduplicates: bool = False

    def apply(self, word: str) -> str | None:
        """The word's form, or None if the word lacks what the change replaces."""
        match = _compiled(self.expression).fullmatch(word)
        if match is None:
            return None
        pieces = [match[piece] if isinstance(piece, int) else piece for piece in self.template]
        return "".join(pieces)


@lru_cache(maxsize=_EXPRESSIONS_KEPT)
def _compiled(expression: str) -> re.Pattern[str]:
    return re.compile(expression, re.DOTALL)


def readings_of(
    word: str, form: str, vowels: frozenset[str], with_copies: bool = True
) -> dict[Change, float]:
    """The changes that turn the word into the form, each with its prior weight."""
    stretches = shared_stretches(word, form, vowels)
    bounds = [Stretch(0, 0, 0), *stretches, Stretch(len(word), len(form), 0)]
    # The texts before, between and after the stretches.
    old = [word[before.word_end : after.in_word] for before, after in pairwise(bounds)]
    new = [form[before.form_end : after.in_form] for before, after in pairwise(bounds)]
    kept = [word[stretch.in_word : stretch.word_end] for stretch in stretches]

    readings: dict[Change, float] = {}
    for groups, weight in _groups(kept, old, vowels):
        expression = _interleaved(list(map(re.escape, old)), groups)
        template = _interleaved(new, range(1, len(kept) + 1))
        plain = Change("".join(map(str, expression)), tuple(filter(None, template)))
        copying = _with_copies(plain, word) if with_copies else ()
        for change, gain in [(plain, 1.0), *copying]:
            if change.apply(word) == form:
                readings[change] = weight * gain
    return readings


def _interleaved(outer: list[str], inner: Sequence[Piece]) -> list[Piece]:
    pieces: list[Piece] = [outer[0]]
    for between, after in zip(inner, outer[1:], strict=True):
        pieces += [between, after]
    return pieces


def _groups(
    kept: list[str], old: list[str], vowels: frozenset[str]
) -> Iterator[tuple[list[str], float]]:
    """The ways to find the kept stretches in a word of another length, with their weights."""
    if not kept:
        yield [], 1.0
    has_one_gap = len(kept) == _STRETCHES_AROUND_A_GAP
    longest = max(map(len, kept), default=0)
    for varying, stretch in enumerate(kept):
        weight = 1.0 if len(stretch) == longest else _UNLIKELY
        counted = [f"(.{{{len(text)}}})" for text in kept]
        counted[varying] = "(.+)"
        yield counted, weight

        # `Baum : Bäume` (trees) changes the last `a`, however far that is from the end.
        if has_one_gap and old[1]:
            up_to_last, up_to_first = "(.*)", "(.*?)"
            yield [up_to_last if varying == 0 else up_to_first, "(.+)"], weight * _BY_LETTERS

    # An infix often goes before the first vowel: `gradwet : grumadwet` (graduated).
    if has_one_gap and not old[1] and kept[1][0] in vowels and vowels.isdisjoint(kept[0]):
        any_vowel = re.escape("".join(sorted(vowels)))
        yield [f"([^{any_vowel}]*)", "(.+)"], _BY_LETTERS


def _with_copies(plain: Change, word: str) -> Iterator[tuple[Change, float]]:
    """The readings in which new text repeats a stretch, or the word's first or last letters."""
    match = _compiled(plain.expression).fullmatch(word)
    for group, text in enumerate(match.groups() if match else (), 1):
        if len(text) >= _SHORTEST_DOUBLED:
            for template in _with_groups(plain.template, [text], first_group=group):
                yield Change(plain.expression, template, reduplicates=True), _gain(len(text))

    new_letters = set("".join(piece for piece in plain.template if isinstance(piece, str)))
    # A look-ahead catches the letters at the edge, in groups that come before all the others.
    for count in range(1, min(_MOST_EDGE_LETTERS, len(word) - 1) + 1):
        renumbered = tuple(
            piece + count if isinstance(piece, int) else piece for piece in plain.template
        )
        for skipped, letters in (("", word[:count]), (".*", word[-count:])):
            if not new_letters.issuperset(letters):
                continue
            expression = f"(?={skipped}{'(.)' * count}){plain.expression}"
            # An infix may part the copied letters, as in `sulat : s-um-u-sulat` (is writing).
            is_together = any(letters in str(piece) for piece in plain.template)
            for template in _with_groups(renumbered, list(letters), first_group=1):
                change = Change(expression, template, reduplicates=count > 1)
                yield change, _gain(count if is_together else 1)


def _gain(letters_copied: int) -> float:
    further_letters = min(letters_copied, _MOST_LETTERS_THAT_GAIN) - 1
    return _LONE_COPIED_LETTER * _GAIN_OF_A_COPIED_LETTER**further_letters


def _with_groups(
    template: tuple[Piece, ...], texts: list[str], first_group: int
) -> Iterator[tuple[Piece, ...]]:
    """The template with groups for these texts, wherever a piece of new text has them in order."""
    for position, piece in enumerate(template):
        if isinstance(piece, str):
            for parts in islice(_cut_at(piece, texts, first_group), _MOST_WAYS_TO_COPY):
                pieces = (*template[:position], *parts, *template[position + 1 :])
                yield tuple(filter(None, pieces))


def _cut_at(piece: str, texts: list[str], group: int) -> Iterator[list[Piece]]:
    """`sumu` cut at `s` and `u` is `1 2 mu` or `1 um 2`."""
    if not texts:
        yield [piece]
        return
    first, *others = texts
    for found in re.finditer(re.escape(first), piece):
        for rest in _cut_at(piece[found.end() :], others, group + 1):
            yield [piece[: found.start()], group, *rest]
