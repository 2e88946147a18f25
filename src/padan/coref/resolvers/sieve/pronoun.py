"""Pass 6: a pronoun takes the closest earlier phrase that is neither a place nor its own host.

It links the phrases in brackets here:

    [Sari] pergi ke Bandung. [Ia] senang.       Sari went to Bandung. She is happy.
    [Sari] membaca buku[nya].                   Sari reads her book.
"""

from collections.abc import Iterator

from padan.coref.chains import Chains, Proposal
from padan.coref.mentions import Mention, Passage


def pronoun(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    candidates = [mention for mention in passage.mentions if mention.entity != "place"]
    for position, mention in enumerate(candidates):
        if mention.kind != "pronoun":
            continue
        for earlier in reversed(range(position)):
            candidate = candidates[earlier]
            if not _is_host(candidate, mention):
                yield Proposal(mention, candidate, "pronoun: the closest phrase that is no place")
                break


def _is_host(phrase: Mention, pronoun_mention: Mention) -> bool:
    """Whether the pronoun is inside the phrase, or is a clitic at its end."""
    if phrase.overlaps(pronoun_mention):
        return True
    # A given mention may stop short of its clitic: [buku][nya].
    is_adjacent = phrase.end == pronoun_mention.first
    return is_adjacent and pronoun_mention.tokens[0].clitic
