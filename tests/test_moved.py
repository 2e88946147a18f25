"""The modules that held public names in a release still give them."""

import pickle
from importlib import import_module

import pytest

import padan

RELEASED_HOMES = {
    "analogy.api": "analogies clusters count_analogies",
    "analogy.definition": "is_analogy",
    "analogy.grids.building": "grids inflection_grids",
    "analogy.grids.grid": "Grid",
    "analogy.grids.reading": "read_grids",
    "analogy.oppositions.extensions": "Extension extensions",
    "analogy.oppositions.features": "Feature features",
    "analogy.results": "Cluster Clusters",
    "analogy.solver.api": "solve",
    "analogy.space.comparison": "Comparison compare",
    "analogy.space.space": "Evidence FeatureSpace",
    "analogy.stored": "read_clusters",
    "analogy.summary": "summarise",
    "coref.document": "Document Entity Link",
    "coref.reading": "read_documents",
    "coref.resolver": "resolve resolve_many",
    "coref.rewriting": "Rewritten rewrite",
    "coref.scoring": "score",
    "coref.training": "train",
    "coref.writing": "write_documents",
    "errors": "InputError",
    "report.frames": "to_frame",
    "report.html.views": "to_html",
    "report.plots": "plot_map plot_summary",
    "server.launch": "serve",
    "text.corpus": "read_corpus read_places",
}


@pytest.mark.parametrize(("home", "names"), RELEASED_HOMES.items())
def test_released_names_import_from_their_old_modules(home, names):
    module = import_module(f"padan.{home}")
    for name in names.split():
        assert getattr(module, name) is getattr(padan, name)


def test_a_pickle_finds_its_class():
    assert pickle.loads(b"cpadan.analogy.grids.grid\nGrid\n.") is padan.Grid
