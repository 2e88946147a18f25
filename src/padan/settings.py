"""How a message names a setting. Each front end spells it in its own way.

The library writes `f"Raise it with {setting('max_length')}."`, and the user reads one of these:

    Raise it with --max-length.      at the command line
    Raise it with max_length.        in Python
    Raise it with `max_length`.      from the HTTP API; the explorer shows that field's label

Not every command has every setting, and the API has fewer. Advice that several of them can give
asks `offers` first, so that it never names an option that the user lacks.
"""

import json
import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

FrontEnd = Literal["python", "command", "server"]

# A thread or a worker process does not inherit a context, so the environment tells those.
FRONT_END_VARIABLE = "PADAN_FRONT_END"
OFFERED_VARIABLE = "PADAN_OFFERED_SETTINGS"

# The flags that are not simply the name of their argument.
_FLAGS = {"output": "-o", "name": "--entity", "names": "--cluster"}

_front_end: ContextVar[FrontEnd | None] = ContextVar("front_end", default=None)
_offered: ContextVar[Collection[str] | None] = ContextVar("offered", default=None)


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


def offers(name: str) -> bool:
    """Whether the present user has the setting with this name."""
    offered = _offered.get()
    if offered is None and OFFERED_VARIABLE in os.environ:
        offered = os.environ[OFFERED_VARIABLE].split()
    return offered is None or name in offered


def raising(name: str) -> str:
    """The remedy for passing a limit: `Raise it with --max-length.`"""
    if offers(name):
        return f"Raise it with {setting(name)}."
    return "Use a smaller input, or the command `padan`, which can raise the limit."


def or_raising(name: str) -> str:
    """The end of another remedy, if the user has this one too: `, or raise --max-length`."""
    return f", or raise {setting(name)}" if offers(name) else ""


def asking_for_less() -> str:
    """The remedy for a result that is too large, as the end of a sentence."""
    selecting = [setting(name) for name in ("min_size", "top") if offers(name)]
    if not selecting:
        return "use a smaller input"
    return f"use a smaller input, or ask for less with {' or '.join(selecting)}"


@contextmanager
def spelled_for(front_end: FrontEnd, offered: Collection[str] | None = None) -> Iterator[None]:
    """Within the block, messages name settings as this front end does.

    `offered` has the names of the settings that its user has. By default they are all.
    """
    spelling = _front_end.set(front_end)
    offering = _offered.set(offered)
    try:
        yield
    finally:
        _offered.reset(offering)
        _front_end.reset(spelling)
