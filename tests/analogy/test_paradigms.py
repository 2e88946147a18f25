import random
from pathlib import Path

import pytest

import padan

EXAMPLES = Path(__file__).parents[2] / "examples"

# How each made-up language inflects a root of three consonants, or a stem.
LANGUAGES = {
    "suffixes": ["{stem}a", "{stem}amos", "{stem}ou", "{stem}ando", "{stem}ei"],
    "prefixes": ["{stem}", "ni{stem}", "tuli{stem}", "wa{stem}", "ku{stem}"],
    "both": ["{stem}", "di{stem}", "{stem}kan", "di{stem}kan", "ke{stem}an"],
    "vowels": ["{0}e{1}a{2}", "{0}e{1}{2}u", "{0}{1}a{2}t", "ji{0}{1}a{2}", "ji{0}{1}{2}u"],
}


def lexemes(templates):
    rng = random.Random(0)
    roots = sorted({tuple(rng.sample("bdfgħklmnpqrsvxzż", 3)) for _ in range(120)})
    for root in roots:
        stem = "".join(consonant + rng.choice("aeiou") for consonant in root)[:-1]
        yield {each.format(*root, stem=stem) for each in rng.sample(templates, 4)}


@pytest.mark.parametrize("language", LANGUAGES)
def test_lexemes_are_found(language):
    gold = list(lexemes(LANGUAGES[language]))
    found = [set(each.forms) for each in padan.paradigms(set().union(*gold))]
    assert sum(lexeme in found for lexeme in gold) >= 0.8 * len(gold)


def test_every_word_is_in_one_paradigm_as_it_was_written():
    words = padan.read_corpus(EXAMPLES / "kamus.txt")
    words += ["Dibaca", "İSTANBUL", "1990", "1991", "…", "x" * 500, "cafe\u0301", "dua kata"]
    found = padan.paradigms(words * 2)
    assert sorted(form for each in found for form in each.forms) == sorted(words)
    for paradigm in found:
        assert paradigm.lemma == paradigm.forms[0]
        spelled = ["".join([*before, stem, *after]) for before, stem, after in paradigm.segments]
        assert tuple(spelled) == paradigm.forms
        linked = {word.lower() for _, *pair in paradigm.oppositions for word in pair}
        assert not linked or linked == {form.lower() for form in paradigm.forms}
    assert padan.paradigms(words[::-1]) == found


def test_a_paradigm_has_its_lemma_its_cuts_and_its_evidence():
    found = padan.paradigms([*padan.read_corpus(EXAMPLES / "kamus.txt"), "Tulisan"])
    [write] = [each for each in found if "menulis" in each.forms]
    cuts = dict(zip(write.forms, write.segments, strict=True))
    assert write.lemma == "tulis"
    assert cuts["menulis"] == (("men",), "ulis", ())
    assert cuts["Tulisan"] == ((), "Tulis", ("an",))
    assert ("… : …an", "tulis", "tulisan") in write.oppositions

    counts = {affix.label: affix.forms for affix in padan.affixes(found)}
    assert (counts["ter…"], counts["…-X"]) == (28, 9)


def test_rhymes_are_no_paradigm():
    verbs = "farm form firm walk jump call kick wish help lift mark pull rest talk turn".split()
    found = padan.paradigms(verb + ending for verb in verbs for ending in ("", "s", "ed", "ing"))
    assert sorted(each.lemma for each in found) == sorted(verbs)


@pytest.mark.parametrize(
    ("words", "advice"),
    [([], "longer list"), (["satu", "dua"], "longer list"), (["dua kata"], 'split="words"')],
)
def test_an_empty_result_says_what_to_try(words, advice, caplog):
    assert len(padan.paradigms(words)) == len(words)
    assert advice in caplog.text
