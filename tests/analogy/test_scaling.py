"""Each way of saving time or memory gives what the plain search gives."""

import random
from collections import Counter
from itertools import accumulate, product

import brute_force
import numpy as np
import pytest

import padan
from padan.analogy import corpus
from padan.analogy.search import estimate, groups, near_pairs, slabs, wide_matrix
from padan.runtime import spill

NO_LIMIT = 10**6
FIRST_IDEOGRAPH = 0x4E00


def zipfian(rng):
    """A large alphabet of mostly rare symbols, with frames that repeat, and anagrams."""
    alphabet_size = rng.choice([3, 12, 200])
    symbols = [chr(FIRST_IDEOGRAPH + number) for number in range(alphabet_size)]
    weights = list(accumulate(1 / rank for rank in range(1, alphabet_size + 1)))
    parts = []
    for _ in range(12):
        part = rng.choices(symbols, cum_weights=weights, k=rng.randint(0, 3))
        parts.append("".join(part))
    strings = []
    for _ in range(rng.randint(2, 60)):
        chosen = rng.sample(parts, rng.randint(1, 2))
        strings.append("".join(chosen))
    return strings


def random_words(rng, alphabet, shortest, longest, count):
    words = []
    for _ in range(count):
        length = rng.randint(shortest, longest)
        words.append("".join(rng.choices(alphabet, k=length)))
    return words


def results(strings, **options):
    analogies = list(padan.analogies(strings))
    clusters = list(padan.clusters(strings, **options))
    return analogies, clusters


def is_pruned(strings, unit="char"):
    prepared = corpus.Corpus(strings, unit, lowercase=False, max_length=NO_LIMIT)
    search = groups.Search(prepared, max_group=NO_LIMIT)
    return search.plan["pruned"]


# The second mask leaves so few bits that fingerprints collide.
@pytest.mark.parametrize("mask", [0xFFFFFFFF, 0x80000003])
def test_pruned_equals_plain(mask, monkeypatch, request):
    real = corpus.symbol_values
    monkeypatch.setattr(corpus, "symbol_values", lambda alphabet: real(alphabet) & np.uint32(mask))
    rng = random.Random(5)
    cases = [(zipfian(rng), rng.choice([2, 2, 3, 4])) for _ in range(100)]
    plain = [results(strings, min_size=size) for strings, size in cases]

    request.getfixturevalue("always_pruned")
    assert all(is_pruned(strings) for strings, _ in cases if any(strings))
    pruned = [results(strings, min_size=size) for strings, size in cases]
    assert pruned == plain

    analogies = [found for found, _ in plain]
    by_brute_force = [brute_force.analogies(strings) for strings, _ in cases[:15]]
    assert analogies[:15] == by_brute_force
    assert sum(map(len, analogies)) > 1000


@pytest.mark.parametrize(("name", "unit"), [("ja", "char"), ("en", "word"), ("en", "char")])
def test_pruning_is_chosen_for_sentences(data, name, unit, monkeypatch):
    path = data / "sentences" / f"{name}_tanaka_40k.txt"
    strings = padan.read_corpus(path)[:20_000]
    assert is_pruned(strings, unit)
    pruned = list(padan.clusters(strings, unit=unit))

    monkeypatch.setattr(groups, "prune", lambda *_: None)
    assert list(padan.clusters(strings, unit=unit)) == pruned != []


def fingerprints_with_repeats(seed):
    """Distinct sums of one of 30 stems and one of 30 endings, so that many differences repeat."""
    rng = np.random.default_rng(seed)
    parts = rng.integers(2**32, size=(60, 2), dtype=np.uint32)
    stems = parts[rng.integers(30, size=200)]
    endings = parts[30 + rng.integers(30, size=200)]
    return np.unique(stems + endings, axis=0)


def repeats_by_brute_force(fingerprints, search, least):
    """The pairs of two items, in the slabs that are searched, whose difference is frequent."""
    differences = {}
    for left, right in product(range(len(fingerprints)), repeat=2):
        lanes = fingerprints[right] - fingerprints[left]
        differences[left, right] = tuple(lanes.tolist())
    counts = Counter(differences.values())

    pairs = []
    for (left, right), difference in differences.items():
        residue = difference[corpus.BUCKET_LANE] % search.modulus
        if left != right and counts[difference] >= least and residue < search.count:
            pairs.append((left, right))
    return sorted(pairs)


@pytest.mark.parametrize("block", [1, 50, 2048])
@pytest.mark.parametrize("bucket", [1, 12, 100])
def test_slabs_keep_every_repeat_and_little_else(block, bucket, monkeypatch):
    monkeypatch.setattr(slabs, "_BLOCK", block)
    monkeypatch.setattr(slabs, "_BUCKET_SIZE", bucket)
    # One filter is overfull, and the others are too large for the cache.
    filter_bits = 1 if bucket == 1 else 10_000 // bucket
    monkeypatch.setattr(slabs, "_FILTER_BITS", filter_bits)

    fingerprints = fingerprints_with_repeats(seed=block)
    weights = np.ones(len(fingerprints), np.int64)
    search = slabs.Slabs(fingerprints, weights)
    for least in (2, 4):
        left, right = search.repeats(range(search.count), least)
        found = sorted(zip(left.tolist(), right.tolist(), strict=True))
        assert found == repeats_by_brute_force(fingerprints, search, least) != []


def has_member(cluster, string):
    return any(string in pair for pair in cluster.pairs)


def test_skipped_work_only_selects():
    strings = random_words(random.Random(6), "abcd", shortest=1, longest=5, count=300)
    everything = list(padan.clusters(strings))
    for top in (1, 7, 200):
        assert list(padan.clusters(strings, top=top)) == everything[:top]
    for size in (3, 10):
        expected = [cluster for cluster in everything if len(cluster) >= size]
        assert list(padan.clusters(strings, min_size=size)) == expected != []
    for focus in strings[:5]:
        expected = [cluster for cluster in everything if has_member(cluster, focus)]
        assert list(padan.clusters(strings, focus=focus)) == expected != []


def test_spilling_to_disk(kata, monkeypatch, caplog):
    expected = results(kata)
    monkeypatch.setattr(spill, "_SPOOL_BYTES", 100)
    monkeypatch.setattr(spill, "_SORT_BYTES", 100)
    monkeypatch.setattr(spill, "_CHUNK", 7)
    assert results(kata) == expected
    assert "sorted on disk" in caplog.text


@pytest.mark.parametrize("pruned", [False, True])
def test_a_long_run_is_estimated(pruned, monkeypatch, caplog, request):
    if pruned:
        request.getfixturevalue("always_pruned")
        monkeypatch.setattr(near_pairs, "_ROW", 1)  # More slabs than the sample takes.
    monkeypatch.setattr(estimate, "_SAMPLE_SECONDS", 0)
    monkeypatch.setattr(estimate, "_SAMPLE_TASKS", 8)
    monkeypatch.setattr(estimate, "_LONG_SECONDS", 0)
    strings = random_words(random.Random(7), "abcdefgh", shortest=3, longest=6, count=2000)
    output = padan.clusters(strings, jobs=1).jsonl()
    megabytes = sum(map(len, output)) / 1e6

    notes = [message for message in caplog.messages if "should take about" in message]
    note = notes[0]
    assert ("near pairs" in note) == pruned
    # The note ends with "give about 12 MB."
    foretold = float(note.split()[-2])
    assert 0.5 < foretold / megabytes < 2


@pytest.mark.parametrize("seed", range(4))
def test_tiles_and_counters_change_no_cluster(seed, monkeypatch):
    """Groups span several tiles, and one string in the last corpus is too long for a tile."""
    rng = random.Random(seed)
    strings = random_words(rng, "abcd", shortest=1, longest=6, count=500)
    strings += [f"{'ab' * 15}{word}" for word in strings[: 20 * seed]]
    selections = [{"min_size": 8}, {"top": 40}, {"min_size": 6, "focus": strings[0]}]
    fast = [list(padan.clusters(strings, **selection)) for selection in selections]
    assert max(map(len, fast[0])) > 50

    monkeypatch.setattr(wide_matrix, "_MOST_SYMBOLS", 0)
    monkeypatch.setattr(slabs, "_LEAST_TO_COUNT", NO_LIMIT)
    everything = list(padan.clusters(strings))
    assert fast[0] == [cluster for cluster in everything if len(cluster) >= 8]
    assert fast[1] == everything[:40]
    assert fast[2] == list(padan.clusters(strings, **selections[2]))


def test_the_fast_order_is_the_stable_one():
    keys = np.random.default_rng(0).integers(0, 9, 500)
    for scale in (1, 2**58):
        assert groups._stable_order(keys * scale).tolist() == keys.argsort(kind="stable").tolist()


@pytest.mark.parametrize("slack", [0.5, 3])
def test_partitions_lose_nothing_even_if_they_overflow(slack, monkeypatch):
    strings = random_words(random.Random(1), "abcdefgh", shortest=2, longest=6, count=400)
    expected = results(strings)
    monkeypatch.setattr(slabs, "_FEWEST_TO_PARTITION", 0)
    monkeypatch.setattr(slabs, "_PARTITION_SLACK", slack)
    assert results(strings) == expected
