"""The evidence for a learned link, in words. Each clause is a fact that the model was given."""

from collections.abc import Sequence

from padan.coref.resolvers.ranker.forest import Row
from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.referents import Referent

_ARTICLES = {
    "person": "a person",
    "organisation": "an organisation",
    "place": "a place",
    "work": "a work",
    "event": "an event",
}


def pronoun_reason(
    row: Row, own: Profile, other: Profile, referent: Referent, reflexive: bool
) -> str:
    what = "plural" if referent.is_plural() else _ARTICLES.get(referent.type(), "")
    clauses = [
        what
        and (f"the nearest that is {what}" if row["fits"] and not row["fitting_rank"] else what),
        reflexive and row["subject_rank"] == 0 and "binds the reflexive",
        (row["subject_here"] and "subject of this sentence")
        or (row["subject_before"] and "subject of the sentence before"),
        other.mention.index > own.mention.index and "named just after",
        row["has_last_pronoun"] and "continues the last pronoun",
        row["opens_text"] and row["other_chain_size"] > 2 and "the text's topic",
    ]
    return _join(clauses) or _distance(row)


def phrase_reason(row: Row, own: Profile, referent: Referent) -> str:
    if own.name and referent.names:
        likeness = (
            (row["same_name"] and "the same name")
            or (row["shortens"] and "a shorter form of the name")
            or (row["lengthens"] and "a fuller form of the name")
            or ((row["initials"] or row["abbreviates"]) and "an acronym of the name")
            or (row["most_likeness"] == 1 and "a name with a word in common")
            or (row["most_likeness"] > 0.6 and "another spelling, or a nickname")
        )
    else:
        likeness = False
    clauses = [
        likeness or (row["holds_head"] and f"both have “{own.noun}”"),
        row["same_possessor"] == 1 and "the same possessor",
        own.pointing and "points back",
        not likeness
        and row["same_type"] > 0.2
        and referent.type() in _ARTICLES
        and f"each is {_ARTICLES[referent.type()]}",
        not likeness and row["opens_text"] and "the text's topic",
        not likeness and _distance(row),
    ]
    return _join(clauses)


def _distance(row: Row) -> str:
    return {0: "in the same sentence", 1: "in the sentence before"}.get(
        int(row["sentences"]), "mentioned earlier"
    )


def _join(clauses: Sequence[object]) -> str:
    return "; ".join(clause for clause in clauses if clause and isinstance(clause, str))
