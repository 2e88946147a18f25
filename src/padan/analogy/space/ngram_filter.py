"""Keeping only the generated strings that are made of attested runs of symbols.

An *n-gram* is a run of n symbols, and the start and the end of a string count as symbols. With `|`
for those, the 3-grams of `teh` (tea) are `|te`, `teh` and `eh|`. So `mejanya` (the table) passes
only if some known string has `jan`, and likewise for its other runs.
"""

from collections.abc import Iterable, Iterator, Sequence

from padan.analogy.strings import symbols_of

# What stands for the start and the end of a string, by characters and by words.
_EDGE_CHARACTER = "\0"
_EDGE_WORD = ""


class NgramFilter:
    """The n-grams of some known strings."""

    def __init__(self, known: Iterable[str], unit: str, length: int) -> None:
        self._unit = unit
        self._length = length
        self._attested: set[Sequence[str]] = set()
        for string in known:
            self._attested.update(self._ngrams(string))

    def admits(self, string: str) -> bool:
        """Whether each n-gram of the string is in some known string."""
        return self._attested.issuperset(self._ngrams(string))

    def _ngrams(self, string: str) -> Iterator[Sequence[str]]:
        symbols: Sequence[str]
        if self._unit == "char":
            symbols = f"{_EDGE_CHARACTER}{string}{_EDGE_CHARACTER}"
        else:
            symbols = (_EDGE_WORD, *symbols_of(string, self._unit), _EDGE_WORD)
        length = self._length
        # A string that is shorter than an n-gram is one run, as a whole.
        count = max(1, len(symbols) - length + 1)
        return (symbols[start : start + length] for start in range(count))
