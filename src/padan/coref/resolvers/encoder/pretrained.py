"""A pretrained encoder of the BERT family: finding its files, and reading its weights without PyTorch."""

import json
import logging
import os
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from padan.errors import InputError, needs_extra
from padan.runtime.cache import cache_folder

log = logging.getLogger("padan")

Floats = NDArray[np.float32]

DEFAULT, LARGE = "FacebookAI/xlm-roberta-base", "FacebookAI/xlm-roberta-large"
LINEARS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
}
"""The linear maps of a layer, by Padan's name and by that in the file."""
NORMS = {"mix": "attention.output.LayerNorm", "narrow": "output.LayerNorm"}

_REVISIONS = {
    DEFAULT: "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    LARGE: "c23d21b0620b635a76227c604d44e43a9f0ee389",
}
_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_TYPES = ("bert", "camembert", "roberta", "xlm-roberta")
_ACTIVATIONS = {"gelu": "none", "gelu_new": "tanh", "gelu_pytorch_tanh": "tanh"}
_LONGEST_WINDOW = 512


class Shape(NamedTuple):
    width: int
    heads: int
    window: int
    """The most subwords that it reads at once."""
    epsilon: float
    gelu: str
    """Which approximation: `none` or `tanh`."""

    @property
    def head_size(self) -> int:
        return self.width // self.heads


class Pretrained:
    _file: Any

    def __init__(self, name: str) -> None:
        """`name` is a folder, or a name at Hugging Face."""
        import ml_dtypes  # noqa: F401  It lets NumPy read weights in bfloat16.

        self.name = name
        folder = _locate(name)
        try:
            config = json.loads((folder / "config.json").read_bytes())
            self.tokenizer = (folder / "tokenizer.json").read_text(encoding="utf-8")
            self._path = folder / "model.safetensors"
            self._file = safe_open(self._path, "numpy")
        except (OSError, ValueError, SafetensorError) as error:
            raise InputError(
                f"{folder}: the encoder is damaged ({error}). Fetch it again."
            ) from None
        if config.get("model_type") not in _TYPES or config["hidden_act"] not in _ACTIVATIONS:
            raise InputError(
                f"{name} is of the type {config.get('model_type')}. "
                "Choose a BERT or RoBERTa model with GELU as --encoder."
            )
        self._keys = {_plain_key(key): key for key in self._file.keys()}  # noqa: SIM118
        # RoBERTa numbers its positions from after the padding's id.
        self._first_position = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
        self.vocabulary: int = config["vocab_size"]
        self.layers: int = config["num_hidden_layers"]
        self.shape = Shape(
            width=config["hidden_size"],
            heads=config["num_attention_heads"],
            window=min(_LONGEST_WINDOW, config["max_position_embeddings"] - self._first_position),
            epsilon=config["layer_norm_eps"],
            gelu=_ACTIVATIONS[config["hidden_act"]],
        )

    def words(self, rows: slice = slice(None)) -> Floats:
        """The embeddings of these subwords."""
        with safe_open(
            self._path, "numpy"
        ) as file:  # Closing it gives back the pages that were read.
            return np.asarray(
                file.get_slice(self._keys["embeddings.word_embeddings.weight"])[rows], np.float32
            )

    def positions(self) -> Floats:
        """What is added to the subword at each place of a window."""
        places = self._tensor("embeddings.position_embeddings.weight")[self._first_position :]
        return places + self._tensor("embeddings.token_type_embeddings.weight")[:1]

    def first_norm(self) -> tuple[Floats, Floats]:
        return self._weight_and_bias("embeddings.LayerNorm")

    def linear(self, layer: int, name: str) -> tuple[Floats, Floats]:
        """The weights, in the shape (inputs, outputs), and the bias."""
        weights, bias = self._weight_and_bias(f"encoder.layer.{layer}.{LINEARS[name]}")
        return np.ascontiguousarray(weights.T), bias

    def norm(self, layer: int, after: str) -> tuple[Floats, Floats]:
        return self._weight_and_bias(f"encoder.layer.{layer}.{NORMS[after]}")

    def heads_in(self, layer: int) -> int:
        return self.shape.heads

    def fingerprint(self) -> list[float]:
        """To tell that adapters meet the weights on which they were trained."""
        return [
            float(np.abs(self.linear(self.layers - 1, name)[0]).mean(dtype=float))
            for name in LINEARS
        ]

    def _weight_and_bias(self, name: str) -> tuple[Floats, Floats]:
        return self._tensor(f"{name}.weight"), self._tensor(f"{name}.bias")

    def _tensor(self, name: str) -> Floats:
        return np.asarray(self._file.get_tensor(self._keys[name]), np.float32)


def _plain_key(key: str) -> str:
    """A file may put the model's type before each name, and older ones call a norm's weights gamma and beta."""
    key = key.removeprefix("bert.").removeprefix("roberta.")
    return key.replace(".gamma", ".weight").replace(".beta", ".bias")


def _locate(name: str) -> Path:
    folder = Path(name) if Path(name).is_dir() else _download(name)
    return folder if _is_complete(folder) else _converted(name)


def _is_complete(folder: Path) -> bool:
    return all((folder / file).is_file() for file in _FILES)


def _download(name: str) -> Path:
    """From the disk if it is there, so that only the first run needs the network."""
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    options: dict[str, Any] = {"repo_id": name, "revision": _REVISIONS.get(name)}
    try:
        cached = [try_to_load_from_cache(filename=file, **options) for file in _FILES]
        if all(isinstance(path, str) for path in cached):
            return Path(str(cached[0])).parent
        log.warning("Fetching the encoder %s from Hugging Face. This is done once.", name)
        folder = Path(str(snapshot_download(allow_patterns=list(_FILES), **options)))
    except Exception as error:  # The hub's client raises many kinds.
        raise _unreachable(name, error) from None
    return folder


def _converted(name: str) -> Path:
    """A copy, written by Transformers, of an encoder that is published in its older formats."""
    folder = cache_folder() / blake2b(os.fsencode(name), digest_size=8).hexdigest()
    if _is_complete(folder):
        return folder
    with needs_extra(
        "neural", f"The encoder {name} lacks one of {', '.join(_FILES)}. Converting it"
    ):
        import torch  # noqa: F401
        from transformers import AutoModel, AutoTokenizer
    try:
        AutoModel.from_pretrained(name).save_pretrained(folder)
        AutoTokenizer.from_pretrained(name).save_pretrained(folder)
    except (OSError, ValueError) as error:
        raise _unreachable(name, error) from None
    return folder


def _unreachable(name: str, error: Exception) -> InputError:
    cause = str(error).strip().partition("\n")[0]
    revision = f" --revision {_REVISIONS[name]}" if name in _REVISIONS else ""
    return InputError(
        f"The encoder {name} is not on this machine and cannot be fetched ({cause}). Connect once, or run "
        f"`hf download {name} {' '.join(_FILES)}{revision} --local-dir FOLDER` elsewhere and give --encoder FOLDER."
    )
