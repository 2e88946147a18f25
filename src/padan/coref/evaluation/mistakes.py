"""The error report: what became of each mention, and how often each pass is right.

A mention is judged by the nearest earlier mention of its chain in the response, counting only those
that the key has too. That one is *chosen*; the nearest earlier one in the key is *expected*.

    right         the chosen one is in its key chain, or none is chosen and none expected
    wrong         the chosen one is in another chain of the key
    unlinked      none is chosen, though one is expected
    undetected    the response lacks the mention
    spurious      the key lacks it

In `Sari menemui Budi. Ia tersenyum.` (Sari met Budi. She smiled.), a response that links `Ia` to
Budi makes it `wrong`, with Budi chosen and Sari expected.

A link is `right` or `wrong` by the key's chains, or `unknown` if the key lacks one of its mentions.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from padan.coref.document import Document, Link, Span
from padan.coref.evaluation.matching import Pair, chain_numbers
from padan.coref.mentions import Mention, describe

# Of a mention, and of a link.
OUTCOMES = ("right", "wrong", "unlinked", "undetected", "spurious")
VERDICTS = ("right", "wrong", "unknown")

_NO_MISTAKES = ("right", "unknown")

# For each kind of mistake, and each from another document.
_MOST_EXAMPLES = 3
# The characters that an example shows around its mention. An antecedent is mostly before it.
_CONTEXT_BEFORE = 40
_CONTEXT_AFTER = 20

# It tells the pass `pronoun` from the kind of mention with that name.
_PASS_SUFFIX = " pass"

# For each kind of mention or each pass, how often each outcome came up.
_Tallies = dict[str, Counter[str]]
_Example = dict[str, Any]


class Judgement(NamedTuple):
    """What became of one mention or link.

    `kind` is the group that it is counted in: `name`, `nominal`, `pronoun` or `clitic` for a
    mention, and for a link its pass, such as `pronoun pass`.
    """

    mention: Span
    kind: str
    outcome: str
    chosen: Span | None
    expected: Span | None


def judge_mentions(
    key: Document, response: Document, drop_singletons: bool, partial_key: bool
) -> Iterator[Judgement]:
    """A judgement for each mention of either side that the settings do not ignore."""
    key_chain_of = chain_numbers(key)
    response_chain_of = chain_numbers(response)
    # Each chain of the response, with only the mentions that the key has.
    marked_parts = []
    for chain in response.clusters:
        marked_parts.append([span for span in chain if span in key_chain_of])
    chosen = _previous_mentions(marked_parts)
    expected = _previous_mentions(key.clusters)

    passage = describe(key, [*key_chain_of, *response_chain_of])
    for mention in passage.mentions:
        span = mention.span
        if span not in key_chain_of:
            number = response_chain_of[span]
            if drop_singletons and len(response.clusters[number]) == 1:
                continue
            if partial_key and not marked_parts[number]:
                continue
            outcome = "spurious"
        elif span not in response_chain_of:
            number = key_chain_of[span]
            if drop_singletons and len(key.clusters[number]) == 1:
                continue
            outcome = "undetected"
        elif span in chosen:
            is_right = key_chain_of[chosen[span]] == key_chain_of[span]
            outcome = "right" if is_right else "wrong"
        elif span in expected:
            outcome = "unlinked"
        else:
            outcome = "right"
        yield Judgement(
            mention=span,
            kind=_kind(mention),
            outcome=outcome,
            chosen=chosen.get(span),
            expected=expected.get(span),
        )


def _judge_links(key: Document, response: Document) -> Iterator[Judgement]:
    key_chain_of = chain_numbers(key)
    expected = _previous_mentions(key.clusters)
    for link in response.links:
        yield Judgement(
            mention=link.mention,
            kind=link.sieve + _PASS_SUFFIX,
            outcome=_verdict(link, key_chain_of),
            chosen=link.antecedent,
            expected=expected.get(link.mention),
        )


def _verdict(link: Link, key_chain_of: dict[Span, int]) -> str:
    own_chain = key_chain_of.get(link.mention)
    antecedent_chain = key_chain_of.get(link.antecedent)
    if own_chain is None or antecedent_chain is None:
        return "unknown"
    return "right" if own_chain == antecedent_chain else "wrong"


def _previous_mentions(chains: list[list[Span]]) -> dict[Span, Span]:
    """From each mention to the one before it in its chain."""
    previous = {}
    for chain in chains:
        for earlier, later in pairwise(sorted(chain)):
            previous[later] = earlier
    return previous


def _kind(mention: Mention) -> str:
    if mention.kind == "pronoun" and mention.tokens[0].clitic:
        return "clitic"
    return mention.kind


def count_mistakes(pairs: list[Pair], drop_singletons: bool, partial_key: bool) -> dict[str, Any]:
    """The outcomes for each kind of mention, the verdicts on each pass, and examples."""
    mentions: _Tallies = defaultdict(Counter)
    links: _Tallies = defaultdict(Counter)
    examples = _Examples()
    for key, response in pairs:
        for judgement in judge_mentions(key, response, drop_singletons, partial_key):
            mentions[judgement.kind][judgement.outcome] += 1
            examples.consider(judgement, key)
        for judgement in _judge_links(key, response):
            links[judgement.kind][judgement.outcome] += 1
            examples.consider(judgement, key)
    return {
        "mentions": _table(mentions, OUTCOMES),
        "passes": _table(links, VERDICTS),
        "examples": examples.in_order(),
    }


def _table(counts: _Tallies, columns: Iterable[str]) -> dict[str, dict[str, int]]:
    """A row for each kind of mention or each pass, with a number in every column."""
    table = {}
    for kind, tally in sorted(counts.items()):
        name = kind.removesuffix(_PASS_SUFFIX)
        table[name] = {column: tally[column] for column in columns}
    return table


class _Examples:
    """The first few examples of each kind of mistake."""

    def __init__(self) -> None:
        self._kept: dict[tuple[str, str], list[_Example]] = defaultdict(list)

    def consider(self, judgement: Judgement, key: Document) -> None:
        if judgement.outcome in _NO_MISTAKES:
            return
        alike = self._kept[judgement.kind, judgement.outcome]
        if len(alike) >= _MOST_EXAMPLES:
            return
        if all(example["id"] != key.id for example in alike):
            alike.append(_example(judgement, key))

    def in_order(self) -> list[_Example]:
        examples = []
        for mistake in sorted(self._kept):
            examples += self._kept[mistake]
        return examples


def _example(judgement: Judgement, key: Document) -> _Example:
    mention, kind, outcome, chosen, expected = judgement
    start, end = mention
    context_start = max(0, start - _CONTEXT_BEFORE)
    before = key.text[context_start:start]
    after = key.text[end : end + _CONTEXT_AFTER]
    return {
        "group": kind,
        "outcome": outcome,
        "id": key.id,
        "mention": [start, end],
        "context": f"{before}[{key[mention]}]{after}",
        "chosen": chosen and key[chosen],
        "expected": expected and key[expected],
    }
