import pickle
import random

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import padan


@pytest.fixture(scope="module")
def space(travel):
    return padan.FeatureSpace(padan.clusters(travel), corpus=travel)


def values(space, string):
    return {
        evidence.cluster.label: (evidence.side, evidence.counterpart)
        for evidence in space.explain(string)
    }


def test_unseen_strings_join_at_attested_places_only(space):
    assert values(space, "He is a pilot.")["He … : She …"] == (-1, "She is a pilot.")
    assert values(space, "She is a pilot.")["He … : She …"] == (1, "He is a pilot.")
    for string in ("Help me now.", "Sheep are here.", "Please send for help.", ""):
        assert "He … : She …" not in values(space, string)


def test_members_keep_their_side_and_the_middle_is_right():
    [cluster] = padan.clusters(["orang", "seorang", "seseorang", "kali", "sekali"], top=1)
    vectors = padan.FeatureSpace([cluster]).project(["orang", "seorang", "seseorang", " kali "])
    assert vectors.toarray().ravel().tolist() == [-1, 1, 1, -1]


def random_case(seed, unit):
    rng = random.Random(seed)
    pieces = (
        ["a", "b", "ab", "ba", ".", "😀"]
        if seed % 2
        else ["a ", "b ", "ab ", "the ", "s ", "b", ", ", "彼"]
    )
    strings = ["".join(rng.choices(pieces, k=rng.randint(1, 5))) for _ in range(260)]
    return padan.FeatureSpace(padan.clusters(strings[:200], unit=unit, top=150)), strings[170:]


@pytest.mark.parametrize(("seed", "unit"), [(0, "char"), (1, "char"), (2, "word")])
def test_each_value_has_an_analogy_as_its_evidence(seed, unit):
    space, strings = random_case(seed, unit)
    joined = 0
    for string, vector in zip(strings, space.project(strings).toarray(), strict=True):
        found = space.explain(string)
        assert [(e.cluster, e.side) for e in found] == [
            (space.clusters[c], vector[c]) for c in np.flatnonzero(vector)
        ]
        for each in found:
            assert each.witness in each.cluster.pairs
            own = (each.text, each.counterpart)[:: -each.side]
            if not each.member and own != each.witness[::-1] and own != each.witness:
                assert padan.is_analogy(*each.witness, *own, unit=unit)
                joined += 1
    assert joined > 100


@pytest.mark.parametrize(("seed", "unit"), [(0, "char"), (1, "char"), (2, "word")])
def test_the_index_and_the_known_tokens_change_nothing(seed, unit):
    space, strings = random_case(seed, unit)
    fast = space.project(strings)
    space._index.lengths[:] = 0  # Every rule is tried on every string,
    space._rules.outer_tokens[:] = -1  # and every counterpart is read anew.
    assert fast.nnz > 100
    assert (fast != space.project(strings)).nnz == 0


def test_empty_spaces_and_inputs(space):
    assert padan.FeatureSpace([]).project(["a", ""]).shape == (2, 0)
    assert padan.FeatureSpace([]).explain("a") == []
    assert space.project([]).shape == (0, len(space.clusters))
    with pytest.raises(padan.InputError, match="position 1"):
        space.project(["a", None])


def test_generation(kata):
    space = padan.FeatureSpace(padan.clusters(kata, top=2), corpus=kata)
    made = {
        (each.counterpart, each.cluster.label)
        for each in space.generate(["meja", "buku", "dibacanya"])
    }
    assert {("mejanya", "… : …nya"), ("bacanya", "… : di…")} <= made
    assert {new for new, _ in made}.isdisjoint(kata)
    attested = [
        each.counterpart for each in space.generate(["meja", "mejaku", "kotak", "tamu"], ngram=3)
    ]
    assert "kotaknya" in attested
    assert "mejanya" not in attested  # No known word has `jan`.


def test_the_transformer_in_a_pipeline(travel):
    sentences = [s for s in travel if s.startswith(("He ", "She "))]
    labels = [s.split()[0] for s in sentences]
    model = clone(make_pipeline(padan.AnalogyVectorizer(min_size=4), LogisticRegression())).fit(
        sentences, labels
    )
    model = pickle.loads(pickle.dumps(model))
    assert model.predict(["She is a pilot.", "He is a pilot."]).tolist() == ["She", "He"]
    assert model[0].get_feature_names_out().tolist() == ["He … : She …"]
    assert padan.AnalogyVectorizer().fit_transform(iter(sentences)).shape[0] == len(sentences)


def test_comparison():
    ends = ["ran.", "is old.", "left early.", "paid.", "can swim.", "won."]
    mostly_he = [f"He {end}" for end in ends] + ["She ran.", "She paid."]
    mostly_she = [f"She {end}" for end in ends] * 2 + ["He won.", "It rains."]
    found = padan.compare({"one": mostly_he, "other": mostly_she})[0]
    assert (found.label, found.pairs, found.shared) == (
        "He … : She …",
        {"one": 2, "other": 1},
        True,
    )
    assert (found.left, found.right) == ({"one": 6, "other": 1}, {"one": 2, "other": 12})
    assert (found.favoured_by, found.favoured_side) == ("one", -1)
    from scipy.stats import chi2_contingency

    assert found.keyness == pytest.approx(
        chi2_contingency([[6, 2, 0], [1, 12, 1]], lambda_=0).statistic, abs=1e-3
    )


def test_he_and_she_in_the_tanaka_corpus(data):
    strings = padan.read_corpus(data / "sentences" / "en_tanaka_40k.txt")
    space = padan.FeatureSpace(padan.clusters(strings, top=1))
    given = ["please send for help .", "spring is here .", "he sells boats .", "she sells boats ."]
    assert space.project(given).toarray().ravel().tolist() == [0, 0, -1, 1]
