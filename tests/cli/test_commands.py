import csv
import io
import json

import pytest

import padan

WORDS = "buku\nbukunya\nteh\ntehnya\n"


def test_clusters_in_each_format(run, write, tmp_path):
    corpus = write("a.txt", WORDS)
    record = json.loads(run("clusters", corpus, "--top", 1))
    assert record == {
        "id": record["id"],
        "key": record["key"],
        "pairs": [["buku", "bukunya"], ["teh", "tehnya"]],
        "analogies": [2, 2],
        "rate": 1,
        "distance": 3,
        "label": "… : …nya",
        "kind": "affix",
        "unit": "char",
        "lowercase": False,
        "version": 1,
    }
    assert "teh  : tehnya" in run("clusters", corpus, "--format", "table")
    assert run("clusters", corpus, "-o", tmp_path / "out.tsv") == ""
    assert (
        (tmp_path / "out.tsv")
        .read_text("utf-8")
        .splitlines()[1]
        .endswith("\tbuku\tbukunya\t2\taffix")
    )


def test_analogies(run, write):
    corpus = write("a.txt", WORDS)
    assert run("analogies", corpus) == "buku\tbukunya\tteh\ttehnya\n"
    assert run("analogies", corpus, "--count") == "1\n"


def test_strings_stay_text(run, write, caplog):
    corpus = write("a.txt", '=1+1\n=1+1x\n"a\tb[red]\x1b[2J\n"a\tb[red]\x1b[2Jx\n')
    [row] = csv.reader(io.StringIO(run("analogies", corpus, "--encoding", "utf-8")), delimiter="\t")
    assert row == ['"a\tb[red]\x1b[2J', '"a\tb[red]\x1b[2Jx', "'=1+1", "'=1+1x"]
    assert "formulas" in caplog.text
    table = run("clusters", corpus, "--encoding", "utf-8", "--format", "table")
    assert "[red]" in table
    assert "\x1b" not in table


@pytest.mark.parametrize("command", ["clusters", "analogies", "resolve"])
@pytest.mark.parametrize("content", ["", "dan\n"])
def test_nothing_found_is_a_success_with_a_note(run, write, caplog, command, content):
    output = run(command, write("a.txt", content))
    assert output == "" or json.loads(output)["clusters"] == []
    assert "No " in caplog.text


def test_resolve_and_score(run, write, tmp_path):
    record = {
        "id": "a",
        "text": "Sari tiba. Ia duduk.",
        "clusters": [[[0, 4], [11, 13]]],
        "source": "mine",
    }
    key = write("key.jsonl", json.dumps(record))
    run("resolve", key, "--given-mentions", "-o", tmp_path / "response.jsonl")
    response = json.loads((tmp_path / "response.jsonl").read_text("utf-8"))
    assert record.items() <= response.items()
    assert json.loads(run("score", key, tmp_path / "response.jsonl"))["conll"] == 1
    assert "100.00" in run("score", key, tmp_path / "response.jsonl", "--format", "table")
    table = run("resolve", key, "--format", "table", "--explain")
    assert "[Sari]₁ tiba. [Ia]₁ duduk." in table
    assert response["links"][0]["reason"][:20] in table
    assert (
        run("resolve", key, "--format", "tsv")
        .splitlines()[2]
        .startswith("a\t1\t11\t13\tIa\tSari\t")
    )


def test_keep_going(run, write, caplog):
    batch = write("a.jsonl", '{"text": "Sari tiba."}\n{broken\n{"text": "Budi tiba."}\n')
    assert len(run("resolve", batch, "--keep-going", status=2).splitlines()) == 2
    assert "a.jsonl, line 2" in caplog.text


def test_a_failed_run_leaves_the_output_file(run, write, tmp_path):
    output = write("out.jsonl", "earlier")
    with pytest.raises(padan.InputError, match="no such file"):
        run("clusters", tmp_path / "missing.txt", "-o", output)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("out.jsonl", "earlier")
    ]
