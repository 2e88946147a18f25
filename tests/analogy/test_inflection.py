import random

import numpy as np
import pytest
from scipy import sparse

import padan
from padan.analogy.morphology.alignment import shared_stretches
from padan.analogy.morphology.changes import readings_of
from padan.analogy.morphology.inflection import network
from padan.analogy.morphology.letters import find_vowels

VOWELS = frozenset("aeiou")


def rows(text):
    return [tuple(row.split(",")) for row in text.split()]


def made_up_stems(count, seed):
    """Stems with vowel harmony: each has only back vowels, or only front ones."""
    rng = random.Random(seed)
    stems = set()
    while len(stems) < count:
        vowels = rng.choice(["aou", "ei"])
        syllables = [rng.choice("bdgklmnprst") + rng.choice(vowels) for _ in range(2)]
        stems.add("".join(syllables) + rng.choice("klmnrt"))
    return rng.sample(sorted(stems), count)


def harmonic(stem, features):
    suffixes = {"PL": "lAr", "ABL": "dAn", "LOC": "dA", "PSS": "sA"}
    ending = "".join(suffixes.get(feature, "") for feature in features.split(";"))
    return stem + ending.replace("A", "a" if stem[1] in "aou" else "e")


@pytest.mark.parametrize(
    ("examples", "lemma", "form"),
    [
        ("sulat,sumulat,X", "basa", "bumasa"),
        ("sulat,susulat,X takbo,tatakbo,X", "bili", "bibili"),
        ("buku,buku-buku,X", "rumah", "rumah-rumah"),
        ("sing,sang,X ring,rang,X", "drink", "drank"),
        ("Baum,Bäume,X", "Kahn", "Kähne"),
        ("kataba,maktūb,X", "darasa", "madrūs"),
        ("walk,walked,X jump,jumped,X try,tried,X cry,cried,X play,played,X", "dry", "dried"),
        ("a.b,a.b+,X", "c(d", "c(d+"),
    ],
)
def test_a_few_examples_carry_their_change(examples, lemma, form):
    [found] = padan.inflect(rows(examples), [(lemma, "X")])
    best = found.candidates[0]
    assert (best.form, best.basis) == (form, "analogy")
    assert best.examples
    assert set(best.examples) <= set(rows(examples))


def test_a_bundle_follows_from_three_others():
    examples = rows("ev,evde,LOC;SG ev,evlerde,LOC;PL el,elden,ABL;SG")
    [found] = padan.inflect(examples, [("kedi", "PL;ABL")])
    best = found.candidates[0]
    assert (best.form, best.basis) == ("kedilerden", "features")
    assert set(best.examples) == set(examples)


def test_harmony_is_learned_for_new_stems_and_a_new_bundle():
    bundles = ["N", "N;PL", "N;ABL", "N;LOC", "N;PL;LOC", "N;PSS", "N;PL;PSS", "N;PSS;LOC"]
    stems = made_up_stems(200, seed=0)
    examples = [
        (stem, harmonic(stem, features), features)
        for stem, features in zip(stems[:160], bundles * 20, strict=True)
    ]
    queries = [(stem, wanted) for stem in stems[160:] for wanted in ("N;PL", "N;PL;PSS;LOC")]
    found = padan.inflect(examples, queries, top=2)
    right = [each.form == harmonic(each.lemma, each.features) for each in found]
    assert sum(right) >= 0.9 * len(queries)
    for each in found:
        confidences = [candidate.confidence for candidate in each.candidates]
        assert confidences == sorted(confidences, reverse=True)
        assert len(confidences) <= 2
        assert sum(confidences) <= 1
    assert padan.inflect(examples[::-1], queries, top=2) == found


def test_an_example_answers_its_own_query():
    examples = rows("go,went,PST walk,walked,PST talk,talked,PST")
    [found] = padan.inflect(examples, [("go", "PST")])
    assert found.candidates == (padan.Candidate("went", 1, "given", (examples[0],)),)


def test_an_unknown_feature_is_named_and_lowers_the_confidence(caplog):
    known, unknown = padan.inflect(rows("walk,walked,V;PST"), rows("jump,V;PST jump,V;PST;NEG"))
    assert "'NEG'" in caplog.text
    assert unknown.candidates[0].confidence < known.candidates[0].confidence / 2


@pytest.mark.parametrize(
    ("examples", "queries", "message"),
    [
        ([], [("a", "X")], "no example"),
        ("examples.tsv", [], "padan.read_inflections"),
        ([("a", "b")], [], "example number 1"),
        ([("a", "b", "X")], [("a", "X"), ("a", None)], "query number 2"),
        ([("a", "b", "X")], [("a" * 201, "X")], "over 200 characters"),
    ],
)
def test_bad_input(examples, queries, message):
    with pytest.raises(padan.InputError, match=message):
        padan.inflect(examples, queries)


def test_queries_may_be_whole_rows(tmp_path):
    path = tmp_path / "queries.tsv"
    path.write_text("a\tX\r\n\nb\tform\tY\nc\t\tZ\nd\tW\t\n")
    assert padan.read_queries(path) == rows("a,X b,Y c,Z d,W")
    path.write_text("a\tX\nb Y\n")
    with pytest.raises(padan.InputError, match="line 2: not a lemma and features"):
        padan.read_queries(path)


def test_every_alignment_and_reading_spells_its_own_example():
    rng = random.Random(0)
    for _ in range(400):
        word, form = ("".join(rng.choices("abik.\\", k=rng.randint(1, 9))) for _ in range(2))
        word_done = form_done = 0
        for stretch in shared_stretches(word, form, VOWELS):
            assert stretch.in_word >= word_done
            assert stretch.in_form >= form_done
            word_done, form_done = stretch.word_end, stretch.form_end
            assert word[stretch.in_word : word_done] == form[stretch.in_form : form_done]
        assert {change.apply(word) for change in readings_of(word, form, VOWELS)} == {form}


def test_vowels_are_found_in_any_script():
    stems = made_up_stems(300, seed=1)
    assert find_vowels(stems) == VOWELS
    cyrillic = str.maketrans("aeioubdgklmnprst", "аеиоубдгклмнпрст")
    assert find_vowels(stem.translate(cyrillic) for stem in stems) == set("аеиоу")


def test_the_gradients_are_those_of_the_loss(monkeypatch):
    monkeypatch.setattr(network, "_UNIT_DROPOUT", 0)
    rng = np.random.default_rng(0)
    facts = sparse.csr_matrix(rng.random((6, 5)) < 0.5, dtype=np.float32)
    bars = np.zeros((6, 4), np.float32)
    actions = rng.integers(4, size=6)
    model = network.Network(5, 4, seed=0)

    def loss():
        return -model.log_probabilities(facts, bars)[np.arange(6), actions].mean()

    gradients = model._gradients(facts, bars, actions)
    for weights, gradient in zip(model._weights, gradients, strict=True):
        steepest = np.unravel_index(np.abs(gradient).argmax(), gradient.shape)
        before = loss()
        weights[steepest] += 1e-3
        assert (loss() - before) / 1e-3 == pytest.approx(gradient[steepest], rel=0.1)
        weights[steepest] -= 1e-3
