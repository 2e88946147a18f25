import json
import random
import runpy

import pytest
from marking import unmark

import padan


def documents(marked, key, response, **fields):
    """A letter for each bracketed span: its chain, or `-` to leave it out."""
    text, spans = unmark(marked)
    for letters in (key, response):
        chains = [
            [s for s, own in zip(spans, letters, strict=True) if own == letter]
            for letter in set(letters) - {"-"}
        ]
        yield padan.Document(text, marked, sorted(chains), extra=fields)


def test_a_case_worked_by_hand():
    marked = (
        "[[Bu Sari] itu] menemui [Budi]. [Ia] memberi[nya] buku[ku]. Akhir[nya] [mereka] pergi."
    )
    key, response = documents(marked, "a-babc-d", "-abaab" + "bd")
    assert padan.score(key, response)["pronouns"] == {
        "third": pytest.approx({"precision": 1 / 3, "recall": 1 / 2, "f1": 0.4, "in_key": 2}),
        "first_and_second": {"precision": 0, "recall": 0, "f1": 0, "in_key": 0},
    }
    assert padan.score(key, response, partial_key=True)["pronouns"]["third"]["precision"] == 1 / 2


@pytest.mark.parametrize("seed", range(10))
def test_it_equals_the_definition(data, seed):
    definition, rng = runpy.run_path(data.parent / "tools" / "pronouns.py"), random.Random(seed)
    words = rng.choices(["Ia", "nya", "aku", "Ani", "roti"], k=60)
    text, spans = unmark(" ".join(f"[{word}]" for word in words))
    longer = [(spans[n][0], spans[n + width][1]) for n in range(55) for width in (1, 2, 4)]

    def chains():
        chosen = rng.sample(spans, 35) + rng.sample(longer, 15)
        rng.shuffle(chosen)
        return [sorted(chosen[n::6]) for n in range(6)]

    key, response = chains(), chains()
    for partial in (False, True):
        scores = padan.score(
            *(padan.Document(text, "a", each) for each in (key, response)), partial_key=partial
        )
        for person, forms in (("third", "THIRD"), ("first_and_second", "OTHER")):
            expected = definition["pronoun_scores"](
                [(text, key, response)], definition[forms], partial
            )
            assert [100 * value for value in scores["pronouns"][person].values()][
                :3
            ] == pytest.approx(expected)


def test_scores_by_a_field(run, tmp_path):
    pairs = [
        documents("[Sari] tiba. [Ia] duduk.", "aa", "aa", genre="news"),
        documents("[Ani] dan [Budi]. [Ia] duduk.", "aba", "abb", genre="chat"),
        documents("[Ani] tiba. [Aku] duduk.", "aa", "aa"),
    ]
    key, response = zip(*pairs, strict=True)
    files = tmp_path / "key.jsonl", tmp_path / "response.jsonl"
    for side, path in zip((key, response), files, strict=True):
        padan.write_documents(side, path)
    groups = json.loads(run("score", *files, "--by", "genre"))["groups"]
    assert {name: each["pronouns"]["third"]["f1"] for name, each in groups.items()} == {
        "(none)": 0,
        "chat": 0,
        "news": 1,
    }
    assert groups["chat"]["conll"] == padan.score(key[1], response[1])["conll"]
    assert "news 1 100.00 100.00 –" in " ".join(
        run("score", *files, "--by", "genre", "--format", "table").split()
    )
    with pytest.raises(padan.InputError, match="Choose one of: genre, id"):
        padan.score(key, response, by="year")
