"""Fitting a resolver with an encoder to annotated documents.

The documents are cut into lessons, and these are ordered into steps before any learning starts.
That order is the same in every run. So a run that goes on from a checkpoint ends with the same
weights as one that was never stopped.
"""

import json
import logging
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from padan.coref.document import Document
from padan.coref.resolvers.encoder.arrays import Numbers
from padan.coref.resolvers.encoder.learning.labels import Labels
from padan.coref.resolvers.encoder.learning.lessons import Lesson, lessons_of, steps_of
from padan.coref.resolvers.encoder.learning.trainer import Trainer
from padan.coref.resolvers.encoder.pretrained import Pretrained
from padan.coref.resolvers.encoder.stored import Base, Depth, Trained
from padan.coref.resolvers.encoder.subwords import Subwords
from padan.coref.resolvers.hardware import alone
from padan.coref.resolvers.training_checkpoint import FORMAT, Saves
from padan.errors import InputError
from padan.runtime.workers import Progress
from padan.settings import setting

log = logging.getLogger("padan")

# The version of a checkpoint, and the sizes of the parts of its identity.
_CHECKPOINT_VERSION = 2
_DIGEST_BYTES = 16
_FINGERPRINT_DIGITS = 6

# The share of the encoder's layers that get no adapters.
_FROZEN_SHARE = 3 / 12

# The share that is run. The last layers serve to predict words, and tell less about reference.
_READ_SHARE = 9 / 12

# The learning rate rises for so many steps, or for about a quarter of a short run.
_WARM_UP_STEPS = 40
_QUARTERS = 4

# The encoder's usual states and inputs are measured on about so many windows.
_SAMPLED_WINDOWS = 12

# With fewer mentions, the user is advised to build on a shipped model.
_FEW_MENTIONS = 5000


class Schedule(NamedTuple):
    """How long to learn, and how fast.

    Attributes:
        epochs: how many times each lesson is read.
        first_rate: the share of the full learning rate at the start.
        last_rate: the share at the end. The rate falls in a line from the one to the other.
    """

    epochs: int
    first_rate: float = 1
    last_rate: float = 0

    def rate(self, step: int, steps: int) -> float:
        """The share of the full learning rate at this step, of so many in all."""
        warm_up = min(_WARM_UP_STEPS, 1 + steps // _QUARTERS)
        warmed = min(1, (step + 1) / warm_up)
        change = self.last_rate - self.first_rate
        on_the_line = self.first_rate + change * step / steps
        return warmed * on_the_line


def usual_depth(base: Pretrained) -> Depth:
    """For an encoder of 12 layers, `Depth(frozen=3, read=9)`."""
    frozen = round(_FROZEN_SHARE * base.layers)
    read = round(_READ_SHARE * base.layers)
    # One layer must be left after those that are run, for its attention.
    read = min(read, base.layers - 1)
    return Depth(frozen=min(frozen, read), read=read)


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
    """Train heads and adapters.

    Args:
        documents: the corpus. Documents without chains are left out.
        base: the encoder.
        start: a model that goes on learning, or the depth of a new one.
        schedule: how long to learn, and how fast.
        jobs: the number of threads, which does not change the result.
        checkpoint: a folder in which the run saves its work, and from which it goes on.
        progress: called with the share of the work that is done.
    """
    report = progress or (lambda done: None)
    known = start if isinstance(start, Trained) else None
    depth = start.depth if isinstance(start, Trained) else start
    documents = [document for document in documents if document.clusters]
    _check_corpus(documents, known)
    identity = _identity_of(documents, base, known, depth, schedule)
    saves = Saves(checkpoint, identity)

    subwords = Subwords(base.tokenizer)
    lessons: list[Lesson] = []
    for document in documents:
        lessons += lessons_of(document, subwords, base.shape.window)
    trainer = Trainer(base, depth, known, _sample_of(lessons), jobs)

    steps = steps_of(lessons, schedule.epochs)
    count = len(steps)
    for number in saves.steps(trainer, count):
        report(number / count)
        rate = schedule.rate(number, count)
        loss = trainer.step(number, steps[number], rate)
        log.debug("Step %d of %d: loss %.1f", number + 1, count, loss)
    report(1)
    return trainer.trained()


def _sample_of(lessons: list[Lesson]) -> list[Numbers]:
    """The subwords of a few windows, spread evenly over the corpus."""
    stride = max(1, len(lessons) // _SAMPLED_WINDOWS)
    sample = []
    for lesson in lessons[::stride]:
        first_page = lesson.pages[0]
        sample.append(lesson.reading.ids(first_page.window))
    return sample


def _check_corpus(documents: Sequence[Document], known: Trained | None) -> None:
    """Refuse a corpus without a link, and warn of one that is too small to learn from alone."""
    chain_sizes: list[int] = []
    for document in documents:
        if document.text.strip():
            chain_sizes += map(len, document.clusters)
    if not any(size > 1 for size in chain_sizes):
        raise InputError(
            "The corpus has no chains of noun phrases. Give annotated JSONL, SACR or CoNLL files."
        )
    mentions = sum(chain_sizes)
    if mentions < _FEW_MENTIONS and not known:
        log.warning(
            "%d mentions are few to learn from. %s or %s builds on a shipped model.",
            mentions,
            setting("base", "neural"),
            setting("base", "compact"),
        )


def _identity_of(
    documents: Sequence[Document],
    base: Base,
    known: Trained | None,
    depth: Depth,
    schedule: Schedule,
) -> dict[str, object]:
    """What a checkpoint must share with the run that goes on from it."""
    records = []
    for document in documents:
        labels = Labels(document).summary()
        records.append([document.text, document.clusters, document.tokens, labels])
    corpus = json.dumps(records).encode()

    weight_bytes: list[bytes] = []
    if known:
        weights = known.heads | known.adapters
        weight_bytes = [weights[name].tobytes() for name in sorted(weights)]
    return {
        FORMAT: _CHECKPOINT_VERSION,
        "corpus": _digest(corpus),
        "base": _digest(b"".join(weight_bytes)),
        "encoder": [round(value, _FINGERPRINT_DIGITS) for value in base.fingerprint()],
        "epochs": schedule.epochs,
        "settings": [*depth, schedule.first_rate, schedule.last_rate],
    }


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=_DIGEST_BYTES).hexdigest()
