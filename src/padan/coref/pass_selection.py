"""From what a user writes for `passes` to the passes that will run.

    None or "all"           every pass of the model
    "1-3"                   its first three
    "1,pronoun"             its first, and then the one with that name
    ["1-3", my_function]    its first three, and then a pass of the user's own

They run in the order in which they are written.
"""

import re
from collections.abc import Iterator, Sequence

from padan.coref.chains import Pass
from padan.coref.resolvers.interface import Model
from padan.errors import InputError
from padan.files.reading import PathLike

Passes = str | Sequence[str | Pass] | None
NamedPass = tuple[str, Pass]

_ALL = "all"
# `2` or `1-3`.
_NUMBERS = re.compile(r"(?P<first>\d{1,3})(?:-(?P<last>\d{1,3}))?")


def model_for(model: PathLike | None, passes: Passes) -> PathLike:
    """The model that is named, or else the default for these passes.

    A program that picks passes by name or number, and names no model, was written for the ranker.
    """
    if model is not None:
        return model
    for choice in _choices(passes):
        if isinstance(choice, str) and choice != _ALL:
            return "ranker"
    return "compact"


def select_passes(model: Model, passes: Passes) -> list[NamedPass]:
    """The model's passes that are asked for, and the user's own, in the order given."""
    known = list(model.passes().items())
    selected: list[NamedPass] = []
    for choice in _choices(passes):
        if isinstance(choice, str):
            selected += _look_up(choice, known)
        else:
            # An object that is called like a function has no name, but its class has.
            name = getattr(choice, "__name__", type(choice).__name__)
            selected.append((name, choice))
    return selected


def _choices(passes: Passes) -> Iterator[str | Pass]:
    """Each name, number, range or function."""
    if passes is None:
        passes = _ALL
    items = passes if isinstance(passes, list | tuple) else [passes]
    for item in items:
        if callable(item):
            yield item
        else:
            for choice in str(item).split(","):
                yield choice.strip()


def _look_up(choice: str, known: list[NamedPass]) -> list[NamedPass]:
    """The passes that one name, number or range stands for. They are numbered from 1."""
    numbers = _NUMBERS.fullmatch(choice)
    if numbers:
        first = int(numbers["first"])
        last = int(numbers["last"] or first)
        if 1 <= first <= last <= len(known):
            return known[first - 1 : last]

    named = []
    for name, propose in known:
        if choice in (name, _ALL):
            named.append((name, propose))
    if not named:
        raise _unknown_pass(choice, known)
    return named


def _unknown_pass(choice: str, known: list[NamedPass]) -> InputError:
    numbered = []
    for number, (name, _) in enumerate(known, 1):
        numbered.append(f"{number} {name}")
    listed = ", ".join(numbered)
    return InputError(
        f"Unknown pass {choice!r}. Write 1-3 or 1,2,6, or use names. The passes: {listed}."
    )
