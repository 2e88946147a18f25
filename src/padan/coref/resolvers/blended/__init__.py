"""Version 1 of the neural model, which blends an encoder's opinion with the ranker's.

The ranker proposes the mentions and asks which chain each joins. Its forests score every answer,
a network on a pretrained encoder scores it too, and a weighted sum of the two decides.

To resolve:

    model.py             the resolver; start here
    subwords.py          a text as the encoder's subwords, in windows
    pretrained.py        loading the encoder, from the disk or from Hugging Face
    encoder.py           running it, with adapters on its upper layers
    eight_bit_layers.py  faster linear layers for the CPU
    attention.py         how much the encoder attends from one mention to another
    inputs.py            tokens, mentions and questions as arrays
    heads.py             the small networks that score spans and links
    storage.py           the model file

To train:

    training.py          the whole run
    losses.py            what one document teaches
    trainer.py           one step of the optimiser

Stored files and checkpoints depend on all of this package, so it gets fixes only.
"""

from padan.errors import needs_extra

with needs_extra("neural", "A version 1 neural model"):
    import safetensors  # noqa: F401
    import torch  # noqa: F401
    import transformers  # noqa: F401
