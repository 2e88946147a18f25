"""`padan.train`"""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from padan.coref.document import Document
from padan.coref.models import FIRST_NEURAL, is_compact, is_neural, load_ranker, path_of
from padan.errors import InputError, needs_extra
from padan.files.reading import PathLike
from padan.runtime.output import replacing_bytes
from padan.runtime.workers import Progress, count_jobs

_EPOCHS = 3
_RATE_ON_A_BASE = 0.3
"""The share of the full learning rate, so that a small corpus does not undo what the base knows."""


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
        base: `compact`, `neural`, `ranker` or a model's file to build on. By default it learns from these documents
            alone. What is built on a compact model is one too, and needs no `neural=True`.
            A neural model that is built on a ranker, or on a version 1 file, is of version 1.
        neural: train adapters and heads on an encoder, on a GPU if there is one.
        encoder: its name at Hugging Face, or its folder. By default `FacebookAI/xlm-roberta-base`.
        epochs: of a neural or compact model; 3 by default.
        checkpoint: a folder in which neural training saves its work, and from which it goes on if it was stopped.
        jobs: threads; all usable cores by default.
        progress: called with the share of the work that is done.
    """
    neural = neural or (base is not None and is_compact(base))
    if not neural and (encoder, epochs, checkpoint) != (None, None, None):
        raise InputError(
            "--encoder, --epochs and --checkpoint are for a neural model. Add --neural or --base compact."
        )
    if epochs is not None and epochs < 1:
        raise InputError(f"--epochs must be 1 or more, not {epochs}.")
    if base is not None and is_neural(base) and not neural:
        raise InputError(
            f"--base {base} is a neural model. Add --neural, or build on --base ranker."
        )
    threads = count_jobs(jobs)
    with replacing_bytes(Path(path)) as file:
        if neural:
            # The model file keeps the encoder's name.
            name = (
                os.fspath(Path(encoder).resolve() if Path(encoder).is_dir() else encoder)
                if encoder
                else None
            )
            folder = Path(checkpoint) if checkpoint else None
            fit_neural = _fit_blended if _is_of_version_1(base, folder) else _fit_encoder
            file.write(
                fit_neural(
                    list(documents), base, name, epochs or _EPOCHS, threads, folder, progress
                )
            )
        else:
            from padan.coref.resolvers.ranker.training import fit, lessons_of

            known = None if base is None else load_ranker(base)
            file.write(fit(lessons_of(list(documents)), known, threads, progress).to_bytes())


def _is_of_version_1(base: PathLike | None, checkpoint: Path | None) -> bool:
    """Only that version has a ranker in it to build on."""
    from padan.coref.resolvers.encoder.stored import read_model, version_of

    with needs_extra("neural", "Training a neural model"):
        from padan.coref.resolvers.training_checkpoint import version_in

    if base is not None and (
        not is_neural(base) or version_of(read_model(path_of(base)), path_of(base)) == 1
    ):
        return True
    return checkpoint is not None and base in (None, "neural") and version_in(checkpoint) == 1


def _fit_encoder(
    documents: list[Document],
    base: PathLike | None,
    encoder: str | None,
    epochs: int,
    jobs: int,
    checkpoint: Path | None,
    progress: Progress | None,
) -> bytes:
    from padan.coref.resolvers.encoder.learning.fitting import Schedule, fit, usual_depth
    from padan.coref.resolvers.encoder.pretrained import DEFAULT, Pretrained
    from padan.coref.resolvers.encoder.stored import Trained, read_model

    run = partial(fit, documents, jobs=jobs, checkpoint=checkpoint, progress=progress)
    if base is None:
        pretrained = Pretrained(encoder or DEFAULT)
        return run(pretrained, usual_depth(pretrained), Schedule(epochs)).to_bytes()
    known = Trained.from_bytes(read_model(path_of(base)), path_of(base))
    return run(known.base(encoder), known, Schedule(epochs, _RATE_ON_A_BASE)).to_bytes()


def _fit_blended(
    documents: list[Document],
    base: PathLike | None,
    encoder: str | None,
    epochs: int,
    jobs: int,
    checkpoint: Path | None,
    progress: Progress | None,
) -> bytes:
    from padan.coref.resolvers.blended import storage, training
    from padan.coref.resolvers.encoder.pretrained import DEFAULT

    if base is not None and is_neural(base):
        path = FIRST_NEURAL if base == "neural" else path_of(base)
        known = storage.trainable_from_bytes(path.read_bytes(), path, encoder)
        model = training.fit(documents, known.ranker, known, epochs, jobs, checkpoint, progress)
    else:
        ranker = None if base is None else load_ranker(base)
        model = training.fit(
            documents, ranker, encoder or DEFAULT, epochs, jobs, checkpoint, progress
        )
    return storage.to_bytes(model)
