"""Choosing a model and its passes, and training a new one."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from padan.coref.chains import Chains, Pass
from padan.coref.document import Document, Span
from padan.coref.mentions import Passage
from padan.errors import InputError
from padan.runtime.output import replacing_bytes
from padan.runtime.workers import Progress, count_jobs
from padan.text.files import PathLike
from padan.text.tokens import Token

if TYPE_CHECKING:
    from padan.coref.ranker.model import Ranker

Passes = str | Sequence[str | Pass] | None


@runtime_checkable
class Model(Protocol):
    def prepare(self, text: str, sentences: list[list[Token]], given: list[Span] | None) -> tuple[Passage, Chains]: ...
    def passes(self) -> Mapping[str, Pass]: ...


def load_model(model: PathLike | Model) -> Model:
    if isinstance(model, Model):
        return model
    if model == "sieve":
        from padan.coref.sieves.model import PaperSieve

        return PaperSieve()
    return _load_ranker(model)


def portable(model: PathLike) -> Any:
    """What `load_model` needs on a machine that does not share this one's disk."""
    return model if model in ("sieve", "ranker") else load_model(model)


def train(
    documents: Iterable[Document],
    path: PathLike,
    *,
    base: PathLike | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> None:
    """Fit the ranker to annotated Indonesian documents and save it, for `resolve(…, model=path)`.

    Args:
        base: `ranker` or a model file to build on. By default it learns from these documents alone.
        jobs: threads; all usable cores by default.
        progress: called with the share of the work that is done.
    """
    from padan.coref.ranker.training import fit

    known = None if base is None else _load_ranker(base)
    with replacing_bytes(Path(path)) as file:
        file.write(fit(list(documents), known, count_jobs(jobs), progress).to_bytes())


def select_passes(model: Model, passes: Passes) -> list[tuple[str, Pass]]:
    """The named passes and the user's own, in the order given."""
    known = list(model.passes().items())
    if passes is None:
        return known
    chosen = []
    for item in passes if isinstance(passes, list | tuple) else [passes]:
        if callable(item):
            chosen.append((getattr(item, "__name__", type(item).__name__), item))
        else:
            chosen += [found for part in str(item).split(",") for found in _named(part.strip(), known)]
    return chosen


def _named(part: str, known: list[tuple[str, Pass]]) -> list[tuple[str, Pass]]:
    numbers = re.fullmatch(r"(\d{1,3})(?:-(\d{1,3}))?", part)
    if numbers and 1 <= int(numbers[1]) <= int(numbers[2] or numbers[1]) <= len(known):
        return known[int(numbers[1]) - 1 : int(numbers[2] or numbers[1])]
    if found := [(name, work) for name, work in known if part in (name, "all")]:
        return found
    listed = ", ".join(f"{number} {name}" for number, (name, _) in enumerate(known, 1))
    raise InputError(f"Unknown pass {part!r}. Write 1-3 or 1,2,6, or use names. The passes: {listed}.")


def _load_ranker(model: PathLike) -> "Ranker":
    from padan.coref.ranker.model import SHIPPED

    path = SHIPPED if model == "ranker" else Path(model).resolve()
    if not path.is_file():
        raise InputError(f"Unknown model {str(model)!r}. Choose ranker, sieve, or a file that padan train wrote.")
    return _read_ranker(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _read_ranker(path: Path, modified: int) -> "Ranker":
    from padan.coref.ranker.model import Ranker

    return Ranker.load(path)
