"""What counts as the same string, and what its symbols are."""

from collections import Counter
from collections.abc import Iterable, Sequence
from unicodedata import normalize

from padan.errors import InputError, check_choice

UNITS = ("char", "word")


def normalise(strings: Iterable[str], unit: str, lowercase: bool) -> list[str]:
    """Each string in NFC without padding. By words, any white space inside becomes one space."""
    check_choice("unit", unit, UNITS)
    if isinstance(strings, str | bytes) or not isinstance(strings, Iterable):
        raise InputError(
            f"Expected a list of strings, not one {type(strings).__name__}. Read a file with padan.read_corpus."
        )
    result = []
    for position, string in enumerate(strings):
        if not isinstance(string, str):
            raise InputError(
                f"The item at position {position} is {string!r}, not a string. Drop it first."
            )
        string = normalize("NFC", string.lower() if lowercase else string)
        result.append(string.strip() if unit == "char" else " ".join(string.split()))
    return result


def symbols_of(string: str, unit: str) -> Sequence[str]:
    return string if unit == "char" else string.split()


def count_difference(a: str, b: str) -> tuple[tuple[str, int], ...]:
    counts = Counter(a)
    counts.subtract(b)
    return tuple(sorted(item for item in counts.items() if item[1]))


def check_length(strings: list[str], max_length: int) -> None:
    longest = max(strings, key=len, default="")
    if len(longest) > max_length:
        raise InputError(
            f"The string that starts {longest[:30]!r} has {len(longest):,} characters, over the limit of "
            f"{max_length:,}. Cut running text with --split sentences, or raise --max-length."
        )
