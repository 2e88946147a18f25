"""Handing out the network's chains as links: each mention gets an antecedent, a pass and a reason.

The chains are already decided. What is chosen here is the link that a reader can best check:

    Hendra Wijaya, seorang pengusaha, tiba.   Hendra Wijaya, a businessman, arrived.
    Hendra duduk. Ia diam.                    Hendra sat down. He was silent.

    seorang pengusaha -> Hendra Wijaya        apposition
    Hendra            -> Hendra Wijaya        name
    Ia                -> Hendra               pronoun

A pronoun is linked to a noun phrase wherever its chain has one, so that its confidence says
whether it leads to the right entity.
"""

from collections import defaultdict
from itertools import islice

from padan.coref.chains import Proposal
from padan.coref.mentions import Mention
from padan.coref.resolvers.encoder.descriptions import POINTING
from padan.coref.resolvers.encoder.entities import Entities
from padan.coref.resolvers.encoder.passage import ScoredPassage
from padan.coref.resolvers.encoder.reasons import reason_for
from padan.indonesian.names import is_acronym
from padan.indonesian.pronoun_classes import PARTICIPANTS
from padan.indonesian.wordlists import word_list

# They have the ranker's names and numbers, so that a choice of passes means the same for both.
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

# At most so many tokens stand between a phrase and its apposition.
_LONGEST_EXPLAINER = 3

# A name is compared with so many of the latest names of its chain.
_NAMES_COMPARED = 12

# A description whose link to a name is less sure than this is left to the pass `definite`.
_LEAST_SURE_DESCRIPTION = 0.5

# The name of a pass, and the antecedent.
_Link = tuple[str, Mention]


def proposals_of(passage: ScoredPassage, entities: Entities) -> dict[str, list[Proposal]]:
    """The links of each pass, in the order of the text. Together they make the network's chains."""
    found = defaultdict(list)
    for chain in passage.foreseen.values():
        so_far = _ChainSoFar(passage, entities, chain)
        for mention in chain:
            link = so_far.link(mention)
            so_far.add(mention)
            if link is None:
                continue
            pass_name, antecedent = link
            reason = reason_for(pass_name, mention, antecedent, passage, entities)
            confidence = passage.confidence(mention, antecedent)
            found[pass_name].append(Proposal(mention, antecedent, reason, confidence))
    return {name: sorted(found[name], key=_place_in_text) for name in PASSES}


def _place_in_text(proposal: Proposal) -> int:
    return proposal.mention.index


class _ChainSoFar:
    """What has been read of one chain. A *phrase* is any mention but a pronoun."""

    def __init__(self, passage: ScoredPassage, entities: Entities, chain: list[Mention]) -> None:
        self._passage = passage
        self._entities = entities
        # A pronoun that comes before any phrase is linked ahead to this one.
        phrases = (mention for mention in chain if mention.kind != "pronoun")
        self._first_phrase = next(phrases, None)
        self._last: Mention | None = None
        self._last_phrase: Mention | None = None
        # The last mention of each name, by its words. The latest name comes last.
        self._names: dict[tuple[str, ...], Mention] = {}

    def add(self, mention: Mention) -> None:
        self._last = mention
        if mention.kind != "pronoun":
            self._last_phrase = mention
        if mention.kind == "name":
            # Only a new key goes to the end of a dictionary.
            self._names.pop(mention.words, None)
            self._names[mention.words] = mention

    def link(self, mention: Mention) -> _Link | None:
        """The pass and the antecedent for the chain's next mention. Its first phrase has none."""
        if mention.kind == "pronoun":
            antecedent = self._last_phrase or self._first_phrase or self._last
            if antecedent is None:
                return None
            return self._pronoun_pass(mention, antecedent), antecedent
        if self._last is None or self._last_phrase is None:
            return None

        is_name = mention.kind == "name"
        link = self._link_to_like_name(mention) if is_name else None
        if link is not None:
            return link
        if self._explains(mention, self._last):
            return "apposition", self._last
        if is_name:
            latest_first = reversed(self._names.values())
            return "name", next(latest_first, self._last_phrase)
        antecedent = self._last_phrase
        return self._description_pass(mention, antecedent), antecedent

    def _pronoun_pass(self, mention: Mention, antecedent: Mention) -> str:
        form = self._passage.form_of(mention)
        # `saya` (I) and `kamu` (you) depend on who speaks.
        if form in PARTICIPANTS:
            return "speaker"
        if form == "they":
            # `mereka` (they), after `Sari dan Budi` (Sari and Budi).
            if self._entities.conjuncts(antecedent):
                return "coordination"
            # `mereka` after another `mereka`, for people whom no one phrase names together.
            if antecedent.kind == "pronoun" and self._entities.members(mention):
                return "split_antecedent"
        return "pronoun"

    def _description_pass(self, mention: Mention, antecedent: Mention) -> str:
        """`definite` for an unsure link such as that of `lembaga itu` (that agency) to a name."""
        is_pointing = self._passage.form_of(mention) == POINTING
        if is_pointing and antecedent.kind == "name":
            confidence = self._passage.confidence(mention, antecedent)
            if confidence < _LEAST_SURE_DESCRIPTION:
                return "definite"
        return "nominal"

    def _link_to_like_name(self, mention: Mention) -> _Link | None:
        """A link to the same name, or else to the latest of the names that are most like it."""
        same = self._names.get(mention.words)
        if same is not None:
            return "same_name", same
        latest_first = reversed(self._names.values())
        recent = list(islice(latest_first, _NAMES_COMPARED))
        for pass_name, is_like in _LIKENESSES.items():
            for other in recent:
                if is_like(mention, other) or is_like(other, mention):
                    return pass_name, other
        return None

    def _explains(self, mention: Mention, before: Mention) -> bool:
        """Whether it stands beside the mention before it, or is said of it.

        `seorang guru` (a teacher) explains `Sari` in `Sari, seorang guru`, and also in
        `Sari adalah seorang guru` (Sari is a teacher).
        """
        if before.sentence != mention.sentence or before.end > mention.first:
            return False
        between = self._passage.words[before.end : mention.first]
        if len(between) > _LONGEST_EXPLAINER:
            return False
        return word_list("explainers").issuperset(between)


def _is_acronym(short: Mention, long: Mention) -> bool:
    """`KPK`, for `Komisi Pemberantasan Korupsi` (the Corruption Eradication Commission)."""
    return is_acronym(short.words, long.words)


def _shares_a_word(one: Mention, other: Mention) -> bool:
    """`Hendra` and `Hendra Wijaya`. A title such as `Pak` (Mr) does not count."""
    shared = set(one.words).intersection(other.words)
    return bool(shared - word_list("titles"))


def _is_nickname(short: Mention, long: Mention) -> bool:
    """`Mega` or `Bu Mega` (Mrs Mega), for `Megawati`."""
    if not short.words:
        return False
    nickname = short.words[-1]
    return any(word.startswith(nickname) for word in long.words)


# The ways in which two names can be alike, each with its pass, the surest first.
_LIKENESSES = {
    "acronym": _is_acronym,
    "name": _shares_a_word,
    "nickname": _is_nickname,
}
