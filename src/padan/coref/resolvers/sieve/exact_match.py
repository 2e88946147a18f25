"""Pass 1: two noun phrases are the same string, whatever their capitals and punctuation."""

from collections.abc import Iterator

from padan.coref.chains import Chains, Proposal
from padan.coref.mentions import Passage
from padan.coref.resolvers.sieve.candidates import nearest_matches


def exact_match(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    for mention, antecedent in nearest_matches(passage, chains, seeks=lambda m: "".join(m.words)):
        yield Proposal(mention, antecedent, "exact match: the same words")
