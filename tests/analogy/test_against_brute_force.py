"""The fast search gives what `brute_force.py` gives, on random corpora made to be awkward."""

import json
import random
from itertools import permutations, product

import brute_force
import numpy as np
import pytest

import padan
from padan.analogy import corpus, definition, lcs


def random_string(rng, alphabet, length):
    return "".join(rng.choices(alphabet, k=length))


def small_alphabet(rng):
    """Up to 40 short strings of two or three letters, so that analogies abound."""
    strings = []
    for _ in range(rng.randint(0, 40)):
        alphabet = "abc"[: rng.randint(2, 3)]
        strings.append(random_string(rng, alphabet, rng.randint(1, 5)))
    return strings


def anagrams(rng):
    forms = []
    for word in ("abc", "abcd", "aabb"):
        forms += map("".join, permutations(word))
    return rng.sample(forms, 25)


def astral(rng):
    """Characters beyond 16 bits, and a joiner."""
    return [random_string(rng, "a😀𠮷\u200d", rng.randint(1, 4)) for _ in range(35)]


def near_word_lengths(rng):
    """Strings on both sides of 64 and 128 symbols, where the distance needs another block."""
    lengths = [61, 62, 63, 64, 125, 126, 127, 128]
    strings = []
    for _ in range(6):
        stem = random_string(rng, "abc", rng.choice(lengths))
        for before, after in product(["", "a"], ["", "b", "ca"]):
            strings.append(before + stem + after)
    return strings


def sentences(rng):
    """By characters, `di a` and `dia` would be nearly the same."""
    words = ["di", "dia", "a", "makan"]
    return [" ".join(rng.choices(words, k=rng.randint(1, 4))) for _ in range(35)]


CORPORA = [small_alphabet, anagrams, astral, near_word_lengths]


def check(strings, quality, unit="char"):
    """Compare all three searches with brute force, and return the number of analogies."""
    symbols = str.split if unit == "word" else str
    expected = brute_force.analogies(strings, symbols)
    assert list(padan.analogies(strings, unit=unit)) == expected
    assert padan.count_analogies(strings, unit=unit) == len(expected)

    clusters = padan.clusters(strings, quality=quality, unit=unit)
    found = sorted((cluster.pairs, cluster.analogies) for cluster in clusters)
    assert found == brute_force.clusters(strings, quality, symbols)
    return len(expected)


@pytest.mark.parametrize("make", CORPORA)
def test_search_and_clusters(make):
    rng = random.Random(1)
    analogies = 0
    for _ in range(15):
        strings = make(rng)
        quality = rng.choice([0, 0.6, 0.9, 1])
        analogies += check(strings, quality)
    assert analogies > 100


def test_by_words():
    rng = random.Random(2)
    analogies = sum(check(sentences(rng), 0.9, "word") for _ in range(10))
    assert analogies > 100


@pytest.mark.parametrize("make", CORPORA)
@pytest.mark.parametrize("mask", [0, 1, 0x80000003])
def test_colliding_fingerprints(make, mask, monkeypatch):
    """With only a few bits left in each symbol's value, most equal fingerprints are by chance."""
    real = corpus.symbol_values
    monkeypatch.setattr(corpus, "symbol_values", lambda alphabet: real(alphabet) & np.uint32(mask))
    rng = random.Random(3)
    analogies = sum(check(make(rng), 0.9) for _ in range(3))
    assert analogies > 0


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
    lengths = (0, 1, 63, 64, 65, 127, 128, 129, 200)
    strings = [random_string(rng, "ab😀", length) for length in lengths]
    # Long runs of one letter carry from one block into the next.
    strings += ["a" * 128, "a" * 64 + "b" * 65]

    symbols, starts, alphabet = corpus.pack(strings, "char")
    space = lcs.workspace(symbols, starts, len(alphabet))
    all_pairs = list(product(range(len(strings)), repeat=2))
    left, right = np.array(all_pairs).T.copy()
    never_stop = np.zeros(1, np.uint8)
    found = lcs.distances(space, left, right, never_stop)

    expected = [definition.distance(*pair) for pair in product(strings, repeat=2)]
    assert found.tolist() == expected


def test_fast_records_equal_json_dumps():
    stems = ['"', "\\", "<b>", "a\tb", "=x", "😀", "x\u2028y", "a : b :: c"]
    strings = [stem + ending for stem, ending in product(stems, ("", "nya", "ku"))]
    found = padan.clusters(strings)
    lines = "".join(found.jsonl()).splitlines()
    records = [json.loads(line) for line in lines]
    assert records == [cluster.to_dict() for cluster in found] != []
