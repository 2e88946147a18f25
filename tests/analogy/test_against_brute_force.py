import json
import random
from itertools import permutations, product

import brute_force
import numpy as np
import pytest

import padan
from padan.analogy import corpus, definition, lcs


def small_alphabet(rng):
    return [
        "".join(rng.choices("abc"[: rng.randint(2, 3)], k=rng.randint(1, 5)))
        for _ in range(rng.randint(0, 40))
    ]


def anagrams(rng):
    forms = ["".join(letters) for word in ("abc", "abcd", "aabb") for letters in permutations(word)]
    return rng.sample(forms, 25)


def astral(rng):
    return ["".join(rng.choices("a😀𠮷\u200d", k=rng.randint(1, 4))) for _ in range(35)]


def near_word_lengths(rng):
    stems = [
        "".join(rng.choices("abc", k=rng.choice([61, 62, 63, 64, 125, 126, 127, 128])))
        for _ in range(6)
    ]
    return [
        before + stem + after
        for stem in stems
        for before, after in product(["", "a"], ["", "b", "ca"])
    ]


CORPORA = [small_alphabet, anagrams, astral, near_word_lengths]


def check(strings, quality, unit="char"):
    symbols = str.split if unit == "word" else str
    expected = brute_force.analogies(strings, symbols)
    assert list(padan.analogies(strings, unit=unit)) == expected
    assert padan.count_analogies(strings, unit=unit) == len(expected)
    found = padan.clusters(strings, quality=quality, unit=unit)
    assert sorted((c.pairs, c.analogies) for c in found) == brute_force.clusters(
        strings, quality, symbols
    )
    return len(expected)


@pytest.mark.parametrize("make", CORPORA)
def test_search_and_clusters(make):
    rng = random.Random(1)
    assert sum(check(make(rng), rng.choice([0, 0.6, 0.9, 1])) for _ in range(15)) > 100


def test_by_words():
    rng = random.Random(2)
    corpora = (
        [" ".join(rng.choices(["di", "dia", "a", "makan"], k=rng.randint(1, 4))) for _ in range(35)]
        for _ in range(10)
    )
    assert sum(check(strings, 0.9, "word") for strings in corpora) > 100


@pytest.mark.parametrize("make", CORPORA)
@pytest.mark.parametrize("mask", [0, 1, 0x80000003])
def test_colliding_fingerprints(make, mask, monkeypatch):
    real = corpus.symbol_values
    monkeypatch.setattr(corpus, "symbol_values", lambda alphabet: real(alphabet) & np.uint32(mask))
    rng = random.Random(3)
    assert sum(check(make(rng), 0.9) for _ in range(3)) > 0


def test_the_oracle_agrees_with_the_definition():
    strings = ["a", "b", "ab", "ba", "aa", "aab", "aba", "baa", "bb", "abb"]
    by_definition = {
        min(brute_force.spellings(*four))
        for four in product(strings, repeat=4)
        if padan.is_analogy(*four)
    }
    assert sorted(by_definition) == brute_force.analogies(strings) != []


def test_bit_parallel_distance():
    rng = random.Random(4)
    strings = [
        "".join(rng.choices("ab😀", k=length)) for length in (0, 1, 63, 64, 65, 127, 128, 129, 200)
    ]
    strings += ["a" * 128, "a" * 64 + "b" * 65]
    symbols, starts, alphabet = corpus.pack(strings, "char")
    left, right = np.array(list(product(range(len(strings)), repeat=2))).T.copy()
    found = lcs.distances(
        lcs.workspace(symbols, starts, len(alphabet)), left, right, np.zeros(1, np.uint8)
    )
    assert found.tolist() == [definition.distance(a, b) for a, b in product(strings, repeat=2)]


def test_fast_records_equal_json_dumps():
    stems = ['"', "\\", "<b>", "a\tb", "=x", "😀", "x\u2028y", "a : b :: c"]
    found = padan.clusters([stem + ending for stem in stems for ending in ("", "nya", "ku")])
    lines = "".join(found.jsonl()).splitlines()
    assert [json.loads(line) for line in lines] == [cluster.to_dict() for cluster in found] != []
