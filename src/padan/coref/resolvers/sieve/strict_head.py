"""Pass 3: demonstratives, short names, and heads that are the same word of the same class."""

from collections.abc import Iterator

from padan.coref.chains import Chains, Proposal
from padan.coref.mentions import Mention, Passage, words_of
from padan.coref.resolvers.sieve.candidates import nearest_matches

_DEMONSTRATIVES = ("ini", "itu")


def strict_head(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    for rule in (_demonstrative, _short_name, _full_head, _head):
        yield from rule(passage, chains)


def _demonstrative(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    """`episode ini`, without its demonstrative, is a part of `episode keempat`."""

    def rest(mention: Mention) -> list[str]:
        words = [word for word in mention.words if word not in _DEMONSTRATIVES]
        return words if len(words) < len(mention.words) else []

    def is_part(mention: Mention, candidate: Mention) -> bool:
        return f" {' '.join(rest(mention))} " in f" {' '.join(candidate.words)} "

    matches = nearest_matches(
        passage, chains, lambda m: "".join(rest(m)[:1]), lambda m: m.words, is_part
    )
    for mention, antecedent in matches:
        yield Proposal(
            mention, antecedent, f"demonstrative: points back to “{' '.join(rest(mention))}”"
        )


def _short_name(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    """Every word of `Emma` is in the longer `Emma Pillsbury`, and one of the two is a name."""

    def shortens(short: Mention, full: Mention) -> bool:
        return "name" in (short.kind, full.kind) and set(short.words) < set(full.words)

    matches = nearest_matches(
        passage, chains, lambda m: "".join(m.words[:1]), lambda m: m.words, shortens
    )
    for mention, antecedent in matches:
        yield Proposal(mention, antecedent, "short name: each of its words is in the antecedent")


def _full_head(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    def key(mention: Mention) -> tuple[str, ...]:
        return (mention.kind, *words_of(mention.full_head)) if len(mention.full_head) > 1 else ()

    for mention, antecedent in nearest_matches(passage, chains, key):
        yield Proposal(
            mention, antecedent, f"full head: both are headed by “{' '.join(key(mention)[1:])}”"
        )


def _head(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    def key(mention: Mention) -> tuple[str, ...]:
        return (mention.kind, *words_of(mention.head)) if mention.words else ()

    for mention, antecedent in nearest_matches(passage, chains, key):
        yield Proposal(
            mention, antecedent, f"strict head: both are headed by “{' '.join(key(mention)[1:])}”"
        )
