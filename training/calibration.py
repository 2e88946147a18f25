"""Fit the `calibration` of a model's confidences on the tuning split, and print it.

    python -m training.calibration DATA --model compact

The four numbers belong in `coref/resolvers/encoder/clustering.py`. A link counts as right if both
its spans are exactly in one chain of the key.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

import padan
from padan.coref.chains import Chains, Proposal
from padan.coref.resolvers.encoder.passage import ScoredPassage
from padan.coref.speech.rules import chain_numbers
from training.genres.corpus import is_for_tuning, own_labels, shared_genres

Evidence = tuple[float, float, float]


def judged_links(key: padan.Document, model: str) -> Iterator[tuple[Evidence, bool]]:
    """The evidence for each link that the model makes in the key's text, and if it is right."""
    passages: list[ScoredPassage] = []

    def keep_passage(passage: ScoredPassage, chains: Chains) -> list[Proposal]:
        passages.append(passage)
        return []

    response = padan.resolve(key.text, model=model, passes=["all", keep_passage])
    [passage] = passages
    item_of = {mention.span: passage.number_of[mention] for mention in passage.mentions}
    chain_of = chain_numbers(key)
    for link in response.links:
        evidence = passage.clustering.evidence(item_of[link.mention], item_of[link.antecedent])
        chain = chain_of.get(link.mention)
        yield evidence, chain is not None and chain == chain_of.get(link.antecedent)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with `genres`")
    parser.add_argument("--model", default="compact")
    options = parser.parse_args()

    labelled = shared_genres(options.data, "train") + own_labels(options.data)
    keys = filter(is_for_tuning, labelled)
    links = [link for key in keys for link in judged_links(key, options.model)]
    evidence, is_right = zip(*links, strict=True)

    fitted = LogisticRegression().fit(evidence, is_right)
    weights = np.concatenate([fitted.intercept_, fitted.coef_[0]])
    print(f"calibration={tuple(weights.round(2).tolist())}, from {len(links):,} links")


if __name__ == "__main__":
    main()
