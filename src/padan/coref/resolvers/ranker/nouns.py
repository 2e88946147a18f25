"""What a noun denotes.

There are two sources. Padan's own word lists give a noun's *class*, and are reliable but short.
Wordnet gives its *kind*, and knows many more words but is often wrong.
"""

from functools import lru_cache

from padan.indonesian.frontend import front_end
from padan.indonesian.lexicon import UNKNOWN
from padan.indonesian.wordlists import word_list

# A word that is in several lists has the class of the first.
_CLASS_OF_LIST = {
    "relations": "person",
    "titles": "person",
    "person_nouns": "person",
    "organisation_nouns": "organisation",
    "place_nouns": "place",
    "work_nouns": "work",
    "event_nouns": "event",
    "times": "time",
}

_CACHED_WORDS = 100_000


@lru_cache(maxsize=_CACHED_WORDS)
def noun_class(word: str) -> str:
    """`person`, `organisation`, `place`, `work`, `event` or `time` for a listed word, else "".

    `guru` (teacher), `guru-guru` (teachers) and `prof.` are all `person`.
    """
    stem = first_part(word).rstrip(".")
    for list_name, listed_class in _CLASS_OF_LIST.items():
        if stem in word_list(list_name):
            return listed_class
    return ""


def noun_kind(word: str) -> str:
    """Wordnet's commonest sense of the word, such as `person`, `group` or `location`."""
    return front_end().lexicon.get(first_part(word), UNKNOWN).kind


def is_title(word: str) -> bool:
    """Whether it is an honorific, a rank or an office: `pak` (Mr), `dr.`, `presiden`."""
    return word.rstrip(".") in word_list("titles")


def first_part(word: str) -> str:
    """What stands before any hyphen: `anak` (child) of `anak-anak` (children)."""
    part, _, _ = word.partition("-")
    return part
