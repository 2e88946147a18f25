"""How well people are joined across the NTREX articles, and how the time grows with a collection.

python -m benchmarks.entities DATA --model neural
"""

import argparse
import time
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import padan
from benchmarks.uses_accuracy import forgiving_chain_numbers
from training.genres.corpus import shared_genres

Place = tuple[str, int]
"""An article's id, and the number of a chain in its key."""

_SHORT_TEXT = "Menteri Laras {0} tiba di Kota {0}. {0} menemui Budi Santoso. Ia lalu pulang."


def labelled_people() -> dict[str, set[Place]]:
    people = {}
    for line in (
        Path(__file__).with_name("ntrex_people.tsv").read_text(encoding="utf-8").splitlines()[1:]
    ):
        name, places = line.split("\t")
        people[name] = {(f"ntrex-{place[:3]}", int(place[4:])) for place in places.split()}
    return people


def places_of_rows(key: list[padan.Document], results: list[padan.Document]) -> list[set[Place]]:
    """For each row, the key's chain that has most of its mentions in each article.

    -1 is no chain.
    """
    chains = {
        own.id: forgiving_chain_numbers(wanted, own)
        for wanted, own in zip(key, results, strict=True)
    }
    rows = []
    for entity in padan.entities(results):
        votes = defaultdict(Counter)
        for sentence in entity.sentences:
            article = sentence.document.id
            votes[article].update(chains[article].get(span, -1) for span in sentence.mentions)
        rows.append({(article, each.most_common(1)[0][0]) for article, each in votes.items()})
    return rows


def print_accuracy(rows: list[set[Place]], articles: set[str], label: str) -> None:
    """A person's row is the one with most of their places. Only `articles` are counted."""
    right = listed = asked = whole = people = 0
    for places in labelled_people().values():
        row = max(
            (row for row in rows if row & places), key=lambda row: len(row & places), default=set()
        )
        found, wanted = (
            {place for place in each if place[0] in articles} for each in (row, places)
        )
        right, listed, asked = right + len(found & wanted), listed + len(found), asked + len(wanted)
        whole, people = whole + (found == wanted != set()), people + bool(wanted)
    print(
        f"{label}: {right} of {asked} appearances are in the person's row, "
        f"with {listed - right} wrong ones."
    )
    print(f"  {whole} of {people} people have exactly their own.")


def print_growth() -> None:
    """Each document has a name of its own, an office and a name that all share."""
    names = [
        "".join("aeiouklmns"[int(digit)] for digit in f"{number:04}").title() + "ra"
        for number in range(10_000)
    ]
    model = padan.resolve(_SHORT_TEXT.format(names[0]))
    documents = [replace(model, text=_SHORT_TEXT.format(name), id=name) for name in names]
    seconds = []
    for count in (1_000, 10_000):
        start = time.perf_counter()
        found = padan.entities(documents[:count])
        seconds.append(time.perf_counter() - start)
        print(f"{count:,} resolved documents: {len(found):,} entities in {seconds[-1]:.1f} s")
    print(f"Ten times the documents take {seconds[1] / seconds[0]:.1f} times as long.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with `genres`")
    parser.add_argument("--model", default="compact")
    parser.add_argument("--growth", action="store_true", help="measure the time instead")
    options = parser.parse_args()
    if options.growth:
        return print_growth()
    train, test = (
        [d for d in shared_genres(options.data, part) if d.extra["genre"] == "ntrex"]
        for part in ("train", "test")
    )
    raw = [padan.Document(document.text, document.id) for document in train + test]
    rows = places_of_rows(
        train + test, list(padan.resolve_many(raw, model=options.model, jobs=None))
    )
    print_accuracy(rows, {document.id for document in test}, "The test articles")
    print_accuracy(
        rows, {document.id for document in raw}, "All articles, with those that were trained on"
    )


if __name__ == "__main__":
    main()
