"""A link's reason: facts that a reader can check, and the runner-up. It does not say what the encoder saw."""

from sys import intern

from padan.coref.mentions import Mention
from padan.coref.resolvers.encoder.entities import Entities
from padan.coref.resolvers.encoder.passage import ScoredPassage

_BY_PASS = {
    "same_name": "the same name",
    "acronym": "an acronym of the name",
    "apposition": "stands beside it, or is said of it",
    "nickname": "one name starts the other",
    "coordination": "a plural, after a coordination",
    "split_antecedent": "a plural for people who are named apart",
}
_WORTH_NAMING = 0.01


def reason_for(
    kind: str, mention: Mention, antecedent: Mention, passage: ScoredPassage, entities: Entities
) -> str:
    if kind == "speaker":
        fact = _role(mention, antecedent, passage, entities)
    else:
        fact = _BY_PASS.get(kind) or _likeness(mention, antecedent)
    clauses = [fact, _distance(mention, antecedent), _runner_up(mention, passage)]
    return intern("; ".join(filter(None, clauses)))


def _role(mention: Mention, antecedent: Mention, passage: ScoredPassage, entities: Entities) -> str:
    person = "second" if passage.form_of(mention).startswith("you") else "first"
    speaker = entities.speaker_at(mention)
    if speaker is None:
        return f"{person} person"
    if speaker is antecedent or entities.chain_of(speaker) == entities.chain_of(antecedent):
        return f"{person} person, in its own speech"
    return f"{person} person, in the speech of “{speaker.text}”"


def _likeness(mention: Mention, antecedent: Mention) -> str:
    if mention.kind == "pronoun":
        return "" if antecedent.kind == "pronoun" else "the nearest noun phrase of its chain"
    shared = [word for word in mention.words if word in antecedent.words]
    return f"both have “{shared[0]}”" if shared else "no word in common"


def _distance(mention: Mention, antecedent: Mention) -> str:
    back = mention.sentence - antecedent.sentence
    near = {0: "in the same sentence", 1: "in the sentence before", -1: "in the next sentence"}
    return near.get(back) or f"{abs(back)} sentences {'back' if back > 0 else 'on'}"


def _runner_up(mention: Mention, passage: ScoredPassage) -> str:
    clustering, number = passage.clustering, passage.number_of[mention]
    rival, chance = clustering.runner_up(number)
    if chance < _WORTH_NAMING or (rival is None and clustering.chain_of[number] == number):
        return "no close runner-up"
    if rival is None:
        return f"runner-up: a new entity ({chance:.2f})"
    start, end = clustering.scored[rival].item.span
    return f"runner-up: “{' '.join(passage.text[start:end].split())}” ({chance:.2f})"
