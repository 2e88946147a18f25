"""Arrays and sorts that move to the temporary folder when they outgrow their share of memory."""

import logging
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain
from typing import IO, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from padan.errors import InputError

log = logging.getLogger("padan")

_SPOOL_BYTES = 128_000_000
_SORT_BYTES = 800_000_000
_CHUNK = 1 << 14


class Spool:
    """An array that is built by appending."""

    def __init__(self, dtype: DTypeLike) -> None:
        self._dtype, self._length = np.dtype(dtype), 0
        self._held: list[NDArray[Any]] = [np.zeros(0, dtype)]
        self._file: IO[bytes] | None = None

    def __len__(self) -> int:
        return self._length

    def append(self, values: NDArray[Any]) -> None:
        self._held.append(values.astype(self._dtype))
        self._length += len(values)
        if self._length * self._dtype.itemsize > _SPOOL_BYTES:
            with _disk_errors(OSError):
                self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
                self._file.writelines(part.tobytes() for part in self._held)
                self._file.flush()
            self._held = []

    def whole(self) -> NDArray[Any]:
        if self._file is None:
            return np.concatenate(self._held)
        with self._file:
            return np.asarray(np.memmap(self._file, self._dtype, "c"))


def sorted_rows(parts: Iterable[NDArray[Any]]) -> Iterator[NDArray[Any]]:
    """The rows of all the int64 parts in chunks, sorted by their first two columns. It reads the parts at once."""
    held, size, remaining = [], 0, iter(parts)
    for part in remaining:
        held.append(part)
        if (size := size + part.nbytes) > _SORT_BYTES:
            return _sorted_on_disk(
                chain((held.pop() for _ in range(len(held))), remaining), part.shape[1]
            )
    rows = np.concatenate(held)
    del held
    order = np.argsort(rows[:, 1])
    order = order[np.argsort(rows[order, 0], kind="stable")]
    return (rows[order[start : start + _CHUNK]] for start in range(0, len(rows), _CHUNK))


def _sorted_on_disk(parts: Iterable[NDArray[Any]], width: int) -> Iterator[NDArray[Any]]:
    """By SQLite's external merge sort. A database with no name is a file that goes when it is closed."""
    import sqlite3

    log.warning("The results are many, so they are sorted on disk. TMPDIR chooses the folder.")
    database = sqlite3.connect("", check_same_thread=False)
    with _disk_errors(sqlite3.OperationalError):
        database.execute("PRAGMA journal_mode = OFF")
        database.execute("PRAGMA cache_size = -200000")
        database.execute(
            f"CREATE TABLE found ({', '.join(f'c{column}' for column in range(width))})"
        )
        for chunk in (
            part[start : start + _CHUNK] for part in parts for start in range(0, len(part), _CHUNK)
        ):
            database.executemany(
                f"INSERT INTO found VALUES ({', '.join('?' * width)})", chunk.tolist()
            )

    def chunks() -> Iterator[NDArray[Any]]:
        with closing(database), _disk_errors(sqlite3.OperationalError):
            cursor = database.execute("SELECT * FROM found ORDER BY c0, c1")
            while rows := cursor.fetchmany(_CHUNK):
                yield np.fromiter(chain.from_iterable(rows), np.int64).reshape(-1, width)

    return chunks()


@contextmanager
def _disk_errors(kind: type[Exception]) -> Iterator[None]:
    try:
        yield
    except kind as error:
        remedy = "Set TMPDIR to a larger disk, or ask for less with --min-size or --top."
        raise InputError(
            f"The temporary folder cannot hold the results ({error}). {remedy}"
        ) from None
