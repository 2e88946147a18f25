"""The steps that make the compact model, on a tiny encoder."""

import numpy as np
import pytest

import padan
from padan.coref.resolvers.encoder.stored import Trained
from training.compact import texts
from training.genres.corpus import TEST_FOLDS, shared_genres

torch = pytest.importorskip("torch", reason="needs the extra `neural`")


def test_a_student_is_saved_as_the_model_that_it_copies(stored, own_cache, tmp_path):
    from training.compact.student import Student
    from training.compact.vocabulary import Vocabulary

    path, document = (
        stored / "neural-2.safetensors",
        padan.read_documents(stored / "documents-1.jsonl")[0],
    )
    trained = Trained.from_bytes(path.read_bytes(), path)
    base = trained.base(str(stored / "encoder"))
    student = Student.copy_of(
        base, trained.depth, Vocabulary(base.tokenizer, np.arange(base.vocabulary)), trained
    )
    (tmp_path / "copy").write_bytes(student.to_trained([np.arange(40)]).to_bytes())
    copy = padan.resolve(document, model=tmp_path / "copy", given_mentions=True)
    original = padan.resolve(document, model=path, encoder=stored / "encoder", given_mentions=True)
    assert copy.links
    assert copy.clusters == original.clusters


def test_the_teacher_is_shown_no_test_text(data):
    indocoref = padan.read_documents(data / "indocoref" / "gold.jsonl")
    tests = shared_genres(data, "test") + [
        each for each in indocoref if each.extra["fold"] in TEST_FOLDS
    ]
    held_out = {
        line[:80] for document in tests for line in document.text.split("\n") if len(line) >= 80
    }
    paragraphs = (
        (data / "indonesian" / "wikipedia_paragraphs.txt").read_text(encoding="utf-8").split("\n")
    )
    assert held_out & {line[:80] for line in paragraphs}
    for name in ("wikipedia", "indocoref"):
        assert not held_out & {
            line[:80] for document in texts.public(data, name) for line in document.text.split("\n")
        }
