"""How a message names a setting. Each front end spells it in its own way.

The library writes `f"Raise it with {setting('max_length')}."`, and the user reads one of these:

    Raise it with --max-length.      at the command line
    Raise it with max_length.        in Python
    Raise it with `max_length`.      from the HTTP API; the explorer shows that field's label
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

FrontEnd = Literal["python", "command", "server"]

# A thread or a worker process does not inherit a context, so the environment tells those.
FRONT_END_VARIABLE = "PADAN_FRONT_END"

# The flags that are not simply the name of their argument.
_FLAGS = {"output": "-o", "name": "--entity", "names": "--cluster"}

_front_end: ContextVar[FrontEnd | None] = ContextVar("front_end", default=None)


def setting(name: str, value: str | float | bool | None = None) -> str:
    """The setting with this name in Python, as the present user would write it.

    `setting("input_format", "text")` is `--input-format text` or `input_format="text"`.
    """
    front_end = _front_end.get() or os.environ.get(FRONT_END_VARIABLE, "python")
    if front_end == "command":
        flag = _FLAGS.get(name, "--" + name.replace("_", "-"))
        return flag if value is None or value is True else f"{flag} {value}"
    if front_end == "server":
        return f"`{name}`" if value is None else f"`{name}` set to {json.dumps(value)}"
    if value is None:
        return name
    return f'{name}="{value}"' if isinstance(value, str) else f"{name}={value}"


@contextmanager
def spelled_for(front_end: FrontEnd) -> Iterator[None]:
    """Within the block, messages name settings as this front end does."""
    token = _front_end.set(front_end)
    try:
        yield
    finally:
        _front_end.reset(token)
