"""`padan.train`"""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from padan.coref.document import Document
from padan.coref.models import is_neural, load_ranker, path_of
from padan.errors import InputError
from padan.runtime.output import replacing_bytes
from padan.runtime.workers import Progress, count_jobs
from padan.text.files import PathLike

if TYPE_CHECKING:
    from padan.coref.neural.model import Neural
    from padan.coref.ranker.model import Ranker

_ENCODER = "FacebookAI/xlm-roberta-base"


def train(
    documents: Iterable[Document],
    path: PathLike,
    *,
    base: PathLike | None = None,
    neural: bool = False,
    encoder: PathLike | None = None,
    epochs: int | None = None,
    checkpoint: PathLike | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> None:
    """Fit a model to annotated Indonesian documents and save it, for `resolve(…, model=path)`.

    Args:
        base: `ranker`, `neural` or a model's file to build on. By default it learns from these documents alone.
        neural: also train adapters and heads on an encoder, on a GPU if there is one.
        encoder: its name at Hugging Face, or its folder. By default `FacebookAI/xlm-roberta-base`.
        epochs: of the adapters; 3 by default.
        checkpoint: a folder in which neural training saves its work, and from which it goes on if it was stopped.
        jobs: threads for the ranker; all usable cores by default.
        progress: called with the share of the work that is done.
    """
    from padan.coref.ranker.training import fit, lessons_of

    if not neural and (encoder, epochs, checkpoint) != (None, None, None):
        raise InputError("--encoder, --epochs and --checkpoint are for a neural model. Add --neural.")
    if epochs is not None and epochs < 1:
        raise InputError(f"--epochs must be 1 or more, not {epochs}.")
    if base is not None and is_neural(base) and not neural:
        raise InputError(f"--base {base} is a neural model. Add --neural, or build on --base ranker.")
    threads = count_jobs(jobs)
    with replacing_bytes(Path(path)) as file:
        if neural:
            from padan.coref.neural import storage, training

            known, start = _neural_start(base, encoder)
            folder = Path(checkpoint) if checkpoint else None
            model = training.fit(list(documents), known, start, epochs or training.EPOCHS, threads, folder, progress)
            file.write(storage.to_bytes(model))
        else:
            known = None if base is None else load_ranker(base)
            file.write(fit(lessons_of(list(documents)), known, threads, progress).to_bytes())


def _neural_start(base: PathLike | None, encoder: PathLike | None) -> "tuple[Ranker | None, str | Neural]":
    from padan.coref.neural.storage import trainable_from_bytes

    # The model file keeps the encoder's name.
    name = os.fspath(Path(encoder).resolve() if Path(encoder).is_dir() else encoder) if encoder else None
    if base is None or not is_neural(base):
        return None if base is None else load_ranker(base), name or _ENCODER
    path = path_of(base)
    model = trainable_from_bytes(path.read_bytes(), path, name)
    return model.ranker, model
