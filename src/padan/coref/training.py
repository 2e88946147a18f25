"""`padan.train`: checks the options, picks the resolver to fit, and saves its model.

Each resolver has the training itself in its own folder. Which one is fitted follows from `neural`
and `base`:

    neural    base                                 resolver
    no        none, or a ranker                    ranker
    either    a compact model                      encoder
    yes       none, or a neural model              encoder
    yes       a ranker, or a file of version 1     blended

A checkpoint of version 1 also goes on as `blended`.
"""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from padan.coref.document import Document
from padan.coref.models import BLENDED_VERSION, load_ranker
from padan.coref.resolvers.model_files import FIRST_NEURAL, is_compact, is_neural, path_of
from padan.errors import InputError, needs_extra
from padan.files.reading import PathLike
from padan.runtime.output import replacing_bytes
from padan.runtime.workers import Progress, count_jobs
from padan.settings import setting

_EPOCHS = 3
# The share of the full learning rate, so that a small corpus does not undo what the base knows.
_RATE_ON_A_BASE = 0.3


class _NeuralOptions(NamedTuple):
    """The arguments of `train`, as the two neural resolvers need them."""

    base: PathLike | None
    encoder: str | None
    epochs: int
    threads: int
    checkpoint: Path | None
    progress: Progress | None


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
        documents: the corpus, with its chains in `clusters`.
        path: the file to write. It appears whole or not at all.
        base: `compact`, `neural`, `ranker` or a model's file to build on. By default it learns from
            these documents alone. What is built on a compact model is one too, and needs no
            `neural=True`. A neural model that is built on a ranker, or on a version 1 file, is of
            version 1.
        neural: train adapters and heads on an encoder, on a GPU if there is one.
        encoder: its name at Hugging Face, or its folder. By default `FacebookAI/xlm-roberta-base`.
        epochs: of a neural or compact model; 3 by default.
        checkpoint: a folder in which neural training saves its work, and from which it goes on if
            it was stopped.
        jobs: threads; all usable cores by default.
        progress: called with the share of the work that is done.

    Returns:
        Nothing. The model is in the file.

    Raises:
        InputError: if the documents have no chains, the options do not go together, or a neural
            model is asked for without the extra `neural`.

    Example:
        >>> annotated = padan.Document("Sari tiba. Ia duduk.", "story", [[(0, 4), (11, 13)]])
        >>> padan.train([annotated], "own.json.gz", base="ranker", jobs=1)
        >>> padan.resolve("Budi tiba. Ia duduk.", model="own.json.gz").chains()
        [['Budi', 'Ia']]
    """
    if base is not None and not neural:
        neural = is_compact(base)
    if not neural:
        _check_ranker_options(base, encoder, epochs, checkpoint)
    if epochs is not None and epochs < 1:
        raise InputError(f"{setting('epochs')} must be 1 or more, not {epochs}.")
    if base is not None and Path(path).exists() and path_of(base).samefile(path):
        raise InputError(
            f"{path}: it is also the model to build on, and would be lost. Choose another path."
        )
    threads = count_jobs(jobs)

    # The file is opened first, so that a bad path is reported before the long work.
    with replacing_bytes(Path(path)) as file:
        if not neural:
            file.write(_fit_ranker(documents, base, threads, progress))
            return
        options = _NeuralOptions(
            base=base,
            encoder=_encoder_name(encoder),
            epochs=epochs or _EPOCHS,
            threads=threads,
            checkpoint=Path(checkpoint) if checkpoint else None,
            progress=progress,
        )
        fit = _fit_blended if _is_blended(base, options.checkpoint) else _fit_encoder
        file.write(fit(list(documents), options))


def _check_ranker_options(
    base: PathLike | None, encoder: PathLike | None, epochs: int | None, checkpoint: PathLike | None
) -> None:
    """Refuse what only a neural model can use."""
    as_neural = setting("neural", True)
    if any(option is not None for option in (encoder, epochs, checkpoint)):
        on_compact = setting("base", "compact")
        raise InputError(
            f"{setting('encoder')}, {setting('epochs')} and {setting('checkpoint')} "
            f"are for a neural model. Add {as_neural} or {on_compact}."
        )
    if base is not None and is_neural(base):
        chosen = setting("base", str(base))
        on_ranker = setting("base", "ranker")
        raise InputError(f"{chosen} is a neural model. Add {as_neural}, or build on {on_ranker}.")


def _encoder_name(encoder: PathLike | None) -> str | None:
    """The model's file keeps this name, so a folder is given by its whole path."""
    if not encoder:
        return None
    folder = Path(encoder)
    if folder.is_dir():
        return os.fspath(folder.resolve())
    return os.fspath(encoder)


def _is_blended(base: PathLike | None, checkpoint: Path | None) -> bool:
    """Whether the neural model to train is of version 1."""
    from padan.coref.resolvers.encoder.stored import read_model, version_of

    with needs_extra("neural", "Training a neural model"):
        from padan.coref.resolvers.training_checkpoint import version_in

    if base is not None:
        if not is_neural(base):
            # Only that version has a ranker in it to build on.
            return True
        path = path_of(base)
        if version_of(read_model(path), path) == BLENDED_VERSION:
            return True
    # A run that was begun when these options meant version 1 goes on as it was begun.
    if checkpoint is not None and base in (None, "neural"):
        return version_in(checkpoint) == BLENDED_VERSION
    return False


def _fit_ranker(
    documents: Iterable[Document], base: PathLike | None, threads: int, progress: Progress | None
) -> bytes:
    from padan.coref.resolvers.ranker.training import fit, lessons_of

    known = None if base is None else load_ranker(base)
    lessons = lessons_of(list(documents))
    return fit(lessons, known, threads, progress).to_bytes()


def _fit_encoder(documents: list[Document], options: _NeuralOptions) -> bytes:
    from padan.coref.resolvers.encoder.fetching import DEFAULT
    from padan.coref.resolvers.encoder.learning.fitting import Schedule, fit, usual_depth
    from padan.coref.resolvers.encoder.pretrained import Pretrained
    from padan.coref.resolvers.encoder.stored import Trained, read_model

    base, encoder, epochs, threads, checkpoint, progress = options
    run = partial(fit, documents, jobs=threads, checkpoint=checkpoint, progress=progress)
    if base is None:
        pretrained = Pretrained(encoder or DEFAULT)
        trained = run(pretrained, usual_depth(pretrained), Schedule(epochs))
    else:
        path = path_of(base)
        known = Trained.from_bytes(read_model(path), path)
        trained = run(known.base(encoder), known, Schedule(epochs, _RATE_ON_A_BASE))
    return trained.to_bytes()


def _fit_blended(documents: list[Document], options: _NeuralOptions) -> bytes:
    from padan.coref.resolvers.blended import storage, training
    from padan.coref.resolvers.encoder.fetching import DEFAULT

    base, encoder, epochs, threads, checkpoint, progress = options
    if base is not None and is_neural(base):
        path = FIRST_NEURAL if base == "neural" else path_of(base)
        known = storage.trainable_from_bytes(path.read_bytes(), path, encoder)
        model = training.fit(documents, known.ranker, known, epochs, threads, checkpoint, progress)
    else:
        ranker = None if base is None else load_ranker(base)
        name = encoder or DEFAULT
        model = training.fit(documents, ranker, name, epochs, threads, checkpoint, progress)
    return storage.to_bytes(model)
