"""Cross-validate the ranker on IndoCoref's five folds.

python -m benchmarks.coref_accuracy gold.jsonl
"""

import argparse
import tempfile
from pathlib import Path

import padan
from training.ranker import train

SETTINGS = {True: {}, False: {"singletons": "drop", "partial_key": True}}
"""For scoring, by whether the mentions are given."""
SUBSETS = {
    "`linked`": lambda document: document.extra["style"] == "linked",
    "`linked`, folds 0 and 1": lambda document: (
        document.extra["style"] == "linked" and document.extra["fold"] < 2
    ),
    "all": lambda document: True,
}


def cross_validate(key: list[padan.Document]) -> dict[bool, dict[str, padan.Document]]:
    """Each document as resolved by a model that was trained without its fold."""
    responses: dict[bool, dict[str, padan.Document]] = {given: {} for given in SETTINGS}
    with tempfile.TemporaryDirectory() as folder:
        for fold in sorted({document.extra["fold"] for document in key}):
            model = Path(folder) / f"{fold}.json.gz"
            train([document for document in key if document.extra["fold"] != fold], model)
            held_out = [document for document in key if document.extra["fold"] == fold]
            for given, response in responses.items():
                response |= {
                    d.id: d
                    for d in padan.resolve_many(
                        held_out, model=model, given_mentions=given, jobs=None
                    )
                }
    return responses


def print_scores(
    key: list[padan.Document], given: bool, response: dict[str, padan.Document]
) -> None:
    sieve = {
        d.id: d for d in padan.resolve_many(key, model="sieve", given_mentions=given, jobs=None)
    }
    for name, belongs in SUBSETS.items():
        gold = list(filter(belongs, key))
        own, other = ([found[document.id] for document in gold] for found in (response, sieve))
        scores = padan.score(gold, own, compare=other, **SETTINGS[given])
        low, high = (100 * edge for edge in scores["intervals"]["conll"])
        cells = [f"{100 * scores[metric]['f1']:.1f}" for metric in ("muc", "b3", "ceafe", "lea")]
        cells += [
            f"{100 * scores['conll']:.1f} ({low:.1f} to {high:.1f})",
            f"{100 * scores['comparison']['other']:.1f}",
        ]
        print(
            f"| {'given' if given else 'raw text'} | {name} ({len(gold)}) | {' | '.join(cells)} |"
        )


def print_calibration(key: list[padan.Document], response: dict[str, padan.Document]) -> None:
    """Of the learned links between two marked mentions of `linked` documents."""
    judged = []
    for document in filter(SUBSETS["`linked`"], key):
        chain = {span: number for number, spans in enumerate(document.clusters) for span in spans}
        links = [
            k
            for k in response[document.id].links
            if k.confidence and k.mention in chain and k.antecedent in chain
        ]
        judged += [
            (link.confidence, chain[link.mention] == chain[link.antecedent]) for link in links
        ]
    for least in (0, 0.4, 0.6, 0.8):
        kept = [right for confidence, right in judged if confidence >= least]
        print(f"| {least} | {len(kept) / len(judged):.0%} | {sum(kept) / len(kept):.0%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path)
    key = padan.read_documents(parser.parse_args().gold)
    responses = cross_validate(key)
    print("| Mentions | Documents | MUC | B³ | CEAF-e | LEA | CoNLL (95% interval) | Sieve |")
    for given, response in responses.items():
        print_scores(key, given, response)
    print("\n| Least confidence, raw text | Links kept | Right |")
    print_calibration(key, responses[False])


if __name__ == "__main__":
    main()
