"""Cutting the forms of each group into prefixes, a stem and suffixes.

What all forms share is a first guess at the stem. For `tulis, ditulis, menulis` (write) that is
`ulis`, which leaves the odd prefixes `t` and `dit`. So the affixes of all the first guesses are
counted, and each group then takes the part of its lemma that leaves the commonest ones. A form that
lacks this stem has a variant of it:

    tulis      di-tulis      men-ulis      di-tulis-kan-nya
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

from padan.analogy.morphology.alignment import shared_stretches

_SHORTEST_STEM = 2
# The most letters at either end of a lemma that may be an affix.
_MOST_TRIMMED = 5
# A form with a variant of the stem counts as much as one whose affix is this many times rarer.
_PRICE_OF_A_VARIANT = log(5)
# `…kannya` is cut in two only if its inner part, here `kan`, has so many letters.
_SHORTEST_INNER_AFFIX = 2

# The start and the end of the stem in a form.
Span = tuple[int, int]


class Segments(NamedTuple):
    """A form in pieces, from left to right."""

    prefixes: tuple[str, ...]
    stem: str
    suffixes: tuple[str, ...]


class Segmenter:
    def __init__(self, groups: Sequence[Sequence[str]], vowels: frozenset[str]) -> None:
        """Each group is its forms, the lemma first."""
        self._vowels = vowels
        self._prefixes: Counter[str] = Counter()
        self._suffixes: Counter[str] = Counter()
        for forms in groups:
            if len(forms) > 1:
                stem = _most_shared(forms)
                for prefix, _, suffix in (form.partition(stem) for form in forms if stem in form):
                    self._prefixes[prefix] += 1
                    self._suffixes[suffix] += 1

    def segment(self, forms: Sequence[str]) -> list[Segments]:
        """The pieces of each form of one group."""
        lemma = forms[0]
        if len(forms) == 1:
            return [Segments((), lemma, ())]
        stem = max(_possible_stems(forms), key=lambda stem: self._fitness(stem, forms))
        segments = []
        for form in forms:
            start, end = self._span(stem, form)
            prefixes = _outermost_first(form[:start], self._prefixes)
            suffixes = _innermost_first(form[end:], self._suffixes)
            segments.append(Segments(prefixes, form[start:end], suffixes))
        return segments

    def _fitness(self, stem: str, forms: Sequence[str]) -> float:
        fitness = 0.0
        for form in forms:
            start, end = self._span(stem, form)
            fitness += log(1 + self._prefixes[form[:start]]) + log(1 + self._suffixes[form[end:]])
            fitness -= _PRICE_OF_A_VARIANT * (form[start:end] != stem)
        return fitness

    def _span(self, stem: str, form: str) -> Span:
        start = form.find(stem)
        if start >= 0:
            return start, start + len(stem)
        stretches = shared_stretches(stem, form, self._vowels)
        if not stretches:
            return 0, len(form)
        return stretches[0].in_form, stretches[-1].form_end


def _parts_of(lemma: str) -> Iterator[str]:
    """The lemma, and the lemma without letters at its ends; the longest first."""
    yield lemma
    shortest = max(len(lemma) - 2 * _MOST_TRIMMED, _SHORTEST_STEM)
    for length in reversed(range(shortest, len(lemma))):
        for start in range(len(lemma) - length + 1):
            yield lemma[start : start + length]


def _most_shared(forms: Sequence[str]) -> str:
    """The part of the lemma that is best at being both long and in every form."""

    def worth(part: str) -> int:
        return len(part) * sum(part in form for form in forms) ** 2

    return max(_parts_of(forms[0]), key=worth)


def _possible_stems(forms: Sequence[str]) -> list[str]:
    """The parts of the lemma that hold the first guess, and add up to two letters at its ends."""
    guess = _most_shared(forms)
    return [part for part in _parts_of(forms[0]) if guess in part and len(part) <= len(guess) + 2]


def _innermost_first(suffix: str, counts: Counter[str]) -> tuple[str, ...]:
    """A suffix, cut wherever both parts are commoner suffixes than the whole."""
    cuts = [(suffix[:at], suffix[at:]) for at in range(_SHORTEST_INNER_AFFIX, len(suffix))]
    best = _best_cut(suffix, cuts, counts)
    return sum((_innermost_first(part, counts) for part in best), ()) or _alone(suffix)


def _outermost_first(prefix: str, counts: Counter[str]) -> tuple[str, ...]:
    """The same for a prefix."""
    cuts = [(prefix[:at], prefix[at:]) for at in range(1, len(prefix) - _SHORTEST_INNER_AFFIX + 1)]
    best = _best_cut(prefix, cuts, counts)
    return sum((_outermost_first(part, counts) for part in best), ()) or _alone(prefix)


def _best_cut(affix: str, cuts: list[tuple[str, str]], counts: Counter[str]) -> tuple[str, ...]:
    def rarer_part(cut: tuple[str, str]) -> int:
        return min(counts[part] for part in cut)

    better = [cut for cut in cuts if rarer_part(cut) > counts[affix]]
    return max(better, key=rarer_part) if better else ()


def _alone(affix: str) -> tuple[str, ...]:
    return (affix,) if affix else ()
