"""The options of the search: what they select, what they leave alone, and what is refused."""

import random
from itertools import permutations

import pytest

import padan
from padan.settings import spelled_for

# The 5,040 orders of seven letters make 25 million ratios with no count difference.
TOO_MANY_ANAGRAMS = ["".join(letters) for letters in permutations("abcdefg")]


@pytest.fixture(scope="module")
def strings(examples):
    return padan.read_corpus([examples / "travel.txt", examples / "kata.txt"])


def jsonl(strings, jobs):
    return "".join(padan.clusters(strings, jobs=jobs).jsonl())


def test_line_order_repeats_and_jobs_change_no_byte(strings):
    twice = strings * 2
    shuffled = random.Random(0).sample(twice, len(twice))
    assert jsonl(strings, jobs=1) == jsonl(shuffled, jobs=3)
    assert list(padan.analogies(strings, jobs=1)) == list(padan.analogies(shuffled, jobs=3))


def test_options_select_finished_clusters(strings):
    everything = list(padan.clusters(strings))
    sizes = [len(cluster) for cluster in everything]
    assert sizes == sorted(sizes, reverse=True)
    ids = {cluster.id for cluster in everything}
    assert len(ids) == len(everything)

    middling = [cluster for cluster in everything if 3 <= len(cluster) <= 11]
    assert list(padan.clusters(strings, min_size=3, max_size=11)) == middling != []

    assert list(padan.clusters(strings, top=20)) == everything[:20]

    focused = [cluster for cluster in everything if any("dibeli" in pair for pair in cluster.pairs)]
    assert list(padan.clusters(strings, focus="dibeli")) == focused != []


def cluster_of_nya(stem, other_stem):
    strings = [stem, stem + "nya", other_stem, other_stem + "nya"]
    return padan.clusters(strings, focus=stem)[0]


def test_a_key_names_the_opposition_in_any_corpus():
    one = cluster_of_nya("ibu", "kopor")
    other = cluster_of_nya("es", "gedung")
    assert one.key == other.key
    assert one.label == "… : …nya"
    assert one.id != other.id


def test_case_accents_and_padding():
    mixed_case = ["Buku", "bukunya", "TEH", "tehnya"]
    assert padan.count_analogies(mixed_case) == 0
    assert padan.count_analogies(mixed_case, lowercase=True) == 1

    untidy = [" cafe\u0301 ", "cafés", "thé", "the\u0301s", ""]
    assert list(padan.analogies(untidy)) == [("café", "cafés", "thé", "thés")]


@pytest.mark.parametrize(
    ("strings", "options", "message"),
    [
        (["a", None], {}, "position 1"),
        (["a", "b", float("nan")], {}, "position 2"),
        ("one string", {}, "list of strings"),
        (["a"], {"unit": "byte"}, "char, word"),
        (["a"], {"quality": 90}, "0.9"),
        (["a"], {"min_size": 1}, "--min-size"),
        (["a"], {"min_size": 4, "max_size": 3}, "--max-size 3 is below --min-size 4"),
        (["a"], {"top": 0}, "--top"),
        (["a"], {"jobs": 0}, "--jobs"),
        (["a" * 100_001], {}, "--split sentences, or raise --max-length"),
        (TOO_MANY_ANAGRAMS, {}, "anagrams.*--max-group"),
    ],
)
def test_refusals(strings, options, message):
    with spelled_for("command"), pytest.raises(padan.InputError, match=message):
        padan.clusters(strings, **options)


def test_in_python_a_refusal_names_the_argument():
    strings = ["buku", "bukunya", "teh", "tehnya"]
    with pytest.raises(padan.InputError, match=r"2 pairs of strings differ as .* raise max_group"):
        padan.clusters(strings, max_group=1)


def test_a_very_long_line_among_short_ones():
    long = "ab" * 35_000
    terms = (long, long + "s", "x", "xs")
    assert terms in padan.analogies(terms)
