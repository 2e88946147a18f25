"""What a command does with its files, a Python program can do with the public names."""

import json
import re
import subprocess
import sys

import pytest

import padan


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def as_records(results):
    return json.loads(json.dumps([each.to_dict() for each in results]))


@pytest.fixture
def saved(write, travel):
    return write("clusters.jsonl", "".join(padan.clusters(travel).jsonl()))


def test_features_of_a_corpus_of_its_clusters_and_of_both(run, examples, saved):
    corpus = examples / "travel.txt"
    for paths in ([corpus], [saved], [saved, examples / "kata.txt"]):
        source = padan.read_source(paths)
        assert bool(source.saved) == (saved in paths)
        found = padan.features(source.clusters(top=20), corpus=source.strings)
        assert as_records(found) == records(run("features", *paths, "--top", 20)) != []


def test_comparing_the_values_of_a_column(run, write, travel):
    rows = [{"text": string, "part": len(string) % 2} for string in travel]
    table = write("all.jsonl", "\n".join(map(json.dumps, rows)))
    source = padan.read_source(table, by="part")
    assert source.corpora.keys() == {"0", "1"}
    found = padan.compare(source.corpora, source.clusters(min_size=3, top=5000))
    assert as_records(found) == records(run("compare", table, "--by", "part")) != []


def test_choosing_clusters(saved):
    clusters = padan.read_clusters(saved)
    first, second, *_ = clusters
    assert padan.select_clusters([second, first, second]) == [first, second]
    assert padan.select_clusters(clusters, names=[second.id, first.key], top=1) == [second, first]
    large = padan.select_clusters(clusters, min_size=3)
    assert large == [cluster for cluster in clusters if len(cluster) >= 3]
    [named] = padan.select_clusters(clusters, names="He ... : She ...")
    assert named.label == "He … : She …"


def test_generating(run, saved):
    space = padan.read_space(saved, repeats=False)
    made = [each.counterpart for each in space.generate(["He is a pilot."])]
    printed = run("generate", saved, "--text", "He is a pilot.", "--format", "txt")
    assert made == printed.splitlines() != []
    with pytest.raises(padan.InputError, match="corpus takes a list of strings"):
        padan.read_space(saved, corpus="more.txt")


def test_a_note_names_the_flag_or_the_argument(run, write, caplog):
    path = write("a.txt", "buku : bukunya :: teh : tehnya\n")
    run("features", path)
    padan.read_source(path)
    by_command, by_library = caplog.messages[0], caplog.messages[-1]
    assert by_command.endswith("use --input-format text.")
    assert by_library.endswith('use input_format="text".')


@pytest.mark.parametrize("command", ["resolve", "quotes", "score", "convert", "train"])
def test_the_help_offers_a_format_that_is_added_to_the_table(command):
    script = (
        "from padan.coref.formats.table import FORMATS, Format\n"
        "FORMATS['xyz'] = Format('xyz', 'XYZ', '^xyz')\n"
        "from padan.cli.main import main\n"
        "main()"
    )
    text = subprocess.check_output([sys.executable, "-c", script, command, "--help"], text=True)
    assert len(re.findall(r"\bxyz\b", text)) == text.count("conllu") > 0
