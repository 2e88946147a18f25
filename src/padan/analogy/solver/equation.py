"""Finding the solutions of one equation `A : B :: C : x`, the likeliest first.

The definition fixes which symbols x has: those of B and C together, less those of A. For
`walk : walked :: talk : x` they are `t a l k e d`. If A has a symbol too many, there is no
solution. What is left to find is their order. Candidates come from these sources, in turn:

1. A reduplication is copied (`reduplication.py`).
2. In sentences, the equation is solved with each word as one symbol, so that words stay whole.
3. x is put together from pieces of B and C (`pieces.py`). Strings that are too long for that only
   get the differences between the others carried over to them (`long_strings.py`).
4. Every other order is tried (`exhaustive.py`).

A source may repeat another, or be wrong. So each candidate is checked against the definition here.
"""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from unicodedata import category, is_normalized

import numpy as np
import regex
from rapidfuzz.distance import Indel

from padan.analogy.solver.exhaustive import arrange
from padan.analogy.solver.long_strings import carried_over
from padan.analogy.solver.pieces import Term, assemble, fits_in_table
from padan.analogy.solver.reduplication import reduplications
from padan.analogy.strings import symbols_of

log = logging.getLogger("padan")

# A unit for this file alone: words, with each space and each sign as a symbol too.
_BY_TOKENS = "token"
_TOKEN = regex.compile(r"\w+|\W")
# The candidates that are taken from the equation by tokens.
_WHOLE_WORD_TRIES = 30

# Each of the two searches gives up within about a second. That of pieces does so after this many
# states.
_PATH_STEPS = 60_000
# The exhaustive one does so when the prefixes tried, times the work for each, come to this.
_ARRANGEMENT_WORK = 800_000
# The work for a prefix is the length of B and C, plus this.
_WORK_FOR_ANY_PREFIX = 20

# The classes of symbols. A cut is better where the strings have the same classes around it.
_EDGE = 0
_LETTER = 1
_MARK = 2
_SPACE = 3
_SIGN = 4
# By the first letter of a Unicode category. A digit counts as a letter, and the rest are signs.
_CLASS_OF_CATEGORY = {"L": _LETTER, "N": _LETTER, "M": _MARK, "Z": _SPACE}


class Equation:
    """`A : B :: C : x`, from the three strings that are given.

    Inside, each symbol is encoded as one character whatever the unit. So the sources of candidates
    work on plain strings, also when the symbols are words.
    """

    def __init__(self, strings: list[str], unit: str) -> None:
        self._strings = strings
        self._unit = unit
        terms = [_split(string, unit) for string in strings]
        self._alphabet = sorted(set(chain(*terms)))
        self._codes = {symbol: chr(number) for number, symbol in enumerate(self._alphabet)}
        self._a, self._b, self._c = map(self._encode, terms)
        # How many of each symbol x must have.
        self._counts = Counter(self._b + self._c)
        self._counts.subtract(self._a)

    def solutions(self, exhaustive: bool = True) -> Iterator[str]:
        """Each solution once, best first. Unless `exhaustive`, the last source is left out."""
        if self._lacks_symbols():
            return
        counts = +self._counts  # The plus drops the counts of 0.
        a_to_b = Indel.distance(self._a, self._b)
        a_to_c = Indel.distance(self._a, self._c)

        candidates = self._likely_candidates()
        if exhaustive and not self._is_trivial():
            candidates = chain(candidates, self._all_arrangements())
        seen = set()
        for candidate in candidates:
            if candidate in seen:
                continue
            seen.add(candidate)
            is_solution = (
                Indel.distance(self._c, candidate) == a_to_b
                and Indel.distance(self._b, candidate) == a_to_c
                and Counter(candidate) == counts
            )
            if is_solution:
                string = self._decode(candidate)
                # Any other string would be read back as a different one.
                if string and string == string.strip() and is_normalized("NFC", string):
                    yield string

    def _lacks_symbols(self) -> bool:
        """Whether A has more of some symbol than B and C together."""
        return min(self._counts.values(), default=0) < 0

    def _is_trivial(self) -> bool:
        """Whether it is `A : A :: C : x` or `A : B :: A : x`, which have only one solution."""
        return self._a in (self._b, self._c)

    def _likely_candidates(self) -> Iterator[str]:
        a = self._a
        b = self._b
        c = self._c
        if self._is_trivial():
            yield c if a == b else b
            return

        # `A : C :: B : x` has the same solutions, so a guess is made with B and C swapped too.
        yield from reduplications(a, b, c)
        yield from reduplications(a, c, b)

        are_sentences = all(" " in string for string in self._strings)
        if self._unit == "char" and are_sentences:
            yield from self._candidates_with_whole_words()

        if fits_in_table(a, b, c):
            yield from assemble(self._term(a), self._term(b), self._term(c), _PATH_STEPS)
        else:
            yield from carried_over(a, b, c)
            yield from carried_over(a, c, b)

    def _candidates_with_whole_words(self) -> Iterator[str]:
        """These put `then she left` before `sthen he left`."""
        by_tokens = Equation(self._strings, _BY_TOKENS)
        if by_tokens._lacks_symbols():
            return
        for candidate in islice(by_tokens._likely_candidates(), _WHOLE_WORD_TRIES):
            yield self._encode(by_tokens._decode(candidate))

    def _all_arrangements(self) -> Iterator[str]:
        work_for_a_prefix = _WORK_FOR_ANY_PREFIX + len(self._b) + len(self._c)
        steps = _ARRANGEMENT_WORK // work_for_a_prefix
        symbols = +self._counts
        has_finished = yield from arrange(self._a, self._b, self._c, symbols, steps)
        if not has_finished:
            log.warning("The search stopped at its limit, so less likely solutions may be missing.")

    def _encode(self, symbols: Sequence[str]) -> str:
        return "".join(map(self._codes.__getitem__, symbols))

    def _decode(self, encoded: str) -> str:
        separator = " " if self._unit == "word" else ""
        return separator.join(self._alphabet[ord(code)] for code in encoded)

    def _term(self, encoded: str) -> Term:
        numbers = list(map(ord, encoded))
        classes = [_class_of(self._alphabet[number]) for number in numbers]
        return Term(
            text=encoded,
            symbols=np.array(numbers, np.int64),
            classes=np.array([_EDGE, *classes, _EDGE], np.int64),
        )


def _split(string: str, unit: str) -> Sequence[str]:
    if unit == _BY_TOKENS:
        return _TOKEN.findall(string)
    return symbols_of(string, unit)


def _class_of(symbol: str) -> int:
    """A word has the class of its first character."""
    major_category = category(symbol[0])[0]
    return _CLASS_OF_CATEGORY.get(major_category, _SIGN)
