"""Padan shows the structure of text with its evidence: analogy clusters and coreference chains.

The names in `__all__` are the public interface. Each is imported on first use, so `import padan` is instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from padan.analogy.api import analogies, clusters, count_analogies
    from padan.analogy.definition import is_analogy
    from padan.analogy.results import Cluster, Clusters
    from padan.coref.document import Document, Entity, Link
    from padan.coref.models import train
    from padan.coref.reading import read_documents
    from padan.coref.resolver import resolve, resolve_many
    from padan.coref.rewriting import Rewritten, rewrite
    from padan.coref.scoring import score
    from padan.coref.writing import write_documents
    from padan.errors import InputError
    from padan.text.corpus import read_corpus

__version__ = "0.1.0"

__all__ = [
    "Cluster",
    "Clusters",
    "Document",
    "Entity",
    "InputError",
    "Link",
    "Rewritten",
    "analogies",
    "clusters",
    "count_analogies",
    "is_analogy",
    "read_corpus",
    "read_documents",
    "resolve",
    "resolve_many",
    "rewrite",
    "score",
    "train",
    "write_documents",
]

_HOMES = {
    "Cluster": "analogy.results",
    "Clusters": "analogy.results",
    "Document": "coref.document",
    "Entity": "coref.document",
    "InputError": "errors",
    "Link": "coref.document",
    "Rewritten": "coref.rewriting",
    "analogies": "analogy.api",
    "clusters": "analogy.api",
    "count_analogies": "analogy.api",
    "is_analogy": "analogy.definition",
    "read_corpus": "text.corpus",
    "read_documents": "coref.reading",
    "resolve": "coref.resolver",
    "resolve_many": "coref.resolver",
    "rewrite": "coref.rewriting",
    "score": "coref.scoring",
    "train": "coref.models",
    "write_documents": "coref.writing",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'padan' has no attribute {name!r}")
    return getattr(import_module(f"padan.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
