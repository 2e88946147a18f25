"""Training the neural resolver, with PyTorch."""

from padan.errors import needs_extra

with needs_extra("neural", "Training a neural model"):
    import torch  # noqa: F401
