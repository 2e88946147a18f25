"""Fitting the network: first the heads alone on the encoder's states, then the heads and the adapters together."""

import json
import random
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path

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

_HEAD_EPOCHS = 2
_RATE = 6e-4
_WARM_UP = 30


def fit(
    documents: Sequence[Document],
    base: Ranker | None,
    start: str | Neural,
    epochs: int,
    jobs: int,
    checkpoint: Path | None,
    progress: Progress | None,
) -> Neural:
    """`start` names an encoder, or is a model whose adapters and heads go on learning, at half the rate."""
    report, known = progress or (lambda done: None), start if isinstance(start, Neural) else None
    with torch.random.fork_rng():
        torch.manual_seed(0)
        encoder = known.encoder if known else Encoder(str(start))
        heads = known.heads if known else Heads(encoder.width, encoder.attention_heads)
        saves = Saves(checkpoint, _identity_of(documents, base, known, encoder, epochs))
        trainer = Trainer(encoder, heads)
        lessons = ranker_training.lessons_of(documents)
        ranker = ranker_training.fit(lessons, base, jobs, lambda done: report(0.1 * done))
        readings = []
        for done, lesson in enumerate(lessons):
            report(0.1 + 0.2 * done / len(lessons))
            readings.append(_Reading(lesson, trainer, unadapted=not known))
        if not known:
            heads.standardise(
                [reading.read(adapting=False)[0][:200].clone() for reading in readings]
            )
        steps = _schedule(len(lessons), 0 if known else _HEAD_EPOCHS, epochs)
        for number in saves.steps(trainer, len(steps)):
            report(0.3 + 0.7 * max(0, 1 - (len(steps) - number) / (epochs * len(lessons))))
            document, adapting, share = steps[number]
            reading = readings[document]
            trainer.step(
                reading.exercise.loss(heads, *reading.read(adapting)),
                _RATE * share / (2 if known else 1),
            )
    report(1)
    return Neural(ranker, encoder, heads.eval(), Mix())


def _identity_of(
    documents: Sequence[Document],
    base: Ranker | None,
    start: Neural | None,
    encoder: Encoder,
    epochs: int,
) -> dict[str, object]:
    taught = [
        (d.text, d.clusters, d.tokens, d.extra.get("weight"), d.extra.get("style"))
        for d in documents
    ]
    known = [base.to_bytes()] if base else []
    if start:
        known += [
            weights.numpy().tobytes()
            for weights in trained_weights(start.encoder, start.heads).values()
        ]
    digests = {"corpus": json.dumps(taught, default=str).encode(), "base": b"".join(known)}
    named = {name: blake2b(data, digest_size=16).hexdigest() for name, data in digests.items()}
    return {
        FORMAT: 1,
        **named,
        "encoder": [round(x, 6) for x in encoder.fingerprint],
        "epochs": epochs,
    }


def _schedule(count: int, head_epochs: int, epochs: int) -> list[tuple[int, bool, float]]:
    """For each step its document, whether the adapters learn, and the share of the full learning rate."""
    rng, steps = random.Random(0), []
    for adapting, rounds in ((False, head_epochs), (True, epochs)):
        order = [document for _ in range(rounds) for document in rng.sample(range(count), count)]
        for number, document in enumerate(order):
            steps.append(
                (
                    document,
                    adapting,
                    min((number + 1) / _WARM_UP, 1 - adapting * number / len(order)),
                )
            )
    return steps


class _Reading:
    """A document with what the encoder need compute only once."""

    @torch.no_grad()
    def __init__(self, lesson: ranker_training.Lesson, trainer: Trainer, unadapted: bool) -> None:
        self._trainer, self.exercise = trainer, Exercise(lesson, trainer.encoder, trainer.device)
        self._below = trainer.below(self.exercise.layout)
        if unadapted:
            states, attention = self.read(adapting=True)
            self._unadapted = states.half().cpu(), packed(attention)

    def read(self, adapting: bool) -> tuple[Tensor, Tensor]:
        if adapting:
            return self._trainer.above(self.exercise.layout, self._below)
        states, attention = (each.to(self._trainer.device) for each in self._unadapted)
        return states.float(), unpacked(attention)
