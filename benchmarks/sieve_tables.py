"""Tables 1 and 2 of Artari et al. (2021) beside Padan's.

python -m benchmarks.sieve_tables gold.jsonl
"""

import argparse
from collections import Counter
from pathlib import Path

import padan
from padan.coref.chains import Chains, run_passes
from padan.coref.mentions import Passage
from padan.coref.resolvers.sieve import PAPER_SIEVES
from padan.indonesian.frontend import front_end

PAPER_TYPES = {"named-entity": 6934, "kata ganti": 5736, "noun phrase": 3410, "N/A": 380}
PAPER_SCORES = [
    (67.70, 21.72, 31.91, 94.11, 30.03, 45.53),
    (69.18, 30.65, 41.40, 91.53, 34.95, 49.11),
    (67.60, 40.90, 49.98, 77.58, 42.77, 52.18),
    (67.30, 41.73, 50.52, 75.42, 43.55, 52.07),
    (67.25, 41.75, 50.52, 75.31, 43.56, 52.03),
    (71.36, 74.83, 72.74, 46.69, 65.55, 50.00),
]
KINDS = {"named-entity": "name", "kata ganti": "pronoun", "noun phrase": "nominal"}
ENTITIES = {
    "person": "person",
    "place": "place",
    "organisasi": "organisation",
    "organisation": "organisation",
}


def with_gold_types(document: padan.Document, counts: Counter[str]) -> Passage:
    """The annotators' types replace the front end's.

    A mention that they left untyped keeps its own.
    """
    spans = [span for chain in document.clusters for span in chain]
    passage = Passage(document.text, front_end().parse(document.text, spans), spans)
    labels = {(start, end): label for start, end, label in document.extra["mention_types"]}
    for mention in passage.mentions:
        label = labels.get(mention.span, "")
        kind = next((kind for kind in KINDS if label.startswith(kind)), "N/A")
        counts[kind] += 1
        if kind in KINDS:
            mention.kind = KINDS[kind]
            mention.entity = (
                "person" if kind == "kata ganti" else ENTITIES.get(label.split()[-1], "other")
            )
    return passage


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path)
    key = padan.read_documents(parser.parse_args().gold)
    counts: Counter[str] = Counter()
    passages = [with_gold_types(document, counts) for document in key]

    print("| Type | Paper | Here |\n|---|--:|--:|")
    for kind, count in PAPER_TYPES.items():
        share, own_share = count / sum(PAPER_TYPES.values()), counts[kind] / counts.total()
        print(f"| {kind} | {count:,} ({share:.0%}) | {counts[kind]:,} ({own_share:.0%}) |")

    print("\n| Passes | MUC P | MUC R | MUC F1 | B³ P | B³ R | B³ F1 |\n|---|" + "--:|" * 6)
    for last, paper in enumerate(PAPER_SCORES, 1):
        response = []
        for document, passage in zip(key, passages, strict=True):
            chains = Chains(passage.mentions)
            run_passes(list(PAPER_SIEVES.items())[:last], passage, chains)
            response.append(padan.Document(document.text, document.id, chains.clusters()))
        scores = padan.score(key, response, average="documents")
        own = [100 * value for metric in ("muc", "b3") for value in scores[metric].values()]
        print(f"| 1–{last} |", *(f"{a:.1f} ({b:.1f}) |" for a, b in zip(own, paper, strict=True)))

    scores = padan.score(key, padan.resolve_many(key, model="sieve", given_mentions=True))
    print(
        f"\nPadan's own types, corpus sums: MUC {100 * scores['muc']['f1']:.1f}, "
        f"CoNLL {100 * scores['conll']:.1f}"
    )


if __name__ == "__main__":
    main()
