"""The ranker's passes, in order."""

from collections.abc import Iterator
from functools import partial

from padan.coref.chains import Pass, Proposal
from padan.coref.resolvers.ranker.apposition import apposition
from padan.coref.resolvers.ranker.choice import Chooser
from padan.coref.resolvers.ranker.definites import definite
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.groups import coordination, split_antecedent
from padan.coref.resolvers.ranker.names import acronym, nickname, same_name
from padan.coref.resolvers.ranker.phrases import phrases
from padan.coref.resolvers.ranker.pronouns import pronouns
from padan.coref.resolvers.ranker.referents import Referents
from padan.coref.resolvers.ranker.speakers import speaker


def ranker_passes(choose: Chooser) -> dict[str, Pass]:
    passes: dict[str, Pass] = {
        "same_name": same_name,
        "acronym": acronym,
        "apposition": partial(apposition, choose),
        "name": partial(phrases, "name", choose),
        "nickname": nickname,
        "coordination": coordination,
        "pronoun": partial(pronouns, choose),
        "nominal": partial(phrases, "nominal", choose),
        "definite": definite,
        "split_antecedent": split_antecedent,
        "speaker": speaker,
    }
    return {name: partial(_keeping_apart, propose) for name, propose in passes.items()}


def _keeping_apart(propose: Pass, discourse: Discourse, referents: Referents) -> Iterator[Proposal]:
    for fields in propose(discourse, referents):
        proposal = Proposal(*fields)
        if not referents[proposal.mention].is_apart_from(referents[proposal.antecedent]):
            yield proposal
