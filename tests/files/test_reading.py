import bz2
import gzip
import json
import lzma
import random

import pytest

import padan
from padan.files import reading

LINES = ["Le café est fermé à midi.", "Où est la gare, s'il vous plaît ?", "C'était déjà l'été."]
TEXT = "\n".join(LINES) + "\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", TEXT.encode("utf-8-sig")),
        ("a.txt", TEXT.encode("utf-16")),
        ("a.txt", TEXT.encode("cp1252")),
        ("a.txt", TEXT.replace("\n", "\r\n")),
        ("a.txt", TEXT.replace("\n", "\r").rstrip()),
        ("a b é.txt", "\n\n" + TEXT.replace("\n", "  \n\n")),
        ("a.txt.gz", gzip.compress(TEXT.encode())),
        ("a.txt.bz2", bz2.compress(TEXT.encode())),
        ("a.txt.xz", lzma.compress(TEXT.encode())),
        ("a.csv", "id,text\n" + "".join(f'1,"{line}"\n' for line in LINES) + "2,\n"),
        ("a.csv", "My corpus\n\nid;Text\n" + "".join(f"1;{line}\n" for line in LINES)),
        ("a.tsv", "text\tid\n" + "".join(f"{line}\t1\n" for line in LINES)),
        ("a.json", json.dumps([{"text": line} for line in LINES])),
        ("a.json", json.dumps([{"text": line} for line in LINES], indent=2)),
        ("a.sacr", "#title: x\n\n" + "".join(f"{{a-b {line}}}\n" for line in LINES)),
        ("a.jsonl", "".join(f'{{"text": "{line}"}}\n' for line in LINES)),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_same_strings(write, name, content):
    assert padan.read_corpus(write(name, content)) == LINES


def test_a_legacy_encoding_is_named_and_can_be_overridden(write, caplog):
    lines = ["今日は天気がいいですね。", "駅はどこですか。", "私は毎朝コーヒーを飲みます。"]
    assert padan.read_corpus(write("ja.txt", "\n".join(lines).encode("shift_jis"))) == lines
    assert "ja.txt: read as" in caplog.text
    assert padan.read_corpus(write("ru.txt", "да".encode("koi8-r")), encoding="koi8-r") == ["да"]


def test_only_line_ends_end_a_line(write):
    lines = ["a\u2028b", "c\x85d", "e\ff", "👩\u200d🔬 Ａ"]
    assert padan.read_corpus(write("a.txt", "\n".join(lines))) == lines


def test_a_folder_without_its_hidden_files(write, tmp_path):
    write("b/c.txt", "two")
    write("a.txt", "one")
    write(".DS_Store", b"\0\0")
    assert padan.read_corpus(tmp_path) == ["one", "two"]


def test_counts_splits_and_columns(write):
    assert padan.read_corpus(write("a.txt", "rumah 5120\nbuku\t7\n"), input_format="counts") == [
        "rumah",
        "buku",
    ]
    running = write("b.txt", "Dr. Sari tiba di\nrumah. Anak-anak tidur.")
    assert padan.read_corpus(running, split="sentences") == [
        "Dr. Sari tiba di rumah.",
        "Anak-anak tidur.",
    ]
    assert padan.read_corpus(running, split="words")[-2:] == ["Anak-anak", "tidur"]
    assert padan.read_corpus(write("c.csv", 'kalimat\n"dua\nbaris"\n'), column="kalimat") == [
        "dua\nbaris"
    ]
    assert padan.read_corpus(write("d.tsv", 'a\t"b\nc\td\n'), column="2") == ['"b', "d"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", b"%PDF-1.7\n\xe2\xe3\xcf\xd3\n\0\0\x01\x02" * 20, "a.pdf: this is not text"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0", "a.png: this is not text"),
        ("a.txt.gz", gzip.compress(TEXT.encode())[:-12], "a.txt.gz: cannot be read"),
        ("a.csv", "id,kalimat\n1,halo\n", "'id', 'kalimat'.*Choose one with column"),
        ("a.csv", "id,text\n1,halo, dunia\n", "line 2: 3 cells"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', "a.jsonl, line 2: not valid JSON"),
        ("a.pdf", "%PDF-1.4\n1 0 obj\nendobj\n%%EOF\n", "a.pdf: this is not text"),
        ("a.bmp", b"BM6\x03\0\0\0\0\0\0\xff\xd8" * 9, "a.bmp: this is not text"),
        ("a.csv", "id,text\n1,halo\n2\n", "line 3: the text is in cell 2, but this row has 1"),
        ("a.csv", 'id,text\n2,"Halo," kata Budi.\n', "line 2: a quotation mark is misplaced"),
        ("a.json", '[{"text": "a"}, {"id": 2}]', "line 1, record 2: no field 'text'"),
        ("a.json", '[{"text": "a"},\n', "its array is never closed"),
    ],
    ids=range(12),
)
def test_refusals(write, name, content, message):
    with pytest.raises(padan.InputError, match=message):
        padan.read_corpus(write(name, content))


def test_decompressed_size_is_limited(write):
    with pytest.raises(padan.InputError, match="Raise it with max_bytes"):
        padan.read_corpus(write("a.gz", gzip.compress(b"a" * 2000)), max_bytes=1000)


def test_the_command_spells_the_remedy_as_a_flag(run, write):
    with pytest.raises(padan.InputError, match="Choose one with --column"):
        run("clusters", write("a.csv", "id,kalimat\n1,halo\n"))
    with pytest.raises(padan.InputError, match="Raise it with --max-bytes"):
        run("clusters", write("a.txt", "a" * 2000), "--max-bytes", "1000")


def test_lines_come_the_same_in_blocks(monkeypatch):
    monkeypatch.setattr(reading, "_BLOCK_BYTES", 2)
    rng = random.Random(0)
    for _ in range(200):
        text = "".join(rng.choices(["a", "\n", "\r", "\r\n"], k=rng.randint(0, 12)))
        assert list(reading.each_line(text)) == reading.split_lines(text)


@pytest.mark.parametrize("opening", ["BMKG", "MZ", "ID3", "OTTO", "GIF89a", "%PDF-1.7", "\x1b[31m"])
def test_text_that_starts_like_a_binary_file(write, opening):
    line = f"{opening} hujan lebat."
    assert padan.read_corpus(write("a.txt", line)) == [line]


def test_legacy_text_that_starts_like_a_picture(write):
    assert padan.read_corpus(write("a.txt", f"BMW\n{TEXT}".encode("cp1252"))) == ["BMW", *LINES]


@pytest.mark.parametrize(
    ("source", "strings"),
    [
        ('id\ttext\n1\t"Halo,\n2\tsatu\n3\tdua"\n', ['"Halo,', "satu", 'dua"']),
        ('text\tid\n"Halo,\t1\ndua"\t2\n', ['"Halo,', 'dua"']),
        ('text\n"Halo,\ndua"\n', ['"Halo,', 'dua"']),
        ('id\ttext\n1\t"Halo,\n""dua"""\n2\tsatu\n', ['Halo,\n"dua"', "satu"]),
    ],
)
def test_a_quotation_mark_in_tsv_swallows_no_row(write, caplog, source, strings):
    assert padan.read_corpus(write("a.tsv", source)) == strings
    assert ("read as text" in caplog.text) == strings[0].startswith('"')


@pytest.mark.parametrize(("delimiter", "mark"), [(";", ","), (",", ";")])
def test_punctuation_is_no_delimiter_of_a_table_without_a_header(write, caplog, delimiter, mark):
    texts = [f"Ya{mark} kalimat {number}" for number in range(5)]
    source = "".join(f"{number}{delimiter}{text}\n" for number, text in enumerate(texts))
    assert padan.read_corpus(write("a.csv", source), column="2") == texts
    assert f"parted by {delimiter!r}" in caplog.text


def test_an_uneven_row_without_a_header_is_noted(write, caplog):
    padan.read_corpus(write("a.csv", "Judul\n1,satu\n2,Ya, dua\n3,tiga\n"), column="2")
    assert "line 1: it lacks column 2" in caplog.text
    assert "line 3: 3 cells, where other rows have 2" in caplog.text


def test_the_records_of_an_array_get_ids_of_their_own(write):
    documents = padan.read_documents(write("a.json", '[{"text": "a"}, {"text": "b"}]'))
    assert [document.id for document in documents] == ["a:1", "a:2"]
    [document] = padan.read_documents(write("b.json", json.dumps({"text": "a"}, indent=1)))
    assert document.text == "a"


@pytest.mark.parametrize(
    ("name", "places"),
    [
        ("a.conllu.gz", {"Sari tiba.": 1, "Ia membacanya.": 9}),
        ("a.conll.xz", {"Sari tiba .": 2, "Ia membaca nya .": 6}),
        ("a.sacr.bz2", {"Sari tiba. Ia membacanya.": 3}),
    ],
)
def test_an_annotated_file_is_a_corpus_of_its_text(tmp_path, name, places):
    path = tmp_path / name
    padan.write_documents([padan.Document("Sari tiba. Ia membacanya.", "a", [[(0, 4)]])], path)
    assert padan.read_places(path) == {text: [(str(path), line)] for text, line in places.items()}


def test_spaces_after_the_rows_of_a_treebank_change_no_sentence(write):
    rows = ["1\tYa" + "\t_" * 7 + "\tSpaceAfter=No  ", "2\t." + "\t_" * 8 + " "]
    assert padan.read_corpus(write("a.conllu", "\n".join(rows))) == ["Ya."]
