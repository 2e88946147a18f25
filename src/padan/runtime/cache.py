"""Where Padan keeps what it can build again, such as a downloaded encoder."""

import os
from pathlib import Path

from padan.errors import InputError

# The environment variable with which a user chooses the folder.
CACHE_VARIABLE = "PADAN_CACHE"


def cache_folder() -> Path:
    """`$PADAN_CACHE`, or else `padan` in `$XDG_CACHE_HOME` or in `~/.cache`.

    The folder is made if it is missing.
    """
    all_caches = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    usual = Path(all_caches, "padan")
    folder = Path(os.environ.get(CACHE_VARIABLE) or usual)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"{folder}: cannot be made ({error.strerror}). Set {CACHE_VARIABLE} to a folder."
        ) from None
    return folder
