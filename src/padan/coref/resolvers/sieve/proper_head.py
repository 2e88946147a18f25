"""Pass 4: the heads share a proper noun, and the phrases are of one named-entity class.

    Will memberitahu [guru bimbingan Emma Pillsbury]. [Emma] tidak mau pergi.
    Will told the counsellor Emma Pillsbury. Emma did not want to go.

All the proper nouns of one head must be in the other, so `Budi Santoso` is not `Rina Santoso`.
"""

from collections.abc import Iterator

from padan.coref.chains import Chains, Proposal
from padan.coref.mentions import Mention, Passage, words_of
from padan.coref.resolvers.sieve.candidates import nearest_matches
from padan.indonesian.phrases import is_proper


def proper_head(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    matches = nearest_matches(
        passage,
        chains,
        seeks=_last_proper_word,
        offers=_proper_words,
        accepts=_agree,
    )
    for mention, antecedent in matches:
        name = _last_proper_word(mention)
        reason = f"proper head: both have the name “{name}” and the class {mention.entity}"
        yield Proposal(mention, antecedent, reason)


def _agree(mention: Mention, candidate: Mention) -> bool:
    if mention.entity != candidate.entity:
        return False
    own = set(_proper_words(mention))
    other = set(_proper_words(candidate))
    return own <= other or other <= own


def _proper_words(mention: Mention) -> tuple[str, ...]:
    """`emma` and `pillsbury`, for the first phrase of the example."""
    return words_of(filter(is_proper, mention.full_head))


def _last_proper_word(mention: Mention) -> str:
    words = _proper_words(mention)
    return words[-1] if words else ""
