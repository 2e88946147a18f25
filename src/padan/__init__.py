"""Padan shows the structure of text with its evidence: analogy clusters and coreference chains.

    padan.clusters(["buku", "bukunya", "teh", "tehnya"])    what contrasts with what
    padan.resolve("Sari membaca bukunya.")                  what refers to what

The names in `__all__` are the public interface, and the submodules are not. Each name is imported
on first use, so `import padan` is instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from padan.moved import keep_old_modules

# A new public name goes in three places: here for type checkers and editors, in `__all__`, and in
# `_HOMES`. Once it is released it is kept for ever, and `tests/interface.txt` lists it.
if TYPE_CHECKING:
    from padan.analogy.api import analogies, clusters, count_analogies
    from padan.analogy.definition import is_analogy
    from padan.analogy.morphology.api import grids, inflection_grids
    from padan.analogy.morphology.grid import Grid
    from padan.analogy.morphology.inflection.api import Candidate, Inflection, inflect
    from padan.analogy.morphology.paradigms.api import Affix, Paradigm, affixes, paradigms
    from padan.analogy.morphology.reading import read_grids
    from padan.analogy.morphology.unimorph import read_inflections, read_queries
    from padan.analogy.oppositions.extensions import Extension, extensions
    from padan.analogy.oppositions.feature_list import Feature, features
    from padan.analogy.results import Cluster, Clusters
    from padan.analogy.solver.api import solve
    from padan.analogy.sources.selection import select_clusters
    from padan.analogy.sources.source import Source, read_source
    from padan.analogy.sources.space import read_space
    from padan.analogy.space.comparison import Comparison, compare
    from padan.analogy.space.evidence import Evidence
    from padan.analogy.space.space import FeatureSpace
    from padan.analogy.space.transformer import AnalogyVectorizer
    from padan.analogy.stored import read_clusters
    from padan.analogy.summary import summarise
    from padan.coref.document import Document, Entity, Link, Speech
    from padan.coref.evaluation.scoring import score
    from padan.coref.reading import read_documents
    from padan.coref.resolver import resolve, resolve_many
    from padan.coref.training import train
    from padan.coref.uses.editing import Edit
    from padan.coref.uses.entities import NamedEntity, entities
    from padan.coref.uses.quotes import Quote, quotes
    from padan.coref.uses.rewriting import Rewritten, rewrite
    from padan.coref.writing import write_documents
    from padan.errors import InputError
    from padan.files.corpus import read_corpus, read_places
    from padan.report.frames import to_frame
    from padan.report.html.views import to_html
    from padan.report.plots import plot_map, plot_summary
    from padan.server.launch import serve

__version__ = "0.1.0"

__all__ = [
    "Affix",
    "AnalogyVectorizer",
    "Candidate",
    "Cluster",
    "Clusters",
    "Comparison",
    "Document",
    "Edit",
    "Entity",
    "Evidence",
    "Extension",
    "Feature",
    "FeatureSpace",
    "Grid",
    "Inflection",
    "InputError",
    "Link",
    "NamedEntity",
    "Paradigm",
    "Quote",
    "Rewritten",
    "Source",
    "Speech",
    "affixes",
    "analogies",
    "clusters",
    "compare",
    "count_analogies",
    "entities",
    "extensions",
    "features",
    "grids",
    "inflect",
    "inflection_grids",
    "is_analogy",
    "paradigms",
    "plot_map",
    "plot_summary",
    "quotes",
    "read_clusters",
    "read_corpus",
    "read_documents",
    "read_grids",
    "read_inflections",
    "read_places",
    "read_queries",
    "read_source",
    "read_space",
    "resolve",
    "resolve_many",
    "rewrite",
    "score",
    "select_clusters",
    "serve",
    "solve",
    "summarise",
    "to_frame",
    "to_html",
    "train",
    "write_documents",
]

# The module, below `padan`, that defines each name.
_HOMES = {
    "Affix": "analogy.morphology.paradigms.api",
    "AnalogyVectorizer": "analogy.space.transformer",
    "Candidate": "analogy.morphology.inflection.api",
    "Cluster": "analogy.results",
    "Clusters": "analogy.results",
    "Comparison": "analogy.space.comparison",
    "Document": "coref.document",
    "Edit": "coref.uses.editing",
    "Entity": "coref.document",
    "Evidence": "analogy.space.evidence",
    "Extension": "analogy.oppositions.extensions",
    "Feature": "analogy.oppositions.feature_list",
    "FeatureSpace": "analogy.space.space",
    "Grid": "analogy.morphology.grid",
    "Inflection": "analogy.morphology.inflection.api",
    "InputError": "errors",
    "Link": "coref.document",
    "NamedEntity": "coref.uses.entities",
    "Paradigm": "analogy.morphology.paradigms.api",
    "Quote": "coref.uses.quotes",
    "Rewritten": "coref.uses.rewriting",
    "Source": "analogy.sources.source",
    "Speech": "coref.document",
    "affixes": "analogy.morphology.paradigms.api",
    "analogies": "analogy.api",
    "clusters": "analogy.api",
    "compare": "analogy.space.comparison",
    "count_analogies": "analogy.api",
    "entities": "coref.uses.entities",
    "extensions": "analogy.oppositions.extensions",
    "features": "analogy.oppositions.feature_list",
    "grids": "analogy.morphology.api",
    "inflect": "analogy.morphology.inflection.api",
    "inflection_grids": "analogy.morphology.api",
    "is_analogy": "analogy.definition",
    "paradigms": "analogy.morphology.paradigms.api",
    "plot_map": "report.plots",
    "plot_summary": "report.plots",
    "quotes": "coref.uses.quotes",
    "read_clusters": "analogy.stored",
    "read_corpus": "files.corpus",
    "read_documents": "coref.reading",
    "read_grids": "analogy.morphology.reading",
    "read_inflections": "analogy.morphology.unimorph",
    "read_places": "files.corpus",
    "read_queries": "analogy.morphology.unimorph",
    "read_source": "analogy.sources.source",
    "read_space": "analogy.sources.space",
    "resolve": "coref.resolver",
    "resolve_many": "coref.resolver",
    "rewrite": "coref.uses.rewriting",
    "score": "coref.evaluation.scoring",
    "select_clusters": "analogy.sources.selection",
    "serve": "server.launch",
    "solve": "analogy.solver.api",
    "summarise": "analogy.summary",
    "to_frame": "report.frames",
    "to_html": "report.html.views",
    "train": "coref.training",
    "write_documents": "coref.writing",
}

keep_old_modules()


def __getattr__(name: str) -> object:
    """Python calls this for a name that the package lacks, which is each public one."""
    if name not in _HOMES:
        raise AttributeError(f"module 'padan' has no attribute {name!r}")
    home = import_module(f"padan.{_HOMES[name]}")
    return getattr(home, name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
