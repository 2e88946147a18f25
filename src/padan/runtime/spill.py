"""Keeping results in the temporary folder when they outgrow their share of memory.

A word list can hold more analogies than fit in memory. `Spool` gathers an array of any size, and
`sorted_rows` sorts rows of any number. Both work in memory up to a limit, and give the same results
beyond it. Their files have no names, so nothing is left behind, even if the process is killed.
"""

import logging
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain
from typing import IO, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from padan.errors import InputError
from padan.settings import asking_for_less

log = logging.getLogger("padan")

# A spool moves to a file when it is larger than this.
_SPOOL_BYTES = 128_000_000
# Rows are sorted on disk when they are larger than this.
_SORT_BYTES = 800_000_000
# The memory that SQLite may use for that.
_SQLITE_CACHE_KIBIBYTES = 200_000
# The rows that are handed on at once.
_CHUNK = 16_384


class Spool:
    """An array that is built by appending, and is then read once with `whole`."""

    def __init__(self, dtype: DTypeLike) -> None:
        self._dtype = np.dtype(dtype)
        self._length = 0
        # The empty array gives `whole` something to join if nothing is appended.
        self._held: list[NDArray[Any]] = [np.zeros(0, dtype)]
        self._file: IO[bytes] | None = None

    def __len__(self) -> int:
        return self._length

    def append(self, values: NDArray[Any]) -> None:
        self._held.append(values.astype(self._dtype))
        self._length += len(values)
        if self._length * self._dtype.itemsize > _SPOOL_BYTES:
            self._move_to_file()

    def whole(self) -> NDArray[Any]:
        """All the values. Those in a file are mapped to memory, and are read as they are used."""
        if self._file is None:
            return np.concatenate(self._held)
        with self._file:
            # The mode is copy on write: the caller may change the array, but not the file.
            return np.asarray(np.memmap(self._file, self._dtype, mode="c"))

    def _move_to_file(self) -> None:
        with _disk_errors(OSError):
            if self._file is None:
                self._file = tempfile.TemporaryFile()  # noqa: SIM115
            self._file.writelines(part.tobytes() for part in self._held)
            self._file.flush()
        self._held = []


def sorted_rows(parts: Iterable[NDArray[Any]]) -> Iterator[NDArray[Any]]:
    """The rows of all the parts, in chunks, sorted by their first column and then their second.

    The parts are tables of int64. They are all read at the call, before any chunk is asked for.
    """
    unread = iter(parts)
    held = []
    held_bytes = 0
    for part in unread:
        held.append(part)
        held_bytes += part.nbytes
        if held_bytes > _SORT_BYTES:
            # Each part is taken out of the list, so that its memory is freed once it is on disk.
            released = (held.pop() for _ in range(len(held)))
            return _sorted_on_disk(chain(released, unread), width=part.shape[1])

    rows = np.concatenate(held)
    del held
    # A stable sort by the first column keeps the order by the second among equals.
    order = np.argsort(rows[:, 1])
    order = order[np.argsort(rows[order, 0], kind="stable")]
    return (rows[chunk] for chunk in _in_chunks(order))


def _sorted_on_disk(parts: Iterable[NDArray[Any]], width: int) -> Iterator[NDArray[Any]]:
    """The same, by SQLite's external merge sort."""
    import sqlite3

    log.warning("The results are many, so they are sorted on disk. TMPDIR chooses the folder.")
    columns = ", ".join(f"c{column}" for column in range(width))
    placeholders = ", ".join("?" * width)
    # A database with no name is a file that goes when it is closed.
    database = sqlite3.connect("", check_same_thread=False)
    with _disk_errors(sqlite3.OperationalError):
        database.execute("PRAGMA journal_mode = OFF")
        # To SQLite, a negative size is in kibibytes, and not in pages.
        database.execute(f"PRAGMA cache_size = -{_SQLITE_CACHE_KIBIBYTES}")
        database.execute(f"CREATE TABLE found ({columns})")
        for part in parts:
            for chunk in _in_chunks(part):
                database.executemany(f"INSERT INTO found VALUES ({placeholders})", chunk.tolist())

    def read_sorted() -> Iterator[NDArray[Any]]:
        with closing(database), _disk_errors(sqlite3.OperationalError):
            cursor = database.execute("SELECT * FROM found ORDER BY c0, c1")
            while True:
                rows = cursor.fetchmany(_CHUNK)
                if not rows:
                    return
                values = np.fromiter(chain.from_iterable(rows), np.int64)
                yield values.reshape(-1, width)

    return read_sorted()


def _in_chunks(array: NDArray[Any]) -> Iterator[NDArray[Any]]:
    for start in range(0, len(array), _CHUNK):
        yield array[start : start + _CHUNK]


@contextmanager
def _disk_errors(kind: type[Exception]) -> Iterator[None]:
    """Turn the kind of error that a full disk raises into one with a remedy."""
    try:
        yield
    except kind as error:
        raise InputError(
            f"The temporary folder cannot hold the results ({error}). Set TMPDIR to a larger "
            f"disk, or {asking_for_less()}."
        ) from None
