"""The error report: what became of each mention of the key, and how often each pass is right."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from padan.coref.document import Document, Span
from padan.coref.mentions import Mention, describe

OUTCOMES = ("right", "wrong", "unlinked", "undetected", "spurious")
"""A mention's nearest earlier mention in its response chain is in its key chain (`right`) or not (`wrong`); it has
none though the key gives it one (`unlinked`); it is not in the response (`undetected`), or only there (`spurious`)."""
VERDICTS = ("right", "wrong", "unknown")
"""Of a link. It is `unknown` when the key lacks one of its two mentions."""

_EXAMPLES = 3
_CONTEXT = 40


class Judgement(NamedTuple):
    mention: Span
    kind: str
    outcome: str
    chosen: Span | None
    expected: Span | None


def judge_mentions(
    key: Document, response: Document, drop_singletons: bool, partial_key: bool
) -> Iterator[Judgement]:
    """For each mention of either side that the settings do not ignore."""
    gold, found = _chain_numbers(key), _chain_numbers(response)
    touched = {number for span, number in found.items() if span in gold}
    expected = _previous(key.clusters)
    chosen = _previous([[span for span in chain if span in gold] for chain in response.clusters])
    for mention in describe(key, [*gold, *found]).mentions:
        span = mention.span
        if span not in gold:
            chain = response.clusters[found[span]]
            ignored = (drop_singletons and len(chain) == 1) or (
                partial_key and found[span] not in touched
            )
            outcome = "" if ignored else "spurious"
        elif span not in found:
            outcome = "" if drop_singletons and len(key.clusters[gold[span]]) == 1 else "undetected"
        elif span in chosen:
            outcome = "right" if gold[chosen[span]] == gold[span] else "wrong"
        else:
            outcome = "unlinked" if span in expected else "right"
        if outcome:
            yield Judgement(span, _kind(mention), outcome, chosen.get(span), expected.get(span))


def count_mistakes(
    pairs: list[tuple[Document, Document]], drop_singletons: bool, partial_key: bool
) -> dict[str, Any]:
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    passes: dict[str, Counter[str]] = defaultdict(Counter)
    examples: dict[tuple[str, str], list[dict[str, Any]]] = defaultdict(list)

    def note(
        tally: dict[str, Counter[str]], group: str, outcome: str, key: Document, *spans: Span | None
    ) -> None:
        tally[group][outcome] += 1
        shown = examples[group, outcome]
        if (
            outcome not in ("right", "unknown")
            and len(shown) < _EXAMPLES
            and all(e["id"] != key.id for e in shown)
        ):
            shown.append({"group": group, "outcome": outcome} | _example(key, *spans))

    for key, response in pairs:
        for span, kind, outcome, *antecedents in judge_mentions(
            key, response, drop_singletons, partial_key
        ):
            note(kinds, kind, outcome, key, span, *antecedents)
        gold, expected = _chain_numbers(key), _previous(key.clusters)
        for link in response.links:
            chains = gold.get(link.mention), gold.get(link.antecedent)
            verdict = (
                "unknown" if None in chains else "right" if chains[0] == chains[1] else "wrong"
            )
            note(
                passes,
                f"{link.sieve} pass",
                verdict,
                key,
                link.mention,
                link.antecedent,
                expected.get(link.mention),
            )
    return {
        "mentions": {
            kind: {outcome: kinds[kind][outcome] for outcome in OUTCOMES} for kind in sorted(kinds)
        },
        "passes": {
            name.removesuffix(" pass"): {v: passes[name][v] for v in VERDICTS}
            for name in sorted(passes)
        },
        "examples": [example for group in sorted(examples) for example in examples[group]],
    }


def _chain_numbers(document: Document) -> dict[Span, int]:
    return {span: number for number, chain in enumerate(document.clusters) for span in chain}


def _previous(chains: list[list[Span]]) -> dict[Span, Span]:
    return {later: earlier for chain in chains for earlier, later in pairwise(sorted(chain))}


def _kind(mention: Mention) -> str:
    return "clitic" if mention.kind == "pronoun" and mention.tokens[0].clitic else mention.kind


def _example(
    key: Document, span: Any, chosen: Span | None, expected: Span | None
) -> dict[str, Any]:
    before, after = (
        key.text[max(0, span[0] - _CONTEXT) : span[0]],
        key.text[span[1] : span[1] + _CONTEXT // 2],
    )
    return {
        "id": key.id,
        "mention": list(span),
        "context": f"{before}[{key[span]}]{after}",
        "chosen": chosen and key[chosen],
        "expected": expected and key[expected],
    }
