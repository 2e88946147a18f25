"""The words that explain a link.

A reason has up to three clauses: a fact about the two mentions, their distance, and the runner-up.

    an acronym of the name; in the same sentence; no close runner-up
    both have “rumah”; 2 sentences back; runner-up: a new entity (0.12)

A reader can check each of them. A reason does not claim to be what the encoder saw.
"""

from sys import intern

from padan.coref.mentions import Mention
from padan.coref.resolvers.encoder.entities import Entities
from padan.coref.resolvers.encoder.passage import ScoredPassage

# For the passes whose links all rest on the same fact.
_FACT_OF_PASS = {
    "same_name": "the same name",
    "acronym": "an acronym of the name",
    "apposition": "stands beside it, or is said of it",
    "nickname": "one name starts the other",
    "coordination": "a plural, after a coordination",
    "split_antecedent": "a plural for people who are named apart",
}

# By how many sentences back the antecedent is.
_NEAR_DISTANCES = {
    0: "in the same sentence",
    1: "in the sentence before",
    -1: "in the next sentence",
}

# A runner-up with a smaller probability is left out.
_WORTH_NAMING = 0.01


def reason_for(
    pass_name: str,
    mention: Mention,
    antecedent: Mention,
    passage: ScoredPassage,
    entities: Entities,
) -> str:
    if pass_name == "speaker":
        fact = _role(mention, antecedent, passage, entities)
    elif pass_name in _FACT_OF_PASS:
        fact = _FACT_OF_PASS[pass_name]
    else:
        fact = _likeness(mention, antecedent)
    clauses = [
        fact,
        _distance(mention, antecedent),
        _runner_up(mention, passage),
    ]
    reason = "; ".join(filter(None, clauses))
    # A long text has the same reason many times, so one copy is shared.
    return intern(reason)


def _role(
    mention: Mention,
    antecedent: Mention,
    passage: ScoredPassage,
    entities: Entities,
) -> str:
    """The person of a pronoun such as `saya` (I) or `kamu` (you), and who says it."""
    form = passage.form_of(mention)
    person = "second" if form.startswith("you") else "first"
    speaker = entities.speaker_at(mention)
    if speaker is None:
        return f"{person} person"
    if speaker is antecedent or entities.chain_of(speaker) == entities.chain_of(antecedent):
        return f"{person} person, in its own speech"
    return f"{person} person, in the speech of “{speaker.text}”"


def _likeness(mention: Mention, antecedent: Mention) -> str:
    """What the two have in common. For two pronouns there is nothing to say."""
    if mention.kind == "pronoun":
        if antecedent.kind == "pronoun":
            return ""
        return "the nearest noun phrase of its chain"
    for word in mention.words:
        if word in antecedent.words:
            return f"both have “{word}”"
    return "no word in common"


def _distance(mention: Mention, antecedent: Mention) -> str:
    back = mention.sentence - antecedent.sentence
    if back in _NEAR_DISTANCES:
        return _NEAR_DISTANCES[back]
    direction = "back" if back > 0 else "on"
    return f"{abs(back)} sentences {direction}"


def _runner_up(mention: Mention, passage: ScoredPassage) -> str:
    clustering = passage.clustering
    number = passage.number_of[mention]
    rival, chance = clustering.runner_up(number)
    if chance < _WORTH_NAMING:
        return "no close runner-up"
    if rival is None:
        # For the item that starts its chain, a new entity is the winner and not the runner-up.
        if clustering.chain_of[number] == number:
            return "no close runner-up"
        return f"runner-up: a new entity ({chance:.2f})"

    start, end = clustering.scored[rival].item.span
    words = passage.text[start:end].split()
    on_one_line = " ".join(words)
    return f"runner-up: “{on_one_line}” ({chance:.2f})"
