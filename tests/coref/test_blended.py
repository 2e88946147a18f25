"""Version 1 of the neural model, which building on a ranker still trains."""

import json
import pickle
import shutil
from pathlib import Path

import pytest

import padan
from padan.coref.models import FIRST_NEURAL, _read_neural, portable

STORY = (
    "Sari melihat sebuah rumah. Ia membelinya. "
    "Komisi Pemberantasan Korupsi (KPK) memeriksa rumah itu."
)


@pytest.fixture(scope="module")
def corpus(stored):
    return padan.read_documents(stored / "documents-1.jsonl")


@pytest.fixture(scope="module")
def model(small_encoder, corpus, tmp_path_factory):
    path = tmp_path_factory.mktemp("neural") / "own.model"
    padan.train(corpus, path, base="ranker", neural=True, encoder=small_encoder, epochs=2)
    return path


def test_the_model_of_the_first_release(run, write):
    pytest.importorskip("transformers", reason="needs the extra `neural`")
    document = padan.Document.from_dict(
        json.loads(run("resolve", write("a.txt", STORY), "--model", FIRST_NEURAL))
    )
    assert document.chains()[0] == ["Sari", "Ia"]
    assert {"sebuah rumah", "nya"} <= set(document.chains()[1])
    links = {document[link.mention]: link for link in document.links}
    assert (links["KPK"].sieve, links["KPK"].confidence) == ("acronym", None)
    by_ranker = {link.mention: link for link in padan.resolve(STORY, model="ranker").links}
    pronoun = links["Ia"]
    assert pronoun.confidence > 0.5
    assert pronoun.confidence != by_ranker[pronoun.mention].confidence


def test_the_number_of_threads_changes_nothing():
    torch = pytest.importorskip("torch", reason="needs the extra `neural`")
    passages = [
        document.text
        for document in padan.read_documents(Path(__file__).parents[2] / "examples" / "passages")
    ]
    texts, results, usual = [*passages, " ".join(passages * 4)], [], torch.get_num_threads()
    try:
        for jobs in (1, 2):
            torch.set_num_threads(jobs)
            _read_neural.cache_clear()
            results.append(list(padan.resolve_many(texts, model=FIRST_NEURAL, jobs=jobs)))
            assert torch.get_num_threads() == jobs
    finally:
        torch.set_num_threads(usual)
    assert results[0] == results[1]


@pytest.mark.parametrize("text", ["", " ", "nya", "\ud800 Ia\u200b 😀", "a" * 3000])
def test_odd_text_gets_a_result(model, text):
    assert padan.resolve(text, model=model).text == text
    given = padan.Document(f"{text}  ", mentions=[(0, 1), (len(text) + 1, len(text) + 2)])
    clusters = padan.resolve(given, model=model, given_mentions=True).clusters
    assert sorted(span for chain in clusters for span in chain) == given.mentions


def test_chains_cross_windows(model):
    document = padan.resolve("Sari membaca bukunya. Ia tidur. " * 300, model=model)
    assert max(map(len, document.clusters)) > 600


def test_it_travels_without_its_file(model):
    assert padan.resolve(
        STORY, model=pickle.loads(pickle.dumps(portable(model, None)))
    ) == padan.resolve(STORY, model=model)


def test_training_resumes_to_the_same_bytes(
    model, small_encoder, corpus, tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr("padan.coref.resolvers.training_checkpoint._SECONDS_BETWEEN_SAVES", 0)
    options = {
        "base": "ranker",
        "neural": True,
        "encoder": small_encoder,
        "checkpoint": tmp_path / "saved",
    }

    def stop(done):
        if done > 0.6:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        padan.train(corpus, tmp_path / "model", epochs=2, progress=stop, **options)
    with pytest.raises(padan.InputError, match="differs in its epochs"):
        padan.train(corpus, tmp_path / "model", epochs=3, **options)
    padan.train(corpus, tmp_path / "model", epochs=2, **options)
    assert "resuming" in caplog.text
    assert (tmp_path / "model").read_bytes() == model.read_bytes()


def test_building_on_a_neural_model(model, corpus, tmp_path):
    from safetensors.torch import load_file

    options = {"neural": True, "epochs": 1, "checkpoint": tmp_path / "saved"}
    padan.train(corpus, tmp_path / "further", base=model, **options)
    before, after = load_file(model), load_file(tmp_path / "further")
    assert 0 < (after["heads.narrow.weight"] - before["heads.narrow.weight"]).abs().max() < 0.01
    assert (after["heads.mean"] == before["heads.mean"]).all()
    assert padan.resolve(STORY, model=tmp_path / "further").clusters
    with pytest.raises(padan.InputError, match="differs in its base"):
        padan.train(corpus, tmp_path / "again", base=tmp_path / "further", **options)
    with pytest.raises(padan.InputError, match="Add neural=True"):
        padan.train(corpus, tmp_path / "again", base=model)


def test_refusals(model, small_encoder, write, tmp_path):
    from safetensors.torch import load_file, save_file

    with pytest.raises(padan.InputError, match="not a whole model file"):
        padan.resolve(STORY, model=write("cut", model.read_bytes()[:5000]))
    other = shutil.copytree(small_encoder, tmp_path / "other")
    save_file(
        {name: 2 * each for name, each in load_file(other / "model.safetensors").items()},
        other / "model.safetensors",
    )
    with pytest.raises(padan.InputError, match="not the encoder that"):
        padan.resolve(STORY, model=model, encoder=other)
    with pytest.raises(padan.InputError, match='Add model="neural"'):
        padan.resolve(STORY, encoder=other)


def test_a_checkpoint_that_was_built_on_the_first_release_goes_on(
    model, corpus, tmp_path, monkeypatch, caplog
):
    options = {"neural": True, "epochs": 1, "checkpoint": tmp_path / "saved"}
    padan.train(corpus, tmp_path / "then", base=model, **options)
    monkeypatch.setattr("padan.coref.training.FIRST_NEURAL", model)
    padan.train(corpus, tmp_path / "now", base="neural", **options)
    assert "resuming" in caplog.text
    assert (tmp_path / "now").read_bytes() == (tmp_path / "then").read_bytes()
