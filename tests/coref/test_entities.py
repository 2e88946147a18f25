"""A collection's entities, from labelled chains, so that only naming and joining are tested."""

import json

import pytest
from marking import labelled

import padan

TYPES = {"o": "organisation", "l": "place", "t": "other"}


def collection(*texts):
    return [labelled(text, str(number), TYPES) for number, text in enumerate(texts)]


@pytest.mark.parametrize(
    ("marked", "name", "offices"),
    [
        ("[a Presiden Joko Widodo] tiba.", "Joko Widodo", ["Presiden"]),
        ("[a Menteri Keuangan] [a Sri Wulandari] tiba.", "Sri Wulandari", ["Menteri Keuangan"]),
        ("[a Menteri Keuangan Sri Wulandari] tiba.", "Sri Wulandari", ["Menteri Keuangan"]),
        ("[a Gubernur [l Bali] Wayan Sudarma] tiba.", "Wayan Sudarma", ["Gubernur Bali"]),
        ("[a Andi Rahman], [a Wali Kota [l Palu]], tiba.", "Andi Rahman", ["Wali Kota Palu"]),
        ("[a Prof. Dr. Ani Lestari, S.H.] tiba.", "Ani Lestari", []),
        ("[a Pak Budi] tiba. [a Gurunya] senang.", "Pak Budi", []),
        ("Bahwa [a RUDI bin SALEH alias UCOK] ditangkap.", "RUDI bin SALEH", []),
        ("[a HENDRA WIJAYA] DITAHAN\n\nKemarin [a Hendra Wijaya] diperiksa.", "Hendra Wijaya", []),
        ("[a Dewi Anggraini] menang.", "Dewi Anggraini", []),
    ],
)
def test_names_and_offices(marked, name, offices):
    (person,) = (each for each in padan.entities(collection(marked)) if each.type == "person")
    assert (person.name, list(person.offices)) == (name, offices)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["[a Presiden Joko Widodo] tiba.", "[a Joko Widodo] pulang."], [("Joko Widodo", "01")]),
        (
            ["[a Joko Widodo] ([a Jokowi]) tiba.", "Lalu [a Jokowi] pulang."],
            [("Joko Widodo", "01")],
        ),
        (
            ["[o Badan Pusat Statistik] ([o BPS]) tutup.", "[o BPS] buka."],
            [("Badan Pusat Statistik", "01")],
        ),
        (
            ["[a Alan J. Whitcombe] tiba.", "[a Alan Whitcombe] pulang."],
            [("Alan J. Whitcombe", "01")],
        ),
        (
            ["[a Alan Whitcombe] tiba. [a Whitcombe] duduk.", "Lalu [a Whitcombe] pergi."],
            [("Alan Whitcombe", "01")],
        ),
        (
            ["[a Budi Santoso] tiba.", "[a Rina Santoso] tiba."],
            [("Budi Santoso", "0"), ("Rina Santoso", "1")],
        ),
        (
            ["[a Budi Santoso] tiba. [a Budi] duduk.", "[a Budi] sakit."],
            [("Budi Santoso", "0"), ("Budi", "1")],
        ),
        (
            [
                "[a Togar Siregar] tiba. [a Siregar] duduk.",
                "[a Mira Siregar] tiba.",
                "Lalu [a Siregar] pergi.",
            ],
            [("Togar Siregar", "0"), ("Mira Siregar", "1"), ("Siregar", "2")],
        ),
        (
            [
                "[a Gubernur Togar Siregar] tiba.",
                "[a Mira Siregar] tiba.",
                "Lalu [a Gubernur Siregar] pergi.",
            ],
            [("Togar Siregar", "02"), ("Mira Siregar", "1")],
        ),
        (
            ["[l Kota Kediri] banjir.", "[l Kabupaten Kediri] aman."],
            [("Kabupaten Kediri", "1"), ("Kota Kediri", "0")],
        ),
        (["Ia pergi ke [l Garuda].", "Saham [o Garuda] naik."], [("Garuda", "0"), ("Garuda", "1")]),
        (["Ia pergi ke [l Ternate].", "Kami suka [t Ternate]."], [("Ternate", "01")]),
    ],
)
def test_joining(texts, expected):
    found = [(each.name, "".join(each.documents)) for each in padan.entities(collection(*texts))]
    assert found == expected
    assert sorted(each.name for each in padan.entities(collection(*texts)[::-1])) == sorted(
        name for name, _ in expected
    )


def test_a_weak_link_joins_no_names():
    (document,) = collection("[a Budi Santoso] tiba. [a Rina Hartono] duduk. [a Ia] lelah.")
    budi, rina, ia = document.clusters[0]
    document.links = [
        padan.Link(rina, budi, "name", "", 0.3),
        padan.Link(ia, rina, "pronoun", "", 0.9),
    ]
    assert [(each.name, each.mentions) for each in padan.entities(document)] == [
        ("Rina Hartono", 2),
        ("Budi Santoso", 1),
    ]


def test_one_entity_with_its_sentences_and_speech(run, write, caplog):
    documents = collection(
        '[a Hendra Wijaya] tiba. Hujan turun. "Aman," kata[a nya].', "[a Hendra Wijaya] pulang."
    )
    records = [document.to_dict() | {"id": number} for number, document in enumerate(documents)]
    source = write("in.jsonl", "\n".join(map(json.dumps, records)))
    row = {
        "name": "Hendra Wijaya",
        "type": "person",
        "aliases": [],
        "offices": [],
        "mentions": 3,
        "documents": [0, 1],
    }
    assert json.loads(run("entities", source)) == row
    found = json.loads(run("entities", source, "--entity", "hendra"))
    assert [each["text"] for each in found["sentences"]] == [
        "Hendra Wijaya tiba.",
        '"Aman," katanya.',
        "Hendra Wijaya pulang.",
    ]
    assert [each["text"] for each in found["quotes"]] == ['"Aman,"']
    assert '"Aman,"' in run("entities", source, "--entity", "Hendra Wijaya", "--format", "table")
    assert run("entities", source, "--entity", "Sari") == ""
    assert "No entity is called 'Sari'" in caplog.text


def test_an_entity_gives_its_own_mentions():
    document = padan.resolve("Di Bogor, Sari membaca bukunya.")
    stored = padan.Document.from_dict(document.to_dict())
    for each in (document, stored):
        assert [[each[span] for span in entity.mentions] for entity in each.entities] == [
            ["Bogor"],
            ["Sari", "nya"],
        ]


def test_an_id_column(run, write):
    table = write("in.csv", "Kode,id,text\nA-1,x,Sari Dewi tiba.\n")
    assert json.loads(run("entities", table, "--id-column", "Kode"))["documents"] == ["A-1"]
    assert json.loads(run("resolve", table, "--id-column", "kode"))["input_id"] == "x"
    with pytest.raises(padan.InputError, match=r"line 2: no column 'nomor'.*kode, id, text"):
        run("quotes", table, "--id-column", "nomor")
    with pytest.raises(padan.InputError, match="needs a table or JSONL"):
        run("quotes", write("a.txt", "Halo."), "--id-column", "kode")
