"""What the field's validator and scorers need of the formats with a row for each word."""

import io
import re
import unicodedata

import pytest

import padan

TEXT = "Tintindan Haddock membaca bukunya di Cafe\u0301 Batavia. Mereka pulang."


def span(words):
    return re.search(words, TEXT).span()


KEY = padan.Document(
    TEXT,
    "a",
    [[span("Tintin"), span("nya")], [span("dan Haddock"), span("dan")], [span("Batavia. Mereka")]],
)
RESPONSE = padan.Document(TEXT, "a", [[span("Tintindan"), span("nya")], [span("bukunya")]])


def written(document, kind):
    file = io.StringIO()
    padan.write_documents([document], file, format=kind)
    return file.getvalue()


def words_of(source, kind):
    column = {"conll": 3, "conllu": 1}[kind]
    return [line and line.split("\t")[column] for line in source.split("\n") if line[:1] != "#"]


@pytest.mark.parametrize("kind", ["conll", "conllu"])
def test_a_key_and_a_response_have_the_same_rows(kind, write, caplog):
    key, response = written(KEY, kind), written(RESPONSE, kind)
    assert words_of(key, kind) == words_of(response, kind)
    assert "mentions that cut a word or a sentence (4)" in caplog.text

    [read_key] = padan.read_documents(write(f"key.{kind}", key))
    [read_response] = padan.read_documents(write(f"response.{kind}", response))
    assert padan.score(KEY, read_key)["conll"] == pytest.approx(1)
    # As in the brackets, `Tintin` is its whole word, and `dan` alone is not there.
    assert padan.score(read_key, read_response)["mentions"]["recall"] == 2 / 4
    assert padan.score(KEY, RESPONSE)["mentions"]["recall"] == 1 / 5


@pytest.mark.parametrize("kind", ["conll", "conllu"])
def test_the_words_of_another_tools_key_are_kept(kind, write):
    [key] = padan.read_documents(write("a.conll", "Sari (1)\nmembaca -\nbukunya (1)\n"))
    response = padan.Document(key.text, key.id, [[(0, 4), (17, 20)]], tokens=key.tokens)
    source = written(response, kind)
    assert list(filter(None, words_of(source, kind))) == ["Sari", "membaca", "bukunya"]
    assert padan.score(key, padan.read_documents(write(f"b.{kind}", source)))["conll"] == 1


def test_edited_brackets_count_before_the_exact_mark(write):
    document = padan.Document("Tintindan tiba.", "a", [[(0, 6)]])
    edited = written(document, "conll").replace("(0)", "(7)")
    assert padan.read_documents(write("a.conll", edited))[0].clusters == [[(0, 9)]]


def test_corefud_has_only_tags_types_and_forms_that_its_validator_allows(write):
    types = ["organisation", "work", "group", "place", "ship"]
    spans = [span(word) for word in ("Haddock", "buku", "Mereka", "Batavia", "Cafe\u0301")]
    entities = [padan.Entity(*each) for each in zip(spans, types, strict=True)]
    source = written(padan.Document(TEXT, "a", [[s] for s in spans], entities=entities), "conllu")
    assert unicodedata.is_normalized("NFC", source)
    assert set(re.findall(r"^\d+\t[^\t]+\t_\t(\S+)", source, re.MULTILINE)) == {"X"}
    assert set(re.findall(r"\(d1e\d-(\w+)", source)) == {
        *("organization", "abstract", "person", "place", "other")
    }
    [read] = padan.read_documents(write("a.conllu", source))
    assert (read.text, set(read.entities)) == (TEXT, set(entities))
