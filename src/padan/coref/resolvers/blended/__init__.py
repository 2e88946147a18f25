"""Version 1 of the neural model: an encoder's opinion of each mention and each link, added to the ranker's.

Stored files and checkpoints depend on all of this package, so it gets fixes only.
"""

from padan.errors import needs_extra

with needs_extra("neural", "A version 1 neural model"):
    import safetensors  # noqa: F401
    import torch  # noqa: F401
    import transformers  # noqa: F401
