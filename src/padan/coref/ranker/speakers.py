"""First and second persons: within a quotation they belong to its speaker, and outside to the narrator."""

from collections.abc import Hashable, Iterator

from padan.coref.chains import Proposal
from padan.coref.mentions import Mention
from padan.coref.ranker.discourse import Discourse
from padan.coref.ranker.quotations import quotations
from padan.coref.ranker.referents import Referents


def speaker(discourse: Discourse, referents: Referents) -> Iterator[Proposal]:
    people = [own for own in discourse.profiles if own.person != 3]
    if not people:
        return
    quotation_at = {i: q for q in quotations(discourse, referents) for i in range(q.opening, q.closing)}
    latest: dict[Hashable, Mention] = {}
    for own in people:
        mention, quotation = own.mention, quotation_at.get(own.mention.first)
        voice = quotation and (referents[quotation.speaker] if quotation.speaker else quotation.opening)
        key = voice, own.person, own.plural, own.noun == "kita"
        party = quotation and (quotation.speaker if own.person == 1 else quotation.addressee)
        if party and own.noun != "kita" and own.plural == referents[party].is_group():
            yield Proposal(mention, party, f"the {'speaker' if own.person == 1 else 'addressee'} of the quotation")
            continue
        if key in latest:
            whose = "same speaker" if quotation else "narrator"
            yield Proposal(mention, latest[key], f"the same person, in the {whose}'s words")
        latest[key] = mention
