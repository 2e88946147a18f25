"""Running the encoder with ONNX Runtime.

Each window gets one thread, and windows run side by side. So the result is the same for any number
of cores. The embeddings are looked up in NumPy, outside the graph, so that only the rows that a
text uses have to be read from the disk.
"""

import os
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import onnxruntime

from padan.coref.resolvers.encoder.arrays import Floats, Numbers
from padan.coref.resolvers.encoder.attention import Encoded
from padan.coref.resolvers.encoder.building import Built, built
from padan.coref.resolvers.encoder.bundled_encoder import Carried, restored_rows
from padan.coref.resolvers.encoder.reading import Reading
from padan.coref.resolvers.encoder.stored import Trained
from padan.coref.resolvers.encoder.subwords import Subwords
from padan.errors import InputError
from padan.runtime.workers import count_jobs, map_in_threads

# More would only wait for the heads, which take a document's windows in turn.
_MOST_THREADS = 8

# The fused form of a sum and its norm is three times as slow.
_SLOW_OPTIMISERS = ["SkipLayerNormFusion"]


class _Loaded(NamedTuple):
    """An encoder that is ready to run. `words` has the subwords' embeddings, as `rounded_rows`."""

    subwords: Subwords
    words: np.ndarray
    positions: Floats
    session: onnxruntime.InferenceSession


class Network:
    """A model's encoder, with its adapters.

    Args:
        trained: the model.
        data: the file that it was read from.
        encoder: a copy of its encoder, or None for the one that it names or carries.
        integers: whether to compute in 8 bits.
    """

    def __init__(self, trained: Trained, data: bytes, encoder: str | None, integers: bool) -> None:
        self._head_size = trained.shape.head_size
        self._threads = _count_threads()
        # It is shared by all documents that are being read.
        self._cores = threading.Semaphore(self._threads)

        # `base` refuses another encoder for a model that carries its own.
        carried = trained.base(encoder) if trained.carried else None
        if isinstance(carried, Carried):
            loaded = _in_memory(trained, carried, integers)
        else:
            files = built(trained, data, encoder, integers)
            loaded = _from_cache(files)
        self.subwords = loaded.subwords
        self._words = loaded.words
        self._positions = loaded.positions
        self._session = loaded.session

    def read(self, reading: Reading) -> Iterator[Encoded]:
        """What the encoder makes of each window, in order."""
        windows = map(reading.ids, reading.windows)
        return map_in_threads(self._encode, windows, self._threads, ahead=1)

    def _encode(self, ids: Numbers) -> Encoded:
        positions = self._positions[: len(ids)]
        embedded = restored_rows(self._words[ids]) + positions
        # The graph takes a batch of windows, which here holds one.
        inputs = {"embedded": embedded[None]}
        with self._cores:
            outputs = self._session.run(None, inputs)
        states, *shown = [batch[0] for batch in outputs]
        # Each shown layer gives its queries and then its keys.
        return Encoded(
            states=states,
            queries=self._by_head(shown[::2]),
            keys=self._by_head(shown[1::2]),
        )

    def _by_head(self, layers: list[Floats]) -> Floats:
        """From (subwords, width) for each layer, to (heads, subwords, size) for all of them."""
        heads = []
        for layer in layers:
            by_subword = layer.reshape(len(layer), -1, self._head_size)
            heads.append(by_subword.swapaxes(0, 1))
        return np.concatenate(heads)


def _count_threads() -> int:
    """As many as `OMP_NUM_THREADS` allows, or else one for each core."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    allowed = int(limit) if limit.isdigit() else 0
    return min(_MOST_THREADS, allowed or count_jobs(None))


def _in_memory(trained: Trained, base: Carried, integers: bool) -> _Loaded:
    """A carried encoder is small enough to prepare in each run, so it needs no cache."""
    from padan.coref.resolvers.encoder.graph import encoder_graph, saturation_probe

    # The graph's bytes are given no name, so that they are freed before the tokenizer is loaded.
    session = _encoder_session(
        graph=encoder_graph(trained, base, integers, progress=lambda done: None),
        probe=saturation_probe(),
    )
    return _Loaded(
        subwords=Subwords(base.tokenizer),
        words=base.matrices["words"],
        positions=base.positions(),
        session=session,
    )


def _from_cache(files: Built) -> _Loaded:
    graph = os.fspath(files.graph)
    probe = os.fspath(files.probe)
    try:
        # Both the graph and the tokenizer are slow to load, so they load side by side.
        with ThreadPoolExecutor(1) as pool:
            loading = pool.submit(_encoder_session, graph, probe)
            subwords = Subwords(files.tokenizer.read_text(encoding="utf-8"))
        return _Loaded(
            subwords=subwords,
            words=np.load(files.words, mmap_mode="r"),
            positions=np.load(files.positions),
            session=loading.result(),
        )
    except Exception as error:  # Neither library has a class for its errors.
        raise InputError(
            f"{files.graph.parent}: a prepared file cannot be read ({error}). "
            "Delete this folder, and it will be built again."
        ) from None


def _encoder_session(graph: str | bytes, probe: str | bytes) -> onnxruntime.InferenceSession:
    """A session with the fastest 8-bit products that are right on this processor.

    Without the VNNI instructions, x86 adds two products in 16 bits, which can overflow. It then
    needs an exact kernel, which takes twice as long.
    """
    (overflows,) = _session(probe, exact=False).run(None, {})
    return _session(graph, exact=bool(overflows.any()))


def _session(graph: str | bytes, exact: bool) -> onnxruntime.InferenceSession:
    """`graph` is a file's path or its content."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # Windows differ in length.
    options.add_session_config_entry("session.x64quantprecision", "1" if exact else "0")
    return onnxruntime.InferenceSession(
        graph,
        options,
        providers=["CPUExecutionProvider"],
        disabled_optimizers=_SLOW_OPTIMISERS,
    )
