"""`padan.train`"""

import os
from collections.abc import Iterable
from pathlib import Path

from padan.coref.document import Document
from padan.coref.models import is_neural, load_ranker
from padan.errors import InputError
from padan.runtime.output import replacing_bytes
from padan.runtime.workers import Progress, count_jobs
from padan.text.files import PathLike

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
        base: `ranker` or a ranker's file to build on. By default it learns from these documents alone.
        neural: also train adapters and heads on an encoder, on a GPU if there is one.
        encoder: its name at Hugging Face, or its folder. By default `FacebookAI/xlm-roberta-base`.
        epochs: of the adapters; 4 by default.
        checkpoint: a folder in which neural training saves its work, and from which it goes on if it was stopped.
        jobs: threads for the ranker; all usable cores by default.
        progress: called with the share of the work that is done.
    """
    from padan.coref.ranker.training import fit, lessons_of

    if not neural and (encoder, epochs, checkpoint) != (None, None, None):
        raise InputError("--encoder, --epochs and --checkpoint are for a neural model. Add --neural.")
    if epochs is not None and epochs < 1:
        raise InputError(f"--epochs must be 1 or more, not {epochs}.")
    if base is not None and is_neural(base):
        raise InputError("--base takes ranker or a ranker's file. A neural model cannot be built on.")
    known, threads = None if base is None else load_ranker(base), count_jobs(jobs)
    with replacing_bytes(Path(path)) as file:
        if neural:
            from padan.coref.neural import storage, training

            name, folder = os.fspath(encoder or _ENCODER), Path(checkpoint) if checkpoint else None
            name = str(Path(name).resolve()) if Path(name).is_dir() else name  # The model file keeps it.
            model = training.fit(list(documents), known, name, epochs or training.EPOCHS, threads, folder, progress)
            file.write(storage.to_bytes(model, name))
        else:
            file.write(fit(lessons_of(list(documents)), known, threads, progress).to_bytes())
