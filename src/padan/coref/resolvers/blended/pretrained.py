"""Loading a pretrained encoder and its tokenizer, without the encoder's last layers.

It is read from the disk if it is there, so that no run after the first needs the network.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
import transformers

from padan.coref.resolvers.encoder.fetching import REVISIONS, unreachable
from padan.errors import InputError
from padan.settings import setting

log = logging.getLogger("padan")

# The kinds of model whose layers have the parts that `Encoder` calls.
_MODEL_TYPES = ("bert", "camembert", "roberta", "xlm-roberta")

# The last layers serve to predict words, and tell less about reference.
_SHARE_OF_LAYERS = 10 / 12

# One layer to give the states, and one above it whose attention alone is read.
_FEWEST_LAYERS = 2


def load_pretrained(name: str) -> tuple[Any, Any]:
    """The tokenizer and the model. `name` is a folder, or a name at Hugging Face."""
    with _quiet():
        try:
            return _from_pretrained(name, local_files_only=True)
        except (OSError, AttributeError, TypeError):
            log.warning("Fetching the encoder %s from Hugging Face. This is done once.", name)
        try:
            return _from_pretrained(name)
        except InputError:
            raise
        except Exception as error:  # The hub's client raises many kinds.
            raise unreachable(name, REVISIONS.get(name), error) from None


def _from_pretrained(name: str, local_files_only: bool = False) -> tuple[Any, Any]:
    options: dict[str, Any] = {
        "revision": REVISIONS.get(name, "main"),
        "local_files_only": local_files_only,
    }
    config = transformers.AutoConfig.from_pretrained(name, **options)
    if config.model_type not in _MODEL_TYPES:
        raise InputError(
            f"{name} is of the type {config.model_type}. "
            f"Choose a BERT or RoBERTa model as {setting('encoder')}."
        )
    kept_layers = round(config.num_hidden_layers * _SHARE_OF_LAYERS)
    config.num_hidden_layers = max(_FEWEST_LAYERS, kept_layers)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
    model = transformers.AutoModel.from_pretrained(
        name,
        config=config,
        dtype=torch.float32,
        **options,
    )
    return tokenizer, model


@contextmanager
def _quiet() -> Iterator[None]:
    """Without this, Transformers would list every weight of the layers that are left out."""
    logs: Any = transformers.logging
    level = logs.get_verbosity()
    had_bars = logs.is_progress_bar_enabled()
    logs.set_verbosity_error()
    logs.disable_progress_bar()
    try:
        yield
    finally:
        logs.set_verbosity(level)
        if had_bars:
            logs.enable_progress_bar()
