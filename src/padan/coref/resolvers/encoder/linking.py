"""Spending the network's chains as links: each mention gets one antecedent, one pass and a reason.

The passes have the ranker's names and numbers. A pronoun is linked to a noun phrase wherever its chain has one, so
that its confidence says whether it leads to the right entity.
"""

from collections import defaultdict

from padan.coref.chains import Proposal
from padan.coref.mentions import Mention
from padan.coref.resolvers.encoder.entities import Entities
from padan.coref.resolvers.encoder.passage import ScoredPassage
from padan.coref.resolvers.encoder.reasons import reason_for
from padan.indonesian.names import is_acronym
from padan.indonesian.pronoun_classes import PARTICIPANTS
from padan.indonesian.wordlists import word_list

PASSES = (
    "same_name",
    "acronym",
    "apposition",
    "name",
    "nickname",
    "coordination",
    "pronoun",
    "nominal",
    "definite",
    "split_antecedent",
    "speaker",
)

_LONGEST_EXPLAINER = 3
_NAMES_COMPARED = 12
_LEFT_OVER = 0.5
"""A description whose link to a name is less sure than this is left to the pass `definite`."""


def proposals_of(passage: ScoredPassage, entities: Entities) -> dict[str, list[Proposal]]:
    """Those of each pass, in the order of the text. Together they make the network's chains."""
    found = defaultdict(list)
    for chain in passage.foreseen.values():
        earlier = _Earlier(passage, entities, chain)
        for mention in chain:
            if link := earlier.link(mention):
                kind, antecedent = link
                reason = reason_for(kind, mention, antecedent, passage, entities)
                found[kind].append(
                    Proposal(mention, antecedent, reason, passage.confidence(mention, antecedent))
                )
            earlier.add(mention)
    return {
        name: sorted(found[name], key=lambda proposal: proposal.mention.index) for name in PASSES
    }


class _Earlier:
    """What has been read of one chain."""

    def __init__(self, passage: ScoredPassage, entities: Entities, chain: list[Mention]) -> None:
        self._passage, self._entities = passage, entities
        self._first_phrase = next((mention for mention in chain if mention.kind != "pronoun"), None)
        self._last: Mention | None = None
        self._last_phrase: Mention | None = None
        self._names: dict[tuple[str, ...], Mention] = {}
        """The last mention of each name, the latest last."""

    def add(self, mention: Mention) -> None:
        self._last = mention
        if mention.kind != "pronoun":
            self._last_phrase = mention
        if mention.kind == "name":
            self._names.pop(mention.words, None)
            self._names[mention.words] = mention

    def link(self, mention: Mention) -> tuple[str, Mention] | None:
        """The pass and the antecedent. The chain's first noun phrase has none."""
        if mention.kind == "pronoun":
            antecedent = self._last_phrase or self._first_phrase or self._last
            return (self._pronoun_pass(mention, antecedent), antecedent) if antecedent else None
        if not (self._last and self._last_phrase):
            return None
        if mention.kind == "name" and (link := self._like_name(mention)):
            return link
        if self._explains(mention, self._last):
            return "apposition", self._last
        if mention.kind == "name":
            return "name", next(reversed(self._names.values()), self._last_phrase)
        antecedent = self._last_phrase
        describes_a_name = (
            self._passage.form_of(mention) == "pointing" and antecedent.kind == "name"
        )
        is_left_over = (
            describes_a_name and self._passage.confidence(mention, antecedent) < _LEFT_OVER
        )
        return "definite" if is_left_over else "nominal", antecedent

    def _pronoun_pass(self, mention: Mention, antecedent: Mention) -> str:
        form = self._passage.form_of(mention)
        if form in PARTICIPANTS:
            return "speaker"
        if form == "they" and self._entities.conjuncts(antecedent):
            return "coordination"
        if form == "they" and antecedent.kind == "pronoun" and self._entities.members(mention):
            return "split_antecedent"
        return "pronoun"

    def _like_name(self, mention: Mention) -> tuple[str, Mention] | None:
        if same := self._names.get(mention.words):
            return "same_name", same
        recent = list(self._names.values())[: -_NAMES_COMPARED - 1 : -1]
        for kind, is_like in (
            ("acronym", _is_acronym),
            ("name", _shares_a_word),
            ("nickname", _is_nickname),
        ):
            for other in recent:
                if is_like(mention, other) or is_like(other, mention):
                    return kind, other
        return None

    def _explains(self, mention: Mention, before: Mention) -> bool:
        between = self._passage.words[before.end : mention.first]
        is_near = before.sentence == mention.sentence and before.end <= mention.first
        return (
            is_near
            and len(between) <= _LONGEST_EXPLAINER
            and word_list("explainers").issuperset(between)
        )


def _is_acronym(short: Mention, long: Mention) -> bool:
    return is_acronym(short.words, long.words)


def _shares_a_word(one: Mention, other: Mention) -> bool:
    return bool(set(one.words).intersection(other.words) - word_list("titles"))


def _is_nickname(short: Mention, long: Mention) -> bool:
    """`Mega` or `Bu Mega`, for `Megawati`."""
    return bool(short.words) and any(word.startswith(short.words[-1]) for word in long.words)
