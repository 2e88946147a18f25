"""The examples and tables of Lepage and Goh (2009)."""

import pytest

import padan
from padan.analogy.definition import distance

TABLES = {
    2: ("where is the {} ?", "is there a {} ?", "main area for restaurants|department store|duty -free shop|"
        "changing room|sleeping car|barber shop|dining car|restaurant|gift shop|telephone|pharmacy"),
    3: ("i 'd like to {} .", "can i {} here ?", "cash this traveler 's check|make a hotel reservation|"
        "make a reservation|check my baggage|leave my baggage|leave my luggage|reserve a room|have dinner|"
        "check in|swim"),
}  # fmt: skip
FRAMES = {
    4: ("subway station", "youth hostel",
        "is there a {} around here ?|how can i get to the {} ?|is there a {} near here ?|is there a {} nearby ?"),
    5: ("keep this baggage", "draw me a map", "could you {} ?|{} , please .|will you {} ?|please {} ."),
}  # fmt: skip
TABLE_1 = (
    "i think there 's {}mistake in the bill .|{}collect call to japan , please .|i 'd like a room with {}shower .|"
    "i 'll have {}whiskey , please .|i 'd like a room with {}bath .|is this {}train for chicago ?|"
    "{}one -way ticket , please .|{}table for two , please .|is it {}direct flight ?|i 've got {}backache .|"
    "{}porter , please .|{}receipt , please .|i 'm {}diabetic ."
)


def pairs_of(table):
    if table in TABLES:
        left, right, fillers = TABLES[table]
        return [(left.format(filler), right.format(filler)) for filler in fillers.split("|")]
    left, right, frames = FRAMES[table]
    return [(frame.format(left), frame.format(right)) for frame in frames.split("|")]


@pytest.mark.parametrize("table", [2, 3, 4, 5])
def test_perfect_tables(table):
    pairs = pairs_of(table)
    largest = padan.clusters([string for pair in pairs for string in pair])[0]
    assert set(map(frozenset, largest.pairs)) == set(map(frozenset, pairs))
    assert largest.rate == 1
    assert largest.analogies == (len(pairs),) * len(pairs)


def test_table_1_recomputes_to_151_of_169():
    strings = [frame.format(article) for frame in TABLE_1.split("|") for article in ("", "a ")]
    whole = padan.clusters(strings, quality=0.89)[0]
    assert (len(whole), sum(whole.analogies)) == (13, 151)
    assert len(padan.clusters(strings)[0]) == 12


def test_abstract():
    assert padan.is_analogy(
        "what 's the next station ?",
        "where 's the bus station ?",
        "what is the next stop ?",
        "where is the bus stop ?",
    )


def test_the_series_of_section_1_1():
    phrases = ["have a blanket", "get some small change", "board on the next flight"]
    largest = padan.clusters([form for p in phrases for form in (f"Can I {p}?", f"I can {p}.")])[0]
    assert (len(largest), largest.rate) == (3, 1)


def test_analogy_is_not_transitive():
    first = "i prefer the longer one .", "i prefer the long one ."
    second = "do you have this in darker green ?", "do you have this in dark green ?"
    third = "smaller , please .", "small , please ."
    assert list(map(distance, second, third)) == [36, 36]
    assert sorted(map(distance, first, third)) == [25, 27]
    assert padan.is_analogy(*first, *second)
    assert padan.is_analogy(*second, *third)
    assert not padan.is_analogy(*first, *third)
