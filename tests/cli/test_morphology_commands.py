import json

import pytest

import padan


def records(output):
    return list(map(json.loads, output.splitlines()))


def test_inflect_gives_a_line_for_each_query(run, write):
    examples = write("examples.tsv", "walk\twalked\tV;PST\njump\tjumped\tV;PST\n")
    queries = write("queries.tsv", "kick\tV;PST\n=sum\tPST;V\nkick\tV;PST\n")
    lines = run("inflect", examples, queries, "--format", "tsv").splitlines()
    assert lines == ["kick\tkicked\tV;PST", "'=sum\t'=sumed\tPST;V", "kick\tkicked\tV;PST"]
    found = padan.inflect(padan.read_inflections(examples), padan.read_queries(queries), top=1)
    assert records(run("inflect", examples, queries, "--top", 1)) == [x.to_dict() for x in found]


def test_inflect_names_a_broken_line_and_can_skip_it(run, write):
    examples = write("examples.tsv", "walk\twalked\tV;PST\njump jumped\n")
    queries = write("queries.tsv", "kick\tV;PST\n")
    with pytest.raises(padan.InputError, match=r"examples\.tsv, line 2"):
        run("inflect", examples, queries)
    assert "kicked" in run("inflect", examples, queries, "--keep-going", status=2)


def test_paradigms_of_a_list_of_counts_and_of_text(run, write, examples):
    words = padan.read_corpus(examples / "kamus.txt")
    found = padan.paradigms(words)
    expected = [paradigm.to_dict() for paradigm in found]
    counts = write("counts.txt", "".join(f"{word} 3\n" for word in words))
    assert records(run("paradigms", counts, "--input-format", "counts")) == expected
    text = write("text.txt", ", ".join(words) + ".")
    assert records(run("paradigms", text, "--split", "words")) == expected
    inventory = records(run("paradigms", examples / "kamus.txt", "--affixes"))
    assert inventory == [affix.to_dict() for affix in padan.affixes(found)]
    assert "tulis\tmenulis\tmen\tulis\t\n" in run(
        "paradigms", text, "--split=words", "--format=tsv"
    )


@pytest.mark.parametrize("command", ["clusters", "features", "grids"])
def test_an_empty_result_says_what_to_try(run, write, caplog, command):
    text = write("prose.txt", "Kalimat ini panjang dan tidak mirip dengan yang lain.\n")
    assert run(command, text) == ""
    assert "--split phrases" in caplog.text
    run(command, text, "--min-size", 5)
    assert "Lower --min-size." in caplog.text
