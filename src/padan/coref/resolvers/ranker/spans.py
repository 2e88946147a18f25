"""The spans of raw text that could be mentions, and their features."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from padan.coref.resolvers.ranker.forest import Array, category
from padan.coref.resolvers.ranker.nouns import is_title, noun_class
from padan.coref.resolvers.ranker.words import Words
from padan.indonesian import tags
from padan.indonesian.phrases import DEMONSTRATIVES
from padan.indonesian.wordlists import word_list

_LONGEST = 10
_OPENERS = frozenset({'"', "“", "salah", "para", "sang", "si", "the"})
_CLOSERS = frozenset({'"', "”", "lainnya", *DEMONSTRATIVES})
_BARRIERS = frozenset(
    {tags.COPULA, tags.SUBORDINATOR, tags.AUXILIARY, tags.ACTIVE_VERB, tags.NEGATION}
)


class Spans(NamedTuple):
    """Token numbers; `last` is inclusive."""

    first: Array
    last: Array
    head: Array


def candidate_spans(words: Words) -> Spans:
    lower, tag, nominal, proper = words.lower, words.tag, words.nominal, words.proper
    found = []
    for first in range(len(words.tokens)):
        if words.pronoun[first]:
            both = (
                lower[first - 1 : first + 1] in (["kedua", "nya"], ["ketiga", "nya"])
                and not nominal[first - 2]
            )
            found.append((first - both, first, first))
        elif (
            nominal[first]
            or lower[first] in _OPENERS
            or tag[first] in (tags.NUMERAL, tags.QUANTIFIER)
        ):
            head, quotes = -1, 0
            for last in range(first, first + min(_LONGEST, words.left[first])):
                word = lower[last]
                quotes += word in '"“”'
                if (
                    (tag[last] in _BARRIERS or word in ",(;:")
                    and not proper[last]
                    and not quotes % 2
                ):
                    break
                free_verb = tag[last] in tags.VERBS and not (
                    proper[last] or quotes % 2 or "yang" in lower[first:last]
                )
                if (
                    free_verb
                    and head >= 0
                    and (proper[last - 1] or word.startswith(("ber", "di", "ter")))
                ):
                    break
                if head < 0 and nominal[last]:
                    head = words.find_head(first, min(last + 2, first + words.left[first]))
                if head < 0 and last - first > 2:
                    break
                closes = nominal[last] or words.pronoun[last] or word in _CLOSERS
                closes = closes or tag[last] in (tags.ADJECTIVE, tags.NUMERAL)
                inside_name = (
                    words.left[last] > 1
                    and proper[last + 1]
                    and words.tokens[last + 1].name[0] == "I"
                )
                if 0 <= head <= last and closes and not inside_name and not quotes % 2:
                    found.append((first, last, head))
    return Spans(*np.array(found, np.int64).reshape(-1, 3).T)


def span_features(words: Words, spans: Spans) -> dict[str, Array]:
    first, last, head = spans
    lower, blanks = words.lower, [""] * (len(words.lower) - len(words.tokens))

    def ids(values: Sequence[str]) -> Array:
        return np.array(list(map(category, values)))

    def count(flags: Sequence[bool] | Array) -> Array:
        sums = np.concatenate([[0], np.cumsum(flags)])
        return np.asarray(sums[last + 1] - sums[first])

    def until(forms: list[str]) -> Array:
        places = np.array([i for i, word in enumerate(lower) if word in forms] + [len(lower) + 60])
        return np.asarray(np.minimum(places[np.searchsorted(places, last + 1)] - last, 60))

    cue, tag, proper = np.array(words.cue_id), np.array(words.tag_id), np.array(words.proper)
    name = ids([token.name for token in words.tokens] + blanks)
    noun = ids(list(map(noun_class, lower)))
    group = ids([entry.groups.partition(" ")[0] for entry in words.entry])
    case = ids([entry.case for entry in words.entry])
    frequency = np.array([words.counts[word] for word in lower])
    title = np.array(list(map(is_title, lower)))
    relation = np.array([word in word_list("relations") for word in lower])
    votes = [words.name_votes.get(word) for word in lower]
    personal = np.array([vote["person"] / vote.total() if vote else -1 for vote in votes])
    place, left = np.array(words.place), np.array(words.left)
    window = _window(spans).items()
    repeats, earlier = _repeats(lower, first, last)
    # What follows the run of nouns, adjectives and possessors in which a span ends: a comma, a verb, a copula.
    inner = np.array(words.nominal) | np.array(words.pronoun) | (tag == category(tags.ADJECTIVE))
    outside = np.flatnonzero(~inner)
    after_run, before_run = (
        outside[np.searchsorted(outside, last + 1)],
        outside[np.searchsorted(outside, first) - 1],
    )
    return {
        "length": last - first + 1,
        "pointed_later": np.minimum(words.pointed, 500)[head],
        "until_they": until(["mereka"]),
        "until_pronoun": until(["ia", "dia", "beliau"]),
        "until_nya": until(["nya"]),
        "quoted": np.array(words.quoted)[head],
        "determiners": head - first,
        "place": place[first],
        "left": left[last],
        "offset": np.minimum(first, 200),
        "repeats": np.minimum(repeats, 10),
        "earlier_repeats": np.minimum(earlier, 5),
        "repeats_by_head": repeats / frequency[head],
        "repeats_by_last": repeats / frequency[last],
        "head_frequency": np.minimum(frequency[head], 15),
        "last_frequency": np.minimum(frequency[last], 15),
        "proper_share": count(proper) / (last - first + 1),
        "prepositions": count(tag == category(tags.PREPOSITION)),
        "verbs": count(np.isin(tag, list(map(category, tags.VERBS)))),
        "relatives": count(tag == category(tags.RELATIVE)),
        "coordinators": count(tag == category(tags.COORDINATOR)),
        "pronouns": count(words.pronoun),
        "punctuation": count(tag == category(tags.PUNCTUATION)),
        "names": count([token.name[0] == "B" for token in words.tokens]),
        "to_end_of_run": after_run - last,
        "after_run_id": cue[after_run],
        "after_run_proper": proper[np.minimum(after_run + 1, len(proper) - 1)],
        "before_run_id": cue[before_run],
        "head_case_id": case[head],
        "head_kind_id": ids([entry.kind for entry in words.entry])[head],
        "head_group_id": group[head],
        "before_group_id": group[first - 1],
        "after_group_id": group[last + 1],
        "head_title": title[head],
        "before_title": title[first - 1],
        "head_relation": relation[head],
        "before_relation": relation[first - 1],
        **{f"{at}_cue_id": cue[i] for at, i in window},
        **{f"{at}_proper": proper[i] for at, i in window},
        **{f"{at}_name_id": name[i] for at, i in window},
        **{f"{at}_noun_id": noun[i] for at, i in window},
        **{f"{at}_personal": personal[i] for at, i in window},
        "last_tag_id": tag[last],
    }


def _window(spans: Spans) -> dict[str, Array]:
    first, last, head = spans
    places = first - 2, first - 1, first, head, last, last + 1, last + 2
    return dict(
        zip(("before2", "before", "first", "head", "last", "after", "after2"), places, strict=True)
    )


def _repeats(lower: list[str], first: Array, last: Array) -> tuple[Array, Array]:
    """How many spans have the same words, and how many of those come earlier."""
    numbers: dict[tuple[str, ...], int] = {}
    counts: list[int] = []
    which, earlier = [], []
    for i, j in zip(first.tolist(), last.tolist(), strict=True):
        number = numbers.setdefault(tuple(lower[i : j + 1]), len(counts))
        if number == len(counts):
            counts.append(0)
        which.append(number)
        earlier.append(counts[number])
        counts[number] += 1
    return np.array(counts, np.int64)[np.array(which, np.int64)], np.array(earlier, np.int64)
