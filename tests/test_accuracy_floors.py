"""Floors a little under each shipped model's figures, from raw text. The model cards have the figures."""

import pytest

import padan
from training.genres.corpus import HERE, is_for_tuning, is_real, shared_genres
from training.genres.marked import read_marked


def figures(key, model):
    scores = padan.score(key, padan.resolve_many(key, model=model, jobs=2), singletons="drop")
    return scores["pronouns"]["third"]["f1"], scores["conll"]


@pytest.mark.parametrize(("model", "floors"), [("sieve", (0, 0)), ("ranker", (0.5, 0.5)), ("neural", (0.8, 0.7))])
def test_real_text(data, model, floors):
    pronouns, conll = figures(list(filter(is_real, shared_genres(data, "test")))[::2], model)
    assert pronouns > floors[0], (pronouns, conll)
    assert conll > floors[1]


@pytest.mark.parametrize(("model", "floor"), [("ranker", 0.2), ("neural", 0.7)])
def test_written_text_that_was_not_trained_on(model, floor):
    """This needs no corpus from outside."""
    records = [record for path in sorted(HERE.glob("written/a-*.txt")) for record in read_marked(path)]
    pronouns, _ = figures(list(filter(is_for_tuning, map(padan.Document.from_dict, records))), model)
    assert pronouns > floor
