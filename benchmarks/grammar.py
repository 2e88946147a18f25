"""How much of the top of `padan features` is grammar, and how often the right allomorph is made.

python -m benchmarks.grammar DATA [--large]

The verdicts in `feature_verdicts.tsv` are model-labelled. A feature without one counts as wrong,
and is printed so that it can be given one. `--large` adds the two lists of 50,000 words, whose
search takes minutes.
"""

import argparse
import re
import sys
import zlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import padan
from benchmarks.processes import measure
from padan import limits

WORDS_JUDGED = 50
PHRASES_JUDGED = 30
COMMONEST_WORDS = 10_000
NASAL_PREFIX = "me(|m|n|ng|ny|nge)"


def read_verdicts() -> dict[tuple[str, str], bool]:
    """By the kind of corpus and a label: whether the feature is real."""
    lines = Path(__file__).with_name("feature_verdicts.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {(kind, label): verdict == "yes" for kind, label, verdict in rows}


def judge(name: str, kind: str, strings: list[str], count: int) -> Sequence[padan.Cluster]:
    """Print how many of the first features are real, and give the clusters."""
    clusters = list(padan.clusters(strings, top=limits.DIMENSIONS))
    verdicts = read_verdicts()
    labels = [each.cluster.label for each in padan.features(clusters, corpus=strings)[:count]]
    wrong = [label for label in labels if not verdicts.get((kind, label))]
    print(f"{name}: {count - len(wrong)} of {count} are real. Not: {' | '.join(wrong)}")
    for label in labels:
        if (kind, label) not in verdicts:
            print(f"{kind}\t{label}\t?")
    return clusters


def nasal_forms(data: Path, words: set[str]) -> dict[str, set[str]]:
    """The meN- forms of each UniMorph stem that has none of them among the words."""
    forms_of = defaultdict(set)
    for stem, form, features in padan.read_inflections(data / "morphology" / "unimorph_ind.tsv"):
        shape = f"{NASAL_PREFIX}({re.escape(stem)}|{re.escape(stem[1:])})"
        if features == "V;ACT" and re.fullmatch(shape, form):
            forms_of[stem].add(form)
    return {stem: forms for stem, forms in forms_of.items() if words.isdisjoint(forms)}


def score_allomorphs(data: Path, words: list[str], clusters: Sequence[padan.Cluster]) -> None:
    """Generate with every cluster, and judge the first string that looks like a meN- form."""
    space = padan.FeatureSpace(clusters, corpus=words)
    forms_of = nasal_forms(data, set(words))
    first_of: dict[str, str] = {}
    for made in space.generate(forms_of):
        stem, new = made.text, made.counterpart
        if new.startswith("me") and new.endswith(stem[1:]) and len(new) > len(stem):
            first_of.setdefault(stem, new)
    is_right = {stem: first_of.get(stem) in forms for stem, forms in forms_of.items()}

    # The errors on the stems with an even checksum were read.
    unseen = [right for stem, right in is_right.items() if zlib.crc32(stem.encode()) % 2]
    for name, results in (("all", list(is_right.values())), ("unseen", unseen)):
        print(f"meN- first, {name} stems: {sum(results) / len(results):.1%} of {len(results)}")


def count_known_predictions(words: list[str], clusters: Sequence[padan.Cluster]) -> None:
    grids = padan.grids(clusters, corpus=words)
    predicted = [filler for grid in grids for *_, filler in grid.to_dict()["predicted"]]
    known = set(words)
    in_corpus = sum(filler in known for filler in predicted)
    print(f"grids: {in_corpus} of {len(predicted):,} predicted cells are words of the corpus")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--large", action="store_true", help="judge the lists of 50,000 words too")
    options = parser.parse_args()
    data = options.data

    indonesian = padan.read_corpus(data / "words" / "id_10k.txt")
    clusters = judge("id_10k", "id", indonesian, WORDS_JUDGED)
    score_allomorphs(data, indonesian, clusters)
    count_known_predictions(indonesian, clusters)

    lists = {
        kind: padan.read_corpus(data / "words" / f"{kind}_50k_counts.txt", input_format="counts")
        for kind in ("en", "id")
    }
    judge("en_50k, the first 10,000", "en", lists["en"][:COMMONEST_WORDS], WORDS_JUDGED)
    if options.large:
        for kind, words in lists.items():
            judge(f"{kind}_50k", kind, words, WORDS_JUDGED)

    prose = data / "indonesian" / "wikipedia_paragraphs.txt"
    judge(prose.name, "phrases", padan.read_corpus(prose, split="phrases"), PHRASES_JUDGED)
    run = measure([sys.executable, "-m", "padan", "features", str(prose), "--split", "phrases"])
    print(f"padan features --split phrases: {run.seconds:.0f} s, {run.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
