"""The examples and tables of Lepage and Goh (2009)."""

from itertools import chain

import pytest

import padan
from padan.analogy.definition import distance


def one_pair_of_frames(left, right, fillers):
    """A table in which two frames are opposed, with the same words filled into both."""
    return [(left.format(filler), right.format(filler)) for filler in fillers]


def one_pair_of_fillers(left, right, frames):
    """A table in which two phrases are opposed, in one frame after another."""
    return [(frame.format(left), frame.format(right)) for frame in frames]


# The pairs of the tables whose rate is 100%, by the table's number.
PERFECT_TABLES = {
    2: one_pair_of_frames(
        "where is the {} ?",
        "is there a {} ?",
        [
            "main area for restaurants",
            "department store",
            "duty -free shop",
            "changing room",
            "sleeping car",
            "barber shop",
            "dining car",
            "restaurant",
            "gift shop",
            "telephone",
            "pharmacy",
        ],
    ),
    3: one_pair_of_frames(
        "i 'd like to {} .",
        "can i {} here ?",
        [
            "cash this traveler 's check",
            "make a hotel reservation",
            "make a reservation",
            "check my baggage",
            "leave my baggage",
            "leave my luggage",
            "reserve a room",
            "have dinner",
            "check in",
            "swim",
        ],
    ),
    4: one_pair_of_fillers(
        "subway station",
        "youth hostel",
        [
            "is there a {} around here ?",
            "how can i get to the {} ?",
            "is there a {} near here ?",
            "is there a {} nearby ?",
        ],
    ),
    5: one_pair_of_fillers(
        "keep this baggage",
        "draw me a map",
        [
            "could you {} ?",
            "{} , please .",
            "will you {} ?",
            "please {} .",
        ],
    ),
}

# Table 1 opposes each of these sentences without an article and with one.
TABLE_1 = [
    "i think there 's {}mistake in the bill .",
    "{}collect call to japan , please .",
    "i 'd like a room with {}shower .",
    "i 'll have {}whiskey , please .",
    "i 'd like a room with {}bath .",
    "is this {}train for chicago ?",
    "{}one -way ticket , please .",
    "{}table for two , please .",
    "is it {}direct flight ?",
    "i 've got {}backache .",
    "{}porter , please .",
    "{}receipt , please .",
    "i 'm {}diabetic .",
]


def clusters_of(pairs, **options):
    return padan.clusters(chain.from_iterable(pairs), **options)


@pytest.mark.parametrize("table", PERFECT_TABLES)
def test_perfect_tables(table):
    pairs = PERFECT_TABLES[table]
    largest = clusters_of(pairs)[0]
    # The paper does not always put the shorter string on the left.
    assert set(map(frozenset, largest.pairs)) == set(map(frozenset, pairs))
    assert largest.rate == 1
    assert largest.analogies == (len(pairs),) * len(pairs)


def test_table_1_recomputes_to_151_of_169():
    pairs = one_pair_of_fillers("", "a ", TABLE_1)
    whole = clusters_of(pairs, quality=0.89)[0]
    assert len(whole) == 13
    assert sum(whole.analogies) == 151
    # That is just under the default quality, which therefore drops one pair.
    trimmed = clusters_of(pairs)[0]
    assert len(trimmed) == 12


def test_abstract():
    assert padan.is_analogy(
        "what 's the next station ?",
        "where 's the bus station ?",
        "what is the next stop ?",
        "where is the bus stop ?",
    )


def test_the_series_of_section_1_1():
    phrases = ["have a blanket", "get some small change", "board on the next flight"]
    pairs = one_pair_of_frames("Can I {}?", "I can {}.", phrases)
    largest = clusters_of(pairs)[0]
    assert len(largest) == 3
    assert largest.rate == 1


def test_analogy_is_not_transitive():
    first = "i prefer the longer one .", "i prefer the long one ."
    second = "do you have this in darker green ?", "do you have this in dark green ?"
    third = "smaller , please .", "small , please ."
    assert list(map(distance, second, third)) == [36, 36]
    assert sorted(map(distance, first, third)) == [25, 27]
    assert padan.is_analogy(*first, *second)
    assert padan.is_analogy(*second, *third)
    assert not padan.is_analogy(*first, *third)
