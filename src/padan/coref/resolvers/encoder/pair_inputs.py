"""What the heads are told about a pair: an item, called `own`, and its candidate, called `other`.

The features are yes-or-no *signs* and distances. For `Hendra` and an earlier `Hendra Wijaya`, the
signs say among other things that their first words are the same, and that all the words of the one
are in the other. Distances are given by ranges, as `head_inputs.py` explains.

A window has thousands of pairs, but only a few hundred items. So each fact is first found for each
item, and then compared for all pairs at once. Stored models depend on the order of the features.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from padan.coref.resolvers.encoder.arrays import Flags, Floats, Numbers
from padan.coref.resolvers.encoder.descriptions import NO_SPEECH, Description
from padan.coref.resolvers.encoder.head_inputs import count_ranges, side_by_side, stepped
from padan.indonesian.pronoun_classes import CLASSES

# The steps of the distances. A candidate can stand after the item in the text, as a speaker's name
# does after the speech, so some distances are negative.
_ITEM_STEPS = (2, 3, 4, 6, 9, 14, 22, 36, 65)
_TOKEN_STEPS = (-30, -10, -4, -1, 1, 2, 3, 4, 6, 10, 18, 35, 70, 150, 400)
_SENTENCE_STEPS = (0, 1, 2, 3, 5, 9)
_LINE_STEPS = (0, 1, 2, 3, 4, 5)
_SPEECH_STEPS = (0, 1, 2, 3, 4, 5)

# Words that start with so many of the same letters may be one name, as `Mega` and `Megawati` are.
_PREFIX_LETTERS = 3

# How many signs `_place_signs`, `_turn_signs`, `_text_signs` and `_word_signs` give together.
_SIGNS = 26

PAIR_FEATURES = (
    _SIGNS
    + count_ranges(_ITEM_STEPS)
    + count_ranges(_TOKEN_STEPS)
    + count_ranges(_SENTENCE_STEPS)
    + count_ranges(_LINE_STEPS)
    + count_ranges(_SPEECH_STEPS)
)

# The code of the empty text, which is equal to nothing.
_EMPTY = 0


class _Pairs(NamedTuple):
    """The pairs `pool[own]` and `pool[other]`. Methods take a value for each item of the pool."""

    pool: list[Description]
    own: Numbers
    other: Numbers

    def sides(self, values: list[int]) -> tuple[Numbers, Numbers]:
        """For each pair, the item's value and the candidate's."""
        column = np.array(values)
        return column[self.own], column[self.other]

    def numbers(self, field: str) -> tuple[Numbers, Numbers]:
        """The same, for a field of their descriptions."""
        values = [getattr(item, field) for item in self.pool]
        return self.sides(values)

    def difference(self, field: str) -> Numbers:
        own, other = self.numbers(field)
        return own - other

    def equal(self, own_texts: list[str], other_texts: list[str]) -> Flags:
        """For each pair, whether the item's text is the candidate's, and not empty."""
        codes = {"": _EMPTY}
        own = _coded(own_texts, codes)[self.own]
        other = _coded(other_texts, codes)[self.other]
        return np.asarray((own == other) & (own != _EMPTY))

    def tables(self, *word_lists: Sequence[Sequence[str]]) -> list[Floats]:
        """For each list, a table with a row for each item and a 1 for each of its words.

        The tables have the same columns, one for each word in any of the lists.
        """
        column_of: dict[str, int] = {}
        cells = []
        for word_list in word_lists:
            columns = []
            for words in word_list:
                for word in words:
                    columns.append(column_of.setdefault(word, len(column_of)))
            lengths = list(map(len, word_list))
            rows = np.arange(len(word_list)).repeat(lengths)
            cells.append((rows, columns))

        shape = (len(word_lists), len(self.pool), len(column_of))
        tables = np.zeros(shape, np.float32)
        for table, (rows, columns) in zip(tables, cells, strict=True):
            table[rows, columns] = 1
        return list(tables)

    def shared(self, own_table: Floats, other_table: Floats) -> Floats:
        """For each pair, how many of the item's words the candidate has, by two of `tables`."""
        counts = own_table @ other_table.T
        return np.asarray(counts[self.own, self.other])


def pair_features(
    pool: list[Description],
    own: Numbers,
    other: Numbers,
    distance: Numbers,
) -> Floats:
    """A row for each pair of `pool[own]` and its candidate `pool[other]`, `distance` items back."""
    pairs = _Pairs(pool, own, other)
    return side_by_side(
        [
            *_place_signs(pairs),
            *_turn_signs(pairs),
            *_text_signs(pairs),
            *_word_signs(pairs),
            stepped(distance, _ITEM_STEPS),
            stepped(_token_gaps(pairs), _TOKEN_STEPS),
            stepped(pairs.difference("sentence"), _SENTENCE_STEPS),
            stepped(pairs.difference("line"), _LINE_STEPS),
            stepped(pairs.difference("speeches_before"), _SPEECH_STEPS),
        ]
    )


def _token_gaps(pairs: _Pairs) -> Numbers:
    """How many tokens back the candidate ends: 0 if the two overlap, and less if it comes after."""
    first, other_first = pairs.numbers("first")
    last, other_last = pairs.numbers("last")
    gap_before = first - other_last
    gap_after = np.minimum(0, last - other_first)
    return np.where(gap_before > 0, gap_before, gap_after)


def _place_signs(pairs: _Pairs) -> list[Flags]:
    """Whether one holds the other, as `bukunya` (her book) holds `nya`; and who is in speech."""
    first, other_first = pairs.numbers("first")
    last, other_last = pairs.numbers("last")
    is_inside_other = (other_first <= first) & (last <= other_last)
    holds_other = (first <= other_first) & (other_last <= last)
    start_together = first == other_first
    end_together = last == other_last

    speech, other_speech = pairs.numbers("speech")
    both_in_speech = (speech != NO_SPEECH) & (other_speech != NO_SPEECH)
    in_one_speech = both_in_speech & (speech == other_speech)
    in_two_speeches = both_in_speech & (speech != other_speech)
    return [
        is_inside_other,
        holds_other,
        start_together,
        end_together,
        in_one_speech,
        in_two_speeches,
    ]


def _turn_signs(pairs: _Pairs) -> list[Flags]:
    """Who speaks the turn that holds each. In `Wulan: Saya telat.` (I am late), `Wulan` does."""
    turns = [item.turn for item in pairs.pool]
    last_words = _last_words(pairs.pool)
    is_in_turn, other_is_in_turn = pairs.sides([bool(turn) for turn in turns])
    both_in_turns = np.logical_and(is_in_turn, other_is_in_turn)

    have_one_speaker = pairs.equal(turns, turns)
    have_two_speakers = both_in_turns & ~have_one_speaker
    is_spoken_by_other = pairs.equal(turns, last_words)
    names_speaker_of_other = pairs.equal(last_words, turns)
    return [
        have_one_speaker,
        have_two_speakers,
        is_spoken_by_other,
        names_speaker_of_other,
    ]


def _text_signs(pairs: _Pairs) -> list[Flags]:
    """Whether they have the same text, edge words or class of pronoun; or one is an acronym."""
    pool = pairs.pool
    texts = [" ".join(item.words) for item in pool]
    first_words = [item.words[0] if item.words else "" for item in pool]
    last_words = _last_words(pool)
    classes = [item.form if item.form in CLASSES else "" for item in pool]
    initials = [item.initials for item in pool]
    is_acronym = pairs.equal(texts, initials)
    other_is_acronym = pairs.equal(initials, texts)
    return [
        pairs.equal(texts, texts),
        pairs.equal(first_words, first_words),
        pairs.equal(last_words, last_words),
        pairs.equal(classes, classes),
        is_acronym | other_is_acronym,
    ]


def _word_signs(pairs: _Pairs) -> list[Flags]:
    """How far they share their content words."""
    pool = pairs.pool
    content, capitals, heads = pairs.tables(
        [item.content for item in pool],
        [item.capitals for item in pool],
        _head_nouns(pool),
    )
    word_starts = [[word[:_PREFIX_LETTERS] for word in item.content] for item in pool]
    (prefixes,) = pairs.tables(word_starts)

    shared = pairs.shared(content, content)
    share_a_word = shared > 0
    share_several = shared > 1
    sizes = [len(item.content) for item in pool]
    size, other_size = pairs.sides(sizes)
    other_has_all = share_a_word & (shared == size)
    has_all_of_other = share_a_word & (shared == other_size)
    each_has_more = share_a_word & (shared < size) & (shared < other_size)

    share_a_start_only = pairs.shared(prefixes, prefixes) > shared
    other_has_head = pairs.shared(heads, content) > 0
    has_head_of_other = pairs.shared(content, heads) > 0
    return [
        share_a_word,
        share_several,
        other_has_all,
        has_all_of_other,
        each_has_more,
        *_name_signs(pairs, capitals),
        share_a_start_only,
        other_has_head,
        has_head_of_other,
    ]


def _name_signs(pairs: _Pairs, capitals: Floats) -> list[Flags]:
    """How far they share their capitalised words, of which `capitals` is the table."""
    shared = pairs.shared(capitals, capitals)
    sizes = [len(item.capitals) for item in pairs.pool]
    size, other_size = pairs.sides(sizes)
    shorter = np.minimum(size, other_size)
    share_a_word = shared > 0
    # `Hendra` and `Hendra Wijaya`.
    one_holds_the_other = share_a_word & (shared == shorter)
    # `Budi Santoso` and `Rina Santoso`, and also `Budi` and `Rina`.
    each_has_more = shared < shorter
    return [
        share_a_word,
        one_holds_the_other,
        each_has_more,
    ]


def _head_nouns(pool: list[Description]) -> list[tuple[str, ...]]:
    """For each item, its first word if that is a content word, or else none.

    A noun phrase opens with its head noun: `rumah` (house), in `rumah besar` (a large house).
    """
    found = []
    for item in pool:
        opening = item.words[:1]
        is_content = opening == item.content[:1]
        found.append(opening if is_content else ())
    return found


def _last_words(pool: list[Description]) -> list[str]:
    return [item.words[-1] if item.words else "" for item in pool]


def _coded(texts: list[str], codes: dict[str, int]) -> Numbers:
    """A number for each text. A text that `codes` lacks is added to it, with the next number."""
    numbers = [codes.setdefault(text, len(codes)) for text in texts]
    return np.array(numbers)
