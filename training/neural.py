"""Train the shipped neural model: `python -m training.neural DATA/indocoref/gold.jsonl --checkpoint DIR`."""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import padan
from padan.coref.models import SHIPPED
from padan.coref.resolvers.encoder.learning.fitting import Schedule, fit, usual_depth
from padan.coref.resolvers.encoder.pretrained import DEFAULT, Pretrained
from padan.coref.resolvers.encoder.stored import Trained
from padan.runtime.workers import count_jobs
from training.genres.corpus import TEST_FOLDS, is_for_tuning, own_labels, shared_genres
from training.genres.variants import varied


class Stage(NamedTuple):
    """One epoch, on newly varied copies."""

    rounds: str
    """The rounds of Padan's own labels that it reads."""
    first_rate: float
    last_rate: float


STAGES = [
    Stage("a", 1, 0.9),
    Stage("a", 0.9, 0.75),
    Stage("a", 0.75, 0.6),
    Stage("ab", 0.55, 0.38),
]
_INDOCOREF_PARTS = 3
"""A stage reads one of so many parts of IndoCoref."""


def documents_of(gold: Path, number: int) -> list[padan.Document]:
    """What a stage reads. IndoCoref has other boundaries than Padan, so it teaches links and a head of its own."""
    data = gold.parents[1]
    labelled = shared_genres(data, "train") + own_labels(data, STAGES[number].rounds)
    indocoref = [document for document in padan.read_documents(gold) if document.extra["fold"] not in TEST_FOLDS]
    part = indocoref[number % _INDOCOREF_PARTS :: _INDOCOREF_PARTS]
    own_head = [replace(document, extra=document.extra | {"boundaries": "own"}) for document in part]
    return varied([document for document in labelled if not is_for_tuning(document)], number) + own_head


def train_stage(gold: Path, number: int, base: Pretrained, folder: Path) -> Path:
    """It goes on from the stage before, whose model is in `folder`."""
    before, path = (folder / f"stage-{stage}.safetensors" for stage in (number - 1, number))
    if not path.exists():
        start = Trained.from_bytes(before.read_bytes(), before) if number else usual_depth(base)
        schedule = Schedule(1, STAGES[number].first_rate, STAGES[number].last_rate)
        documents, checkpoint = documents_of(gold, number), folder / f"stage-{number}"
        trained = fit(documents, base, start, schedule, jobs=count_jobs(None), checkpoint=checkpoint)
        path.write_bytes(trained.to_bytes())
    return path


def train(gold: Path, output: Path, folder: Path, encoder: str | None = None) -> None:
    base = Pretrained(encoder or DEFAULT)
    stages = [train_stage(gold, number, base, folder) for number in range(len(STAGES))]
    output.write_bytes(stages[-1].read_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path, help="the other corpora are looked for beside its folder")
    parser.add_argument("--output", type=Path, default=SHIPPED["neural"], help="default: the shipped model")
    parser.add_argument("--checkpoint", type=Path, help="save the work here, and go on from it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        train(options.gold.resolve(), options.output, options.checkpoint or Path(scratch))


if __name__ == "__main__":
    main()
