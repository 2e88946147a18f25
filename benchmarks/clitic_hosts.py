"""Do hosts of -nya, -ku and -mu that are mined by analogy help the clitic splitter?

python -m benchmarks.clitic_hosts DATA
"""

import argparse
from collections import Counter
from pathlib import Path

import padan
from padan.indonesian.clitics import ENCLITICS
from padan.indonesian.frontend import MODEL_FOLDER
from padan.indonesian.lexicon import UNKNOWN, Lexicon, load_lexicon
from training.frontend import measure_clitics


def mine_hosts(words: list[str]) -> Counter[str]:
    """For each word, with how many of the three clitics it stands in their clusters."""
    clusters = padan.clusters(words, focus="rumah", min_size=100)
    return Counter(
        host
        for cluster in clusters
        for host, form in cluster.pairs
        if form.removeprefix(host) in ENCLITICS
    )


def with_hosts(lexicon: Lexicon, hosts: list[str]) -> Lexicon:
    """What the treebanks attest stands."""
    entries = {
        host + clitic: lexicon.get(host + clitic, UNKNOWN) for host in hosts for clitic in ENCLITICS
    }
    return lexicon | {
        word: entry._replace(clitic=entry.clitic or "split") for word, entry in entries.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    hosts = mine_hosts(
        padan.read_corpus(data / "words" / "id_50k_counts.txt", input_format="counts")
    )
    lexicon = load_lexicon(MODEL_FOLDER / "lexicon.tsv.gz")
    for least in (4, 3, 2, 1):
        chosen = [host for host, count in hosts.items() if count >= least]
        scores = (
            measure_clitics(data / "indonesian", with_hosts(lexicon, chosen), part)
            for part in ("dev", "test")
        )
        name = f"hosts of {least} or more" if least < 4 else "none"
        print(
            f"{name:20}{len(chosen):6}",
            "dev {:.2f}  test {:.2f}".format(*(s["clitic F1, all"] for s in scores)),
        )


if __name__ == "__main__":
    main()
