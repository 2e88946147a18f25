"""Who said what. The rules are tested on labelled chains, and then each model from raw text."""

import json

import pytest
from marking import labelled

import padan

MODELS = ["compact", "neural", "ranker"]
LAYOUTS = [
    ('"Saya lelah," kata [a Rina].', [("Rina", "kata Rina")]),
    ('[a Gunadi] berkata, "Harga naik."', [("Gunadi", "Gunadi berkata")]),
    ("“Besok,” ujar [a Tiur], “kami berangkat.”", [("Tiur", "ujar Tiur")] * 2),
    ('[a Maruli] menutup pintu. "Aku mau tidur."', [("Maruli", "Maruli menutup pintu")]),
    ('[a Dewi Lestari] tiba. "Macet sekali," kata[a nya].', [("Dewi Lestari", "katanya")]),
    ("[a Hasan] menggeleng.\n'Belum ada kabar,' ujar [a dia].", [("Hasan", "ujar dia")]),
    (
        '"Kami siap," kata [a Ketua [b KPU]] [a Arif Budiman].',
        [("Arif Budiman", "kata Ketua KPU Arif Budiman")],
    ),
    (
        '[a Hamid] berkata, "Saya sudah tua.\n\n"Kebun itu akan dijual."',
        [("Hamid", "Hamid berkata"), ("Hamid", None)],
    ),
    (
        '"Mau ke mana?" tanya [a Lastri].\n"Ke pasar," jawab [b Bondan].\n"Sendiri?"\n"Ya."',
        [
            ("Lastri", "tanya Lastri"),
            ("Bondan", "jawab Bondan"),
            ("Lastri", None),
            ("Bondan", None),
        ],
    ),
    ("[a Wulan]: Saya telat.\n[b Tono]: Saya juga.", [("Wulan", "Wulan:"), ("Tono", "Tono:")]),
    (
        "12/03/24 10.15 - [a Nadia]: otw\n12/03/24 10.16 - [b Fajar]: oke",
        [("Nadia", "12/03/24 10.15 - Nadia:"), ("Fajar", "12/03/24 10.16 - Fajar:")],
    ),
    ('Pagi itu sepi.\n"Siapa di sana?"', [(None, None)]),
    ('"Tidak mungkin," kata[a nya].', [(None, "katanya")]),
    ('[a Sari] membaca "Laskar Pelangi" semalam.', []),
    ('"Apinya besar," kata seorang sumber di sana.', [("seorang sumber", "kata seorang sumber")]),
    ('"Kami rugi," ujar pemilik toko itu.', [("pemilik toko itu", "ujar pemilik toko itu")]),
    ('"Sudah habis," katanya kemarin.', [(None, "kata")]),
    (
        '"Saya senang," ujar [a Bayu], sutradara film "Senja Merah," di Bali.',
        [("Bayu", "ujar Bayu")],
    ),
    ('[a Nirmala] menulis dua novel, "Hujan Bulan Mei" dan "Rumah Kaca".', []),
]


@pytest.mark.parametrize(("marked", "expected"), LAYOUTS)
def test_rules_on_labelled_chains(marked, expected):
    document = labelled(marked)
    found = padan.quotes(document)
    assert [
        (each.speaker, each.attribution and document[each.attribution]) for each in found
    ] == expected
    assert all(each.speaker in document[each.speaker_mention] for each in found if each.speaker)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("place", [0, 1, 2, 4, 6, 7, 9, 10, 13, 14, 15, 17])
def test_from_raw_text(model, place):
    marked, expected = LAYOUTS[place]
    document = padan.resolve(labelled(marked).text, model=model)
    assert [each.speaker for each in padan.quotes(document)] == [speaker for speaker, _ in expected]
    assert [each.span for each in document.speech] == [each.span for each in padan.quotes(document)]


def test_an_unsure_speaker_is_unknown():
    document = labelled('[a Dewi] tiba. "Macet," kata[a nya].')
    name, clitic = document.clusters[0]
    document.links = [padan.Link(clitic, name, "pronoun", "", 0.4)]
    assert [each.speaker for each in padan.quotes(document)] == [None]
    assert [
        (each.speaker, each.confidence) for each in padan.quotes(document, min_confidence=0.3)
    ] == [("Dewi", 0.4)]


@pytest.mark.parametrize("model", [*MODELS, "sieve"])
def test_a_speakers_field(model):
    turns = [
        ("Wulan", "Saya telat."),
        ("Tono", "Saya juga. Kamu di mana?"),
        ("Wulan", "Saya di bus."),
        ("Tono", "Oke."),
    ]
    text, speakers = " ".join(words for _, words in turns), []
    for name, words in turns:
        start = text.index(words)
        speakers.append({"span": [start, start + len(words)], "name": name})
    document = padan.resolve(padan.Document(text, extra={"speakers": speakers}), model=model)
    assert [(each.speaker, each.text) for each in padan.quotes(document)] == turns
    assert ["Saya", "Kamu", "Saya"] in document.chains()
    assert document.to_dict()["speakers"] == speakers
    assert {each.name: len(each.quotes) for each in padan.entities(document) if each.quotes} == {
        "Wulan": 2,
        "Tono": 2,
    }


def test_another_speakers_field_is_passed_through_and_a_broken_one_refused():
    assert padan.resolve(padan.Document("Halo.", extra={"speakers": ["A", "B"]})).extra == {
        "speakers": ["A", "B"]
    }
    with pytest.raises(padan.InputError, match="in `speakers` is no turn"):
        padan.resolve(padan.Document("Halo.", extra={"speakers": [{"span": [0, 99], "name": "A"}]}))


def test_speech_that_a_record_states():
    record = {
        "text": "Rina diam. Halo.",
        "clusters": [[[0, 4]]],
        "speech": [{"span": [11, 16], "speaker": 0}],
    }
    (quote,) = padan.quotes(padan.Document.from_dict(record))
    assert (quote.text, quote.speaker) == ("Halo.", "Rina")


def test_the_command_takes_raw_and_resolved_records(run, write):
    resolved = labelled('"Halo," kata [a Rina] kepada [b Budi].').to_dict() | {"id": "b"}
    resolved["speech"] = [
        {"span": [0, 7], "speaker": 1, "speaker_mention": [25, 29], "confidence": 0.9}
    ]
    records = [{"id": 7, "text": '"Saya lelah," kata Rina.'}, resolved]
    source = write("in.jsonl", "\n".join(map(json.dumps, records)))
    raw, kept = map(json.loads, run("quotes", source).splitlines())
    assert raw.pop("confidence") > 0.6
    assert raw == {
        "document": 7,
        "span": [0, 13],
        "text": '"Saya lelah,"',
        "speaker": "Rina",
        "speaker_mention": [19, 23],
        "chain": 0,
        "attribution": [14, 23],
    }
    assert kept["speaker"] == "Budi"
    assert (
        json.loads(run("quotes", source, "--model", "ranker").splitlines()[1])["speaker"] == "Rina"
    )
    assert "kata Rina" in run("quotes", source, "--format", "table")
