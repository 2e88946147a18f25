"""Finding the files of a pretrained encoder: in a folder, in the cache, or at Hugging Face."""

import logging
import os
from hashlib import blake2b
from pathlib import Path
from typing import Any

from padan.errors import InputError, needs_extra
from padan.runtime.cache import cache_folder
from padan.settings import offers, setting

log = logging.getLogger("padan")

DEFAULT = "FacebookAI/xlm-roberta-base"
LARGE = "FacebookAI/xlm-roberta-large"

# These two are fetched at a fixed commit, since adapters fit only the weights they were trained on.
REVISIONS = {
    DEFAULT: "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    LARGE: "c23d21b0620b635a76227c604d44e43a9f0ee389",
}

CONFIG_FILE = "config.json"
TOKENIZER_FILE = "tokenizer.json"
WEIGHTS_FILE = "model.safetensors"
_FILES = (CONFIG_FILE, TOKENIZER_FILE, WEIGHTS_FILE)

# Of the digest that names a converted encoder's folder.
_DIGEST_BYTES = 8


def locate(name: str) -> Path:
    """A folder with the encoder's three files. `name` is a folder, or a name at Hugging Face."""
    revision = REVISIONS.get(name)
    folder = Path(name)
    if not folder.is_dir():
        folder = _download(name, revision)
    if _is_complete(folder):
        return folder
    return _converted(name, revision)


def _is_complete(folder: Path) -> bool:
    return all((folder / file).is_file() for file in _FILES)


def _download(name: str, revision: str | None) -> Path:
    """The folder in the hub's cache. Only the first run needs the network."""
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    options: dict[str, Any] = {"repo_id": name, "revision": revision}
    try:
        cached = [try_to_load_from_cache(filename=file, **options) for file in _FILES]
        if all(isinstance(path, str) for path in cached):
            return Path(str(cached[0])).parent
        log.warning("Fetching the encoder %s from Hugging Face. This is done once.", name)
        folder = snapshot_download(allow_patterns=list(_FILES), **options)
    except Exception as error:  # The hub's client raises many kinds.
        raise unreachable(name, revision, error) from None
    return Path(str(folder))


def _converted(name: str, revision: str | None) -> Path:
    """A copy, written by Transformers, of an encoder that is published in its older formats."""
    digest = blake2b(os.fsencode(name), digest_size=_DIGEST_BYTES)
    folder = cache_folder() / digest.hexdigest()
    if _is_complete(folder):
        return folder

    files = ", ".join(_FILES)
    with needs_extra("neural", f"The encoder {name} lacks one of {files}. Converting it"):
        import torch  # noqa: F401
        from transformers import AutoModel, AutoTokenizer
    try:
        AutoModel.from_pretrained(name, revision=revision).save_pretrained(folder)
        AutoTokenizer.from_pretrained(name, revision=revision).save_pretrained(folder)
    except (OSError, ValueError) as error:
        raise unreachable(name, revision, error) from None
    return folder


def unreachable(name: str, revision: str | None, error: Exception) -> InputError:
    message = str(error).strip()
    first_line, _, _ = message.partition("\n")

    # These flags belong to the hub's own command, not to Padan.
    command = f"hf download {name} {' '.join(_FILES)}"
    if revision:
        command += f" --revision {revision}"
    command += " --local-dir FOLDER"
    remedy = "Connect once"
    if offers("encoder"):
        remedy += f", or run `{command}` elsewhere and give {setting('encoder', 'FOLDER')}"
    return InputError(
        f"The encoder {name} is not on this machine and cannot be fetched ({first_line}). {remedy}."
    )


def other_encoder(found: str, wanted: str, model: str) -> InputError:
    """The error for an encoder that is not the one that a model was trained on."""
    option = setting("encoder") if offers("encoder") else "`padan resolve --encoder`"
    return InputError(
        f"{found}: not the encoder that {model} was trained on. "
        f"Name a copy of that one, {wanted}, with {option}."
    )
