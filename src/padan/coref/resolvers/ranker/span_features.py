"""What the mention detector sees of each candidate span.

A document has many candidates, so each feature is computed for all of them at once, as a column.
Most columns are made by indexing an array over the tokens: `proper[spans.head]` says for each
candidate whether its head is a name.

The names of the features are stored in models, and their order affects what training gives.
"""

from collections.abc import Iterable, Sequence, Set

import numpy as np

from padan.coref.resolvers.ranker.forest import Array, category
from padan.coref.resolvers.ranker.nouns import is_title, noun_class
from padan.coref.resolvers.ranker.spans import Spans
from padan.coref.resolvers.ranker.words import PADDING, STARTS_NAME, Words
from padan.indonesian import tags
from padan.indonesian.function_words import THEY, THIRD_PERSON_CLITIC
from padan.indonesian.lexicon import Entry
from padan.indonesian.wordlists import word_list

Columns = dict[str, Array]

# Counts and distances are capped, so that a long document looks like the short ones of training.
_MOST_TOKENS_TO_POINTER = 500
_MOST_TOKENS_TO_PRONOUN = 60
_MOST_OFFSET = 200
_MOST_REPEATS = 10
_MOST_EARLIER_REPEATS = 5
_MOST_FREQUENCY = 15

_IN_NO_NAME = -1


def span_features(words: Words, spans: Spans, coverage: float) -> Columns:
    """A column for each feature, with a value for each span.

    `coverage` is how many mentions a token the annotator marks. It lets the detector learn from
    thorough and sparse annotation alike, and then be asked to be thorough.
    """
    cue = np.array(words.cue_id)
    tag = np.array(words.tag_id)
    proper = np.array(words.proper)
    return {
        "length": _lengths(spans),
        **_later_reference_features(words, spans),
        **_position_features(words, spans),
        **_repetition_features(words, spans),
        **_content_features(words, spans, tag, proper),
        **_run_features(words, spans, cue, tag, proper),
        **_lexicon_features(words, spans),
        **_window_features(words, spans, cue, proper),
        "last_tag_id": tag[spans.last],
        "coverage": np.full(len(spans.first), coverage),
    }


def _later_reference_features(words: Words, spans: Spans) -> Columns:
    """How soon something comes that could refer back to the span."""

    def tokens_until(forms: Set[str]) -> Array:
        positions = [position for position, word in enumerate(words.lower) if word in forms]
        far_beyond_the_end = len(words.lower) + _MOST_TOKENS_TO_PRONOUN
        found = np.array([*positions, far_beyond_the_end])
        next_found = np.searchsorted(found, spans.last + 1)
        distance = found[next_found] - spans.last
        return np.asarray(np.minimum(distance, _MOST_TOKENS_TO_PRONOUN))

    pointed = np.minimum(words.pointed, _MOST_TOKENS_TO_POINTER)
    return {
        "pointed_later": pointed[spans.head],
        "until_they": tokens_until({THEY}),
        "until_pronoun": tokens_until(word_list("he_or_she_forms")),
        "until_nya": tokens_until({THIRD_PERSON_CLITIC}),
    }


def _position_features(words: Words, spans: Spans) -> Columns:
    first, last, head = spans
    return {
        "quoted": np.array(words.quoted)[head],
        "determiners": head - first,
        "place": np.array(words.place)[first],
        "left": np.array(words.left)[last],
        "offset": np.minimum(first, _MOST_OFFSET),
    }


def _repetition_features(words: Words, spans: Spans) -> Columns:
    """How often the span's words recur, together and apart."""
    repeats, earlier_repeats = _count_repeats(words, spans)
    frequency = np.array([words.counts[word] for word in words.lower])
    head_frequency = frequency[spans.head]
    last_frequency = frequency[spans.last]
    return {
        "repeats": np.minimum(repeats, _MOST_REPEATS),
        "earlier_repeats": np.minimum(earlier_repeats, _MOST_EARLIER_REPEATS),
        "repeats_by_head": repeats / head_frequency,
        "repeats_by_last": repeats / last_frequency,
        "head_frequency": np.minimum(head_frequency, _MOST_FREQUENCY),
        "last_frequency": np.minimum(last_frequency, _MOST_FREQUENCY),
    }


def _count_repeats(words: Words, spans: Spans) -> tuple[Array, Array]:
    """For each span, how many spans have the same words, and how many of those come earlier."""
    number_of_wording: dict[tuple[str, ...], int] = {}
    counts: list[int] = []
    numbers = []
    earlier = []
    firsts = spans.first.tolist()
    lasts = spans.last.tolist()
    for first, last in zip(firsts, lasts, strict=True):
        wording = tuple(words.lower[first : last + 1])
        number = number_of_wording.setdefault(wording, len(counts))
        if number == len(counts):
            counts.append(0)
        numbers.append(number)
        earlier.append(counts[number])
        counts[number] += 1
    totals = np.array(counts, np.int64)
    repeats = totals[np.array(numbers, np.int64)]
    return repeats, np.array(earlier, np.int64)


def _content_features(words: Words, spans: Spans, tag: Array, proper: Array) -> Columns:
    """How many tokens of each sort the span holds."""

    def count(flags: Sequence[bool] | Array) -> Array:
        # A running total, so that the count in any span is one subtraction.
        total_before = np.concatenate([[0], np.cumsum(flags)])
        at_start = total_before[spans.first]
        at_end = total_before[spans.last + 1]
        return np.asarray(at_end - at_start)

    def count_tag(wanted: str) -> Array:
        return count(tag == category(wanted))

    is_verb = np.isin(tag, _categories(tags.VERBS))
    starts_name = [token.name.startswith(STARTS_NAME) for token in words.tokens]
    return {
        "proper_share": count(proper) / _lengths(spans),
        "prepositions": count_tag(tags.PREPOSITION),
        "verbs": count(is_verb),
        "relatives": count_tag(tags.RELATIVE),
        "coordinators": count_tag(tags.COORDINATOR),
        "pronouns": count(words.pronoun),
        "punctuation": count_tag(tags.PUNCTUATION),
        "names": count(starts_name),
    }


def _run_features(words: Words, spans: Spans, cue: Array, tag: Array, proper: Array) -> Columns:
    """What bounds the run of nouns, adjectives and possessors in which the span lies.

    For `guru` in `guru baru itu` (that new teacher), the run is `guru baru`, and `itu` follows.
    """
    is_adjective = tag == category(tags.ADJECTIVE)
    is_nominal = np.array(words.nominal)
    is_pronoun = np.array(words.pronoun)
    in_run = is_nominal | is_pronoun | is_adjective

    # The blanks at the end are in no run, so every span has a bound on both sides.
    bounds = np.flatnonzero(~in_run)
    next_bound = np.searchsorted(bounds, spans.last + 1)
    previous_bound = np.searchsorted(bounds, spans.first) - 1
    after_run = bounds[next_bound]
    before_run = bounds[previous_bound]
    second_after_run = np.minimum(after_run + 1, len(proper) - 1)
    return {
        "to_end_of_run": after_run - spans.last,
        "after_run_id": cue[after_run],
        "after_run_proper": proper[second_after_run],
        "before_run_id": cue[before_run],
    }


def _lexicon_features(words: Words, spans: Spans) -> Columns:
    """What is known, out of context, about the head and about the span's neighbours."""
    head = spans.head
    before = spans.first - 1
    after = spans.last + 1
    relations = word_list("relations")

    case = _categories([entry.case for entry in words.entry])
    kind = _categories([entry.kind for entry in words.entry])
    group = _categories(map(_coarse_group, words.entry))
    title = np.array(list(map(is_title, words.lower)))
    relation = np.array([word in relations for word in words.lower])
    return {
        "head_case_id": case[head],
        "head_kind_id": kind[head],
        "head_group_id": group[head],
        "before_group_id": group[before],
        "after_group_id": group[after],
        "head_title": title[head],
        "before_title": title[before],
        "head_relation": relation[head],
        "before_relation": relation[before],
    }


def _coarse_group(entry: Entry) -> str:
    coarse, _, _ = entry.groups.partition(" ")
    return coarse


def _window_features(words: Words, spans: Spans, cue: Array, proper: Array) -> Columns:
    """Five facts about each of seven tokens in and around the span, such as `before_cue_id`."""
    window = {
        "before2": spans.first - 2,
        "before": spans.first - 1,
        "first": spans.first,
        "head": spans.head,
        "last": spans.last,
        "after": spans.last + 1,
        "after2": spans.last + 2,
    }
    name_labels = [token.name for token in words.tokens] + [""] * PADDING
    votes = map(words.name_votes.get, words.lower)
    person_shares = [vote["person"] / vote.total() if vote else _IN_NO_NAME for vote in votes]
    facts = {
        "cue_id": cue,
        "proper": proper,
        "name_id": _categories(name_labels),
        "noun_id": _categories(map(noun_class, words.lower)),
        "personal": np.array(person_shares),
    }

    columns = {}
    for fact, by_token in facts.items():
        for where, positions in window.items():
            columns[f"{where}_{fact}"] = by_token[positions]
    return columns


def _lengths(spans: Spans) -> Array:
    return np.asarray(spans.last - spans.first + 1)


def _categories(values: Iterable[str]) -> Array:
    return np.array(list(map(category, values)))
