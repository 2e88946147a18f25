"""`padan.solve`"""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from unicodedata import category, is_normalized

import numpy as np
from rapidfuzz.distance import Indel

from padan import limits
from padan.analogy.solver.exhaustive import arrange
from padan.analogy.solver.pieces import MAX_CELLS, Term, assemble
from padan.analogy.solver.transfer import carried_over, reduplications
from padan.analogy.strings import check_length, normalise, symbols_of
from padan.errors import InputError

log = logging.getLogger("padan")

_TOKEN = re.compile(r"\w+|\W")
_WHOLE_WORD_TRIES = 30

_PATH_STEPS = 60_000
_ARRANGEMENT_WORK = 800_000
"""Prefixes tried, times the length of the strings. Each of the two searches gives up within about a second."""


def solve(
    a: str,
    b: str,
    c: str,
    *,
    top: int | None = None,
    unit: str = "char",
    max_length: int = limits.MAX_STRING_LENGTH,
) -> list[str]:
    """The solutions of `a : b :: c : x`, best first. Each meets the definition's counts and distances.

    The search is bounded. If it ends before it has seen every solution, and fewer than `top` are found, it says so
    in a warning of the `padan` logger.

    Args:
        top: stop at this many solutions. `top=1` is far quicker than all.
        unit: `char` or `word`.
    """
    if top is not None and top < 1:
        raise InputError(f"--top must be 1 or more, not {top}. Leave it out to get every solution.")
    strings = normalise([a, b, c], unit, lowercase=False)
    check_length(strings, max_length)
    return list(islice(_Equation(strings, unit).solutions(), top))


def best_solution(a: str, b: str, c: str, unit: str) -> str | None:
    """For callers that solve many equations, and have no use for a solution that only the exhaustive search finds."""
    return next(_Equation([a, b, c], unit).solutions(exhaustive=False), None)


class _Equation:
    """Inside, each symbol is one character whatever the unit, so that terms are strings."""

    def __init__(self, strings: list[str], unit: str) -> None:
        """The unit `token` is words, with each space and sign a symbol too."""
        self._strings, self._unit = strings, unit
        terms = [
            _TOKEN.findall(string) if unit == "token" else symbols_of(string, unit)
            for string in strings
        ]
        self._alphabet = sorted(set(chain(*terms)))
        self._code = {symbol: chr(number) for number, symbol in enumerate(self._alphabet)}
        self._a, self._b, self._c = map(self._encode, terms)
        self._counts = Counter(self._b + self._c)
        self._counts.subtract(self._a)

    def solutions(self, exhaustive: bool = True) -> Iterator[str]:
        a, b, c = self._a, self._b, self._c
        if min(self._counts.values(), default=0) < 0:
            return
        counts, to_b, to_c = +self._counts, Indel.distance(a, b), Indel.distance(a, c)
        seen = set()
        for x in chain(self._likely(), self._the_rest() if exhaustive and a not in (b, c) else ()):
            if (
                x not in seen
                and Indel.distance(c, x) == to_b
                and Indel.distance(b, x) == to_c
                and Counter(x) == counts
            ):
                string = self._decode(x)
                # Any other string would be read back as a different one.
                if string and string == string.strip() and is_normalized("NFC", string):
                    yield string
            seen.add(x)

    def _likely(self) -> Iterator[str]:
        a, b, c = self._a, self._b, self._c
        if a in (b, c):
            yield c if a == b else b
            return
        yield from chain(reduplications(a, b, c), reduplications(a, c, b))
        if self._unit == "char" and all(" " in string for string in self._strings):
            # Solutions that keep words whole go first: `then she left` before `sthen he left`.
            whole = _Equation(self._strings, "token")
            if min(whole._counts.values()) >= 0:
                yield from (
                    self._encode(whole._decode(x))
                    for x in islice(whole._likely(), _WHOLE_WORD_TRIES)
                )
        if (len(a) + 1) * (len(b) + 1) * (len(c) + 1) <= MAX_CELLS:
            yield from map(
                _spelt, assemble(self._term(a), self._term(b), self._term(c), _PATH_STEPS)
            )
        else:
            yield from chain(carried_over(a, b, c), carried_over(a, c, b))

    def _the_rest(self) -> Iterator[str]:
        a, b, c = (list(map(ord, term)) for term in (self._a, self._b, self._c))
        symbols = Counter({ord(symbol): count for symbol, count in self._counts.items() if count})
        search = arrange(a, b, c, symbols, _ARRANGEMENT_WORK // (20 + len(b) + len(c)))
        try:
            while True:
                yield _spelt(next(search))
        except StopIteration as end:
            if not end.value:
                log.warning(
                    "The search stopped at its limit, so less likely solutions may be missing."
                )

    def _encode(self, symbols: Sequence[str]) -> str:
        return "".join(map(self._code.__getitem__, symbols))

    def _decode(self, x: str) -> str:
        return (" " if self._unit == "word" else "").join(
            self._alphabet[ord(symbol)] for symbol in x
        )

    def _term(self, term: str) -> Term:
        classes = [_class_of(self._alphabet[ord(symbol)]) for symbol in term]
        return np.array(list(map(ord, term)), np.int64), np.array([0, *classes, 0], np.int64)


def _spelt(numbers: Sequence[int]) -> str:
    return "".join(map(chr, numbers))


def _class_of(symbol: str) -> int:
    """Letters, marks, spaces and the rest."""
    return {"L": 1, "N": 1, "M": 2, "Z": 3}.get(category(symbol[0])[0], 4)
