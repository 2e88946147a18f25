"""Turning kernels into machine code with Numba. Nothing else in Padan imports Numba.

    twins          the copy of a kernel that Numba compiles
    instructions   the machine instructions for `intrinsics.py`
    cache          keeping machine code on disk
    ahead          compiling on a second core

`../jit.py` says how kernels are written, and when they are compiled.

Numba has no public interface for what `cache.py` does, nor for two options of `twins.py`. So
`pyproject.toml` caps its version, and `tests/analogy/test_compiling.py` tries each of those hooks.
"""
