"""Where PyTorch runs, and how it uses all cores with one result for any number of them.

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
        torch.set_num_threads(
            before if threading.current_thread() is threading.main_thread() else THREADS
        )


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def best_type(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it. Emulated, it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "amx_bf16"))
    return torch.bfloat16 if native else torch.float32
