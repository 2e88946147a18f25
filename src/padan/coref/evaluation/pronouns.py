"""Pronoun F1: how often a pronoun leads a reader to the right entity.

A pronoun is answered when its response chain has a name or noun phrase. It is right when the nearest one before it,
or else after it, is in its key chain. Recall is over the key's pronouns whose chain has a name or noun phrase.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator

from padan.coref.document import Document, Span

PERSONS = {
    "third": "ia dia beliau mereka nya",
    "first_and_second": "saya aku ku gue gua gw kami kita kamu mu kau engkau anda lo lu kalian",
}
"""The forms are a part of the measure's definition, so they do not follow the resolvers' lists."""

_PERSON_OF = {form: person for person, forms in PERSONS.items() for form in forms.split()}
_LEAST_SHARE = 1 / 3


def pronoun_scores(
    pairs: Iterable[tuple[Document, Document]], partial_key: bool
) -> dict[str, dict[str, float]]:
    """Precision, recall and F1 for each of `PERSONS`. With a partial key, pronouns that it lacks do not count."""
    counts: Counter[tuple[str, str]] = Counter()
    for key, response in pairs:
        for chain in key.clusters:
            persons = [_person(key, span) for span in chain]
            if not all(persons):
                counts.update((person, "asked") for person in persons)
        for pronoun, is_marked, is_right in judge_pronouns(key, response):
            counts[_person(key, pronoun), "answered"] += is_marked or not partial_key
            counts[_person(key, pronoun), "right"] += is_right
    scores = {}
    for person in PERSONS:
        right, answered, asked = (counts[person, name] for name in ("right", "answered", "asked"))
        precision, recall = right / max(answered, 1), right / max(asked, 1)
        f1 = 2 * precision * recall / (precision + recall) if right else 0.0
        scores[person] = {"precision": precision, "recall": recall, "f1": f1, "in_key": asked}
    return scores


def judge_pronouns(key: Document, response: Document) -> Iterator[tuple[Span, bool, bool]]:
    """Each answered pronoun, whether the key has it, and whether it is right."""
    chain_of = {span: number for number, chain in enumerate(key.clusters) for span in chain}
    matched = forgiving_matches(key, response)
    for chain in response.clusters:
        spans = sorted(matched.get(span, span) for span in chain)
        phrases = [span for span in spans if not _person(key, span)]
        starts = [start for start, _ in phrases]
        for pronoun in (span for span in spans if phrases and _person(key, span)):
            nearest_start = starts[max(0, bisect_right(starts, pronoun[0]) - 1)]
            nearest = phrases[bisect_left(starts, nearest_start)]
            yield (
                pronoun,
                pronoun in chain_of,
                pronoun in chain_of and chain_of.get(nearest) == chain_of[pronoun],
            )


def forgiving_matches(key: Document, response: Document) -> dict[Span, Span]:
    """A response mention that the key lacks stands for an unclaimed one that starts with it or shares a third of it."""
    marked, found = (
        {span for chain in document.clusters for span in chain} for document in (key, response)
    )
    options = []
    for own, other in _overlapping(found - marked, marked - found):
        share = (min(own[1], other[1]) - max(own[0], other[0])) / (
            max(own[1], other[1]) - min(own[0], other[0])
        )
        is_alike = bool(_person(key, own)) == bool(_person(key, other))
        if is_alike and (share >= _LEAST_SHARE or own[0] == other[0]):
            options.append((-share, own, other))
    matched: dict[Span, Span] = {}
    claimed = set()
    for _, own, other in sorted(options):
        if own not in matched and other not in claimed:
            matched[own] = other
            claimed.add(other)
    return matched


def _overlapping(own: set[Span], others: set[Span]) -> Iterator[tuple[Span, Span]]:
    """Each pair of one from either set that overlaps. No span is in both."""
    still_open: list[Span] = []
    for span in sorted(own | others):
        still_open = [earlier for earlier in still_open if earlier[1] > span[0]]
        for earlier in still_open:
            if (span in own) != (earlier in own):
                yield (span, earlier) if span in own else (earlier, span)
        still_open.append(span)


def _person(document: Document, span: Span) -> str:
    """Empty for a mention that is no pronoun."""
    return _PERSON_OF.get(document[span].lower().strip("-"), "")
