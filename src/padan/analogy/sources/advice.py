"""What to try when a search finds no clusters. It goes by the strings that were searched."""

from collections.abc import Collection
from statistics import median

from padan.analogy.table import SMALLEST_CLUSTER
from padan.settings import setting

_STRINGS_IN_AN_ANALOGY = 4
# Strings with more words than this are sentences or paragraphs, and seldom nearly the same.
_MOST_WORDS_OF_A_SHORT_STRING = 5


def advice_on_none_found(
    strings: Collection[str] | None, min_size: int, is_selected: bool = False
) -> str:
    """The whole note. `strings` is None for saved clusters.

    `is_selected` tells that `max_size` or `focus` was given.
    """
    count = "" if strings is None else f" (strings read: {len(strings)})"
    advice = []
    if min_size > SMALLEST_CLUSTER:
        advice.append(f"Lower {setting('min_size')}.")
    if is_selected:
        advice.append(f"Leave out {setting('max_size')} and {setting('focus')}.")
    if strings is not None:
        advice.append(_advice_on_strings(strings))
    return " ".join([f"No clusters found{count}.", *advice])


def _advice_on_strings(strings: Collection[str]) -> str:
    usual_words = median(len(string.split()) for string in strings) if strings else 0
    if usual_words > _MOST_WORDS_OF_A_SHORT_STRING:
        return (
            f"For running text, try {setting('split', 'phrases')} for its grammar, "
            f"{setting('split', 'words')} for its morphology, "
            f"or {setting('split', 'sentences')} if many sentences are nearly the same."
        )
    if len(set(strings)) < _STRINGS_IN_AN_ANALOGY:
        return "An analogy takes four strings, so give more text."
    return f"Give more text, or try {setting('lowercase', True)} or {setting('split', 'words')}."
