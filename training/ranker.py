"""Train the shipped ranker: `python -m training.ranker DATA/indocoref/gold.jsonl`.

It learns from IndoCoref and from `model_labelled.sacr`. IndoCoref is all Wikipedia, and has few
quotations, things or descriptions in its chains. The model-labelled news and stories supply them.
"""

import argparse
from pathlib import Path
from typing import Any

import padan
from padan.coref.models import SHIPPED

MODEL_LABELLED = Path(__file__).with_name("model_labelled.sacr")

# Each model-labelled document counts so many times, because they are so few.
MODEL_LABELLED_WEIGHT = 3


def train(documents: list[padan.Document], path: Path, **options: Any) -> None:
    """Fit a ranker to these documents and the model-labelled ones, with `padan.train`'s options."""
    model_labelled = padan.read_documents(MODEL_LABELLED)
    for document in model_labelled:
        document.extra["weight"] = MODEL_LABELLED_WEIGHT
    padan.train(documents + model_labelled, path, **options)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path)
    parser.add_argument(
        "--output",
        type=Path,
        default=SHIPPED["ranker"],
        help="default: the shipped model",
    )
    options = parser.parse_args()
    documents = padan.read_documents(options.gold)
    train(documents, options.output)


if __name__ == "__main__":
    main()
