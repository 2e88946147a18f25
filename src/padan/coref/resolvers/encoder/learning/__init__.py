"""Training a resolver with an encoder, in PyTorch.

The encoder's own weights stay as they are. What learns is the heads, and small *adapters* that are
added to the encoder's upper layers. Start with `fitting.py`.

    fitting      the whole run: its checks, its schedule and its checkpoints
    labels       what an annotated document teaches
    lessons      documents cut into lessons, batches and steps
    trainer      the weights that learn, and one step of their learning
    encoder      the encoder in PyTorch, with its adapters
    operations   the heads' operations in PyTorch
    losses       how wrong the heads are about a lesson's mentions and speech
    answer_key   how wrong they are about its links, groups and types
"""

from padan.errors import needs_extra

with needs_extra("neural", "Training a neural model"):
    import torch  # noqa: F401
