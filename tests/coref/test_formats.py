import io
import random
import sys

import pytest

import padan
from padan.coref import formats
from padan.coref.formats.table import FORMATS, TOKENS, Format
from padan.coref.formats.treebank import Treebank


def written(documents, kind):
    file = io.StringIO()
    padan.write_documents(documents, file, format=kind)
    return file.getvalue()


def chains(document):
    return sorted(
        sorted("".join(document[span].split()) for span in chain) for chain in document.clusters
    )


def random_document(rng, id_):
    pieces = [
        "Sari",
        "bukunya",
        "KTP-nya",
        "kuambil",
        ".",
        '"',
        "(",
        "😀",
        "e\u0301",
        "_",
        "|",
        "3)",
        "=",
        "1-2",
    ]
    text = "".join(
        rng.choice(pieces) + rng.choice([" ", " ", "", "\n", "\n\n", "\t", "\u00a0"])
        for _ in range(12)
    ).strip()
    visible = [i for i, character in enumerate(text) if not character.isspace()]
    spans = []
    for _ in range(10):
        start, last = sorted(rng.choices(visible, k=2))
        if all(
            not (s < start < e <= last or start < s <= last < e - 1) and (s, e) != (start, last + 1)
            for s, e in spans
        ):
            spans.append((start, last + 1))
    return padan.Document(
        text, id_, [chain for chain in (spans[0::3], spans[1::3], spans[2::3]) if chain]
    )


@pytest.mark.parametrize("kind", ["jsonl", *FORMATS])
def test_round_trip(write, kind):
    rng = random.Random(0)
    documents = [random_document(rng, f"doc ({number})") for number in range(100)]
    read = padan.read_documents(write(f"a.{kind}", written(documents, kind)))
    assert [(d.id, chains(d)) for d in read] == [(d.id, chains(d)) for d in documents]
    assert padan.score(documents, read)["conll"] == pytest.approx(1)
    if kind == "sacr":
        assert [d.text.split() for d in read] == [d.text.split() for d in documents]
        assert [sorted(map(sorted, d.clusters)) for d in read] == [
            sorted(map(sorted, d.clusters)) for d in documents
        ]
    elif kind != "conll":
        assert [d.text for d in read] == [d.text for d in documents]


def test_conllu_has_clitics_as_multiword_tokens_and_groups(write):
    document = padan.resolve("Sari menemui Budi. Mereka makan. Budi membaca bukunya.")
    lines = written([document], "conllu").splitlines()
    assert "3-4\tbukunya\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No" in lines
    assert any(line.startswith("4\tnya\t") and "Entity=(d1e2-person-1)" in line for line in lines)
    assert (
        padan.read_documents(write("a.conllu", "\n".join(lines)))[0].entities == document.entities
    )


NEW_FORMAT = r"""
import json

from padan.coref.document import Document


def read(source, file_name, default_id, on_error):
    for line in source.splitlines():
        text, clusters = json.loads(line.partition(" ")[2])
        yield Document(text, default_id, clusters)


def write(document, losses, number):
    losses["ids"] += 1
    yield f"@toy{number} {json.dumps([document.text, document.clusters])}\n"
"""


@pytest.fixture
def toy_format(write, monkeypatch):
    """One new file in the package, and one line in its table."""
    module = write("formats/toy.py", NEW_FORMAT)
    monkeypatch.setattr(formats, "__path__", [*formats.__path__, str(module.parent)])
    monkeypatch.setitem(FORMATS, "toy", Format("toy", "Toy", r"^@toy\d", (TOKENS,)))
    yield
    sys.modules.pop(f"{formats.__name__}.toy", None)
    vars(formats).pop("toy", None)


def test_a_new_format_is_one_file_and_one_line(toy_format, write, tmp_path, caplog):
    document = padan.Document("Sari tiba.", "a", [[(0, 4)]], tokens=[[(0, 4), (5, 9)]])
    padan.write_documents([document], tmp_path / "a.toy")
    source = (tmp_path / "a.toy").read_text("utf-8")
    assert source == written([document], "toy") == '@toy1 ["Sari tiba.", [[[0, 4]]]]\n'
    assert "toy cannot hold: tokens (1); ids (1)." in caplog.text

    expected = [padan.Document("Sari tiba.", "a", [[(0, 4)]])]
    unnamed = write("a.txt", source)
    assert padan.read_documents(tmp_path / "a.toy") == expected
    assert padan.read_documents(unnamed, input_format="toy") == expected
    assert padan.read_documents(unnamed, input_format="auto") == expected
    padan.read_documents(unnamed)
    assert 'Try input_format="toy"' in caplog.text
    with pytest.raises(padan.InputError, match="sacr, toy"):
        written([document], "unknown")


def treebank(*rows):
    """A row is its ID, its form, and perhaps its last column."""
    lines = []
    for row in rows:
        if row and not row.startswith("#"):
            number, form, *misc = row.split()
            row = "\t".join([number, form, *"_" * 7, *(misc or ["_"])])
        lines.append(row)
    return Treebank(lines, first_line=1)


def test_a_treebank_gives_its_text_and_its_words():
    found = treebank("1 Sari", "2 membaca", "3-4 bukunya SpaceAfter=No", "3 buku", "4 -nya", "5 .")
    assert found.text == "Sari membaca bukunya."
    assert found.words == {0: (0, 4), 1: (5, 12), 3: (13, 17), 4: (17, 20), 5: (20, 21)}


def test_a_multiword_token_may_lack_its_last_row():
    found = treebank("1-3 bukunyalah", "1 buku", "2 nya", "4 itu")
    assert found.words == {1: (0, 4), 2: (4, 7), 3: (11, 14)}


def test_gaps_empty_nodes_and_words_that_are_spelled_otherwise():
    found = treebank(
        *("1 a", "1.1 dropped", "2 b", ""),
        *("# newpar", "1-2 des SpacesAfter=\\t", "1 de", "2 les", ""),
        *("# newpar", "1 c"),
    )
    assert found.text == "a b\n\ndes\tc"
    assert found.words[1] == (2, 1)
    assert found.words[6] == found.words[7] == (5, 8)
    assert found.tokens == [[(0, 1), (2, 3)], [(5, 8)], [(9, 10)]]


def test_stacked_labels(write):
    source = (
        "{M1 Sari} dan {M2 Budi} tiba. {M3 {M1 Ia} }lelah. "
        "{M4 {M3 {M2 Mereka}}} duduk, {M5 {M1 {M2 mereka}}} diam."
    )
    [document] = padan.read_documents(write("a.txt", source), input_format="sacr")
    assert chains(document) == [["Budi"], ["Ia", "Sari"], ["Mereka", "mereka"]]


def test_sacr_labels_and_properties_as_its_own_parser_reads_them(write):
    source = '{Jean-Paul:a="say \\"}\\"";b=c Jean} dit. {Jean-Paul Il} part.'
    [document] = padan.read_documents(write("a.txt", source), input_format="auto")
    assert (document.text, chains(document)) == ("Jean dit. Il part.", [["Il", "Jean"]])


def test_sacr_closes_each_mention_within_its_paragraph(caplog):
    document = padan.Document("Kota\n\nBogor hujan.\n\n  #banjir", "a", [[(0, 11)]])
    assert written([document], "sacr") == "#textid:a\n\n{M1 Kota  Bogor} hujan.\n\n  ＃banjir\n\n"
    assert "blank lines inside a mention (written as spaces) (1)" in caplog.text


def test_a_word_of_short_conll_may_start_with_a_hash(write):
    source = "# a comment (1)\n# ---\n#pemilu\t(1)\n#\t-\nramai\t-\n\nIa\t(1)\n"
    [document] = padan.read_documents(write("a.conll", source))
    assert (document.text, chains(document)) == ("#pemilu # ramai\nIa", [["#pemilu", "Ia"]])


def test_losses_are_named(caplog):
    document = padan.Document("# a {b} c", "a", [[(0, 3), (2, 7)]], extra={"genre": "news"})
    written([document], "sacr")
    for loss in (
        "the field `genre` (1)",
        "another (1), such as 'a {b}' in 'a'",
        "markup characters",
    ):
        assert loss in caplog.text


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("a.sacr", "#title: x\n\n{a Sari tiba.", "a.sacr, line 3: a mention is never closed"),
        ("a.sacr", "Sari} tiba.", "line 1: a } closes no mention"),
        ("a.sacr", "{a " * 1001, "deeper than 1000"),
        (
            "a.conll",
            "#begin document (a); part 000\n0\tSari\t(1\n#end document",
            r"a.conll, line 2: \(1 is never",
        ),
        ("a.conll", "0\tSari\t1)\n", r"line 1: 1\) closes no mention"),
        ("a.conll", "Sari tiba di rumah.\n", "line 1: expected a word"),
        ("a.conllu", "# text = Sari\n1 Sari _ _\n", "a.conllu, line 2: .* tabs"),
    ],
    ids=range(7),
)
def test_broken_files(write, name, source, message):
    with pytest.raises(padan.InputError, match=message):
        padan.read_documents(write(name, source))


def test_convert(run, write, tmp_path, caplog):
    source = write("a.txt", '{M1:jenis="nama" Sari} tiba. {M1 Ia} duduk.\r\n')
    run("convert", source, "-o", tmp_path / "a.conll")
    assert chains(padan.read_documents(tmp_path / "a.conll")[0]) == [["Ia", "Sari"]]
    assert "offsets change" in caplog.text
    run("resolve", source)
    assert "Try --input-format sacr" in caplog.text


def test_indocoref_reads_as_its_gold_file(data):
    gold = padan.read_documents(data / "indocoref" / "gold.jsonl")
    read = padan.read_documents(data / "indocoref" / "sacr", input_format="sacr")
    assert {d.id: (d.text, d.clusters) for d in read} == {d.id: (d.text, d.clusters) for d in gold}


def test_sacr_agrees_with_its_published_conversion(data):
    converted = {
        d.id: d
        for d in padan.read_documents(data / "formats" / "sacr" / "testing_sacr2conll.conll")
    }
    for name in ("aesop", "caesar", "cicero", "pliny", "simple"):
        [document] = padan.read_documents(data / "formats" / "sacr" / f"{name}.sacr")
        assert chains(document) == chains(converted[f"{name}.sacr"]) != []


def test_corefud_keeps_its_trees(data, write):
    path = data / "formats" / "corefud" / "GUM_bio_byron.conllu"
    [document] = padan.read_documents(path)
    output = written([document], "conllu")
    assert padan.read_documents(write("a.conllu", output))[0].clusters == document.clusters != []
    trees = [
        [line.split("\t")[:9] for line in text.splitlines() if "\t" in line]
        for text in (output, path.read_text("utf-8"))
    ]
    assert trees[0] == trees[1]
