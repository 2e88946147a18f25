"""Start-up settings that a process of Padan's own can afford, and a library could not."""

import os
import sys
from importlib import import_module


def limit_threads(jobs: int | None) -> None:
    """PyTorch reads this when it is imported."""
    if jobs and jobs > 0:
        os.environ["OMP_NUM_THREADS"] = str(jobs)


def load_numba_without_blas() -> None:
    """Before it loads any kernel, Numba imports SciPy's linear algebra to learn whether it has a BLAS.

    That takes a tenth of a typical run, and no kernel here multiplies matrices. So answer no.
    """
    blas = "scipy.linalg.cython_blas"
    if blas not in sys.modules:
        sys.modules[blas] = None  # type: ignore[assignment]
        try:
            import_module("numba.np.arraymath")
        finally:
            del sys.modules[blas]
