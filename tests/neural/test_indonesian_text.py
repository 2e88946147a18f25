"""The shipped model on the kinds of text that users bring.

Its training data has such passages, but not these. A pattern has a letter for the chain of each
bracketed span, and `-` for a span that must be no mention.
"""

import textwrap

import pytest
from marking import chain_pattern

import padan

CLITICS = [
    ("aa", "[Sari] membaca buku[nya]."),
    ("aa", "[Darmaji] mencuci sepeda[nya]."),
    ("ab", "[Aku] sudah bilang kepada[mu]."),
    ("aa", "Ini rumah[ku]. Kunci itu [ku]ambil kemarin."),
    ("aa", "Apa yang [kau]lihat di kamar[mu]?"),
    ("aa", "[Tuhan] melimpahkan rahmat-[Nya]."),
    ("aa", "[Tuhan] itu baik. Kuasa[NYA] besar."),
    ("aa", "[Budi] kehilangan KTP-[nya]."),
    ("aa", "[Yohana] memperpanjang SIM-[nya]."),
    ("aa", "[Sari] membaca buku [nya]."),
    ("aa", "[Sari] menang. [Dia]lah yang tercepat."),
    ("aa", "[Sari] menulis banyak hal, tetapi buku[nya]lah yang terkenal."),
    ("aa", "[aku] lagi nunggu temen[ku] di halte"),
]
NO_PRONOUN = [
    ("---", "Sari ha[nya] pu[nya] satu tiket ke Ke[nya]."),
    ("---", "Budi berta[nya] tentang bu[ku] il[mu] alam."),
    ("-", "Budi menunggu. Akhir[nya] hujan turun."),
    ("-", "Sari heran. Biasa[nya] toko tutup."),
    ("-", "Para warga panik akibat runtuh[nya] jembatan."),
    ("-", "Para pedagang mengeluhkan naik[nya] harga beras."),
    ("a-a", "[Sari] berjalan ke pasar. Sesampai[nya] di sana, [ia] membeli ikan."),
    ("a-a", "[Harun] naik kereta ke Tegal. Setiba[nya] di stasiun, [ia] menelepon."),
]
PERSONS = [
    ("aa", "[Pak Lurah] sudah tiba. [Beliau] menunggu di aula."),
    ("aba", "[gue] udah bilang ke [lo] kalo [gue] ga bisa dateng"),
    ("aa", '"[Saya] lelah," kata [Rina].'),
    ("aa", "“[Aku] belum siap,” bisik [Kirana]."),
    ("aa", "'[Saya] menolak,' ujar [Maruli]."),
    ("aba", '[Sari] berkata, "[Dia] meminta[ku] diam."'),
    ("aba", '[Gunadi] mengeluh, "[Dia] belum membayar [saya]."'),
    ("aabba", "[Wulan]: [Saya] telat.\n[Tono]: [Saya] juga. [Kamu] di mana?"),
    ("aabba", "[Nadia]: [Aku] sudah sampai.\n[Fajar]: [Aku] masih di jalan. [Kamu] duduk di mana?"),
    (
        "aabba",
        "12/03/24 10.15 - [Wulan]: [Saya] telat.\n"
        "12/03/24 10.16 - [Tono]: [Saya] juga. [Kamu] di mana?",
    ),
    (
        "abbaab",
        '[Lastri] menemui [Bondan].\n"[Kamu] mau ke mana?" tanya [Lastri].\n'
        '"[Kamu] tidak perlu tahu. [Aku] sibuk."',
    ),
    ("aaa", '[Hamid] berkata, "[Saya] sudah tua.\n\n"Kebun itu akan [saya] jual."'),
]
NAMES = [
    (
        "aa",
        "[Prof. Dr. H. Ahmad, S.H.] tiba. [Ia] membayar Rp1.500,00 untuk teh, kue, dll. di kantin.",
    ),
    ("aa", "[Caitanya] tiba pk. 10.00 bersama adik[nya]."),
    ("aa", "[Anya] pulang lebih awal. [Ia] sakit."),
    ("aa", "Kemarin [Lavanya] menjual mobil[nya]."),
    ("ab", "[Budi Santoso] datang. Kemudian [Rina Santoso] menyusul."),
    ("abab", "[Togar Siregar] bertemu [Mira Siregar] di Medan. [Togar] membawa kue untuk [Mira]."),
    ("ab", "[Kota Bengkulu] terletak di pesisir. [Provinsi Bengkulu] memiliki sembilan kabupaten."),
    ("ab", "Banjir melanda [Kabupaten Kediri]. [Kota Kediri] tidak terdampak."),
    ("ab", "[PT Garuda] merugi tahun ini. [Partai Garuda] menggelar kongres."),
    ("ab", "[Bank Mentari] membuka cabang. [Yayasan Mentari] membangun sekolah."),
    (
        "aaa",
        "[Komisi Pemberantasan Korupsi] ([KPK]) memanggil dua saksi. "
        "[Lembaga itu] belum menetapkan tersangka.",
    ),
    (
        "aaa",
        "[Badan Pusat Statistik] ([BPS]) merilis angka inflasi. "
        "[Lembaga tersebut] juga mencatat ekspor.",
    ),
    ("aaa", "[PT Lestari], [produsen semen], rugi. [Perusahaan itu] menutup satu pabrik."),
    (
        "aa",
        "Menimbang, bahwa [RUDI bin SALEH alias UCOK] ditangkap di pasar. "
        "Bahwa [Terdakwa] mengakui perbuatan itu.",
    ),
    (
        "aa",
        "Bahwa [JUMADI bin KARSO alias BAGONG] mengambil sebuah dompet, "
        "lalu [Terdakwa] melarikan diri.",
    ),
]
REFERENTS = [
    ("abca", "[[Sari] dan [Budi]] tiba. [Mereka] duduk di teras."),
    ("abca", "[[Wayan] dan [Ningsih]] membuka warung. [Mereka] berjualan sampai malam."),
    ("abb", "[Bima] menerima [bola] lalu menendang[nya]."),
    ("abb", "[Ratih] mengupas [mangga] lalu memakan[nya]."),
    ("aba", "[Sari] datang. [Budi] tersenyum pada[nya]."),
    ("aba", "[Hendro] masuk. [Lilis] melambai kepada[nya]."),
    (
        "abb",
        "[Polisi] memastikan bahwa [wanita] yang tubuh[nya] ditemukan berasal dari Depok. "
        "Polisi masih menyelidiki.",
    ),
    ("aa", "Dinas itu mendata [petani] yang sawah[nya] terendam."),
]
INFORMAL = [
    ("aaa", "[budi] ga masuk sekolah btw [budi] sakit [dia] demam"),
    ("aa", "[Budi] ga masuk sekolah. [Dia] demam."),
    ("aaa", "kemarin makan di [warung bu tini] harga[nya] murah tempat[nya] bersih"),
    ("aa", "menimbang bahwa [terdakwa] mengakui perbuatan[nya]"),
]
STILL_WRONG = [
    ("aba", "[Kami] sudah makan. Mari [kita] berangkat, mobil [kami] di depan."),
    ("aaa", "[PT Sumber Alam], [pengolah karet], untung. [Perseroan] akan membagikan dividen."),
]


@pytest.mark.parametrize(
    ("pattern", "marked"), CLITICS + NO_PRONOUN + PERSONS + NAMES + REFERENTS + INFORMAL
)
def test_chains(pattern, marked):
    assert chain_pattern(marked, model="neural") == pattern


@pytest.mark.xfail(reason="the shipped model gets these wrong")
@pytest.mark.parametrize(("pattern", "marked"), STILL_WRONG)
def test_chains_that_are_still_wrong(pattern, marked):
    assert chain_pattern(marked, model="neural") == pattern


@pytest.mark.parametrize(
    "text",
    [
        "",
        " ",
        "nya",
        "Ia pergi.",
        '"Saya, kata Sari memba',
        "\ud800 Ia\u200b 😀",
        "a" * 3000,
        "</s> <s> <mask>",
        ": - '",
    ],
)
def test_odd_text_gets_a_result(text):
    assert padan.resolve(text, model="neural").text == text
    given = padan.Document(f"{text}  ", mentions=[(0, 1), (len(text) + 1, len(text) + 2)])
    found = padan.resolve(given, model="neural", given_mentions=True)
    assert sorted(span for chain in found.clusters for span in chain) == given.mentions


def test_hard_wrapped_lines_give_the_same_chains():
    text = (
        "Kepala sekolah memanggil Dewi Anggraini ke ruang guru pada hari Senin "
        "karena ia memenangi lomba. "
        "Dewi membawa pialanya dan menunjukkannya kepada teman-teman."
    )
    plain, wrapped = (
        padan.resolve(each, model="neural") for each in (text, textwrap.fill(text, 36))
    )
    assert "Dewi\nAnggraini" in wrapped.text
    assert wrapped.clusters == plain.clusters


def test_chains_hold_across_a_long_text():
    filler = "".join(
        f"Pada hari ke-{day}, Kapal Nusa{day} singgah di Pulau Karang{day}.\n" for day in range(150)
    )
    scene = 'Marlina Tobing membuka jendela. "Saya lapar," kata Marlina. Ia lalu memasak.\n'
    document = padan.resolve(scene + filler + scene, model="neural")
    assert ["Marlina Tobing", "Saya", "Marlina", "Ia"] * 2 in document.chains()
