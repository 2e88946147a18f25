"""Fitting the neural resolver to annotated documents."""

import json
import logging
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from padan.coref.document import Document
from padan.coref.resolvers.encoder.learning.labels import Labels
from padan.coref.resolvers.encoder.learning.lessons import lessons_of, steps_of
from padan.coref.resolvers.encoder.learning.trainer import Trainer
from padan.coref.resolvers.encoder.pretrained import Pretrained
from padan.coref.resolvers.encoder.stored import Base, Depth, Trained
from padan.coref.resolvers.encoder.subwords import Subwords
from padan.coref.resolvers.hardware import alone
from padan.coref.resolvers.training_checkpoint import FORMAT, Saves
from padan.errors import InputError
from padan.runtime.workers import Progress

log = logging.getLogger("padan")

_VERSION = 2
_FROZEN_SHARE, _READ_SHARE = 3 / 12, 9 / 12
"""Of the encoder's layers. The last ones serve to predict words, and tell less about reference."""
_WARM_UP = 40
_SAMPLED_WINDOWS = 12
_FEW_MENTIONS = 5000


class Schedule(NamedTuple):
    epochs: int
    first_rate: float = 1
    last_rate: float = 0
    """Shares of the full learning rate, which falls in a line from the one to the other."""

    def rate(self, step: int, steps: int) -> float:
        warmed = min(1, (step + 1) / min(_WARM_UP, 1 + steps // 4))
        return warmed * (self.first_rate + (self.last_rate - self.first_rate) * step / steps)


def usual_depth(base: Pretrained) -> Depth:
    read = min(base.layers - 1, round(_READ_SHARE * base.layers))
    return Depth(min(read, round(_FROZEN_SHARE * base.layers)), read)


@alone()
def fit(
    documents: Sequence[Document],
    base: Base,
    start: Trained | Depth,
    schedule: Schedule,
    *,
    jobs: int,
    checkpoint: Path | None = None,
    progress: Progress | None = None,
) -> Trained:
    """`start` is a model that goes on learning, or the depth of a new one."""
    report = progress or (lambda done: None)
    known, depth = (start, start.depth) if isinstance(start, Trained) else (None, start)
    documents = [document for document in documents if document.clusters]
    _check_corpus(documents, known)
    saves = Saves(checkpoint, _identity_of(documents, base, known, depth, schedule))
    subwords = Subwords(base.tokenizer)
    lessons = [
        lesson
        for document in documents
        for lesson in lessons_of(document, subwords, base.shape.window)
    ]
    spread_out = lessons[:: max(1, len(lessons) // _SAMPLED_WINDOWS)]
    sample = [lesson.reading.ids(lesson.pages[0].window) for lesson in spread_out]
    trainer = Trainer(base, depth, known, sample, jobs)
    steps = steps_of(lessons, schedule.epochs)
    for number in saves.steps(trainer, len(steps)):
        report(number / len(steps))
        loss = trainer.step(number, steps[number], schedule.rate(number, len(steps)))
        log.debug("Step %d of %d: loss %.1f", number + 1, len(steps), loss)
    report(1)
    return trainer.trained()


def _check_corpus(documents: Sequence[Document], known: Trained | None) -> None:
    chains = [
        chain for document in documents if document.text.strip() for chain in document.clusters
    ]
    if all(len(chain) < 2 for chain in chains):
        raise InputError(
            "The corpus has no chains of noun phrases. Give annotated JSONL, SACR or CoNLL files."
        )
    if (mentions := sum(map(len, chains))) < _FEW_MENTIONS and not known:
        log.warning(
            "%d mentions are few to learn from. --base neural or --base compact builds on a shipped model.",
            mentions,
        )


def _identity_of(
    documents: Sequence[Document],
    base: Base,
    known: Trained | None,
    depth: Depth,
    schedule: Schedule,
) -> dict[str, object]:
    """What a checkpoint must share with the run that goes on from it."""
    corpus = json.dumps(
        [[each.text, each.clusters, each.tokens, Labels(each).summary()] for each in documents]
    ).encode()
    weights = (
        [each.tobytes() for _, each in sorted((known.heads | known.adapters).items())]
        if known
        else []
    )
    return {
        FORMAT: _VERSION,
        "corpus": blake2b(corpus, digest_size=16).hexdigest(),
        "base": blake2b(b"".join(weights), digest_size=16).hexdigest(),
        "encoder": [round(value, 6) for value in base.fingerprint()],
        "epochs": schedule.epochs,
        "settings": [*depth, schedule.first_rate, schedule.last_rate],
    }
