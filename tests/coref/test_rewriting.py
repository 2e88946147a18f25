import pytest
from marking import unmark

import padan


def document_of(marked, pattern):
    """Spans with one letter of `pattern` are a chain."""
    text, spans = unmark(marked)
    chains = [
        [span for span, own in zip(spans, pattern, strict=True) if own == letter] for letter in sorted(set(pattern))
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
        ("aa", "Ada [sebuah rumah]. Budi membeli[nya].", "Ada sebuah rumah. Budi membeli rumah itu."),
        ("aa", "[Sari] pindah. Rumah itu dibeli[nya].", "Sari pindah. Rumah itu dibeli Sari."),
        ("aa", "[Budi] mencari KTP-[nya].", "Budi mencari KTP Budi."),
        ("aa", "[Seorang guru yang ramah] datang. [Ia] duduk.", "Seorang guru yang ramah datang. Guru itu duduk."),
        ("abab", "[Sari] menemui [ibu[nya]]. [Ia] sakit.", "Sari menemui ibu Sari. Ibu Sari sakit."),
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
    document.links = [padan.Link(ia, sari, "pronoun", "", 0.4), padan.Link(nya, ia, "pronoun", "", 0.99)]
    assert padan.rewrite(document).text == document.text
    assert padan.rewrite(document, min_confidence=0.3).text == "Sari tiba. Sari membaca buku Sari."


def test_the_map_back_to_the_source():
    document = document_of("[Ratna] tiba. [Ia] membaca buku[nya] lagi.", "aaa")
    rewritten = padan.rewrite(document)

    def source_of(words):
        start = rewritten.text.rindex(words)
        return document[rewritten.source(start, start + len(words))]

    assert list(map(source_of, ["tiba", "Ratna membaca", "buku", "buku Ratna", "Ratna", "lagi"])) == [
        "tiba",
        "Ia membaca",
        "buku",
        "bukunya",
        "nya",
        "lagi",
    ]


def test_from_raw_text(run, write):
    source = write("a.txt", "Sari melihat sebuah rumah. Ia membaca bukunya.")
    assert run("resolve", source, "--format", "text").endswith(" Sari membaca buku Sari.\n")
