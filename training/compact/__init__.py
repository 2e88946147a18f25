"""Distilling the neural model into the compact one. `__main__.py` has the steps in order."""
