"""Using all cores with one result for any number of them.

PyTorch cuts an operation among its threads, and the cut changes the rounding. The 8-bit layers magnify that until
links change. So each operation gets one thread, and whole windows run side by side.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import torch

THREADS: int = torch.get_num_threads()


@contextmanager
def alone() -> Iterator[None]:
    """A new thread starts from the last number that any thread set, so only the main one's is worth restoring."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before if threading.current_thread() is threading.main_thread() else THREADS)
