"""Threads, Dask, checkpoints, spilling to disk and safe output files."""
