"""Where a model's file is, and what kind of model it holds. Nothing is loaded here.

A user gives a model by its name or by the path of a file that `train` wrote. The kinds are:

    kind       file           `is_neural`   `is_compact`   `fetches_encoder`
    sieve      none           no            no             no
    ranker     gzipped JSON   no            no             no
    compact    safetensors    yes           yes            no: its encoder is in the file
    neural     safetensors    yes           no             yes
"""

import os
from pathlib import Path

from padan.errors import InputError
from padan.files.reading import PathLike

_MODELS = Path(__file__).parents[2] / "models"

SHIPPED: dict[PathLike, Path] = {
    "compact": _MODELS / "compact",
    "ranker": _MODELS / "ranker" / "ranker.json.gz",
    "neural": _MODELS / "neural" / "neural.safetensors",
}
NAMES = ("sieve", *SHIPPED)

# What `neural` was in version 1. A checkpoint that was built on it needs it to go on.
FIRST_NEURAL = _MODELS / "blended" / "blended.safetensors"

# A safetensors file opens with the length of its header, and then the header: JSON that lists the
# tensors. A damaged file may claim any length, so no more than a megabyte is read.
_LENGTH_BYTES = 8
_HEADER_OPENING = b'{"'
_LONGEST_HEADER = 1024 * 1024

# Only a model that carries its own encoder has this tensor.
_TOKENIZER_TENSOR = b'"encoder.tokenizer"'


def path_of(model: PathLike) -> Path:
    """The file or folder of a shipped model, or a user's file, which must be readable."""
    if model in SHIPPED:
        return SHIPPED[model]
    path = Path(model).resolve()
    if not path.is_file() or not os.access(path, os.R_OK):
        raise InputError(
            f"Unknown model {str(model)!r}. "
            "Choose compact, neural, ranker, sieve, or a file that padan train wrote."
        )
    return path


def is_neural(model: PathLike) -> bool:
    """Whether it has an encoder, as a compact model does too."""
    if model in NAMES:
        return model in ("neural", "compact")
    return bool(_safetensors_header(model))


def is_compact(model: PathLike) -> bool:
    """Whether it carries its encoder in its own file."""
    if model in NAMES:
        return model == "compact"
    return _TOKENIZER_TENSOR in _safetensors_header(model)


def fetches_encoder(model: PathLike) -> bool:
    """Whether it needs a large encoder from Hugging Face, or from a folder."""
    return is_neural(model) and not is_compact(model)


def _safetensors_header(model: PathLike) -> bytes:
    """Empty for any other kind of file, such as a ranker's."""
    with path_of(model).open("rb") as file:
        length = int.from_bytes(file.read(_LENGTH_BYTES), "little")
        opening = file.read(len(_HEADER_OPENING))
        if opening != _HEADER_OPENING:
            return b""
        return opening + file.read(min(length, _LONGEST_HEADER))
