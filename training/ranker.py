"""Train the shipped ranker: `python -m training.ranker DATA/indocoref/gold.jsonl`."""

import argparse
from pathlib import Path
from typing import Any

import padan
from padan.coref.models import SHIPPED

MODEL_LABELLED = Path(__file__).with_name("model_labelled.sacr")


def train(documents: list[padan.Document], path: Path, **options: Any) -> None:
    """IndoCoref is all Wikipedia and has few quotations, things or descriptions in its chains. The model-labelled
    news and stories supply them, and count three times because they are so few."""
    extra = padan.read_documents(MODEL_LABELLED)
    for document in extra:
        document.extra["weight"] = 3
    padan.train(documents + extra, path, **options)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path)
    parser.add_argument(
        "--output", type=Path, default=SHIPPED["ranker"], help="default: the shipped model"
    )
    options = parser.parse_args()
    train(padan.read_documents(options.gold), options.output)


if __name__ == "__main__":
    main()
