"""Threads and safe output files."""
