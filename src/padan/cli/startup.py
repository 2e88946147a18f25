"""Start-up settings that a process of Padan's own can afford, and a library could not.

Each changes the whole process, which would surprise a program that only imports `padan`.
"""

import os
import sys
from importlib import import_module

# Numba imports the first module to learn whether it has a BLAS. It does so in the second.
_BLAS_MODULE = "scipy.linalg.cython_blas"
_MODULE_THAT_ASKS = "numba.np.arraymath"


def limit_threads(jobs: int | None) -> None:
    """Keep PyTorch to this many threads. It reads the variable when it is imported."""
    if jobs and jobs > 0:
        os.environ["OMP_NUM_THREADS"] = str(jobs)


def load_numba_without_blas() -> None:
    """Load Numba while SciPy's linear algebra seems to be missing. Call it before any kernel.

    Numba would import that before it loads a kernel, which takes a tenth of a typical run. No
    kernel here multiplies matrices, so none needs it.
    """
    if _BLAS_MODULE in sys.modules:
        return
    # Importing a module whose entry is None fails at once.
    sys.modules[_BLAS_MODULE] = None  # type: ignore[assignment]
    try:
        import_module(_MODULE_THAT_ASKS)
    finally:
        del sys.modules[_BLAS_MODULE]
