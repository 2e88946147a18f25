"""Labels and highlights keep a letter with its marks."""

import pytest

import padan
from padan.analogy.graphemes import over_whole_graphemes


@pytest.mark.parametrize(
    ("words", "label"),
    [
        ("किताब किताबें बात बातें सड़क सड़कें", "… : …◌ें"),
        ("बात बातें रात रातें छत छतें", "…त : …तें"),
        ("bɛ bɛ̃ vɛ vɛ̃ plɛ plɛ̃", "…ɛ : …ɛ̃"),
        ("bɛ bɛ̃ vɔ vɔ̃ plɑ plɑ̃", "… : …◌̃"),
        ("bɛ̃ bɔ̃ sɛ̃ sɔ̃", "…ɔ̃ : …ɛ̃"),
        ("t͡sa t͡ʃa t͡sil t͡ʃil", "t͡s… : t͡ʃ…"),
    ],
)
def test_labels(words, label):
    assert label in [cluster.label for cluster in padan.clusters(words.split())]


def test_highlights():
    assert over_whole_graphemes(("बात", "बातें"), [[3, 3, 3, 5]]) == [[2, 3, 2, 5]]
    assert over_whole_graphemes(("ɛ̃n", "ɔ̩̃n"), [[0, 1, 0, 1], [2, 2, 2, 3]]) == [[0, 2, 0, 3]]
    assert over_whole_graphemes(("cat", "cats"), [[3, 3, 3, 4]]) == [[3, 3, 3, 4]]


def test_reduplication_with_vowel_signs():
    words = ["धीरे", "धीरे-धीरे", "जल्दी", "जल्दी-जल्दी"]
    [found] = padan.extensions([], corpus=words)
    assert (found.label, len(found.pairs)) == ("X : X-X", 2)


def test_an_affix_that_is_a_mark_has_a_carrier():
    assert padan.Affix("ें", "suffix", 1, 1, ()).label == "…◌ें"
