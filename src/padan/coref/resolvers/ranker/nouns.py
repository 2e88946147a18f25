"""What a noun denotes."""

from functools import lru_cache

from padan.indonesian.frontend import front_end
from padan.indonesian.lexicon import UNKNOWN
from padan.indonesian.wordlists import word_list

_LISTS = {
    "relations": "person",
    "titles": "person",
    "person_nouns": "person",
    "organisation_nouns": "organisation",
    "place_nouns": "place",
    "work_nouns": "work",
    "event_nouns": "event",
    "times": "time",
}


@lru_cache(maxsize=100_000)
def noun_class(word: str) -> str:
    """`person`, `organisation`, `place`, `work`, `event` or `time` for a listed word, else nothing."""
    stem = word.partition("-")[0].rstrip(".")
    return next((kind for name, kind in _LISTS.items() if stem in word_list(name)), "")


def noun_kind(word: str) -> str:
    """Wordnet's commonest sense. It knows many more words than the lists, and is often wrong."""
    return front_end().lexicon.get(word.partition("-")[0], UNKNOWN).kind


def is_title(word: str) -> bool:
    return word.rstrip(".") in word_list("titles")
