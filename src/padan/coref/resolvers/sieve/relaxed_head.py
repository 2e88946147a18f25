"""Pass 5: every word of a phrase's full head is somewhere in an earlier phrase.

It links the phrases in brackets here:

    Itu menjadi [pusat pertemuan keluarga], di mana [pertemuan tersebut] diatur.
    It became a centre of family meetings, where those meetings were arranged.
"""

from collections.abc import Iterator

from padan.coref.chains import Chains, Proposal
from padan.coref.mentions import Mention, Passage, words_of
from padan.coref.resolvers.sieve.candidates import all_words, nearest_matches


def relaxed_head(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    matches = nearest_matches(
        passage,
        chains,
        seeks=_first_head_word,
        offers=all_words,
        accepts=_has_head_in,
    )
    for mention, antecedent in matches:
        head = " ".join(words_of(mention.full_head))
        yield Proposal(mention, antecedent, f"relaxed head: the antecedent holds “{head}”")


def _first_head_word(mention: Mention) -> str:
    words = words_of(mention.full_head)
    return words[0] if words else ""


def _has_head_in(mention: Mention, candidate: Mention) -> bool:
    head_words = set(words_of(mention.full_head))
    return head_words <= set(candidate.words)
