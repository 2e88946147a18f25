import random
from itertools import combinations

import pytest

import padan

WORDS = (
    "makan makanan memakan dimakan minum minuman meminum diminum beli dibeli main mainan".split()
)


def test_a_paradigm_with_predictions():
    [grid] = padan.grids(padan.clusters(WORDS))
    assert sorted(grid.columns) == ["base", "… : di…", "… : me…", "… : …an"]
    assert [row[0] for row in grid.cells] == ["makan", "minum", "beli", "main"]
    assert grid.saturation == 0.75
    assert {filler for *_, filler in grid.to_dict()["predicted"]} == {
        "belian",
        "mebeli",
        "dimain",
        "memain",
    }


@pytest.mark.parametrize("saturation", [0, 0.6, 0.9, 1])
def test_every_rectangle_is_an_analogy(saturation):
    rng = random.Random(0)
    stems = ["".join(rng.choices("abkn", k=rng.randint(2, 4))) for _ in range(25)]
    forms = ["{}", "{}an", "ka{}", "ka{}an", "{}k", "b{}"]
    grids = padan.grids(
        padan.clusters(f.format(s) for s in stems for f in rng.sample(forms, 4)),
        saturation=saturation,
    )
    assert max(len(grid.columns) for grid in grids) > 2
    for grid in grids:
        assert grid.saturation >= saturation
        for one, other in combinations(grid.cells, 2):
            for (a, c), (b, d) in combinations(
                [both for both in zip(one, other, strict=True) if all(both)], 2
            ):
                assert padan.is_analogy(a, b, c, d) or a in (b, c) or (a, b) == (d, c)


def test_features_part_inflection_classes():
    rows = [(verb, verb + "s", "V;3;SG") for verb in ("walk", "jump", "call", "bake", "love", "go")]
    rows += [(verb, verb + "ed", "V;PST") for verb in ("walk", "jump")]
    rows += [("bake", "baked", "V;PST"), ("love", "loved", "V;PST"), ("go", "went", "V;PST")]
    one, other = padan.inflection_grids(rows)
    assert one.columns == other.columns == ("lemma", "V;3;SG", "V;PST")
    assert not any("go" in row for row in one.cells + other.cells)
    assert {
        len({row[0].endswith("e") for row in grid.cells if row[2]}) for grid in (one, other)
    } == {1}


def test_progress_goes_with_the_building():
    shares = []
    padan.grids(padan.clusters(WORDS), progress=shares.append)
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] == 1
