"""The evidence for a learned link, in words.

A reason is a list of clauses, such as "the nearest that is a person; subject of the sentence
before". Each clause is a fact that the model was given, mostly read back from the chosen
candidate's row of features. It does not say how the model weighed them.
"""

from padan.coref.resolvers.ranker.forest import Row
from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.referents import Referent
from padan.coref.resolvers.ranker.words import Words
from padan.indonesian.function_words import SELF

_TYPE_WITH_ARTICLE = {
    "person": "a person",
    "organisation": "an organisation",
    "place": "a place",
    "work": "a work",
    "event": "an event",
}

# For a pronoun, the chain that opens the text is called its topic once it has so many mentions.
_LEAST_TOPIC_SIZE = 3
# Above these, a likeness of spelling or of type is worth a clause.
_NOTABLE_RESEMBLANCE = 0.6
_NOTABLE_TYPE_AGREEMENT = 0.2


def apposition_reason(own: Profile, other: Profile, words: Words) -> str:
    """Why `own` is taken to explain its neighbour."""
    word_before = words.lower[own.mention.first - 1]
    if own.role == "predicate":
        return f"a predicate after “{word_before}”"
    if own.mention.first == other.mention.end:
        return "an apposition, directly after it"
    return f"an apposition after “{word_before}”"


def pronoun_reason(row: Row, own: Profile, other: Profile, chain: Referent, words: Words) -> str:
    """Why the pronoun `own` joins the chain of `other`."""
    clauses = []
    what = "plural" if chain.is_plural() else _TYPE_WITH_ARTICLE.get(chain.type())
    if what:
        is_nearest_to_fit = row["fits"] and row["fitting_rank"] == 0
        clauses.append(f"the nearest that is {what}" if is_nearest_to_fit else what)

    # `dirinya` (herself) means the nearest subject.
    is_reflexive = words.lower[own.mention.first - 1] == SELF
    if is_reflexive and row["subject_rank"] == 0:
        clauses.append("binds the reflexive")

    if row["subject_here"]:
        clauses.append("subject of this sentence")
    elif row["subject_before"]:
        clauses.append("subject of the sentence before")
    if other.mention.index > own.mention.index:
        clauses.append("named just after")
    if row["has_last_pronoun"]:
        clauses.append("continues the last pronoun")
    if row["opens_text"] and row["other_chain_size"] >= _LEAST_TOPIC_SIZE:
        clauses.append("the text's topic")
    return "; ".join(clauses) or _distance(row)


def phrase_reason(row: Row, own: Profile, chain: Referent) -> str:
    """Why the name or the nominal `own` joins this chain."""
    clauses = []
    likeness = _likeness_of_names(row) if own.name and chain.names else None
    if likeness:
        clauses.append(likeness)
    elif row["holds_head"]:
        clauses.append(f"both have “{own.noun}”")

    # This feature may be `MISSING`, which Python takes for true.
    if row["same_possessor"] == 1:
        clauses.append("the same possessor")
    if own.pointing:
        clauses.append("points back")

    # Beside a likeness of names, the weaker evidence is not worth listing.
    if not likeness:
        what = _TYPE_WITH_ARTICLE.get(chain.type())
        if what and row["same_type"] > _NOTABLE_TYPE_AGREEMENT:
            clauses.append(f"each is {what}")
        if row["opens_text"]:
            clauses.append("the text's topic")
        clauses.append(_distance(row))
    return "; ".join(clauses)


def _likeness_of_names(row: Row) -> str | None:
    if row["same_name"]:
        return "the same name"
    if row["shortens"]:
        return "a shorter form of the name"
    if row["lengthens"]:
        return "a fuller form of the name"
    if row["initials"] or row["abbreviates"]:
        return "an acronym of the name"
    if row["most_likeness"] == 1:
        return "a name with a word in common"
    if row["most_likeness"] > _NOTABLE_RESEMBLANCE:
        return "another spelling, or a nickname"
    return None


def _distance(row: Row) -> str:
    if row["sentences"] == 0:
        return "in the same sentence"
    if row["sentences"] == 1:
        return "in the sentence before"
    return "mentioned earlier"
