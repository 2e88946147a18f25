"""Pass 3: demonstratives, short names, and heads that are the same word of the same class.

Its four rules run in this order:

    demonstrative   [episode keempat] … [episode ini]       the fourth episode … this episode
    short name      [Ryan Murphy] … [Murphy]
    full head       [sebuah meja kayu] … [meja kayu baru]   a wooden table … the new wooden table
    strict head     [sebuah kapal] … [kapal tersebut]       a ship … the said ship
"""

from collections.abc import Iterator

from padan.coref.chains import Chains, Proposal
from padan.coref.mentions import Mention, Passage, words_of
from padan.coref.resolvers.sieve.candidates import all_words, nearest_matches
from padan.indonesian.function_words import THAT, THIS

_DEMONSTRATIVES = (THIS, THAT)


def strict_head(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    yield from _demonstrative(passage, chains)
    yield from _short_name(passage, chains)
    yield from _same_full_head(passage, chains)
    yield from _same_head(passage, chains)


def _demonstrative(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    """`episode ini`, without its demonstrative, is a part of `episode keempat`."""
    matches = nearest_matches(
        passage,
        chains,
        seeks=_first_pointed_word,
        offers=all_words,
        accepts=_points_to,
    )
    for mention, antecedent in matches:
        pointed = " ".join(_pointed_words(mention))
        yield Proposal(mention, antecedent, f"demonstrative: points back to “{pointed}”")


def _pointed_words(mention: Mention) -> list[str]:
    """The other words of a phrase that has a demonstrative. A phrase without one has none."""
    others = [word for word in mention.words if word not in _DEMONSTRATIVES]
    has_demonstrative = len(others) < len(mention.words)
    return others if has_demonstrative else []


def _first_pointed_word(mention: Mention) -> str:
    words = _pointed_words(mention)
    return words[0] if words else ""


def _points_to(mention: Mention, candidate: Mention) -> bool:
    part = " ".join(_pointed_words(mention))
    whole = " ".join(candidate.words)
    # With the spaces around them, only whole words match.
    return f" {part} " in f" {whole} "


def _short_name(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    """Every word of `Murphy` is in the longer `Ryan Murphy`, and one of the two is a name."""
    matches = nearest_matches(
        passage,
        chains,
        seeks=_first_word,
        offers=all_words,
        accepts=_shortens,
    )
    for mention, antecedent in matches:
        yield Proposal(mention, antecedent, "short name: each of its words is in the antecedent")


def _first_word(mention: Mention) -> str:
    return mention.words[0] if mention.words else ""


def _shortens(short: Mention, full: Mention) -> bool:
    if "name" not in (short.kind, full.kind):
        return False
    return set(short.words) < set(full.words)


def _same_full_head(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    """Two names, or two other phrases, have the same run of several nouns: `meja kayu`."""
    for mention, antecedent in nearest_matches(passage, chains, seeks=_kind_and_full_head):
        head = " ".join(words_of(mention.full_head))
        yield Proposal(mention, antecedent, f"full head: both are headed by “{head}”")


def _kind_and_full_head(mention: Mention) -> tuple[str, ...]:
    # A full head of one word is left to the next rule.
    if len(mention.full_head) <= 1:
        return ()
    return (mention.kind, *words_of(mention.full_head))


def _same_head(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    """Two names, or two other phrases, have the same head: `kapal`."""
    for mention, antecedent in nearest_matches(passage, chains, seeks=_kind_and_head):
        head = " ".join(words_of(mention.head))
        yield Proposal(mention, antecedent, f"strict head: both are headed by “{head}”")


def _kind_and_head(mention: Mention) -> tuple[str, ...]:
    if not mention.words:
        return ()
    return (mention.kind, *words_of(mention.head))
