import json
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy import sparse

import padan


def records(output):
    return [json.loads(line) for line in output.splitlines()]


@pytest.fixture
def saved(run, examples, tmp_path):
    run("clusters", examples / "travel.txt", "-o", tmp_path / "clusters.jsonl")
    return tmp_path / "clusters.jsonl"


def test_the_table_hides_transpositions(run, write):
    corpus = write("a.txt", "buku\nbukunya\nteh\ntehnya\n")
    assert "transposes" not in run("clusters", corpus, "--format", "table")
    assert "transposes … : …nya" in run("clusters", corpus, "--format", "table", "--all")


def test_features_of_a_corpus_and_of_its_clusters(run, examples, saved, tmp_path):
    listed = records(run("features", saved, "--kind", "insertion"))
    assert {record["kind"] for record in listed} == {"insertion"}
    assert [r["id"] for r in listed] == [
        r["id"] for r in records(run("features", examples / "travel.txt", "--kind", "insertion"))
    ]
    assert "He … : She …" in run("features", saved, "--format", "table")
    run("features", saved, "-o", tmp_path / "features.jsonl")
    assert padan.read_clusters(tmp_path / "features.jsonl")[0].label


def test_project_gives_a_vector_for_each_line(run, write, saved, tmp_path):
    lines = ["He is a pilot.", "", "  He is a pilot. ", "x\u2028y"]
    given = write("new.txt", "\r\n".join(lines) + "\r\n")
    vectors = [
        json.loads(line)
        for line in run("project", saved, given, "--cluster", "He : She").split("\n")[:-1]
    ]
    assert [vector["text"] for vector in vectors] == lines
    assert [list(vector["features"].values()) for vector in vectors] == [[-1], [], [-1], []]

    run("project", saved, given, "-o", tmp_path / "out.npz")
    matrix, ids = sparse.load_npz(tmp_path / "out.npz"), np.load(tmp_path / "out.npz")["ids"]
    [first] = records(run("project", saved, "--text", lines[0], "--explain"))
    assert dict(zip(ids[matrix[0].indices], matrix[0].data, strict=True)) == first["features"]
    assert "She is a pilot." in [evidence["counterpart"] for evidence in first["evidence"].values()]
    assert "She is a pilot." in run("project", saved, given, "--format", "table")


def test_generate(run, saved):
    [made] = records(
        run("generate", saved, "--text", "He is a pilot.", "--cluster", "He … : She …")
    )
    assert (made["text"], made["source"], made["side"]) == ("She is a pilot.", "He is a pilot.", 1)
    assert (
        run(
            "generate",
            saved,
            "--text",
            "He is a pilot.",
            "--cluster",
            made["cluster"],
            "--format",
            "txt",
        )
        == "She is a pilot.\n"
    )
    with pytest.raises(padan.InputError, match="No cluster has the id"):
        run("generate", saved, "--text", "a", "--cluster", "nothing")


def test_solve(run, write, caplog):
    assert records(run("solve", "buku", "bukunya", "teh"))[0] == {"solution": "tehnya", "rank": 1}
    batch = write("a.tsv", "buku\tbukunya\tteh\n\ngo\twent\trun\nbroken\n=1\t=1x\t=2\t=2x")
    assert run("solve", "--batch", batch, "--keep-going", status=2) == "tehnya\n\n\n\n=2x\n"
    assert "a.tsv, line 4" in caplog.text


def test_grids_from_each_input(run, write, examples):
    text = run("grids", examples / "kata.txt", "--format", "nlg")
    assert " : None" in text
    assert run("grids", write("grids.txt", text), "--format", "nlg") == text
    clusters = write("clusters.txt", run("clusters", examples / "kata.txt", "--format", "nlg"))
    assert run("grids", clusters, "--format", "nlg") == text
    assert "*bacaan" in run("grids", examples / "kata.txt", "--format", "tsv")
    [grid] = records(
        run(
            "grids", write("eng.tsv", "walk\twalked\tV;PST\njump\tjumped\tV;PST\ngo\twent\tV;PST\n")
        )
    )
    assert (grid["columns"], grid["cells"]) == (
        ["lemma", "V;PST"],
        [["jump", "jumped"], ["walk", "walked"]],
    )


def test_compare_files_columns_and_cluster_files(run, write, travel, saved):
    parts = {
        "a": [s for s in travel if not s.startswith("She")],
        "b": [s for s in travel if not s.startswith("He")],
    }
    by_file = records(
        run("compare", *(write(f"{name}.txt", "\n".join(part)) for name, part in parts.items()))
    )
    table = write(
        "all.jsonl",
        "\n".join(json.dumps({"text": s, "part": n}) for n, part in parts.items() for s in part),
    )
    by_column = records(run("compare", table, "--by", "part"))
    assert by_file[0]["label"] == "He … : She …"
    assert [(r["key"], r["keyness"]) for r in by_file] == [
        (r["key"], r["keyness"]) for r in by_column
    ]
    same = records(run("compare", saved, write("copy.jsonl", saved.read_bytes())))
    assert {(record["keyness"], record["shared"]) for record in same} == {(0, True)}


def test_summary_and_pictures(run, write, saved, tmp_path):
    summary, sizes = json.loads(run("summary", saved)), [len(c) for c in padan.read_clusters(saved)]
    assert (summary["clusters"], summary["small"], summary["largest"]["size"]) == (
        len(sizes),
        sizes.count(2),
        max(sizes),
    )
    run("summary", saved, "-o", tmp_path / "a.png")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    run(
        "map",
        saved,
        "--text",
        "He paid $1 or $2 <b>.",
        "--cluster",
        "He : She",
        "-o",
        tmp_path / "a.svg",
    )
    assert "He paid $1 or $2 <b>." in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()


@pytest.mark.parametrize("command", ["features", "grids", "summary", "project", "generate"])
def test_nothing_found_is_a_success_with_a_note(run, write, caplog, command):
    empty = write("a.txt", "")
    run(command, empty, *([empty] if command in ("project", "generate") else []))
    assert "No " in caplog.text


def test_tables_that_a_spreadsheet_quoted(run, write, caplog):
    rows = [(stem, f"di{stem}", "V;PASS") for stem in ("makan", "minum")]
    plain = write("a.tsv", "".join("\t".join(row) + "\n" for row in rows))
    quoted = write(
        "b.tsv", "".join('"{}"\t"{}"\t"{}"\t"a remark"\r\n'.format(*row) for row in rows)
    )
    assert run("grids", quoted) == run("grids", plain) != ""
    run("solve", "--batch", quoted)
    assert "without quoting" in caplog.text
