"""Floors a little under each shipped model's figures, from raw text.

The model cards have the figures.
"""

import pytest

import padan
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
