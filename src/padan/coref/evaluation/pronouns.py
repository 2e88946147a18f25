"""Pronoun F1: how often a pronoun leads a reader to the right entity.

Here a *phrase* is any mention that is no pronoun: a name or a noun phrase.

- A pronoun is *asked* when its chain in the key has a phrase.
- It is *answered* when its chain in the response has one. The answer is the nearest such phrase
  before it, or else after it.
- It is *right* when that answer is in its chain in the key.

Precision is right over answered, and recall is right over asked. Take `Sari menemui Budi. Ia
membaca bukunya.` (Sari met Budi. She read her book.), where the key gives both pronouns to Sari.
A response that links `Ia` to Sari and leaves `nya` alone has a precision of 1 and a recall of 1/2.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from padan.coref.document import Document, Span
from padan.coref.evaluation.matching import (
    Candidate,
    Pair,
    chain_numbers,
    cheapest_matches,
    mentions_of,
)
from padan.indonesian.wordlists import word_list

# The forms are a part of the measure's definition, so they do not follow the resolvers' lists.
_FORMS = {
    "third": word_list("scored_third_person"),
    "first_and_second": word_list("scored_first_and_second_person"),
}
_PERSON_OF = {form: person for person, forms in _FORMS.items() for form in forms}

# The forms of each person in one string, apart by spaces.
PERSONS = {person: " ".join(sorted(forms)) for person, forms in _FORMS.items()}

# Two spans that do not start together must share this much of what they cover, to be one mention.
_LEAST_SHARE = 1 / 3


class Answer(NamedTuple):
    """A pronoun that the response has answered."""

    pronoun: Span
    is_in_key: bool
    is_right: bool


def pronoun_scores(pairs: Iterable[Pair], partial_key: bool) -> dict[str, dict[str, float]]:
    """Precision, recall and F1 for each of `PERSONS`.

    With a partial key, the pronouns that it lacks do not count.
    """
    asked: Counter[str] = Counter()
    answered: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for key, response in pairs:
        asked.update(_asked_persons(key))
        for answer in judge_pronouns(key, response):
            person = _person(key, answer.pronoun)
            if answer.is_in_key or not partial_key:
                answered[person] += 1
            if answer.is_right:
                right[person] += 1

    scores = {}
    for person in PERSONS:
        scores[person] = _scores(right[person], answered[person], asked[person])
    return scores


def _asked_persons(key: Document) -> Iterator[str]:
    """The person of each pronoun that is asked."""
    for chain in key.clusters:
        persons = [_person(key, span) for span in chain]
        has_phrase = not all(persons)
        if has_phrase:
            yield from filter(None, persons)


def _scores(right: int, answered: int, asked: int) -> dict[str, float]:
    precision = right / max(answered, 1)
    recall = right / max(asked, 1)
    f1 = 0.0
    if right:
        f1 = 2 * precision * recall / (precision + recall)
    return {
        "precision": precision,
        "recall": recall,
        "f1": f1,
        "in_key": asked,
    }


def judge_pronouns(key: Document, response: Document) -> Iterator[Answer]:
    """Each pronoun that is answered, with its verdict."""
    key_chain_of = chain_numbers(key)
    matches = forgiving_matches(key, response)
    for chain in response.clusters:
        pronouns = []
        phrases = []
        for span in sorted(matches.get(span, span) for span in chain):
            if _person(key, span):
                pronouns.append(span)
            else:
                phrases.append(span)
        if not phrases:
            continue

        phrase_starts = [start for start, _ in phrases]
        for pronoun in pronouns:
            nearest = phrases[_nearest(phrase_starts, pronoun)]
            is_in_key = pronoun in key_chain_of
            is_right = is_in_key and key_chain_of.get(nearest) == key_chain_of[pronoun]
            yield Answer(pronoun, is_in_key, is_right)


def _nearest(phrase_starts: list[int], pronoun: Span) -> int:
    """The index of the last phrase that starts no later than the pronoun, or else of the first."""
    pronoun_start, _ = pronoun
    last_before = bisect_right(phrase_starts, pronoun_start) - 1
    nearest_start = phrase_starts[max(last_before, 0)]
    # Of several that start there, the first is the shortest.
    return bisect_left(phrase_starts, nearest_start)


def forgiving_matches(key: Document, response: Document) -> dict[Span, Span]:
    """From mentions that only the response has to the mentions of the key that they stand for.

    A reader who is led to `Bu Sari` (Mrs Sari) has found the key's `Bu Sari itu`. So two mentions
    match if they start together or share a third, unless only one of them is a pronoun. Each is
    matched at most once, and those that share the most go first.
    """
    marked = mentions_of(key)
    found = mentions_of(response)
    candidates: list[Candidate] = []
    for in_response, in_key in _overlapping(found - marked, marked - found):
        is_pronoun = bool(_person(key, in_response))
        is_pronoun_in_key = bool(_person(key, in_key))
        if is_pronoun != is_pronoun_in_key:
            continue
        start, end = in_response
        key_start, key_end = in_key
        shared = min(end, key_end) - max(start, key_start)
        covered = max(end, key_end) - min(start, key_start)
        share = shared / covered
        if share >= _LEAST_SHARE or start == key_start:
            candidates.append((-share, in_response, in_key))
    return cheapest_matches(candidates)


def _overlapping(own: set[Span], others: set[Span]) -> Iterator[tuple[Span, Span]]:
    """Each pair of one of `own` and one of `others` that overlap. No span may be in both sets."""
    still_open: list[Span] = []
    for span in sorted(own | others):
        start, _ = span
        still_open = [(opened, end) for opened, end in still_open if end > start]
        for earlier in still_open:
            if span in own and earlier in others:
                yield span, earlier
            elif span in others and earlier in own:
                yield earlier, span
        still_open.append(span)


def _person(document: Document, span: Span) -> str:
    """The mention's key in `PERSONS`. Empty for a mention that is no pronoun."""
    # After an acronym a clitic has a hyphen, which its span may hold: `KTP-nya`.
    form = document[span].lower().strip("-")
    return _PERSON_OF.get(form, "")
