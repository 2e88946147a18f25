"""A file of each format and version, which must open for ever. The checkpoint of a search is tested with the others."""

import json
import shutil

import pytest

import padan
from padan.coref.resolvers.encoder.stored import version_of


def holds(record, stored):
    """Records may gain fields."""
    return {name: record[name] for name in stored if "version" not in name} == {
        name: value for name, value in stored.items() if "version" not in name
    }


@pytest.mark.parametrize(
    ("name", "read"),
    [("clusters-1.jsonl", "read_clusters"), ("documents-1.jsonl", "read_documents")],
)
def test_records_open_whole(stored, name, read):
    records = map(json.loads, (stored / name).read_text("utf-8").splitlines())
    found = getattr(padan, read)(stored / name)
    assert found
    assert all(holds(item.to_dict(), record) for item, record in zip(found, records, strict=True))


def test_ids_and_keys_stay(stored):
    saved = padan.read_clusters(stored / "clusters-1.jsonl")
    found = padan.clusters(padan.read_corpus(stored / "corpus.txt"), top=len(saved))
    assert [(c.id, c.key) for c in found] == [(c.id, c.key) for c in saved]
    assert "mejanya" in [
        evidence.counterpart for evidence in padan.FeatureSpace(saved).explain("meja")
    ]


def test_a_newer_document_is_refused(write):
    with pytest.raises(padan.InputError, match=r"line 1: its format version is 2.*Upgrade"):
        padan.read_documents(write("a.jsonl", '{"text": "a", "padan_document_version": 2}'))


def test_a_ranker(stored):
    document = padan.read_documents(stored / "documents-1.jsonl")[0]
    found = padan.resolve(document, model=stored / "ranker-1.json.gz", given_mentions=True)
    assert any(link.confidence for link in found.links)


def test_a_compact_model(stored):
    document = padan.read_documents(stored / "documents-1.jsonl")[0]
    found = padan.resolve(document, model=stored / "neural-3.safetensors", given_mentions=True)
    assert any(link.confidence for link in found.links)


@pytest.mark.parametrize("version", [1, 2])
def test_a_neural_model_and_its_checkpoint(
    version, stored, small_encoder, tmp_path, caplog, monkeypatch
):
    monkeypatch.setenv("PADAN_CACHE", str(tmp_path / "cache"))
    corpus = padan.read_documents(stored / "documents-1.jsonl")
    folder = shutil.copytree(stored / f"training-{version}", tmp_path / "saved")
    padan.train(
        corpus, tmp_path / "model", neural=True, encoder=small_encoder, epochs=1, checkpoint=folder
    )
    assert "resuming" in caplog.text
    for model in (stored / f"neural-{version}.safetensors", tmp_path / "model"):
        found = padan.resolve(corpus[0], model=model, encoder=small_encoder, given_mentions=True)
        assert any(link.confidence for link in found.links)
        assert version_of(model.read_bytes(), model) == version
