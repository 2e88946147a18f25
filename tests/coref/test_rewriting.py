import json

import pytest
from marking import labelled, unmark

import padan


def document_of(marked, pattern):
    """Spans with one letter of `pattern` are a chain."""
    text, spans = unmark(marked)
    chains = [
        [span for span, own in zip(spans, pattern, strict=True) if own == letter]
        for letter in sorted(set(pattern))
    ]
    return padan.Document(text, clusters=chains)


@pytest.mark.parametrize(
    ("pattern", "marked", "expected"),
    [
        ("aa", "[Sari] membaca buku[nya].", "Sari membaca buku Sari."),
        (
            "aaa",
            "[Sari] tiba. [Ia] senang. Budi bicara kepada[nya].",
            "Sari tiba. Sari senang. Budi bicara kepada Sari.",
        ),
        (
            "aa",
            "Ada [sebuah rumah]. Budi membeli[nya].",
            "Ada sebuah rumah. Budi membeli rumah itu.",
        ),
        ("aa", "[Sari] pindah. Rumah itu dibeli[nya].", "Sari pindah. Rumah itu dibeli Sari."),
        ("aa", "[Budi] mencari KTP-[nya].", "Budi mencari KTP Budi."),
        (
            "aa",
            "[Seorang guru yang ramah] datang. [Ia] duduk.",
            "Seorang guru yang ramah datang. Guru itu duduk.",
        ),
        (
            "abab",
            "[Sari] menemui [ibu[nya]]. [Ia] sakit.",
            "Sari menemui ibu Sari. Ibu Sari sakit.",
        ),
        ("aa", "[Sari dan Budi] tiba. [Mereka] duduk.", "Sari dan Budi tiba. Sari dan Budi duduk."),
        ("aa", "[KPK] menahan Budi. [Lembaga itu] yakin.", "KPK menahan Budi. KPK yakin."),
        ("aa", "[Sari] melihat diri[nya].", None),
        ("aa", "[Sari dan Budi] tiba. Kedua[nya] duduk.", None),
        ("aa", '"Buku itu [ku]ambil," kata [Sari].', None),
        ("aa", "[Ia] adalah [Budi].", None),
        ("aa", "[Ia] adalah [seorang guru].", None),
        ("aa", "[Tuhan] memberikan rahmat-[Nya].", None),
    ],
)
def test_wording(pattern, marked, expected):
    document = document_of(marked, pattern)
    assert padan.rewrite(document).text == (expected or document.text)


def test_an_unsure_link_shields_all_that_hangs_on_it():
    document = document_of("[Sari] tiba. [Ia] membaca buku[nya].", "aaa")
    sari, ia, nya = document.clusters[0]
    document.links = [
        padan.Link(ia, sari, "pronoun", "", 0.4),
        padan.Link(nya, ia, "pronoun", "", 0.99),
    ]
    assert padan.rewrite(document).text == document.text
    assert padan.rewrite(document, min_confidence=0.3).text == "Sari tiba. Sari membaca buku Sari."


def test_the_map_back_to_the_source():
    document = document_of("[Ratna] tiba. [Ia] membaca buku[nya] lagi.", "aaa")
    rewritten = padan.rewrite(document)

    def source_of(words):
        start = rewritten.text.rindex(words)
        return document[rewritten.source(start, start + len(words))]

    assert list(
        map(source_of, ["tiba", "Ratna membaca", "buku", "buku Ratna", "Ratna", "lagi"])
    ) == [
        "tiba",
        "Ia membaca",
        "buku",
        "bukunya",
        "nya",
        "lagi",
    ]


WRONG_CHAINS = [
    '[a Sari] berkata, "[a Dia] memintaku diam."',
    '"[a Ia] belum membayar," keluh [a Gunadi].',
    "[a Para warga panik] akibat runtuh[a nya] jembatan.",
    "[a Joko] mengeluhkan naik[a nya] harga beras.",
    "[a Rina] menyesalkan ditutup[a nya] pasar itu.",
    "[a Polisi] memastikan bahwa wanita yang tubuh[a nya] ditemukan adalah warga Depok.",
    "[a Camat] mendata petani yang sawah barat[a nya] terendam.",
    "[a Sari] berjalan ke pasar. Sesampai[a nya] di sana, hujan turun.",
    "[a Harun] naik kereta. Setiba[a nya] di stasiun, hari sudah malam.",
    "[a Tuhan] itu baik. Kuasa[a NYA] besar.",
    "[a Allah] menjaga hamba[a Nya].",
    "Aku tahu [a Nadia] mencintai[a nya].",
]


@pytest.mark.parametrize("marked", WRONG_CHAINS)
def test_no_chain_makes_these_edits(marked):
    assert padan.rewrite(labelled(marked), min_confidence=0).edits == ()


@pytest.mark.parametrize("model", ["compact", "neural", "ranker", "sieve"])
def test_no_model_makes_them(model):
    for marked in WRONG_CHAINS:
        text = labelled(marked).text
        assert padan.rewrite(padan.resolve(text, model=model), min_confidence=0.6).text == text


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[a Budi ga] masuk sekolah. [a Budi] sakit. [a Dia] demam.", "Budi demam."),
        ("[a Btw Rani] pindah. [a Dia] senang.", "Rani senang."),
        ("[a Menimbang Rudi] mengaku. [a Ia] menyesal.", "Rudi menyesal."),
        ("[a Menteri Keuangan Sri Wulandari] tiba. [a Ia] duduk.", "Sri Wulandari duduk."),
        ("[a Bupati [b Sleman]] [a Eko Prasetyo] tiba. [a Ia] duduk.", "Eko Prasetyo duduk."),
        ("Kami menemui [a Presiden Nyoman Arta]. [a Beliau] sehat.", "Nyoman Arta sehat."),
        ("Kami suka [o eBay]. [o Perusahaan itu] untung.", "eBay untung."),
        ("[a Seorang guru] tiba. Kami menyapa[a nya].", "Kami menyapa guru itu."),
        ("[a Korban] tiba. Kami menolong[a nya].", "Kami menolong korban."),
        ("[a Ibu [b saya]] tiba. [a Ia] duduk.", "Ia duduk."),
        ("[a Sari] pergi. Itu buku yang [a ia] beli.", "Itu buku yang ia beli."),
        ("[a Sari] pergi. Menurut Budi [a dia] sakit.", "Menurut Budi dia sakit."),
        ("[a Seorang pria] tiba. [a Ia] bernama [a Anwar].", "Ia bernama Anwar."),
    ],
)
def test_the_last_sentence(marked, expected):
    assert padan.rewrite(labelled(marked, types={"o": "organisation"})).text.endswith(
        f". {expected}"
    )


STORY = (
    "[a Ratna Dewi] tiba. [a Ia] membuka tas[a nya].\n"
    "[a Ratna] duduk. [a Perempuan itu] memanggil adik[a nya]."
)


@pytest.mark.parametrize(
    ("options", "replaced"),
    [
        ({}, ["Ia", "nya", "Perempuan itu", "nya"]),
        ({"forms": "pronouns"}, ["Ia"]),
        ({"forms": ["nya", "names"]}, ["nya", "Ratna", "nya"]),
        ({"per": "sentence"}, ["Ia", "Perempuan itu"]),
        ({"per": "paragraph"}, []),
    ],
)
def test_forms_and_units(options, replaced):
    document = labelled(STORY)
    edits = padan.rewrite(document, **options).details
    assert [document[edit.mention] for edit in edits] == replaced
    assert {(document[edit.antecedent], edit.replacement) for edit in edits} <= {
        ("Ratna Dewi", "Ratna Dewi")
    }


def test_the_record_keeps_its_id_and_fields(run, write):
    record = {
        "id": 12,
        "text": "Sari mencuci bajunya.",
        "links": ["http://a.example"],
        "edits": 3,
        "year": 2020,
    }
    found = json.loads(run("rewrite", write("in.jsonl", json.dumps(record))))
    (edit,) = found.pop("edits")
    assert found == {
        "id": 12,
        "text": "Sari mencuci baju Sari.",
        "links": record["links"],
        "input_edits": 3,
        "year": 2020,
    }
    assert edit.pop("confidence") > 0.9
    assert edit == {"mention": [17, 20], "antecedent": [0, 4], "replacement": "Sari"}


def test_as_text(run, write):
    source = write("a.txt", "Sari mencuci bajunya.")
    assert run("resolve", source, "--format", "text") == "Sari mencuci baju Sari.\n"
    run("rewrite", source, "-o", source.with_name("b.txt"))
    assert source.with_name("b.txt").read_text() == "Sari mencuci baju Sari.\n"


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("--forms", "saya", "Unknown form"),
        ("--per", "page", "Unknown --per"),
        ("-o", None, "also an input"),
    ],
)
def test_refusals(run, write, option, value, message):
    source = write("a.txt", "Sari tiba.")
    with pytest.raises(padan.InputError, match=message):
        run("rewrite", source, option, value or source)
    assert source.read_text() == "Sari tiba."
