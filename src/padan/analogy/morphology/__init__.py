"""Paradigm tables, in which every rectangle of filled cells is an analogy."""
