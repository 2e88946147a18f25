"""Floors a little under each shipped model's figures, from raw text, and under those of morphology.

The model cards and the manual have the figures.
"""

import pytest

import padan
from benchmarks.paradigm_grouping import best_match_f1, by_paradigms
from training.genres.corpus import HERE, is_for_tuning, is_real, shared_genres
from training.genres.marked import read_marked


def figures(key, model):
    scores = padan.score(key, padan.resolve_many(key, model=model, jobs=2), singletons="drop")
    return scores["pronouns"]["third"]["f1"], scores["conll"]


@pytest.mark.parametrize(
    ("model", "floors"),
    [
        ("sieve", (0.23, 0.37)),
        ("ranker", (0.55, 0.52)),
        ("compact", (0.78, 0.72)),
        ("neural", (0.83, 0.78)),
    ],
)
def test_real_text(data, model, floors):
    pronouns, conll = figures(list(filter(is_real, shared_genres(data, "test")))[::3], model)
    assert pronouns > floors[0], (pronouns, conll)
    assert conll > floors[1]


@pytest.mark.parametrize(
    ("model", "floor"), [("ranker", 0.35), ("compact", 0.72), ("neural", 0.77)]
)
def test_written_text_that_was_not_trained_on(model, floor):
    """This needs no corpus from outside."""
    records = [
        record for path in sorted(HERE.glob("written/a-*.txt")) for record in read_marked(path)
    ]
    pronouns, _ = figures(
        list(filter(is_for_tuning, map(padan.Document.from_dict, records))), model
    )
    assert pronouns > floor


def test_inflection_from_a_hundred_examples(data):
    folder = data / "morphology" / "inflection"
    test = padan.read_inflections(folder / "spanish-test.tsv")[:300]
    queries = [(lemma, features) for lemma, _, features in test]
    found = padan.inflect(padan.read_inflections(folder / "spanish-low.tsv"), queries)
    right = sum(each.form == form for each, (_, form, _) in zip(found, test, strict=True))
    assert right > 0.55 * len(test)


def test_paradigms_of_a_language_with_prefixes(data):
    folder = data / "morphology" / "paradigms"
    words = padan.read_corpus(folder / "persian-counts.txt", input_format="counts")
    blocks = (folder / "persian-gold.txt").read_text("utf-8").strip().split("\n\n")
    f1, _ = best_match_f1(by_paradigms(words), [block.splitlines() for block in blocks])
    assert f1 > 72
