"""Pass 4: the heads share a proper noun, and the phrases are of one named-entity class."""

from collections.abc import Iterator

from padan.coref.chains import Chains, Proposal
from padan.coref.mentions import Mention, Passage, words_of
from padan.coref.resolvers.sieve.candidates import nearest_matches
from padan.indonesian.phrases import is_proper


def proper_head(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    def agree(mention: Mention, candidate: Mention) -> bool:
        one, other = set(_proper_words(mention)), set(_proper_words(candidate))
        return mention.entity == candidate.entity and (one <= other or other <= one)

    matches = nearest_matches(
        passage, chains, lambda m: "".join(_proper_words(m)[-1:]), _proper_words, agree
    )
    for mention, antecedent in matches:
        name = _proper_words(mention)[-1]
        yield Proposal(
            mention,
            antecedent,
            f"proper head: both have the name “{name}” and the class {mention.entity}",
        )


def _proper_words(mention: Mention) -> tuple[str, ...]:
    return words_of(filter(is_proper, mention.full_head))
