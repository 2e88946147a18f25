"""For each of the paper's rules, a passage that it must link and one that it must not."""

import pytest
from marking import resolve_given

import padan


@pytest.mark.parametrize(
    ("number", "rule", "marked"),
    [
        (1, "exact match", "[Nenek Bebek] datang. Lalu [nenek-bebek] pergi."),
        (
            2,
            "appositive",
            "[Emma Pillsbury], [salah seorang guru di SMA Ohio], mendengar berita itu.",
        ),
        (2, "copula", "[Feng Yuxiang] adalah [seorang panglima perang]."),
        (2, "copula", "[Sari] (lahir 1990) merupakan [seorang guru]."),
        (2, "abbreviation", "[Pekan Olahraga Nasional] (disingkat [PON]) diadakan di Indonesia."),
        (
            3,
            "demonstrative",
            "Itu [episode keempat dari serial televisi]. [Episode ini] ditulis Ryan.",
        ),
        (3, "short name", "[Ryan Murphy] menulis naskah. [Murphy] juga menyutradarai."),
        (3, "full head", "Ada [sebuah meja kayu yang besar]. Ia membeli [meja kayu baru]."),
        (3, "strict head", "Ada [sebuah kapal besar]. [Kapal tersebut] tenggelam."),
        (
            4,
            "proper head",
            "Will memberitahu [guru bimbingan Emma Pillsbury]. [Emma] tidak mau pergi.",
        ),
        (
            5,
            "relaxed head",
            "Itu menjadi [pusat pertemuan keluarga], di mana [pertemuan tersebut] diatur.",
        ),
        (6, "pronoun", "[Putri Stéphanie] adalah anak bungsu. Sesekali [ia] menjadi penyanyi."),
    ],
)
def test_links(number, rule, marked):
    document = resolve_given(marked, model="sieve", passes=str(number))
    [link], [chain] = document.links, document.clusters
    assert [link.antecedent, link.mention] == chain
    assert link.reason.startswith(rule)


@pytest.mark.parametrize(
    ("number", "marked"),
    [
        (1, "[Ia] datang. [Ia] pergi."),
        (2, "Ia membeli [buku], [pena] dan kertas."),
        (2, "[Sari] memanggil [seorang guru]."),
        (2, "[Pekan Olahraga Nasional] diadakan oleh [KONI]."),
        (3, "[Budi Santoso] menemui [Rina Santoso]."),
        (3, "Ada [sebuah kapal]. [Rumah itu] kosong."),
        (4, "[Budi Santoso] menemui [Rina Santoso]."),
        (5, "Ada [pusat pertemuan]. [Pesta keluarga] dimulai."),
        (6, "[Ia] menemui [Sari]."),
    ],
)
def test_does_not_link(number, marked):
    assert resolve_given(marked, model="sieve", passes=str(number)).links == []


def test_a_pronoun_skips_places_and_its_host():
    assert resolve_given("[Sari] pergi ke [Bandung]. [Ia] senang.", model="sieve").chains() == [
        ["Sari", "Ia"]
    ]
    assert resolve_given("[Sari] membaca [buku][nya].", model="sieve").chains() == [["Sari", "nya"]]


def test_raw_text_has_nested_mentions_and_clitics():
    document = padan.resolve("Sari membaca bukunya. Buku itu tebal.", model="sieve")
    assert document.chains() == [["Sari", "nya"], ["bukunya", "Buku itu"]]


def test_passes_are_chosen_by_number_range_or_name():
    text = "Sari adalah guru. Sari tiba. Ia duduk."
    for passes, expected in [
        ("1-2", {"exact_match", "precise_constructs"}),
        ("1,pronoun", {"exact_match", "pronoun"}),
    ]:
        assert {
            link.sieve for link in padan.resolve(text, model="sieve", passes=passes).links
        } == expected
    with pytest.raises(padan.InputError, match="6 pronoun"):
        padan.resolve(text, model="sieve", passes="7")


def test_accuracy_on_indocoref(data):
    key = padan.read_documents(data / "indocoref" / "gold.jsonl")
    scores = padan.score(key, padan.resolve_many(key, model="sieve", given_mentions=True))
    assert scores["muc"]["f1"] > 0.70
    assert scores["conll"] > 0.55
