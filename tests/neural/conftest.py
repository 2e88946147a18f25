import pytest

import padan
from padan.runtime.cache import CACHE_VARIABLE
from training.genres.corpus import HERE
from training.genres.marked import read_marked


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """So that small models leave nothing in the user's cache."""
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="package")
def corpus():
    """A few documents with types, groups and speech."""
    return [
        padan.Document.from_dict(record)
        for record in read_marked(HERE / "written" / "a-fiction.txt")
    ][:2]


@pytest.fixture(scope="package")
def small_model(small_encoder, corpus, tmp_path_factory):
    path = tmp_path_factory.mktemp("neural") / "own.model"
    padan.train(corpus, path, neural=True, encoder=small_encoder, epochs=2)
    return path
