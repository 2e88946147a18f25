"""Running the encoder with ONNX Runtime.

Each window gets one thread, and windows run side by side. So the result is the same for any number of cores.
"""

import os
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime

from padan.coref.resolvers.encoder.building import Built
from padan.coref.resolvers.encoder.heads import Encoded
from padan.coref.resolvers.encoder.pretrained import Floats, Shape
from padan.coref.resolvers.encoder.reading import Numbers, Reading
from padan.coref.resolvers.encoder.subwords import Subwords
from padan.errors import InputError
from padan.runtime.workers import count_jobs, map_in_threads

_MOST_THREADS = 8
"""More would only wait for the heads, which take a document's windows in turn."""


class Network:
    def __init__(self, files: Built, shape: Shape) -> None:
        self._heads = shape.heads
        limit = os.environ.get("OMP_NUM_THREADS", "")
        self._threads = min(_MOST_THREADS, int(limit) if limit.isdigit() and int(limit) else count_jobs(None))
        self._cores = threading.Semaphore(self._threads)
        """Shared by all documents that are being read."""
        try:
            with ThreadPoolExecutor(1) as pool:
                session = pool.submit(_encoder_session, files)
                self.subwords = Subwords(files.tokenizer.read_text(encoding="utf-8"))
            self._session = session.result()
            self._words, self._positions = np.load(files.words, mmap_mode="r"), np.load(files.positions)
        except Exception as error:  # Neither library has a class for its errors.
            raise InputError(
                f"{files.graph.parent}: a prepared file cannot be read ({error}). "
                "Delete this folder, and it will be built again."
            ) from None

    def read(self, reading: Reading) -> Iterator[Encoded]:
        """What the encoder makes of each window, in order."""
        return map_in_threads(self._encode, map(reading.ids, reading.windows), self._threads, ahead=1)

    def _encode(self, ids: Numbers) -> Encoded:
        words = self._words[ids]
        embedded = words["values"] * words["scale"][:, None] + self._positions[: len(ids)]
        with self._cores:
            states, *shown = self._session.run(None, {"embedded": embedded[None]})
        return Encoded(states[0], self._by_head(shown[::2]), self._by_head(shown[1::2]))

    def _by_head(self, layers: list[Floats]) -> Floats:
        return np.concatenate([each.reshape(each.shape[1], self._heads, -1).swapaxes(0, 1) for each in layers])


def _encoder_session(files: Built) -> onnxruntime.InferenceSession:
    """Without VNNI, x86 adds two products in 16 bits. It then needs an exact kernel, which takes twice as long."""
    (overflows,) = _session(files.probe, exact=False).run(None, {})
    return _session(files.graph, exact=bool(overflows.any()))


def _session(path: Path, exact: bool) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # Windows differ in length.
    options.add_session_config_entry("session.x64quantprecision", str(int(exact)))
    # The fused form of a sum and its norm is three times as slow.
    slow = ["SkipLayerNormFusion"]
    return onnxruntime.InferenceSession(os.fspath(path), options, ["CPUExecutionProvider"], disabled_optimizers=slow)
