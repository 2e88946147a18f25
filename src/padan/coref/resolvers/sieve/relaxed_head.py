"""Pass 5: every word of a phrase's head is somewhere in an earlier phrase."""

from collections.abc import Iterator

from padan.coref.chains import Chains, Proposal
from padan.coref.mentions import Mention, Passage, words_of
from padan.coref.resolvers.sieve.candidates import nearest_matches


def relaxed_head(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    def holds_head(mention: Mention, candidate: Mention) -> bool:
        return set(words_of(mention.full_head)) <= set(candidate.words)

    def first_word(mention: Mention) -> str:
        return "".join(words_of(mention.full_head)[:1])

    for mention, antecedent in nearest_matches(
        passage, chains, first_word, lambda m: m.words, holds_head
    ):
        head = " ".join(words_of(mention.full_head))
        yield Proposal(mention, antecedent, f"relaxed head: the antecedent holds “{head}”")
