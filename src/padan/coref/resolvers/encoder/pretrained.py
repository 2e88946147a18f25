"""Reading the weights of a pretrained encoder of the BERT family, without PyTorch.

Such an encoder adds a vector for each subword to one for its position, and normalises the sum.
Each of its layers then has six linear maps, which this package calls:

    query, key, value   what the attention compares, and what it gathers
    mix                 joins the results of the attention heads; a norm follows
    widen, narrow       the feed-forward step, with GELU between them; a norm follows
"""

import json
from typing import Any, NamedTuple

import numpy as np
from safetensors import SafetensorError, safe_open

from padan.coref.resolvers.encoder.arrays import Floats
from padan.coref.resolvers.encoder.fetching import (
    CONFIG_FILE,
    TOKENIZER_FILE,
    WEIGHTS_FILE,
    locate,
)
from padan.errors import InputError
from padan.settings import setting

# The linear maps of a layer, by Padan's name and by that in the file.
LINEARS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
}

# The norms of a layer, each by the map that it follows.
NORMS = {
    "mix": "attention.output.LayerNorm",
    "narrow": "output.LayerNorm",
}

_MODEL_TYPES = ("bert", "camembert", "roberta", "xlm-roberta")

# For each activation that a configuration may name, how it approximates GELU.
_APPROXIMATIONS = {
    "gelu": "none",
    "gelu_new": "tanh",
    "gelu_pytorch_tanh": "tanh",
}

# In subwords, even if the encoder has more positions.
_LONGEST_WINDOW = 512


class Shape(NamedTuple):
    """What must be known of an encoder to run it, beside its weights.

    Attributes:
        width: the length of a subword's vector.
        heads: the number of attention heads in a layer.
        window: the most subwords that it reads at once.
        epsilon: what its norms add to the variance.
        gelu: how it approximates GELU: `none` or `tanh`.
    """

    width: int
    heads: int
    window: int
    epsilon: float
    gelu: str

    @property
    def head_size(self) -> int:
        return self.width // self.heads


class Pretrained:
    """An encoder's files. A weight is read from the disk each time that it is asked for.

    Attributes:
        name: a folder, or a name at Hugging Face.
        tokenizer: the content of its `tokenizer.json`.
        vocabulary: its number of subwords.
        layers: its number of layers.
        shape: its other sizes.
    """

    _file: Any

    def __init__(self, name: str) -> None:
        import ml_dtypes  # noqa: F401  It lets NumPy read weights in bfloat16.

        self.name = name
        folder = locate(name)
        self._path = folder / WEIGHTS_FILE
        try:
            config = json.loads((folder / CONFIG_FILE).read_bytes())
            self.tokenizer = (folder / TOKENIZER_FILE).read_text(encoding="utf-8")
            self._file = safe_open(self._path, "numpy")
        except (OSError, ValueError, SafetensorError) as error:
            message = f"{folder}: the encoder is damaged ({error}). Fetch it again."
            raise InputError(message) from None
        _check_type(name, config)

        stored_keys = self._file.keys()
        self._keys = {_plain_key(key): key for key in stored_keys}
        self._first_position = _first_position(config)
        positions = config["max_position_embeddings"] - self._first_position
        self.vocabulary: int = config["vocab_size"]
        self.layers: int = config["num_hidden_layers"]
        self.shape = Shape(
            width=config["hidden_size"],
            heads=config["num_attention_heads"],
            window=min(_LONGEST_WINDOW, positions),
            epsilon=config["layer_norm_eps"],
            gelu=_APPROXIMATIONS[config["hidden_act"]],
        )

    def words(self, rows: slice = slice(None)) -> Floats:
        """The embeddings of these subwords."""
        key = self._keys["embeddings.word_embeddings.weight"]
        # The file is opened anew, since closing it gives back the pages that were read.
        with safe_open(self._path, "numpy") as file:
            return np.asarray(file.get_slice(key)[rows], np.float32)

    def positions(self) -> Floats:
        """What is added to the subword at each place of a window."""
        places = self._tensor("embeddings.position_embeddings.weight")
        segments = self._tensor("embeddings.token_type_embeddings.weight")
        # A window is always the first of the segments that BERT tells apart.
        return places[self._first_position :] + segments[:1]

    def first_norm(self) -> tuple[Floats, Floats]:
        """The weights and the bias of the norm before the first layer."""
        return self._weights_and_bias("embeddings.LayerNorm")

    def linear(self, layer: int, name: str) -> tuple[Floats, Floats]:
        """The weights of one of `LINEARS`, in the shape (inputs, outputs), and its bias."""
        stored_name = f"encoder.layer.{layer}.{LINEARS[name]}"
        weights, bias = self._weights_and_bias(stored_name)
        return np.ascontiguousarray(weights.T), bias

    def norm(self, layer: int, after: str) -> tuple[Floats, Floats]:
        """The weights and the bias of one of `NORMS`."""
        stored_name = f"encoder.layer.{layer}.{NORMS[after]}"
        return self._weights_and_bias(stored_name)

    def heads_in(self, layer: int) -> int:
        return self.shape.heads

    def fingerprint(self) -> list[float]:
        """The mean size of each map's weights in the last layer.

        It tells whether adapters meet the encoder on which they were trained.
        """
        last_layer = self.layers - 1
        return [self._mean_size(last_layer, name) for name in LINEARS]

    def _mean_size(self, layer: int, name: str) -> float:
        weights, _ = self.linear(layer, name)
        return float(np.abs(weights).mean(dtype=float))

    def _weights_and_bias(self, name: str) -> tuple[Floats, Floats]:
        weights = self._tensor(f"{name}.weight")
        bias = self._tensor(f"{name}.bias")
        return weights, bias

    def _tensor(self, name: str) -> Floats:
        stored = self._file.get_tensor(self._keys[name])
        return np.asarray(stored, np.float32)


def _check_type(name: str, config: dict[str, Any]) -> None:
    model_type = config.get("model_type")
    if model_type not in _MODEL_TYPES or config["hidden_act"] not in _APPROXIMATIONS:
        raise InputError(
            f"{name} is of the type {model_type}. "
            f"Choose a BERT or RoBERTa model with GELU as {setting('encoder')}."
        )


def _first_position(config: dict[str, Any]) -> int:
    """The row of the position embeddings that a window's first subword gets."""
    if config["model_type"] == "bert":
        return 0
    # RoBERTa numbers its positions from after the padding's id.
    padding: int = config["pad_token_id"]
    return padding + 1


def _plain_key(key: str) -> str:
    """`bert.embeddings.LayerNorm.gamma` is `embeddings.LayerNorm.weight`."""
    # A file may put the model's type before each name.
    key = key.removeprefix("bert.")
    key = key.removeprefix("roberta.")
    # Older files have other names for a norm's weights and bias.
    key = key.replace(".gamma", ".weight")
    return key.replace(".beta", ".bias")
