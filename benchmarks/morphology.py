"""The large clusters of an Indonesian word list against UniMorph.

python -m benchmarks.morphology DATA

A pair is right if UniMorph has both words under one lemma. It lists few lemmas, so precision counts
only the pairs of which it knows both words. Recall is over its pairs of a lemma and a form that are
both in the list.
"""

import argparse
from collections import defaultdict
from pathlib import Path

import padan


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    words = set(padan.read_corpus(data / "words" / "id_10k.txt"))
    lemmas, gold = defaultdict(set), set()
    for line in (data / "morphology" / "unimorph_ind.tsv").read_text("utf-8").splitlines():
        lemma, form, _ = line.split("\t")
        lemmas[form].add(lemma)
        lemmas[lemma].add(lemma)
        if lemma != form and {lemma, form} <= words:
            gold.add(frozenset((lemma, form)))

    def report(name: str, clusters: list[padan.Cluster]) -> None:
        pairs = {frozenset(pair) for cluster in clusters for pair in cluster.pairs}
        judged = [bool(lemmas[a] & lemmas[b]) for a, b in pairs if lemmas[a] and lemmas[b]]
        precision = sum(judged) / len(judged)
        recall = len(pairs & gold) / len(gold)
        scores = f"precision {precision:6.1%}  recall {recall:6.1%}"
        print(
            f"{name:34}{len(clusters):6} clusters{len(pairs):7} pairs"
            f"{len(judged):7} judged  {scores}"
        )

    found = list(padan.clusters(words, min_size=20))
    print(len(gold), "pairs in UniMorph")
    for min_size in (200, 100, 50, 20):
        large = [cluster for cluster in found if len(cluster) >= min_size]
        report(f"{min_size} pairs or more", large)
        report(
            "  adding two letters or more",
            [c for c in large if c.kind == "affix" and _adds_affix(c)],
        )
    for cluster in found[:12]:
        report(cluster.label, [cluster])


def _adds_affix(cluster: padan.Cluster) -> bool:
    left, right = cluster.pairs[0]
    return len(right) - len(left) >= 2 and cluster.label.startswith("… : ")


if __name__ == "__main__":
    main()
