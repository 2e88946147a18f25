"""A file of each format and version, which must open for ever and keep its meaning.

`stored_results.jsonl` has the chains and links that each stored model gave for the stored
documents: for version 1 with the code of release 0.1.0, and for the later versions with the code
that brought them. Add lines for a new version, and never make the old ones again.

The models of versions 2 and 3 find no mentions, so theirs are given. They are not run on the third
document, where two antecedents are so close that rounding decides.

The checkpoint of a search is tested with the other checkpoints.
"""

import json
import shutil
from pathlib import Path

import pytest

import padan
from padan.coref.resolvers.encoder.stored import version_of

RESULTS = Path(__file__).with_name("stored_results.jsonl")

# How far a confidence may be off, by the version of a neural model. The encoder runs in 8 bits,
# which processors round differently. This is twice the most that running it in float32 changes.
ROUNDING = {1: 0.002, 2: 0.01, 3: 0.01}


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


def assert_stored_results(stored, name, tolerance, encoder=None):
    """The model in this file still gives the chains, links and confidences that it first gave."""
    documents = {each.id: each for each in padan.read_documents(stored / "documents-1.jsonl")}
    results = map(json.loads, RESULTS.read_text("utf-8").splitlines())
    cases = [case for case in results if case["model"] == name]
    assert cases
    for case in cases:
        found = padan.resolve(
            documents[case["id"]],
            model=stored / name,
            encoder=encoder,
            given_mentions=case["given_mentions"],
        ).to_dict()
        assert found["clusters"] == case["clusters"], case["id"]
        assert decisions(found) == decisions(case), case["id"]
        assert confidences(found) == pytest.approx(confidences(case), abs=tolerance), case["id"]


def decisions(record):
    return [(link["mention"], link["antecedent"], link["sieve"]) for link in record["links"]]


def confidences(record):
    return [link.get("confidence") for link in record["links"]]


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PADAN_CACHE", str(tmp_path / "cache"))


def test_a_ranker(stored):
    assert_stored_results(stored, "ranker-1.json.gz", tolerance=0)


def test_a_compact_model(stored):
    assert_stored_results(stored, "neural-3.safetensors", ROUNDING[3])


@pytest.mark.parametrize("version", [1, 2])
def test_a_neural_model(version, stored, small_encoder, own_cache):
    model = stored / f"neural-{version}.safetensors"
    assert version_of(model.read_bytes(), model) == version
    assert_stored_results(stored, model.name, ROUNDING[version], small_encoder)


@pytest.mark.parametrize("version", [1, 2])
def test_a_checkpoint_of_training(version, stored, small_encoder, tmp_path, caplog, own_cache):
    corpus = padan.read_documents(stored / "documents-1.jsonl")
    folder = shutil.copytree(stored / f"training-{version}", tmp_path / "saved")
    model = tmp_path / "model"
    padan.train(corpus, model, neural=True, encoder=small_encoder, epochs=1, checkpoint=folder)
    assert "resuming" in caplog.text
    found = padan.resolve(corpus[0], model=model, encoder=small_encoder, given_mentions=True)
    assert any(link.confidence for link in found.links)
    assert version_of(model.read_bytes(), model) == version
