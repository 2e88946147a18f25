"""Choosing a model and its passes."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from padan.coref.chains import Chains, Pass
from padan.coref.document import Span
from padan.coref.mentions import Passage
from padan.errors import InputError
from padan.files.reading import PathLike
from padan.indonesian.tokens import Token

if TYPE_CHECKING:
    from padan.coref.resolvers.ranker.model import Ranker

_MODELS = Path(__file__).parents[1] / "models"
SHIPPED: dict[PathLike, Path] = {
    "compact": _MODELS / "compact",
    "ranker": _MODELS / "ranker" / "ranker.json.gz",
    "neural": _MODELS / "neural" / "neural.safetensors",
}
FIRST_NEURAL = _MODELS / "blended" / "blended.safetensors"
"""What `neural` was in version 1. A checkpoint that was built on it needs it to go on."""
NAMES = ("sieve", *SHIPPED)
_LONGEST_HEADER = 1 << 20

Passes = str | Sequence[str | Pass] | None


@runtime_checkable
class Model(Protocol):
    def prepare(
        self, text: str, sentences: list[list[Token]], given: list[Span] | None
    ) -> tuple[Passage, Chains]: ...
    def passes(self) -> Mapping[str, Pass]: ...


def model_for(model: PathLike | None, passes: Passes) -> PathLike:
    """The model to use if none is named. A program that picks passes by name or number was written for the ranker."""
    if model is not None:
        return model
    return (
        "ranker"
        if any(isinstance(part, str) and part != "all" for part in _parts(passes))
        else "compact"
    )


def load_model(model: PathLike | Model, encoder: PathLike | None = None) -> Model:
    if isinstance(model, Model):
        return model
    if encoder is not None and not fetches_encoder(model):
        raise InputError("--encoder is for a neural model. Add --model neural, or leave it out.")
    if is_neural(model):
        path, read = path_of(model), _read_neural if fetches_encoder(model) else _read_compact
        return read(path, path.stat().st_mtime_ns, os.fspath(encoder) if encoder else None)
    if model == "sieve":
        from padan.coref.resolvers.sieve.model import PaperSieve

        return PaperSieve()
    return load_ranker(model)


def is_neural(model: PathLike) -> bool:
    """Whether it has an encoder, as a compact model does too."""
    return model in ("neural", "compact") if model in NAMES else bool(_header(model))


def is_compact(model: PathLike) -> bool:
    return model == "compact" if model in NAMES else b'"encoder.tokenizer"' in _header(model)


def fetches_encoder(model: PathLike) -> bool:
    return is_neural(model) and not is_compact(model)


def _header(model: PathLike) -> bytes:
    """The JSON that lists the tensors of a safetensors file. A ranker's file is gzip, and has none."""
    with path_of(model).open("rb") as file:
        length, opening = int.from_bytes(file.read(8), "little"), file.read(2)
        return opening + file.read(min(length, _LONGEST_HEADER)) if opening == b'{"' else b""


def portable(model: PathLike, encoder: PathLike | None) -> Any:
    """What `load_model` needs on a machine that does not share this one's disk."""
    if model in NAMES:
        return model
    return _Carried(path_of(model), encoder) if is_neural(model) else load_model(model)


class _Carried:
    """A neural model's file, which is unpickled as the model."""

    def __init__(self, path: Path, encoder: PathLike | None) -> None:
        self._arguments = path.read_bytes(), path, encoder and os.fspath(encoder)

    def __reduce__(self) -> tuple[Any, ...]:
        return neural_from_bytes, self._arguments


def select_passes(model: Model, passes: Passes) -> list[tuple[str, Pass]]:
    """The named passes and the user's own, in the order given."""
    known = list(model.passes().items())
    chosen: list[tuple[str, Pass]] = []
    for part in _parts(passes):
        if isinstance(part, str):
            chosen += _named(part, known)
        else:
            chosen.append((getattr(part, "__name__", type(part).__name__), part))
    return chosen


def _parts(passes: Passes) -> Iterator[str | Pass]:
    """Each name, number, range or function."""
    for item in (
        passes if isinstance(passes, list | tuple) else ["all" if passes is None else passes]
    ):
        yield from [item] if callable(item) else map(str.strip, str(item).split(","))


def _named(part: str, known: list[tuple[str, Pass]]) -> list[tuple[str, Pass]]:
    numbers = re.fullmatch(r"(\d{1,3})(?:-(\d{1,3}))?", part)
    if numbers and 1 <= int(numbers[1]) <= int(numbers[2] or numbers[1]) <= len(known):
        return known[int(numbers[1]) - 1 : int(numbers[2] or numbers[1])]
    if found := [(name, work) for name, work in known if part in (name, "all")]:
        return found
    listed = ", ".join(f"{number} {name}" for number, (name, _) in enumerate(known, 1))
    raise InputError(
        f"Unknown pass {part!r}. Write 1-3 or 1,2,6, or use names. The passes: {listed}."
    )


def path_of(model: PathLike) -> Path:
    if model in SHIPPED:
        return SHIPPED[model]
    path = Path(model).resolve()
    if not (path.is_file() and os.access(path, os.R_OK)):
        raise InputError(
            f"Unknown model {str(model)!r}. Choose compact, neural, ranker, sieve, or a file that padan train wrote."
        )
    return path


def load_ranker(model: PathLike) -> "Ranker":
    path = path_of(model)
    return _read_ranker(path, path.stat().st_mtime_ns)


def _read_with_encoder(path: Path, modified: int, encoder: str | None) -> Model:
    from padan.coref.resolvers.encoder.stored import read_model

    return neural_from_bytes(read_model(path), path, encoder)


# Fewer large models are kept than small ones, and neither kind pushes out the other.
_read_neural = lru_cache(maxsize=1)(_read_with_encoder)
_read_compact = lru_cache(maxsize=2)(_read_with_encoder)


def neural_from_bytes(data: bytes, path: Path, encoder: str | None) -> Model:
    from padan.coref.resolvers.encoder.stored import version_of

    if version_of(data, path) == 1:
        from padan.coref.resolvers.blended.storage import from_bytes

        return from_bytes(data, path, encoder)
    from padan.coref.resolvers.encoder.model import EncoderResolver

    return EncoderResolver(data, path, encoder)


@lru_cache(maxsize=4)
def _read_ranker(path: Path, modified: int) -> "Ranker":
    from padan.coref.resolvers.ranker.model import Ranker

    return Ranker.from_bytes(path.read_bytes(), path)
