"""The shipped ranker on passages that it was not trained on."""

import random
from functools import partial

import pytest
from marking import chain_pattern, resolve_given, unmark

import padan

resolve = partial(padan.resolve, model="ranker")


@pytest.mark.parametrize(
    ("pattern", "marked"),
    [
        ("aa", "[Sari] membaca buku[nya]."),
        ("aa", "[Budi] kehilangan KTP-[nya]."),
        ("aa", "[Sari] membaca buku [nya]."),
        ("aa", "[Sari] menang. [Dia]lah juaranya."),
        ("aa", "[sari] tiba di rumah lalu\n[dia] tidur"),
        ("aaa", "[Prof. Dr. H. Ahmad], S.H. tiba. [Ia] duduk. [Beliau] lalu pergi."),
        ("abca", "[[Sari] dan [Budi]] tiba. [Mereka] duduk di teras."),
        ("aa", "Bendungan itu bermanfaat bagi [para petani]. [Mereka] kekurangan air."),
        (
            "abab",
            "[Budi Santoso] bertemu [Rina Santoso] di Bandung. [Budi] membawa kue untuk [Rina].",
        ),
        ("ab", "[Budi Santoso] datang. Kemudian [Rina Santoso] menyusul."),
        ("aa", "[Presiden Joko Widodo] meresmikan bendungan. [Jokowi] datang pagi hari."),
        (
            "aaa",
            "[Komisi Pemberantasan Korupsi] ([KPK]) menahan seorang bupati. "
            "Menurut [lembaga itu], buktinya kuat.",
        ),
        ("aa", "[Megawati Soekarnoputri] tiba di Bali. Wartawan menunggu [Mega] di lobi."),
        ("aba", "[Ketua Umum [Partai Golkar] Agus Salim] tiba. [Ia] tersenyum."),
        ("aa", "Budi mengambil [toples] dan meletakkan[nya] di meja."),
        ("aba", "[Sari] datang. [Budi] memberikan bunga kepada[nya]."),
        ("aba", "[Sari] membeli buku. [Buku itu] dibeli[nya] di pasar."),
        ("aa", "[Badan Pengawas Pemilu] ([Bawaslu]) menerima laporan."),
        ("aa", "[Film Laskar Pelangi] dirilis pada 2008. [Film ini] disutradarai Riri Riza."),
        ("aaa", '"[Saya] lelah," kata [Rina]. "[Aku] mau pulang."'),
        ("abab", '[Budi] berkata kepada [Rina], "[Saya] akan mengantar[mu]."'),
        ("aabb", '"[Saya] lelah," kata [Rina].\n\n"[Saya] tidak," jawab [Budi].'),
        ("abba", "[Gue] udah bilang sama [lo]. [Lo] nggak dengerin [gue]."),
        ("aba", "[Kami] datang, lalu [kita] makan. [Kami] senang."),
        ("aa", "Rumah[ku] [ku]jual."),
        ("abba", "[Sari] menemui [Budi]. [Budi] memuji[nya]."),
        ("abb", "[Budi] menunggu. [Sari] melihat diri[nya] di cermin."),
        ("abab", "[Sari] melihat [sebuah rumah]. [Ia] membeli[nya]."),
        ("aa", "[Sari] datang. Budi tersenyum pada[nya]."),
        ("aa", "[Rina] masuk. Andi sangat marah pada[nya]."),
        ("aa", "[Dewi] sakit. Tono membeli obat untuk[nya]."),
        ("aa", "Ia tinggal di [kota Malang]. [Malang] sejuk."),
        (
            "abab",
            "[Kota Bogor] dan [Kabupaten Bogor] banjir. "
            "Warga [Kota Bogor] pindah ke [Kabupaten Bogor].",
        ),
        ("aabba", "[Wulan]: [Saya] telat.\n[Tono]: [Saya] juga. [Kamu] di mana?"),
        (
            "aabbab",
            "10:15 [Andi]: [gue] telat\n10:16 [Sinta]: [gue] juga\n10:17 [Andi]: [lo] di mana",
        ),
        ("aabbaa", "[Saksi 1]: [Saya] setuju.\n[Saksi 2]: [Saya] tidak.\n[Saksi 1]: [Saya] paham."),
        ("abba", "[Hakim]: Siapa yang datang?\n[Saksi]: [Saya] lupa.\nMaaf, [Anda] bertanya apa?"),
        ("abb", '[Eko]: Ada kabar?\nDita: "[Saya] pergi," kata [Rina] tadi.'),
        ("aba", "[Ratna] pindah ke [Bandung]. Di sana [ia] mengajar."),
    ],
)
def test_chains(pattern, marked):
    """Spans with one letter are of one chain."""
    assert chain_pattern(marked, model="ranker") == pattern


@pytest.mark.parametrize(
    "marked",
    [
        "[Kota Bengkulu] adalah ibu kota [Provinsi Bengkulu].",
        "[PT Garuda] rugi. [Partai Garuda] menang.",
        "[Kabupaten Tegal] kering. Tegal panas. [Kota Tegal] banjir.",
        "[Sungai Musi] meluap ke [Jalan Musi].",
    ],
)
def test_two_things_of_one_name(marked):
    assert chain_pattern(marked, model="ranker") != "aa"
    _, (one, other) = unmark(marked)
    chains = resolve_given(marked, model="ranker").clusters
    assert not any(one in chain and other in chain for chain in chains)


@pytest.mark.parametrize(
    "text",
    [
        "Akhirnya hujan turun.",
        "Biasanya toko tutup.",
        "Sari hanya bertanya-tanya.",
        "Budi tahu semuanya.",
        "Sari menyambut berakhirnya perang.",
    ],
)
def test_no_pronoun(text):
    document = resolve(text)
    assert "nya" not in [document[span] for chain in document.clusters for span in chain]


def test_a_split_antecedent():
    document = resolve("Sari menemui Budi di pasar. Mereka lalu makan bersama.")
    [group] = [entity for entity in document.entities if entity.members]
    assert (document[group.representative], group.type) == ("Mereka", "person")
    assert [document[span] for span in group.members] == ["Sari", "Budi"]


def test_representatives_and_types():
    document = resolve(
        "Ratna lahir di Yogyakarta. Ia bekerja di Bank Indonesia. Ratna Kusuma suka Yogyakarta."
    )
    assert {document[entity.representative]: entity.type for entity in document.entities} == {
        "Ratna Kusuma": "person",
        "Yogyakarta": "place",
        "Bank Indonesia": "organisation",
    }


def test_a_threshold_drops_learned_links_and_keeps_rules():
    marked = "[Sari] tiba. [Ia] duduk. [Sari] lelah."
    links = resolve_given(marked, model="ranker").links
    is_by_rule = {link.sieve: link.confidence is None for link in links}
    assert is_by_rule == {"same_name": True, "pronoun": False}

    sure_links = resolve_given(marked, model="ranker", min_confidence=1).links
    assert [link.sieve for link in sure_links] == ["same_name"]


def test_a_pass_of_ones_own():
    def alias(passage, chains):
        for earlier in passage.mentions:
            for mention in passage.mentions:
                if (earlier.text, mention.text) == ("Batavia", "Jakarta"):
                    yield mention, earlier, "its old name"

    document = resolve(
        "Kapal itu berlabuh di Batavia. Kini Sari tinggal di Jakarta.", passes=[alias, "all"]
    )
    assert ["Batavia", "Jakarta"] in document.chains()
    assert (document.links[0].sieve, document.links[0].reason) == ("alias", "its old name")


def test_tokens_of_ones_own():
    document = padan.Document.from_tokens([["Sari", "tiba"], ["dia", "membaca", "bukunya"]])
    assert resolve(document).chains() == [["Sari", "dia", "nya"]]
    record = {"text": "Sari tiba.", "tokens": [["Sari", "tiba", "."]]}
    assert padan.Document.from_dict(record).tokens == [[(0, 4), (5, 9), (9, 10)]]
    with pytest.raises(padan.InputError, match="'pergi' is not in the text"):
        padan.Document.from_dict(record | {"tokens": [["Sari", "pergi"]]})


def test_any_text_resolves_rewrites_and_keeps_its_offsets():
    rng = random.Random(0)
    pieces = """Sari Budi ia nya mereka saya kata dan adalah itu ayah buku bukunya memanggilnya KPK
        ( ) , . " “ ” : - di yang 1 😀 e\u0301 İ ß ku lah Dr. [1] seorang sebagai""".split()
    for _ in range(300):
        text = "".join(
            rng.choice(pieces) + rng.choice([" ", " ", " ", "", "\n\n"])
            for _ in range(rng.randrange(16))
        )
        document = resolve(text)
        assert all(
            document[span] == document[span].strip()
            for chain in document.clusters
            for span in chain
        )
        assert padan.Document.from_dict(document.to_dict()) == document
        rewritten = padan.rewrite(document, min_confidence=0)
        assert not text or rewritten.source(0, len(rewritten.text)) == (0, len(text))
