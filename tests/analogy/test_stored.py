import json
import random

import pytest

import padan


@pytest.fixture(scope="module")
def clusters(kata, travel):
    rng = random.Random(0)
    noise = ["".join(rng.choices("ab😀", k=rng.randint(1, 4))) for _ in range(30)]
    return list(padan.clusters(kata + travel + noise))


def test_jsonl_and_nlg_round_trips(clusters, write):
    assert (
        padan.read_clusters(write("a.jsonl", "\n".join(json.dumps(c.to_dict()) for c in clusters)))
        == clusters
    )
    assert (
        padan.read_clusters(
            write("b.jsonl", "\n".join(json.dumps({"pairs": c.pairs}) for c in clusters))
        )
        == clusters
    )
    assert (
        padan.read_clusters(
            write("a.nlg", "# a == b\r\n" + "\r\n".join(c.to_nlg() for c in clusters))
        )
        == clusters
    )


def test_nlg_pairs_are_turned_the_usual_way(write):
    [cluster] = padan.read_clusters(write("a.txt", "tehnya : teh :: bukunya : buku"))
    assert (cluster.pairs, cluster.label) == ((("buku", "bukunya"), ("teh", "tehnya")), "… : …nya")


def test_nlg_grids(write):
    line = "main : mainan : None :: makan : makanan : dimakan"
    [grid] = padan.read_grids(write("a.txt", f"{line}\n\n# No of grids produced: 1\n"))
    assert (grid.to_nlg(), grid.predict(0, 2)) == (line, "dimain")


@pytest.mark.parametrize("string", ["a : b", "a :: b", "#a", "a :"])
def test_nlg_says_what_it_cannot_hold(string):
    with pytest.raises(padan.InputError, match="cannot hold"):
        padan.clusters([string, "x" + string, "b", "xb"])[0].to_nlg()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("just a sentence\n", "not a cluster file"),
        ('{"pairs": [["a", "b"]]}\n{"text": "a"}', "line 2: a cluster needs `pairs`"),
        ('{"pairs": [["a", 1]]}', "two different strings"),
        ('{"pairs": [["a", "b"]], "version": 2}', "newer Padan"),
        ('{"pairs": [["a", "b"]], "distance": "2"}', "'distance' holds str"),
        ("a : b :: c : d :: e", "line 1: not two or more rows"),
        ("go : went :: be : was", "no formal analogies"),
        ("a : ab : abc :: x : xb : xbc", "this is a grid"),
    ],
)
def test_refusals(write, content, message):
    with pytest.raises(padan.InputError, match=message):
        padan.read_clusters(write("a", content))


def test_null_fields_are_worked_out(write):
    [cluster] = padan.read_clusters(
        write("a.jsonl", '{"pairs": [["a", "as"], ["b", "bs"]], "label": null, "rate": null}')
    )
    assert (cluster.label, cluster.rate) == ("… : …s", 1)


def test_random_nlg_text_comes_back_or_is_refused(write):
    rng, kept = random.Random(0), 0
    for _ in range(100):
        stems = [
            "".join(rng.choices(["a", "é", " ", ":", "#", "None", "\t", "\u2028", "😀"], k=3))
            for _ in range(3)
        ]
        found = padan.clusters([stem + ending for stem in stems for ending in ("x", "xnya")])
        try:
            text = "".join(cluster.to_nlg() + "\n" for cluster in found)
        except padan.InputError:
            continue
        kept += 1
        assert {c.id for c in padan.read_clusters(write("a.txt", text), encoding="utf-8")} == {
            c.id for c in found
        }
    assert 20 < kept < 100


@pytest.mark.parametrize("field", ['"rate": NaN', f'"distance": {10**30}'])
def test_numbers_out_of_range(write, field):
    with pytest.raises(padan.InputError, match=r"line 1: .* out of range"):
        padan.read_clusters(
            write("a.jsonl", '{"pairs": [["a", "as"], ["b", "bs"]], ' + field + "}")
        )


def test_counts_follow_pairs_removed_by_hand(write, kata):
    record = padan.clusters(kata)[0].to_dict()
    [cluster] = padan.read_clusters(
        write("a.jsonl", json.dumps(record | {"pairs": record["pairs"][:3]}))
    )
    assert (cluster.id, cluster.analogies) == (record["id"], (3, 3, 3))
