"""How two names relate: as spellings of one, as a short form and a full one, or as two people's.

resemblance("mega", "megawati")                             0.85
initials(("komisi", "pemberantasan", "korupsi"))            "kpk"
abbreviates("bawaslu", ("badan", "pengawas", "pemilu"))     True
conflict(("budi", "santoso"), ("rina", "santoso"))          True
conflict(("b", "santoso"), ("budi", "santoso"))             False
"""

from difflib import SequenceMatcher
from functools import lru_cache

from padan.coref.resolvers.ranker.entity_types import LIKELY_PERSON
from padan.coref.resolvers.ranker.name_words import Name
from padan.coref.resolvers.ranker.referents import Referent, differ

# What tells apart two bearers of one name, besides digits: Henry VII and Henry VIII.
_ORDINALS = frozenset("i ii iii iv v vi vii viii ix x xi xii xiii xiv jr sr".split())

# An acronym that is made of syllables has at most so many letters for each word, and a few more.
_MOST_LETTERS_A_WORD = 3
_SPARE_LETTERS = 2

# The resemblance of a word to its own start or end, if that has at least so many letters.
_CLIPPED_RESEMBLANCE = 0.85
_SHORTEST_CLIPPED = 3

# Comparing spellings is slow, so it is done only for words within these limits, in letters.
_SHORTEST_RESPELLED = 4
_LONGEST_RESPELLED = 30
_MOST_LENGTH_DIFFERENCE = 3
_MOST_UNSHARED_LETTERS = 2

# From this resemblance on, two words may be one word of a name.
_SAME_WORD_RESEMBLANCE = 0.7

_CACHED_PAIRS = 50_000


def are_two_people(one: Referent, other: Referent) -> bool:
    """Whether they are a man and a woman, or persons whose names all conflict."""
    if differ(one.sexes, other.sexes):
        return True
    if not one.names or not other.names:
        return False
    if min(one.shares.person, other.shares.person) <= LIKELY_PERSON:
        return False
    for name in one.names:
        for other_name in other.names:
            if not conflict(name, other_name) or _is_blend(name, other_name):
                return False
    return True


def _is_blend(one: Name, other: Name) -> bool:
    """Whether one is a single word made from the other, as `Jokowi` is from `Joko Widodo`."""
    short, long = sorted((one, other), key=len)
    return len(short) == 1 and abbreviates(short[0], long)


def abbreviates(short: str, name: Name) -> bool:
    """Whether the letters of `short` come from the name in order, starting with its first."""
    if len(name) <= 1:
        return False
    most_letters = _MOST_LETTERS_A_WORD * len(name) + _SPARE_LETTERS
    if not 1 < len(short) <= most_letters:
        return False
    spelled_out = "".join(name)
    if short[0] != spelled_out[0]:
        return False
    # Each test with `in` uses up the iterator as far as the match, which keeps the order.
    remaining = iter(spelled_out)
    return all(letter in remaining for letter in short if letter.isalpha())


def initials(name: Name) -> str:
    """The first letter of each word. A name of one word has none."""
    if len(name) <= 1:
        return ""
    return "".join(word[0] for word in name)


@lru_cache(maxsize=_CACHED_PAIRS)
def resemblance(one: str, other: str) -> float:
    """1 for the same word, less for a nickname or another spelling, and near 0 for other words.

    `will` resembles `william`, and `tulayha` resembles `tulaihah`.
    """
    if one == other:
        return 1
    short, long = sorted((one, other), key=len)
    is_clipped = long.startswith(short) or long.endswith(short)
    if is_clipped and len(short) >= _SHORTEST_CLIPPED:
        return _CLIPPED_RESEMBLANCE
    if not _could_be_respelled(short, long):
        return 0
    return SequenceMatcher(None, one, other).ratio()


def _could_be_respelled(short: str, long: str) -> bool:
    if len(short) < _SHORTEST_RESPELLED or len(long) > _LONGEST_RESPELLED:
        return False
    if len(long) - len(short) > _MOST_LENGTH_DIFFERENCE:
        return False
    unshared_letters = set(short) - set(long)
    return len(unshared_letters) <= _MOST_UNSHARED_LETTERS


@lru_cache(maxsize=_CACHED_PAIRS)
def conflict(one: Name, other: Name) -> bool:
    """Whether the names have different numbers, or each has a word that the other lacks."""
    own_numbers = _numbers_in(one)
    other_numbers = _numbers_in(other)
    if own_numbers and other_numbers and own_numbers != other_numbers:
        return True
    return _has_word_beyond(one, other) and _has_word_beyond(other, one)


def _numbers_in(name: Name) -> set[str]:
    return {word for word in name if word in _ORDINALS or word.isdigit()}


def _has_word_beyond(name: Name, other: Name) -> bool:
    return not all(_occurs_in(word, other) for word in name)


def _occurs_in(word: str, name: Name) -> bool:
    """Whether the name has this word, perhaps respelled. An initial matches its whole word."""
    for other in name:
        is_initial = word == other[0] or other == word[0]
        if is_initial or resemblance(word, other) >= _SAME_WORD_RESEMBLANCE:
            return True
    return False
