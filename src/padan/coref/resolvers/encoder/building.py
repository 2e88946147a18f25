"""The files from which a fetched encoder runs. They are built once, and kept in the cache."""

import json
import logging
from collections.abc import Callable
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

import numpy as np

from padan.coref.resolvers.encoder.carried import rounded_rows
from padan.coref.resolvers.encoder.pretrained import Pretrained
from padan.coref.resolvers.encoder.stored import Trained
from padan.runtime.cache import CACHE_VARIABLE, cache_folder
from padan.runtime.output import replacing_bytes
from padan.runtime.progress import progress_bar

log = logging.getLogger("padan")

_LAYOUT = 1
"""Raise it when the files change, so that they are built again."""
_ROWS_AT_ONCE = 16_384
_SHARE_OF_WORDS = 0.4


class Built(NamedTuple):
    tokenizer: Path
    words: Path
    """The subwords' embeddings, as `rounded_rows`."""
    positions: Path
    probe: Path
    graph: Path


def built(trained: Trained, data: bytes, encoder: str | None, integers: bool) -> Built:
    """`data` is the model's file. Models on one encoder share all but the graph."""
    name = encoder or trained.encoder
    if encoder and Path(encoder).is_dir():  # Its content can change under its name.
        trained.pretrained(encoder)
    base_key = _digest(
        json.dumps([_LAYOUT, trained.fingerprint, None if Path(name).is_dir() else name]).encode()
    )
    graph_key = _digest(data + bytes([_LAYOUT, integers]))
    shared = [
        f"{base_key}-{part}"
        for part in ("tokenizer.json", "words.npy", "positions.npy", "probe.onnx")
    ]
    files = Built(*(cache_folder() / each for each in (*shared, f"{graph_key}.onnx")))
    if not all(path.is_file() for path in files):
        _build(files, trained, trained.pretrained(encoder), integers)
    return files


def _build(files: Built, trained: Trained, base: Pretrained, integers: bool) -> None:
    from padan.coref.resolvers.encoder.graph import encoder_graph, saturation_probe

    log.warning("Preparing the neural model in %s. This is done once.", files.graph.parent)
    with progress_bar("Preparing") as bar:
        report = bar or (lambda done: None)
        if not files.words.is_file():
            _save(files.words, _rounded_words(base, lambda done: report(_SHARE_OF_WORDS * done)))
        _save(files.positions, base.positions())
        _save(files.tokenizer, base.tokenizer.encode())
        _save(files.probe, saturation_probe())
        rest = 1 - _SHARE_OF_WORDS
        _save(
            files.graph,
            encoder_graph(
                trained, base, integers, lambda done: report(_SHARE_OF_WORDS + rest * done)
            ),
        )


def _rounded_words(base: Pretrained, progress: Callable[[float], None]) -> np.ndarray:
    table = np.empty(base.vocabulary, rounded_rows(base.words(slice(1))).dtype)
    for first in range(0, len(table), _ROWS_AT_ONCE):
        progress(first / len(table))
        rows = slice(first, min(len(table), first + _ROWS_AT_ONCE))
        table[rows] = rounded_rows(base.words(rows))
    return table


def _save(path: Path, content: bytes | np.ndarray) -> None:
    with replacing_bytes(path, CACHE_VARIABLE, durable=True) as file:
        if isinstance(content, bytes):
            file.write(content)
        else:
            np.save(file, content)


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=10).hexdigest()
