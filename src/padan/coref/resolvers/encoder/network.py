"""Running the encoder with ONNX Runtime.

Each window gets one thread, and windows run side by side. So the result is the same for any number of cores.
"""

import os
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import onnxruntime

from padan.coref.resolvers.encoder.building import Built, built
from padan.coref.resolvers.encoder.carried import Carried, restored_rows
from padan.coref.resolvers.encoder.heads import Encoded
from padan.coref.resolvers.encoder.pretrained import Floats
from padan.coref.resolvers.encoder.reading import Numbers, Reading
from padan.coref.resolvers.encoder.stored import Trained
from padan.coref.resolvers.encoder.subwords import Subwords
from padan.errors import InputError
from padan.runtime.workers import count_jobs, map_in_threads

_MOST_THREADS = 8
"""More would only wait for the heads, which take a document's windows in turn."""


class _Loaded(NamedTuple):
    subwords: Subwords
    words: np.ndarray
    positions: Floats
    session: onnxruntime.InferenceSession


class Network:
    def __init__(self, trained: Trained, data: bytes, encoder: str | None, integers: bool) -> None:
        """`data` is the file that `trained` was read from."""
        self._head_size = trained.shape.head_size
        limit = os.environ.get("OMP_NUM_THREADS", "")
        self._threads = min(
            _MOST_THREADS, int(limit) if limit.isdigit() and int(limit) else count_jobs(None)
        )
        self._cores = threading.Semaphore(self._threads)
        """Shared by all documents that are being read."""
        if trained.carried and isinstance(base := trained.base(encoder), Carried):
            loaded = _in_memory(trained, base, integers)
        else:
            loaded = _from_cache(built(trained, data, encoder, integers))
        self.subwords, self._words, self._positions, self._session = loaded

    def read(self, reading: Reading) -> Iterator[Encoded]:
        """What the encoder makes of each window, in order."""
        return map_in_threads(
            self._encode, map(reading.ids, reading.windows), self._threads, ahead=1
        )

    def _encode(self, ids: Numbers) -> Encoded:
        embedded = restored_rows(self._words[ids]) + self._positions[: len(ids)]
        with self._cores:
            states, *shown = self._session.run(None, {"embedded": embedded[None]})
        return Encoded(states[0], self._by_head(shown[::2]), self._by_head(shown[1::2]))

    def _by_head(self, layers: list[Floats]) -> Floats:
        return np.concatenate(
            [each.reshape(each.shape[1], -1, self._head_size).swapaxes(0, 1) for each in layers]
        )


def _in_memory(trained: Trained, base: Carried, integers: bool) -> _Loaded:
    """A carried encoder is small enough to prepare in each run, so it needs no folder to write to."""
    from padan.coref.resolvers.encoder.graph import encoder_graph, saturation_probe

    session = _encoder_session(
        encoder_graph(trained, base, integers, lambda done: None), saturation_probe()
    )
    return _Loaded(Subwords(base.tokenizer), base.matrices["words"], base.positions(), session)


def _from_cache(files: Built) -> _Loaded:
    try:
        with ThreadPoolExecutor(1) as pool:
            session = pool.submit(_encoder_session, os.fspath(files.graph), os.fspath(files.probe))
            subwords = Subwords(files.tokenizer.read_text(encoding="utf-8"))
        return _Loaded(
            subwords,
            np.load(files.words, mmap_mode="r"),
            np.load(files.positions),
            session.result(),
        )
    except Exception as error:  # Neither library has a class for its errors.
        raise InputError(
            f"{files.graph.parent}: a prepared file cannot be read ({error}). "
            "Delete this folder, and it will be built again."
        ) from None


def _encoder_session(graph: str | bytes, probe: str | bytes) -> onnxruntime.InferenceSession:
    """Without VNNI, x86 adds two products in 16 bits. It then needs an exact kernel, which takes twice as long."""
    (overflows,) = _session(probe, exact=False).run(None, {})
    return _session(graph, exact=bool(overflows.any()))


def _session(graph: str | bytes, exact: bool) -> onnxruntime.InferenceSession:
    """`graph` is a file's path or its content."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # Windows differ in length.
    options.add_session_config_entry("session.x64quantprecision", str(int(exact)))
    # The fused form of a sum and its norm is three times as slow.
    slow = ["SkipLayerNormFusion"]
    return onnxruntime.InferenceSession(
        graph, options, ["CPUExecutionProvider"], disabled_optimizers=slow
    )
