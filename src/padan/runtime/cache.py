"""Where Padan keeps what it can build again."""

import os
from pathlib import Path

from padan.errors import InputError

CACHE_VARIABLE = "PADAN_CACHE"


def cache_folder() -> Path:
    """`$PADAN_CACHE`, else `padan` in `$XDG_CACHE_HOME` or `~/.cache`. It is made if it is missing."""
    usual = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "padan"
    folder = Path(os.environ.get(CACHE_VARIABLE) or usual)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"{folder}: cannot be made ({error.strerror}). Set {CACHE_VARIABLE} to a folder."
        ) from None
    return folder
