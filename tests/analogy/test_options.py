import random
from itertools import permutations

import pytest

import padan


@pytest.fixture(scope="module")
def strings(examples):
    return padan.read_corpus([examples / "travel.txt", examples / "kata.txt"])


def test_line_order_repeats_and_jobs_change_no_byte(strings):
    shuffled = random.Random(0).sample(strings * 2, 2 * len(strings))
    assert "".join(padan.clusters(strings, jobs=1).jsonl()) == "".join(
        padan.clusters(shuffled, jobs=3).jsonl()
    )
    assert list(padan.analogies(strings, jobs=1)) == list(padan.analogies(shuffled, jobs=3))


def test_options_select_finished_clusters(strings):
    everything = list(padan.clusters(strings))
    assert [len(c) for c in everything] == sorted(map(len, everything), reverse=True)
    assert len({c.id for c in everything}) == len(everything)
    assert (
        list(padan.clusters(strings, min_size=3, max_size=11))
        == [c for c in everything if 3 <= len(c) <= 11]
        != []
    )
    assert list(padan.clusters(strings, top=20)) == everything[:20]
    focused = [c for c in everything if any("dibeli" in pair for pair in c.pairs)]
    assert list(padan.clusters(strings, focus="dibeli")) == focused != []


def test_a_key_names_the_opposition_in_any_corpus():
    [one], [other] = (
        padan.clusters([a, a + "nya", b, b + "nya"], focus=a)[:1]
        for a, b in (("ibu", "kopor"), ("es", "gedung"))
    )
    assert (one.key, one.label) == (other.key, "… : …nya")
    assert one.id != other.id


def test_case_accents_and_padding():
    assert padan.count_analogies(["Buku", "bukunya", "TEH", "tehnya"]) == 0
    assert padan.count_analogies(["Buku", "bukunya", "TEH", "tehnya"], lowercase=True) == 1
    assert list(padan.analogies([" cafe\u0301 ", "cafés", "thé", "the\u0301s", ""])) == [
        ("café", "cafés", "thé", "thés")
    ]


@pytest.mark.parametrize(
    ("strings", "options", "message"),
    [
        (["a", None], {}, "position 1"),
        (["a", "b", float("nan")], {}, "position 2"),
        ("one string", {}, "list of strings"),
        (["a"], {"unit": "byte"}, "char, word"),
        (["a"], {"quality": 90}, "0.9"),
        (["a"], {"min_size": 1}, "--min-size"),
        (["a"], {"jobs": 0}, "--jobs"),
        (["a" * 100_001], {}, "--max-length"),
        (["".join(letters) for letters in permutations("abcdefg")], {}, "anagrams.*--max-group"),
    ],
)
def test_refusals(strings, options, message):
    with pytest.raises(padan.InputError, match=message):
        padan.clusters(strings, **options)


def test_a_very_long_line_among_short_ones():
    long = "ab" * 35_000
    assert (long, long + "s", "x", "xs") in padan.analogies([long, long + "s", "x", "xs"])
