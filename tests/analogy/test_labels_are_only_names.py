"""A user may rename a cluster's label. Nothing but the name then changes."""

import json
from dataclasses import replace

import pytest

import padan
from padan.analogy.oppositions.sides import Sides, sides_of

NEW_LABELS = {
    "all the same": lambda cluster: "mine",
    "all different": lambda cluster: f"name {cluster.id} : …",
    "empty": lambda cluster: "",
}


@pytest.fixture(params=NEW_LABELS)
def rename(request):
    new_label = NEW_LABELS[request.param]
    return lambda clusters: [replace(cluster, label=new_label(cluster)) for cluster in clusters]


def without_labels(results):
    return [result.to_dict() | {"label": None} for result in results]


def test_compare_counts_the_same(travel, rename):
    corpora = {"one": travel[:100], "other": travel[100:]}
    clusters = padan.clusters(travel)
    renamed = rename(clusters)
    before = padan.compare(corpora, clusters)
    after = padan.compare(corpora, renamed)
    assert len(before) > 10
    assert without_labels(after) == without_labels(before)
    assert {found.label for found in after} <= {cluster.label for cluster in renamed}


@pytest.mark.parametrize("corpus", ["travel", "kata"])
def test_features_are_the_same(corpus, rename, request):
    clusters = padan.clusters(request.getfixturevalue(corpus))
    before = padan.features(clusters, repeats=True)
    after = padan.features(rename(clusters), repeats=True)
    assert {feature.role for feature in before} == {"grammar", "slot"}
    assert without_labels(after) == without_labels(before)


def test_allomorphs_are_the_same(rename):
    stems = {"mem": "baca beli buat bawa bayar buka", "meng": "ambil ajar isi ukur angkat ikat"}
    words = []
    for prefix, own in stems.items():
        for stem in own.split():
            words += [stem, prefix + stem]
    clusters = padan.clusters(words)
    before = padan.extensions(clusters)
    assert [found.kind for found in before] == ["allomorphs"]
    assert without_labels(padan.extensions(rename(clusters))) == without_labels(before)


def test_grids_have_the_same_cells(kata, rename):
    clusters = padan.clusters(kata)
    before = padan.grids(clusters)
    after = padan.grids(rename(clusters))
    assert [grid.cells for grid in after] == [grid.cells for grid in before]


def test_a_column_that_is_turned_round_says_so(write):
    lines = [
        "makan : makanan :: minum : minuman :: tulis : tulisan",
        "akan : makan :: inum : minum",
    ]
    suffix, prefix = padan.read_clusters(write("a.nlg", "\n".join(lines)))
    [grid] = padan.grids([suffix, prefix])
    assert grid.columns == ("base", "… : …an", "m… : …")
    [grid] = padan.grids([suffix, replace(prefix, label="mine")])
    assert grid.columns == ("base", "… : …an", "mine (reversed)")


@pytest.mark.parametrize("fields", [None, ("pairs", "label")])
def test_a_label_in_a_file_survives(kata, write, fields):
    cluster = padan.clusters(kata)[0]
    record = cluster.to_dict() | {"label": "passive"}
    saved = {field: record[field] for field in fields or record}
    [read] = padan.read_clusters(write("a.jsonl", json.dumps(saved)))
    assert read == replace(cluster, label="passive")
    assert list(sides_of([read])) == [Sides("…", "di…")]


def test_padans_own_label_is_made_of_the_sides(travel, kata, stored):
    clusters = [
        *padan.clusters(travel + kata),
        *padan.clusters(travel, unit="word"),
        *padan.read_clusters(stored / "clusters-1.jsonl"),
    ]
    assert [sides.label for sides in sides_of(clusters)] == [c.label for c in clusters]


def test_a_side_may_hold_a_colon():
    strings = ["so : it is", "so then it is", "well : we go", "well then we go"]
    assert Sides("… : …", "… then …") in sides_of(padan.clusters(strings))


def test_a_cluster_without_pairs_has_empty_sides(kata):
    emptied = replace(padan.clusters(kata)[0], pairs=(), analogies=())
    assert list(sides_of([emptied])) == [Sides("…", "…")]
