"""Each way of saving time or memory gives what the plain search gives."""

import random
from collections import Counter
from itertools import accumulate, product

import brute_force
import numpy as np
import pytest

import padan
from padan.analogy import corpus
from padan.analogy.search import estimate, groups, pruning, slabs
from padan.runtime import spill


def zipfian(rng):
    """A large alphabet of mostly rare symbols, with frames that repeat, and anagrams."""
    symbols = [chr(0x4E00 + number) for number in range(rng.choice([3, 12, 200]))]
    weights = list(accumulate(1 / rank for rank in range(1, len(symbols) + 1)))
    parts = [
        "".join(rng.choices(symbols, cum_weights=weights, k=rng.randint(0, 3))) for _ in range(12)
    ]
    return ["".join(rng.sample(parts, rng.randint(1, 2))) for _ in range(rng.randint(2, 60))]


def results(strings, **options):
    return list(padan.analogies(strings)), list(padan.clusters(strings, **options))


def is_pruned(strings, unit="char"):
    return groups.Search(corpus.Corpus(strings, unit, False, 10**6), 10**6).plan["pruned"]


@pytest.mark.parametrize("mask", [0xFFFFFFFF, 0x80000003])
def test_pruned_equals_plain(mask, monkeypatch, request):
    real = corpus.symbol_values
    monkeypatch.setattr(corpus, "symbol_values", lambda alphabet: real(alphabet) & np.uint32(mask))
    rng = random.Random(5)
    cases = [(zipfian(rng), rng.choice([2, 2, 3, 4])) for _ in range(100)]
    plain = [results(strings, min_size=size) for strings, size in cases]
    request.getfixturevalue("always_pruned")
    assert all(is_pruned(strings) for strings, _ in cases if any(strings))
    assert [results(strings, min_size=size) for strings, size in cases] == plain
    assert [found for found, _ in plain[:15]] == [
        brute_force.analogies(filter(None, s)) for s, _ in cases[:15]
    ]
    assert sum(len(found) for found, _ in plain) > 1000


@pytest.mark.parametrize(("name", "unit"), [("ja", "char"), ("en", "word"), ("en", "char")])
def test_pruning_is_chosen_for_sentences(data, name, unit, monkeypatch):
    strings = padan.read_corpus(data / "sentences" / f"{name}_tanaka_40k.txt")[:20_000]
    assert is_pruned(strings, unit)
    pruned = list(padan.clusters(strings, unit=unit))
    monkeypatch.setattr(groups, "prune", lambda *_: None)
    assert list(padan.clusters(strings, unit=unit)) == pruned != []


@pytest.mark.parametrize("block", [1, 50, 2048])
@pytest.mark.parametrize("bucket", [1, 12, 100])
def test_slabs_keep_every_repeat_and_little_else(block, bucket, monkeypatch):
    monkeypatch.setattr(slabs, "_BLOCK", block)
    monkeypatch.setattr(slabs, "_BUCKET_SIZE", bucket)
    monkeypatch.setattr(
        slabs, "_FILTER_BITS", 1 if bucket == 1 else 10_000 // bucket
    )  # Overfull, and far.
    rng = np.random.default_rng(block)
    parts = rng.integers(2**32, size=(60, 2), dtype=np.uint32)
    items = np.unique(
        parts[rng.integers(30, size=200)] + parts[30 + rng.integers(30, size=200)], axis=0
    )
    search = slabs.Slabs(items, np.ones(len(items), np.int64))
    difference = {
        (a, b): tuple((items[b] - items[a]).tolist())
        for a, b in product(range(len(items)), repeat=2)
    }
    counts = Counter(difference.values())
    for least in (2, 4):
        expected = {
            pair
            for pair, d in difference.items()
            if counts[d] >= least and d[0] % search.modulus < search.count
        }
        found = zip(
            *(side.tolist() for side in search.repeats(range(search.count), least)), strict=True
        )
        assert sorted(found) == sorted((a, b) for a, b in expected if a != b) != []


def test_skipped_work_only_selects():
    rng = random.Random(6)
    strings = ["".join(rng.choices("abcd", k=rng.randint(1, 5))) for _ in range(300)]
    everything = list(padan.clusters(strings))
    for top in (1, 7, 200):
        assert list(padan.clusters(strings, top=top)) == everything[:top]
    for size in (3, 10):
        assert (
            list(padan.clusters(strings, min_size=size))
            == [c for c in everything if len(c) >= size]
            != []
        )
    for focus in strings[:5]:
        expected = [c for c in everything if any(focus in pair for pair in c.pairs)]
        assert list(padan.clusters(strings, focus=focus)) == expected != []


def test_spilling_to_disk(kata, monkeypatch, caplog):
    expected = results(kata)
    for name, size in (("_SPOOL_BYTES", 100), ("_SORT_BYTES", 100), ("_CHUNK", 7)):
        monkeypatch.setattr(spill, name, size)
    assert results(kata) == expected
    assert "sorted on disk" in caplog.text


@pytest.mark.parametrize("pruned", [False, True])
def test_a_long_run_is_estimated(pruned, monkeypatch, caplog, request):
    if pruned:
        request.getfixturevalue("always_pruned")
        monkeypatch.setattr(pruning, "_ROW", 1)  # More slabs than the sample takes.
    rng = random.Random(7)
    strings = ["".join(rng.choices("abcdefgh", k=rng.randint(3, 6))) for _ in range(2000)]
    monkeypatch.setattr(estimate, "_SAMPLE_SECONDS", 0)
    monkeypatch.setattr(estimate, "_LONG_SECONDS", 0)
    megabytes = sum(map(len, padan.clusters(strings, jobs=1).jsonl())) / 1e6
    [note] = [message for message in caplog.messages if "should take about" in message][:1]
    assert ("near pairs" in note) == pruned
    assert 0.5 < float(note.split()[-2]) / megabytes < 2
