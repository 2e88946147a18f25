"""Training a version 1 neural model on annotated documents.

1. The ranker is fitted. Its spans and questions become the network's exercises.
2. The encoder's frozen layers read each document, once.
3. The heads learn alone, on the states of the encoder as it was pretrained.
4. The heads and the adapters learn together.

A step learns from one document. A model that is built on another skips stage 3.
"""

import json
import random
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from padan.coref.document import Document
from padan.coref.resolvers.blended.attention import packed, unpacked
from padan.coref.resolvers.blended.encoder import Encoder
from padan.coref.resolvers.blended.heads import Heads
from padan.coref.resolvers.blended.losses import Exercise
from padan.coref.resolvers.blended.model import Mix, Neural
from padan.coref.resolvers.blended.storage import trained_weights
from padan.coref.resolvers.blended.trainer import Trainer
from padan.coref.resolvers.ranker import training as ranker_training
from padan.coref.resolvers.ranker.model import Ranker
from padan.coref.resolvers.training_checkpoint import FORMAT, Saves
from padan.runtime.workers import Progress

_SEED = 0

# The epochs of stage 3.
_HEAD_EPOCHS = 2

# The full learning rate. In stages 3 and 4 the rate rises to it over so many steps.
_RATE = 6e-4
_WARM_UP_STEPS = 30

# The heads are standardised on so many subwords from the start of each document.
_SAMPLED_SUBWORDS = 200

# The shares of the work, for reporting progress. Stage 3 is quick, and has none.
_RANKER_SHARE = 0.1
_READING_SHARE = 0.2
_SHARE_BEFORE_LEARNING = 0.3
_LEARNING_SHARE = 0.7

# What a checkpoint's identity is made with.
_CHECKPOINT_VERSION = 1
_DIGEST_BYTES = 16
_FINGERPRINT_DECIMALS = 6


class _Step(NamedTuple):
    document: int
    adapting: bool  # Whether the adapters learn too.
    share_of_rate: float


class _Reading:
    """A document's exercise, with what the encoder need compute for it only once."""

    @torch.no_grad()
    def __init__(self, lesson: ranker_training.Lesson, trainer: Trainer, unadapted: bool) -> None:
        """With `unadapted`, the output of the whole encoder is kept too, for stage 3."""
        self._trainer = trainer
        self.exercise = Exercise(lesson, trainer.encoder, trainer.device)
        self._below = trainer.below(self.exercise.layout)
        if unadapted:
            states, attention = self.read(adapting=True)
            self._unadapted_states = states.half().cpu()
            self._unadapted_attention = packed(attention)

    def read(self, adapting: bool) -> tuple[Tensor, Tensor]:
        """The states and the attention table: through the adapters, or else as they were kept."""
        if adapting:
            return self._trainer.above(self.exercise.layout, self._below)
        device = self._trainer.device
        states = self._unadapted_states.to(device)
        attention = self._unadapted_attention.to(device)
        return states.float(), unpacked(attention)

    def loss(self, adapting: bool) -> Tensor:
        states, attention = self.read(adapting)
        return self.exercise.loss(self._trainer.heads, states, attention)


def fit(
    documents: Sequence[Document],
    base: Ranker | None,
    start: str | Neural,
    epochs: int,
    jobs: int,
    checkpoint: Path | None,
    progress: Progress | None,
) -> Neural:
    """Train a ranker and a network.

    Args:
        documents: the annotated documents.
        base: the ranker to build on, if any.
        start: the name of an encoder, or a model whose adapters and heads go on learning, at half
            the rate.
        epochs: those of stage 4.
        jobs: the threads for fitting the ranker.
        checkpoint: a folder in which the run is saved, and from which it goes on.
        progress: called with the share of the work that is done.
    """
    report = progress or (lambda done: None)
    known = start if isinstance(start, Neural) else None
    # The caller's own random numbers are left as they were.
    with torch.random.fork_rng():
        torch.manual_seed(_SEED)
        encoder = known.encoder if known else Encoder(str(start))
        heads = known.heads if known else Heads(encoder.width, encoder.attention_heads)
        identity = _identity_of(documents, base, known, encoder, epochs)
        saves = Saves(checkpoint, identity)
        trainer = Trainer(encoder, heads)

        lessons = ranker_training.lessons_of(documents)
        ranker = ranker_training.fit(lessons, base, jobs, lambda done: report(_RANKER_SHARE * done))

        readings = []
        for done, lesson in enumerate(lessons):
            report(_RANKER_SHARE + _READING_SHARE * done / len(lessons))
            readings.append(_Reading(lesson, trainer, unadapted=not known))
        if not known:
            heads.standardise([_sample_of(reading) for reading in readings])

        _learn(trainer, readings, saves, epochs, report, is_new=not known)
    report(1)
    return Neural(ranker, encoder, heads.eval(), Mix())


def _sample_of(reading: _Reading) -> Tensor:
    states, _ = reading.read(adapting=False)
    # A slice alone would keep the states of the whole document in memory.
    return states[:_SAMPLED_SUBWORDS].clone()


def _learn(
    trainer: Trainer,
    readings: list[_Reading],
    saves: Saves,
    epochs: int,
    report: Progress,
    is_new: bool,
) -> None:
    """Run those steps of stages 3 and 4 that the checkpoint does not have yet."""
    head_epochs = _HEAD_EPOCHS if is_new else 0
    steps = _schedule(len(readings), head_epochs, epochs)
    adapting_steps = epochs * len(readings)
    for number in saves.steps(trainer, len(steps)):
        steps_left = len(steps) - number
        share_learned = max(0, 1 - steps_left / adapting_steps)
        report(_SHARE_BEFORE_LEARNING + _LEARNING_SHARE * share_learned)

        step = steps[number]
        reading = readings[step.document]
        rate = _RATE * step.share_of_rate
        if not is_new:
            rate /= 2
        trainer.step(reading.loss(step.adapting), rate)


def _schedule(count: int, head_epochs: int, epochs: int) -> list[_Step]:
    """The steps for `count` documents, which are shuffled anew in each epoch.

    In both stages the rate first rises. In the second it then falls towards zero.
    """
    rng = random.Random(_SEED)
    steps = []
    for adapting, rounds in ((False, head_epochs), (True, epochs)):
        order = []
        for _ in range(rounds):
            order += rng.sample(range(count), count)
        for number, document in enumerate(order):
            rising = (number + 1) / _WARM_UP_STEPS
            falling = 1 - number / len(order) if adapting else 1.0
            steps.append(_Step(document, adapting, min(rising, falling)))
    return steps


def _identity_of(
    documents: Sequence[Document],
    base: Ranker | None,
    start: Neural | None,
    encoder: Encoder,
    epochs: int,
) -> dict[str, object]:
    """All that must be the same for a run to go on from a checkpoint."""
    taught = []
    for document in documents:
        weight = document.extra.get("weight")
        style = document.extra.get("style")
        taught.append((document.text, document.clusters, document.tokens, weight, style))

    built_on = [base.to_bytes()] if base else []
    if start:
        for weights in trained_weights(start.encoder, start.heads).values():
            built_on.append(weights.numpy().tobytes())

    return {
        FORMAT: _CHECKPOINT_VERSION,
        "corpus": _digest(json.dumps(taught, default=str).encode()),
        "base": _digest(b"".join(built_on)),
        "encoder": [round(size, _FINGERPRINT_DECIMALS) for size in encoder.fingerprint],
        "epochs": epochs,
    }


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=_DIGEST_BYTES).hexdigest()
