import pickle
import shutil
from dataclasses import replace

import numpy as np
import pytest
from marking import unmark
from safetensors.numpy import load_file, save_file

import padan
from padan.coref.models import _read_neural, portable

pytestmark = pytest.mark.usefixtures("own_cache")
STORY = "Sari melihat sebuah rumah. Ia membelinya."


def test_it_learns_from_corrections(small_encoder, tmp_path):
    """As the explorer saves it: the links that are left, and `other` for an added chain."""
    text, (sari, budi, ia, mereka) = unmark("[Sari] melihat [Budi]. [Ia] lari. [Mereka] jatuh.")
    entities = [
        padan.Entity(sari, "animal"),
        padan.Entity(budi, "other"),
        padan.Entity(mereka, "person", (sari, budi)),
    ]
    links = [padan.Link(ia, budi, "pronoun", "")]
    corrected = padan.Document(text, "a", [[sari], [budi, ia], [mereka]], links, entities=entities)
    padan.train([corrected], tmp_path / "model", neural=True, encoder=small_encoder, epochs=300)
    found = padan.resolve(text, model=tmp_path / "model")
    assert found.clusters == corrected.clusters
    assert (found.entities[0].type, found.entities[2].type) == ("animal", "group")


@pytest.mark.parametrize("fields", [{}, {"style": "local"}, {"boundaries": "own", "weight": 2}])
def test_a_corpus_with_chains_alone(small_encoder, corpus, fields, tmp_path):
    bare = [replace(document, extra=fields) for document in corpus]
    padan.train(bare, tmp_path / "model", neural=True, encoder=small_encoder, epochs=1)
    assert all(np.isfinite(weights).all() for weights in load_file(tmp_path / "model").values())
    assert padan.resolve(bare[0], model=tmp_path / "model", given_mentions=True).clusters


def test_it_resumes_to_the_same_bytes_with_any_jobs(
    small_model, small_encoder, corpus, tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr("padan.coref.resolvers.training_checkpoint._SECONDS_BETWEEN_SAVES", 0)
    options = {"neural": True, "encoder": small_encoder, "checkpoint": tmp_path / "saved"}

    def stop(done):
        if done > 0.6:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        padan.train(corpus, tmp_path / "model", epochs=2, progress=stop, jobs=2, **options)
    with pytest.raises(padan.InputError, match="differs in its epochs"):
        padan.train(corpus, tmp_path / "model", epochs=3, **options)
    padan.train(corpus, tmp_path / "model", epochs=2, jobs=1, **options)
    assert "resuming" in caplog.text
    assert (tmp_path / "model").read_bytes() == small_model.read_bytes()


def test_building_on_a_model(small_model, corpus, tmp_path):
    padan.train(corpus, tmp_path / "further", base=small_model, neural=True, epochs=1)
    before, after = load_file(small_model), load_file(tmp_path / "further")
    assert 0 < np.abs(after["heads.token"] - before["heads.token"]).max() < 0.01
    assert (after["heads.centre"] == before["heads.centre"]).all()


def test_it_travels_without_its_file(small_model):
    carried = pickle.loads(pickle.dumps(portable(small_model, None)))
    assert padan.resolve(STORY, model=carried) == padan.resolve(STORY, model=small_model)


def test_an_encoder_in_an_older_format(small_encoder, corpus, tmp_path):
    import torch
    from safetensors.torch import load_file

    old = shutil.copytree(small_encoder, tmp_path / "old")
    torch.save(load_file(old / "model.safetensors"), old / "pytorch_model.bin")
    (old / "model.safetensors").unlink()
    padan.train(corpus, tmp_path / "model", neural=True, encoder=old, epochs=1)
    assert padan.resolve(corpus[0], model=tmp_path / "model", given_mentions=True).clusters


def test_refusals(small_model, small_encoder, corpus, own_cache, write, tmp_path):
    with pytest.raises(padan.InputError, match="not a whole model file"):
        padan.resolve(STORY, model=write("cut", small_model.read_bytes()[:-100]))
    save_file(
        {k: v for k, v in load_file(small_model).items() if k != "heads.pair"}, tmp_path / "lacking"
    )
    with pytest.raises(padan.InputError, match="not a whole model file"):
        padan.resolve(STORY, model=tmp_path / "lacking")
    _read_neural.cache_clear()
    padan.resolve(STORY, model=small_model)
    other = shutil.copytree(small_encoder, tmp_path / "other")
    save_file(
        {k: 2 * v for k, v in load_file(other / "model.safetensors").items()},
        other / "model.safetensors",
    )
    with pytest.raises(padan.InputError, match="not the encoder that"):
        padan.resolve(STORY, model=small_model, encoder=other)
    for path in own_cache.glob("*.onnx"):
        path.write_bytes(b"cut")
    _read_neural.cache_clear()
    with pytest.raises(padan.InputError, match="Delete this folder"):
        padan.resolve(STORY, model=small_model)
    for documents, message in (
        ([padan.Document(STORY)], "has no chains"),
        ([replace(corpus[0], extra={"types": ["planet"]})], "`types` needs one of"),
    ):
        with pytest.raises(padan.InputError, match=message):
            padan.train(documents, tmp_path / "model", neural=True, encoder=small_encoder)


def test_corrected_speakers_are_taught_if_the_document_is_complete():
    pytest.importorskip("torch", reason="needs the extra `neural`")
    from padan.coref.resolvers.encoder.learning.labels import Labels

    speech = [padan.Speech((0, 7), (13, 17))]
    document = padan.Document('"Halo," kata Rina.', clusters=[[(13, 17)]], speech=speech)
    assert Labels(document).speakers is None
    document.extra["complete"] = True
    assert Labels(document).speakers == {(0, 7): 0}
