"""Train the shipped neural model: `python -m training.neural DATA/indocoref/gold.jsonl --checkpoint DIR`."""

import argparse
from pathlib import Path

import padan
from padan.coref.models import SHIPPED
from training.ranker import train


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path)
    parser.add_argument("--output", type=Path, default=SHIPPED["neural"], help="default: the shipped model")
    parser.add_argument("--checkpoint", type=Path, help="save the work here, and go on from it")
    options = parser.parse_args()
    train(padan.read_documents(options.gold), options.output, neural=True, checkpoint=options.checkpoint)


if __name__ == "__main__":
    main()
