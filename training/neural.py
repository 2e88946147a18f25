"""Train the shipped neural model.

python -m training.neural DATA/indocoref/gold.jsonl --checkpoint DIR
"""

import argparse
import random
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import padan
from padan.coref.models import SHIPPED
from padan.coref.resolvers.encoder.fetching import DEFAULT, LARGE
from padan.coref.resolvers.encoder.learning.fitting import Schedule, fit, usual_depth
from padan.coref.resolvers.encoder.pretrained import Pretrained
from padan.coref.resolvers.encoder.stored import Depth, Trained
from padan.runtime.workers import count_jobs
from training.genres.corpus import TEST_FOLDS, is_for_tuning, own_labels, shared_genres
from training.genres.variants import varied


class Stage(NamedTuple):
    """A part of the training, on newly varied copies."""

    rounds: str
    """The rounds of Padan's own labels that it reads."""
    schedule: Schedule
    share: float = 1
    """Of the documents. It is below 1 only to save time."""
    whole: str = ""
    """Rounds that are read whole all the same."""


class Recipe(NamedTuple):
    encoder: str
    depth: Depth | None
    stages: list[Stage]


RECIPES = {
    "base": Recipe(
        DEFAULT,
        None,
        [
            Stage("a", Schedule(1, 1, 0.9)),
            Stage("a", Schedule(1, 0.9, 0.75)),
            Stage("a", Schedule(1, 0.75, 0.6)),
            Stage("ab", Schedule(1, 0.55, 0.38)),
            Stage("ab", Schedule(1, 0.35, 0), share=0.65, whole="c"),
        ],
    ),
    "large": Recipe(
        LARGE,
        Depth(frozen=15, read=18),
        [
            Stage("ab", Schedule(2), share=0.47),
            Stage("ab", Schedule(1, 0.35, 0), share=0.08, whole="c"),
        ],
    ),
}
_INDOCOREF_PARTS = 3
"""A stage reads one of so many parts of IndoCoref."""


def documents_of(gold: Path, stage: Stage, number: int) -> list[padan.Document]:
    """IndoCoref's boundaries are not Padan's, so it teaches links and its own mention head."""
    data, rng = gold.parents[1], random.Random(f"share {number}")
    labelled = shared_genres(data, "train") + own_labels(data, stage.rounds)
    labelled = [document for document in labelled if rng.random() < stage.share] + own_labels(
        data, stage.whole
    )
    indocoref = [
        document
        for document in padan.read_documents(gold)
        if document.extra["fold"] not in TEST_FOLDS
    ]
    part = [
        document
        for document in indocoref[number % _INDOCOREF_PARTS :: _INDOCOREF_PARTS]
        if rng.random() < stage.share
    ]
    own_head = [
        replace(document, extra=document.extra | {"boundaries": "own"}) for document in part
    ]
    return (
        varied([document for document in labelled if not is_for_tuning(document)], number)
        + own_head
    )


def train(gold: Path, output: Path, folder: Path, recipe: Recipe) -> None:
    """`folder` keeps each stage's checkpoint and model, so that a run can go on."""
    base = Pretrained(recipe.encoder)
    start: Trained | Depth = recipe.depth or usual_depth(base)
    for number, stage in enumerate(recipe.stages):
        path, checkpoint = folder / f"stage-{number}.safetensors", folder / f"stage-{number}"
        if not path.exists():
            documents = documents_of(gold, stage, number)
            trained = fit(
                documents, base, start, stage.schedule, jobs=count_jobs(None), checkpoint=checkpoint
            )
            path.write_bytes(trained.to_bytes())
        start = Trained.from_bytes(path.read_bytes(), path)
    output.write_bytes(path.read_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "gold", type=Path, help="the other corpora are looked for beside its folder"
    )
    parser.add_argument(
        "--recipe", choices=RECIPES, default="base", help="default: that of the shipped model"
    )
    parser.add_argument(
        "--output", type=Path, default=SHIPPED["neural"], help="default: the shipped model"
    )
    parser.add_argument("--checkpoint", type=Path, help="save the work here, and go on from it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        train(
            options.gold.resolve(),
            options.output,
            options.checkpoint or Path(scratch),
            RECIPES[options.recipe],
        )


if __name__ == "__main__":
    main()
