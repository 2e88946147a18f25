"""How right the quotations and the edits are, on the test part of `genres`.

python -m benchmarks.uses_accuracy DATA --model neural
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import padan
from padan.coref.evaluation.pronouns import PERSONS, forgiving_matches
from padan.coref.speech.rules import chain_numbers
from training.genres.corpus import is_for_tuning, is_real, own_labels, shared_genres

Span = tuple[int, int]
Pair = tuple[padan.Document, padan.Document]
"""A key, and the result for its raw text."""

_LEAST_OVERLAP = 0.5
"""A quotation is found if it shares so much of the text that it and the key's cover together."""


def forgiving_chain_numbers(key: padan.Document, response: padan.Document) -> dict[Span, int]:
    """The key's chain of each span. Edges are forgiven as in pronoun F1."""
    chain_of = chain_numbers(key)
    return chain_of | {
        own: chain_of[other] for own, other in forgiving_matches(key, response).items()
    }


def overlap(one: Span, other: Span) -> float:
    return (min(one[1], other[1]) - max(one[0], other[0])) / (
        max(one[1], other[1]) - min(one[0], other[0])
    )


def judged_quotes(
    key: padan.Document, response: padan.Document, **options: float
) -> Iterator[tuple[padan.Quote, bool]]:
    """Each quotation that names a speaker.

    A false one is wrong, and so is a speaker where the key has none.
    """
    chain_of, unclaimed = forgiving_chain_numbers(key, response), list(key.extra["speech"])
    for quote in padan.quotes(response, **options):
        if quote.speaker is not None:
            found = next(
                (each for each in unclaimed if overlap(quote.span, each["span"]) >= _LEAST_OVERLAP),
                None,
            )
            if found:
                unclaimed.remove(found)
            yield quote, bool(found) and found["speaker"] == chain_of.get(quote.speaker_mention, -1)


def judged_edits(
    key: padan.Document, response: padan.Document, **options: float
) -> Iterator[tuple[padan.Edit, bool]]:
    """Each edit of a third-person pronoun. One that the key does not mark is wrong."""
    chain_of = forgiving_chain_numbers(key, response)
    members = {group["cluster"]: group["members"] for group in key.extra["groups"]}
    for edit in padan.rewrite(response, **options).details:
        if is_third_person(key, edit.mention):
            chain, named = chain_of.get(edit.mention), chain_of.get(edit.antecedent)
            phrases = key.clusters[chain] if chain is not None else []
            opens_a_list = " dan " in edit.replacement and any(
                start == edit.antecedent[0] for start, _ in phrases
            )
            is_member = " dan " in edit.replacement and named in members.get(chain, ())
            yield edit, chain is not None and (chain == named or opens_a_list or is_member)


def is_third_person(document: padan.Document, span: Span) -> bool:
    return document[span].lower().strip("-") in PERSONS["third"].split()


def quote_figures(pairs: list[Pair], **options: float) -> str:
    right = [is_right for pair in pairs for _, is_right in judged_quotes(*pair, **options)]
    asked = sum(each["speaker"] is not None for key, _ in pairs for each in key.extra["speech"])
    precision = sum(right) / len(right)
    recall = sum(right) / asked
    return f"{len(right)} answers, {precision:.1%} right; {recall:.1%} of {asked} found"


def edit_figures(pairs: list[Pair], **options: float) -> str:
    right = [is_right for pair in pairs for _, is_right in judged_edits(*pair, **options)]
    asked = sum(
        is_third_person(key, span) for key, _ in pairs for chain in key.clusters for span in chain
    )
    edited = len(right) / asked
    rightly = sum(right) / asked
    shares = f"{edited:.1%} of {asked} pronouns are edited, and {rightly:.1%} rightly"
    return f"{len(right)} edits, {sum(right) / len(right):.1%} right; {shares}"


def print_figures(pairs: list[Pair]) -> None:
    for genres in (("ntrex", "fiction"), ("ntrex",), ("fiction",), ("conversation",)):
        chosen = [pair for pair in pairs if pair[0].extra["genre"] in genres]
        print(f"Quotations in {' and '.join(genres)}: {quote_figures(chosen)}")
    print(f"Edits in real text: {edit_figures([pair for pair in pairs if is_real(pair[0])])}")
    print(
        f"Edits in written text: {edit_figures([pair for pair in pairs if not is_real(pair[0])])}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with `genres`")
    parser.add_argument("--model", default="compact")
    parser.add_argument(
        "--tuning", action="store_true", help="measure on the tuning split, to choose thresholds"
    )
    options = parser.parse_args()
    key = shared_genres(options.data, "test")
    if options.tuning:
        key = list(
            filter(is_for_tuning, shared_genres(options.data, "train") + own_labels(options.data))
        )
    raw = [padan.Document(document.text, document.id) for document in key]
    print_figures(
        list(zip(key, padan.resolve_many(raw, model=options.model, jobs=None), strict=True))
    )


if __name__ == "__main__":
    main()
