"""The neural resolver: an encoder's opinion of each mention and each link, added to the ranker's."""

from padan.errors import needs_extra

with needs_extra("neural", "The neural model"):
    import safetensors  # noqa: F401
    import torch  # noqa: F401
    import transformers  # noqa: F401
