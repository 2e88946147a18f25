"""What counts as the same string, and what its symbols are.

Every string is normalised before it is compared. So ` café ` with a combining accent is the same
string as `café`, and by words `buku  itu` with two spaces is the same as `buku itu`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from unicodedata import normalize

from padan.errors import InputError, check_choice
from padan.files.columns import only_column
from padan.files.corpus import too_long

UNITS = ("char", "word")


def normalise(strings: Iterable[str], unit: str, lowercase: bool) -> list[str]:
    """Each string in NFC and stripped. By words, any white space inside becomes one space."""
    check_choice("unit", unit, UNITS)
    result = []
    for string in checked(strings):
        if lowercase:
            string = string.lower()
        string = normalize("NFC", string)
        if unit == "char":
            result.append(string.strip())
        else:
            result.append(" ".join(string.split()))
    return result


def checked(strings: Iterable[str]) -> Iterator[str]:
    """The strings as they are. Anything but a collection of strings is refused."""
    # One string is iterable too, and would be taken for a corpus of its letters.
    if isinstance(strings, str | bytes) or not isinstance(strings, Iterable):
        raise InputError(
            f"Expected a list of strings, not one {type(strings).__name__}. "
            "Read a file with padan.read_corpus."
        )
    for position, string in enumerate(only_column(strings)):
        if not isinstance(string, str):
            raise InputError(
                f"The item at position {position} is {string!r}, not a string. Drop it first."
            )
        yield string


def symbols_of(string: str, unit: str) -> Sequence[str]:
    """The characters of a string, or its words."""
    return string if unit == "char" else string.split()


def count_difference(one: str, other: str) -> tuple[tuple[str, int], ...]:
    """How many more of each character `one` has than `other`, in the order of the characters.

    For `dia` and `dua` it is `(("i", 1), ("u", -1))`.
    """
    counts = Counter(one)
    counts.subtract(other)
    differing = [(character, count) for character, count in counts.items() if count]
    return tuple(sorted(differing))


def check_length(strings: list[str], max_length: int) -> None:
    """Refuse strings of which one has more than `max_length` characters."""
    longest = max(strings, key=len, default="")
    if len(longest) > max_length:
        raise InputError(too_long(longest, max_length))
