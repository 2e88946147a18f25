"""Where PyTorch runs, and how it uses all cores with one result for any number of them.

PyTorch cuts an operation among its threads, and the cut changes the rounding. The 8-bit layers
magnify that until links change. So each operation gets one thread, and whole windows of the text
run side by side.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import torch

# The number of threads that PyTorch had before `alone` took any away.
THREADS: int = torch.get_num_threads()

# The instruction sets with which a processor computes in bfloat16.
_BFLOAT16_CAPABILITIES = ("avx512_bf16", "amx_bf16")


@contextmanager
def alone() -> Iterator[None]:
    """Within the block, or the function that it decorates, each operation uses one thread."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        # A new thread starts from the last number that any thread set, which may be this 1. So
        # only the main thread's number is worth restoring.
        is_main = threading.current_thread() is threading.main_thread()
        torch.set_num_threads(before if is_main else THREADS)


def best_device() -> torch.device:
    """The GPU if there is one, else the CPU."""
    name = "cuda" if torch.cuda.is_available() else "cpu"
    return torch.device(name)


def best_type(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it, else float32. Emulated, bfloat16 is the slower."""
    if device.type == "cuda":
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        capabilities = torch.cpu.get_capabilities()
        is_native = any(capabilities.get(name) for name in _BFLOAT16_CAPABILITIES)
    return torch.bfloat16 if is_native else torch.float32
