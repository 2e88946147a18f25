"""The numbers of analogies in real corpora, as an independent exhaustive search counted them."""

import pytest

import padan


@pytest.mark.parametrize(
    ("file", "first", "expected"),
    [
        ("sentences/en_tanaka_40k.txt", 10_000, 248),
        ("sentences/en_tanaka_40k.txt", None, 33_086),
        ("sentences/en_travel_40k.txt", 10_000, 2_906),
        ("sentences/en_travel_40k.txt", None, 722_716),
        ("sentences/ja_tanaka_40k.txt", 5_000, 3),
        ("sentences/ja_tanaka_40k.txt", None, 14_469),
        ("sentences/id_tatoeba_11k.txt", None, 3_305),
        ("words/id_10k.txt", 300, 324),
        ("words/id_10k.txt", 1_000, 9_358),
        ("words/id_10k.txt", 3_000, 186_192),
        ("words/id_10k.txt", None, 6_657_608),
    ],
)
def test_count(data, file, first, expected):
    strings = padan.read_corpus(data / file)[:first]
    assert padan.count_analogies(strings) == expected
