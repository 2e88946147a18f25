"""Solving `A : B :: C : x`."""
