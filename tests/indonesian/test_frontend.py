import random
import unicodedata

import pytest

import padan
from padan.indonesian.frontend import front_end
from padan.indonesian.phrases import head_of, names, noun_phrases
from padan.indonesian.pronouns import is_pronoun
from padan.indonesian.sentences import split_sentences


def tokens(text):
    return [token for sentence in front_end().parse(text) for token in sentence]


def marked(text):
    for token in reversed(tokens(text)):
        if is_pronoun(token):
            text = f"{text[: token.start]}[{text[token.start : token.end]}]{text[token.end :]}"
    return text


@pytest.mark.parametrize(
    "expected",
    [
        "Sari membaca buku[nya].",
        "Surat itu dikirim kepada[mu].",
        "Ini rumah[ku].",
        "Buku itu [ku]ambil.",
        "Apa yang [kau]lihat?",
        "Tuhan memberikan rahmat-[Nya].",
        "Budi kehilangan KTP-[nya].",
        "Sari membaca buku [nya].",
        "[Dia]lah yang datang.",
        "Sari menulis, dan buku[nya]lah yang menang.",
        "Sari menutup kafe\u0301[nya].",
        "[Beliau] menemui [kami] dan [kita].",
        "Kata [gue], [lo] salah.",
        "Sari hanya punya buku dan bertanya tentang ilmu di Kenya.",
        "Akhirnya hujan turun.",
        "Biasanya toko tutup.",
        "Kucing dan kuda itu kurus.",
    ],
)
def test_pronouns(expected):
    assert marked(expected.replace("[", "").replace("]", "")) == expected


@pytest.mark.parametrize(
    "sentences",
    [
        ["Prof. Dr. H. Ahmad, S.H. tiba.", "Ia duduk."],
        ["Harganya Rp1.500,00 saja."],
        ["Ia membeli buku, pena, dll. di pasar.", "Lalu pulang."],
        ['"Pergi!" kata Rina.', '"Tidak."', "Budi diam."],
    ],
)
def test_sentences(sentences):
    assert [sentence for _, sentence in split_sentences(" ".join(sentences))] == sentences


def test_an_emoji_is_no_part_of_a_name():
    assert padan.resolve("😀 Sari 🇮🇩 tiba. Ia duduk.").chains() == [["Sari", "Ia"]]


def test_names_phrases_and_heads():
    sentence = tokens("Joko Santoso membeli dua meja kayu itu di Surabaya dari Bank Indonesia.")
    words = [token.text for token in sentence]
    assert [(" ".join(words[i:j]), kind) for i, j, kind in names(sentence)] == [
        ("Joko Santoso", "person"),
        ("Surabaya", "place"),
        ("Bank Indonesia", "organisation"),
    ]
    first, end = list(noun_phrases(sentence))[1]
    assert words[first:end] == ["dua", "meja", "kayu", "itu"]
    assert [[token.text for token in head] for head in head_of(sentence[first:end])] == [
        ["meja"],
        ["meja", "kayu"],
    ]


def test_offsets_point_into_any_text():
    rng = random.Random(0)
    pieces = [
        "buku",
        "nya",
        "ku",
        "lah",
        "-",
        " ",
        " ",
        "\r\n",
        ".",
        '"',
        "e\u0301",
        "😀",
        "İ",
        "Dr.",
        "1,5",
        "\u200d",
    ]
    for _ in range(300):
        text = "".join(rng.choices(pieces, k=12))
        position = 0
        for token in tokens(text):
            assert position <= token.start < token.end
            assert unicodedata.normalize("NFC", text[token.start : token.end]) == token.text
            position = token.end
