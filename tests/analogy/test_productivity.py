"""Features against chance, allomorphs, and the forms that are predicted from clusters."""

import itertools
import json
import pickle
import random
from collections import Counter
from pathlib import Path

import pytest

import padan
from padan.analogy.oppositions.chance import coincidence_rates

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="module")
def words():
    return padan.read_corpus(EXAMPLES / "kamus.txt")


@pytest.fixture(scope="module")
def clusters(words):
    return list(padan.clusters(words, min_size=3))


def generated(clusters, label, string, **options):
    [chosen] = padan.select_clusters(clusters, names=label)
    corpus = [word for cluster in clusters for pair in cluster.pairs for word in pair]
    space = padan.FeatureSpace([chosen], corpus=corpus, related=clusters)
    return [made.counterpart for made in space.generate([string], **options)]


def test_the_rate_of_coincidence_is_that_of_all_possible_stems():
    words = ["abba", "baab", "abca", "cab", "aac"]
    bigrams = Counter(pair for word in words for pair in itertools.pairwise(word))
    firsts = Counter(first for first, _ in bigrams.elements())
    for length in range(1, 5):
        rate = 0
        for stem in itertools.product("abc", repeat=length):
            chance = firsts[stem[0]] / firsts.total()
            for pair in itertools.pairwise(stem):
                chance *= bigrams[pair] / firsts[pair[0]]
            rate += chance**2
        assert coincidence_rates(words)[length] == pytest.approx(rate)


def test_short_words_make_the_largest_clusters_but_not_the_first_features(words):
    rng = random.Random(0)
    noise = {"".join(rng.choices("aiudkmnt", k=rng.randint(1, 3))) for _ in range(1500)}
    found = padan.clusters([*words, *noise], top=400)
    features = padan.features(found, corpus=[*words, *noise])
    is_real = [set(words).issuperset(feature.example) for feature in features]
    assert all(is_real[:3])
    assert features[0].cluster.label == "… : di…"
    assert features[0].size > features[0].productivity > 30
    assert max(features, key=lambda feature: feature.size).productivity < 1


@pytest.mark.parametrize("filtered", [True, False])
def test_an_affix_is_generated_where_its_label_has_it(words, filtered):
    strays = ["lai", "mulai", "sim", "musim", "rah", "murah"]
    found = list(padan.clusters([*words, *strays], min_size=3, quality=0))
    [mixed] = padan.select_clusters(found, names="… : …mu")
    assert ("lai", "mulai") in mixed.pairs
    assert generated(found, "… : …mu", "lampu", filtered=filtered) == ["lampumu"]


def test_a_word_is_inserted_where_its_label_has_it(write):
    first = ["sit down", "come in", "go on", "hold it", "try this", "wait here"]
    pairs = [(each, f"please {each}") for each in first]
    pairs.append(("you may go", "you may please go"))
    [cluster] = padan.read_clusters(write("saved.jsonl", json.dumps({"pairs": pairs})))
    made = padan.FeatureSpace([cluster]).generate(["you may sit", "we please them"], filtered=False)
    assert [each.counterpart for each in made] == ["please you may sit", "please we please them"]


def test_allomorphs_have_their_environments(words, clusters):
    family = padan.extensions(clusters, corpus=words)[0]
    environments = dict(zip(family.label.split(" | "), family.environments, strict=True))
    assert len(environments) == 8
    assert environments["… : mem…"] == "before b"
    assert environments["t… : men…"] == "replaces t"


@pytest.mark.parametrize(
    ("given", "made"),
    [
        ("tarik", "menarik"),
        ("bilas", "membilas"),
        ("pakan", "memakan"),
        ("larang", "melarang"),
        ("angkut", "mengangkut"),
        ("siram", "menyiram"),
    ],
)
def test_the_edge_chooses_the_allomorph(clusters, given, made):
    known = {word for cluster in clusters for pair in cluster.pairs for word in pair}
    assert generated(clusters, "… : mem…", given) == [made] * (made not in known)


def test_a_vowel_may_choose_the_allomorph():
    rng = random.Random(0)
    words = []
    for vowels, plural in [("aou", "lar"), ("ei", "ler")] * 30:
        stem = "".join(rng.choice("bdgkmnpst") + rng.choice(vowels) for _ in range(2)) + "k"
        words += [stem, stem + plural]
    found = list(padan.clusters(words, min_size=5))
    [family] = [each for each in padan.extensions(found) if each.kind == "allomorphs"]
    assert set(family.environments) == {"if the last vowel is a, o, u", "if the last vowel is e, i"}
    assert generated(found, "… : …lar", "bitek") == ["bitekler"]


def predictions(grids):
    return {filler for grid in grids for *_, filler in grid.to_dict()["predicted"]}


def test_an_affix_with_one_kind_of_stem_is_given_to_no_other():
    found = list(padan.clusters(padan.read_corpus(EXAMPLES / "kata.txt")))
    predicted = predictions(padan.grids(found))
    assert "bacaan" in predicted
    assert not [filler for filler in predicted if filler.startswith("mem")]
    assert generated(found, "… : mem…", "makan", filtered=False) == []
    assert generated(found, "… : mem…", "balas", filtered=False) == ["membalas"]


def test_grids_predict_the_right_allomorph_and_no_word_of_the_corpus(words, clusters):
    grids = padan.grids(clusters, corpus=[*words, "ambilan"])
    predicted = predictions(grids)
    assert {"menyiram", "memotong", "mengunci", "menjemput"} <= predicted
    assert not {"mengsiram", "mempotong", "memjemput"} & predicted
    assert predicted.isdisjoint([*words, "ambilan"])
    assert "ambilan" in [filler for *_, filler in grids[0].to_dict()["attested"]]
    assert pickle.loads(pickle.dumps(grids[0])).to_dict() == grids[0].to_dict()
