"""Pass 6: a pronoun takes the closest earlier phrase that is neither a place nor the host of its clitic."""

from collections.abc import Iterator

from padan.coref.chains import Chains, Proposal
from padan.coref.mentions import Mention, Passage


def pronoun(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    candidates = [mention for mention in passage.mentions if mention.entity != "place"]
    for position, mention in enumerate(candidates):
        if mention.kind != "pronoun":
            continue
        for earlier in range(position - 1, -1, -1):
            if not _is_host(candidates[earlier], mention):
                yield Proposal(
                    mention, candidates[earlier], "pronoun: the closest phrase that is no place"
                )
                break


def _is_host(phrase: Mention, clitic: Mention) -> bool:
    return phrase.overlaps(clitic) or (phrase.end == clitic.first and clitic.tokens[0].clitic)
