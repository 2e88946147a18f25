"""Finding the files of a pretrained encoder: in a folder, in the cache, or at Hugging Face."""

import logging
import os
from hashlib import blake2b
from pathlib import Path
from typing import Any

from padan.errors import InputError, needs_extra
from padan.runtime.cache import cache_folder
from padan.settings import setting

log = logging.getLogger("padan")

CONFIG_FILE = "config.json"
TOKENIZER_FILE = "tokenizer.json"
WEIGHTS_FILE = "model.safetensors"
_FILES = (CONFIG_FILE, TOKENIZER_FILE, WEIGHTS_FILE)

# Of the digest that names a converted encoder's folder.
_DIGEST_BYTES = 8


def locate(name: str, revision: str | None) -> Path:
    """A folder with the encoder's three files. `name` is a folder, or a name at Hugging Face."""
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
        raise _unreachable(name, revision, error) from None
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
        AutoModel.from_pretrained(name).save_pretrained(folder)
        AutoTokenizer.from_pretrained(name).save_pretrained(folder)
    except (OSError, ValueError) as error:
        raise _unreachable(name, revision, error) from None
    return folder


def _unreachable(name: str, revision: str | None, error: Exception) -> InputError:
    message = str(error).strip()
    first_line, _, _ = message.partition("\n")

    # These flags belong to the hub's own command, not to Padan.
    command = f"hf download {name} {' '.join(_FILES)}"
    if revision:
        command += f" --revision {revision}"
    command += " --local-dir FOLDER"
    return InputError(
        f"The encoder {name} is not on this machine and cannot be fetched ({first_line}). "
        f"Connect once, or run `{command}` elsewhere and give {setting('encoder', 'FOLDER')}."
    )
