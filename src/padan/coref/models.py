"""Loading a model: from a name such as `ranker`, or from a path, to a resolver that can run.

Loading is slow, so the latest models are kept in memory. A file's time of change is a part of the
key, so that a model that was trained again is read again. Each resolver is imported only when it
is needed, since most bring heavy libraries.

The names and paths of the models are defined in `resolvers/model_files.py`, and their interface in
`resolvers/interface.py`. Both can be imported from here.
"""

import os
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from padan.coref.resolvers.interface import Model
from padan.coref.resolvers.model_files import (
    FIRST_NEURAL,
    NAMES,
    SHIPPED,
    fetches_encoder,
    is_neural,
    path_of,
)
from padan.errors import InputError
from padan.files.reading import PathLike
from padan.settings import setting

if TYPE_CHECKING:
    from padan.coref.resolvers.ranker.model import Ranker

__all__ = [
    "FIRST_NEURAL",
    "NAMES",
    "SHIPPED",
    "Model",
    "load_model",
    "load_ranker",
    "path_of",
    "portable",
]

# Fewer large models are kept than small ones, and no kind pushes out another.
_NEURAL_MODELS_KEPT = 1
_COMPACT_MODELS_KEPT = 2
_RANKERS_KEPT = 4

# Neural model files of this version are for the resolver `blended`, and later ones for `encoder`.
BLENDED_VERSION = 1

# Those of any gzip file.
_START_OF_A_RANKER = b"\x1f\x8b\x08"


def load_model(model: PathLike | Model, encoder: PathLike | None = None) -> Model:
    """The resolver for a name or a path. One that is loaded already is returned as it is.

    `encoder` is a folder from which a neural model takes its encoder, instead of fetching it.
    """
    if isinstance(model, Model):
        return model
    if encoder is not None and not fetches_encoder(model):
        option = setting("encoder")
        remedy = setting("model", "neural")
        raise InputError(f"{option} is for a neural model. Add {remedy}, or leave it out.")
    if is_neural(model):
        return _load_with_encoder(model, encoder)
    if model == "sieve":
        from padan.coref.resolvers.sieve.model import PaperSieve

        return PaperSieve()
    return load_ranker(model)


def load_ranker(model: PathLike) -> "Ranker":
    path = path_of(model)
    return _read_ranker(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=_RANKERS_KEPT)
def _read_ranker(path: Path, modified: int) -> "Ranker":
    from padan.coref.resolvers.ranker.model import Ranker

    return Ranker.from_bytes(path.read_bytes(), path)


def _load_with_encoder(model: PathLike, encoder: PathLike | None) -> Model:
    path = path_of(model)
    read = _read_neural if fetches_encoder(model) else _read_compact
    encoder_name = os.fspath(encoder) if encoder else None
    return read(path, path.stat().st_mtime_ns, encoder_name)


def _read_with_encoder(path: Path, modified: int, encoder: str | None) -> Model:
    from padan.coref.resolvers.encoder.stored import read_model

    return neural_from_bytes(read_model(path), path, encoder)


_read_neural = lru_cache(maxsize=_NEURAL_MODELS_KEPT)(_read_with_encoder)
_read_compact = lru_cache(maxsize=_COMPACT_MODELS_KEPT)(_read_with_encoder)


def neural_from_bytes(data: bytes, path: Path, encoder: str | None) -> Model:
    """The resolver for the content of a neural or compact model's file. Errors name `path`."""
    from padan.coref.resolvers.encoder.stored import version_of

    if version_of(data, path) == BLENDED_VERSION:
        from padan.coref.resolvers.blended.storage import from_bytes

        return from_bytes(data, path, encoder)

    from padan.coref.resolvers.encoder.model import EncoderResolver

    return EncoderResolver(data, path, encoder)


def portable(model: PathLike, encoder: PathLike | None) -> Any:
    """What to pickle for `load_model` on a machine that does not share this one's disk."""
    if model in NAMES:
        # That machine has the shipped models too.
        return model
    return _CarriedFile(path_of(model), encoder)


def from_bytes(data: bytes, path: Path, encoder: str | None = None) -> Model:
    """The resolver for the content of any model's file. Errors name `path`."""
    if not data.startswith(_START_OF_A_RANKER):
        return neural_from_bytes(data, path, encoder)

    from padan.coref.resolvers.ranker.model import Ranker

    return Ranker.from_bytes(data, path)


class _CarriedFile:
    """A model's file, which is pickled as its bytes and unpickled as the model."""

    def __init__(self, path: Path, encoder: PathLike | None) -> None:
        self._data = path.read_bytes()
        self._path = path
        self._encoder = encoder and os.fspath(encoder)

    def __reduce__(self) -> tuple[Any, ...]:
        return from_bytes, (self._data, self._path, self._encoder)
