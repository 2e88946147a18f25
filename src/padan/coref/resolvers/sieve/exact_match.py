"""Pass 1: two noun phrases are the same string, whatever their capitals and punctuation.

It links the phrases in brackets here:

    [Nenek Bebek] datang. Lalu [nenek-bebek] pergi.
    Grandma Duck came. Then grandma-duck left.
"""

from collections.abc import Iterator

from padan.coref.chains import Chains, Proposal
from padan.coref.mentions import Mention, Passage
from padan.coref.resolvers.sieve.candidates import nearest_matches


def exact_match(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    for mention, antecedent in nearest_matches(passage, chains, seeks=_letters):
        yield Proposal(mention, antecedent, "exact match: the same words")


def _letters(mention: Mention) -> str:
    """`nenekbebek`, for both phrases of the example."""
    return "".join(mention.words)
