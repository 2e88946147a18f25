"""Start-up settings that a process of Padan's own can afford, and a library could not.

Each changes the whole process, which would surprise a program that only imports `padan`.
"""

import os

from padan.runtime.workers import count_jobs


def limit_threads(jobs: int | None) -> None:
    """Keep PyTorch to this many threads. It reads the variable when it is imported."""
    if jobs:
        os.environ["OMP_NUM_THREADS"] = str(count_jobs(jobs))
