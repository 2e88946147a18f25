"""The files from which a fetched encoder runs. They are built once, and kept in the cache.

A file's name starts with a digest of what it was made from, so a changed model never finds an old
file. Models on one encoder share all the files but the graph, which has their adapters in it.
"""

import json
import logging
from collections.abc import Callable
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

import numpy as np

from padan.coref.resolvers.encoder.bundled_encoder import rounded_rows
from padan.coref.resolvers.encoder.pretrained import Pretrained
from padan.coref.resolvers.encoder.stored import Trained
from padan.runtime.cache import CACHE_VARIABLE, cache_folder
from padan.runtime.output import replacing_bytes
from padan.runtime.progress import progress_bar

log = logging.getLogger("padan")

# Raise it when the files change, so that they are built again.
_LAYOUT = 2

# The embeddings are rounded in parts, so that they are never all in memory in 32 bits.
_ROWS_AT_ONCE = 16_384

# The shares of the progress bar.
_SHARE_OF_WORDS = 0.4
_SHARE_OF_GRAPH = 1 - _SHARE_OF_WORDS

_DIGEST_BYTES = 10


class Built(NamedTuple):
    """The paths of one model's prepared files.

    Attributes:
        tokenizer: the encoder's `tokenizer.json`.
        words: the subwords' embeddings, as `rounded_rows`.
        positions: the embeddings of the places in a window.
        probe: the graph of `saturation_probe`.
        graph: the graph of `encoder_graph`.
    """

    tokenizer: Path
    words: Path
    positions: Path
    probe: Path
    graph: Path


def built(trained: Trained, data: bytes, encoder: str | None, integers: bool) -> Built:
    """The model's files, which are built first if any is missing.

    Args:
        trained: the model.
        data: the file that it was read from.
        encoder: a copy of its encoder, or None for the one that it names.
        integers: whether the graph computes in 8 bits.
    """
    if encoder and Path(encoder).is_dir():
        # A folder's content can change under its name, so it is checked in every run.
        trained.pretrained(encoder)

    encoder_key = _encoder_key(trained, encoder or trained.encoder)
    graph_key = _digest(data + bytes([_LAYOUT, integers]))
    folder = cache_folder()
    files = Built(
        tokenizer=folder / f"{encoder_key}-tokenizer.json",
        words=folder / f"{encoder_key}-words.npy",
        positions=folder / f"{encoder_key}-positions.npy",
        probe=folder / f"{encoder_key}-probe.onnx",
        graph=folder / f"{graph_key}.onnx",
    )
    if not all(path.is_file() for path in files):
        base = trained.pretrained(encoder)
        _build(files, trained, base, integers)
    return files


def _encoder_key(trained: Trained, name: str) -> str:
    # A folder is known by its weights alone, so that it can be moved.
    published_name = None if Path(name).is_dir() else name
    identity = json.dumps([_LAYOUT, trained.fingerprint, published_name])
    return _digest(identity.encode())


def _build(files: Built, trained: Trained, base: Pretrained, integers: bool) -> None:
    from padan.coref.resolvers.encoder.graph import encoder_graph, saturation_probe

    log.warning("Preparing the neural model in %s. This is done once.", files.graph.parent)
    with progress_bar("Preparing") as bar:
        report = bar or (lambda done: None)

        def report_words(done: float) -> None:
            report(_SHARE_OF_WORDS * done)

        def report_graph(done: float) -> None:
            report(_SHARE_OF_WORDS + _SHARE_OF_GRAPH * done)

        # Another model on this encoder may have left the embeddings, which are slow to make.
        if not files.words.is_file():
            _save(files.words, _rounded_words(base, report_words))
        _save(files.positions, base.positions())
        _save(files.tokenizer, base.tokenizer.encode())
        _save(files.probe, saturation_probe())
        _save(files.graph, encoder_graph(trained, base, integers, report_graph))


def _rounded_words(base: Pretrained, progress: Callable[[float], None]) -> np.ndarray:
    """The embeddings of all subwords, as `rounded_rows`."""
    count = base.vocabulary
    first_row = rounded_rows(base.words(slice(1)))
    table = np.empty(count, first_row.dtype)
    for first in range(0, count, _ROWS_AT_ONCE):
        progress(first / count)
        end = min(count, first + _ROWS_AT_ONCE)
        rows = slice(first, end)
        table[rows] = rounded_rows(base.words(rows))
    return table


def _save(path: Path, content: bytes | np.ndarray) -> None:
    with replacing_bytes(path, CACHE_VARIABLE, durable=True) as file:
        if isinstance(content, bytes):
            file.write(content)
        else:
            np.save(file, content)


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=_DIGEST_BYTES).hexdigest()
