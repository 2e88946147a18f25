import gzip
import json

import pytest

import padan

NAMES = ["Sari", "Budi", "Rina", "Joko", "Dewi", "Agus", "Lina", "Andi"]


@pytest.fixture
def corpus(write):
    """Here a pronoun means the object, which the shipped model would not guess."""
    passages = (
        f"#textid:{a}{b}\n{{a {a}}} menemui {{b {b}}}. {{b Ia}} tersenyum.\n"
        for a in NAMES
        for b in NAMES
        if a != b
    )
    return write("corpus.sacr", "".join(passages))


@pytest.mark.parametrize("base", [[], ["--base", "ranker"]])
def test_a_model_learns_its_corpus(run, corpus, tmp_path, base):
    text = "Hendra menemui Ratna. Ia tersenyum."
    assert padan.resolve(text, model="ranker").chains() == [["Hendra", "Ia"]]
    assert run("train", corpus, "-o", tmp_path / "model.json.gz", *base) == ""
    assert padan.resolve(text, model=tmp_path / "model.json.gz").chains() == [["Ratna", "Ia"]]


def test_one_sentence_gives_a_model_and_a_warning(run, write, tmp_path, caplog):
    run("train", write("a.sacr", "{a Sari} tiba. {a Ia} duduk."), "-o", tmp_path / "model")
    assert "--base ranker" in caplog.text
    assert ["Budi", "Budi"] in padan.resolve(
        "Budi tiba. Lalu Budi duduk.", model=tmp_path / "model"
    ).chains()


def test_no_chains_no_model(tmp_path):
    with pytest.raises(padan.InputError, match="no chains"):
        padan.train([padan.Document("Sari tiba.")], tmp_path / "model")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\x80\x04pickle", "not a whole model file"),
        (gzip.compress(b"[]"), "not a whole model file"),
        (gzip.compress(json.dumps({"padan_ranker_version": 2}).encode()), "version is 2.*Upgrade"),
    ],
    ids=range(3),
)
def test_bad_model_files(write, content, message):
    with pytest.raises(padan.InputError, match=message):
        padan.resolve("Sari", model=write("model", content))
