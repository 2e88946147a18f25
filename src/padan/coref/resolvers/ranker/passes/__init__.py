"""The ranker's passes, in order: the surest kinds of link come first.

A pass is a function from a `Discourse` and its `Referents` to proposals:

    def link_old_names(discourse: Discourse, referents: Referents) -> Iterator[Proposal]:
        for own in discourse.profiles:
            …
            yield Proposal(own.mention, other.mention, "its old name")

Each link is made as soon as it is yielded, so `referents` always shows the chains as they are. A
learned pass takes a `Chooser` as well, and asks it a `Question` for each mention.

To add a pass, write it in a file of this folder, and give it a line in `ranker_passes`. Users
choose passes by name and by number, and a line that is not the last changes the later numbers.
"""

from collections.abc import Iterator
from functools import partial

from padan.coref.chains import Pass, Proposal
from padan.coref.resolvers.ranker.choice import Chooser
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.passes.apposition import link_appositions
from padan.coref.resolvers.ranker.passes.definites import link_definites
from padan.coref.resolvers.ranker.passes.groups import link_coordinations, link_split_antecedents
from padan.coref.resolvers.ranker.passes.names import link_acronyms, link_nicknames, link_same_names
from padan.coref.resolvers.ranker.passes.phrases import link_phrases
from padan.coref.resolvers.ranker.passes.pronouns import link_pronouns
from padan.coref.resolvers.ranker.passes.speakers import link_speakers
from padan.coref.resolvers.ranker.referents import Referents


def ranker_passes(choose: Chooser) -> dict[str, Pass]:
    """The passes by name, in order. `choose` answers the questions of the learned ones."""
    passes: dict[str, Pass] = {
        "same_name": link_same_names,
        "acronym": link_acronyms,
        "apposition": partial(link_appositions, choose),
        "name": partial(link_phrases, "name", choose),
        "nickname": link_nicknames,
        "coordination": link_coordinations,
        "pronoun": partial(link_pronouns, choose),
        "nominal": partial(link_phrases, "nominal", choose),
        "definite": link_definites,
        "split_antecedent": link_split_antecedents,
        "speaker": link_speakers,
    }
    return {name: partial(_keeping_apart, propose) for name, propose in passes.items()}


def _keeping_apart(propose: Pass, discourse: Discourse, referents: Referents) -> Iterator[Proposal]:
    """Run a pass, and drop each link that would join two chains that can never be one."""
    for fields in propose(discourse, referents):
        proposal = Proposal(*fields)
        chain = referents[proposal.mention]
        if not chain.is_apart_from(referents[proposal.antecedent]):
            yield proposal
