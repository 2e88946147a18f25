"""Keeping the machine code of kernels on disk, for as long as their source is the same.

It is Numba's cache, in Numba's folders, so `NUMBA_CACHE_DIR` is honoured. Three things differ:

- Numba watches only a kernel's own file. A kernel also holds the steps and constants of others, so
  here a change to any file of `padan.analogy` drops the code. No kernel uses a file outside that.
- A full disk or a damaged file costs only a compilation.
- Loading does not first prepare Numba for compiling, which takes longer than a small search.
"""

from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

from padan.analogy.compiling import ahead

_SOURCE_FOLDER = Path(__file__).parents[1]


@cache
def _digest_of_source() -> bytes:
    digest = blake2b()
    for path in sorted(_SOURCE_FOLDER.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.digest()


class _Cache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Any) -> None:
        super().__init__(function)
        # Numba drops what was saved under another stamp.
        stamp = self._cache_file._source_stamp
        self._cache_file._source_stamp = (stamp, _digest_of_source())

    def load_overload(self, signature: Any, context: Any) -> Any:
        ahead.wait_if_it_compiles(self._py_func.__name__)
        rtsys.initialize(context)
        try:
            return self._load_overload(signature, context)
        except (OSError, EOFError, UnpicklingError):
            # Forget the damaged entry, so that the kernel can be saved again.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(OSError):
            super().save_overload(*arguments)


def keep_on_disk(dispatcher: Any) -> None:
    # Numba raises this if no folder can be written. Then every run compiles.
    with suppress(RuntimeError):
        dispatcher._cache = _Cache(dispatcher.py_func)
