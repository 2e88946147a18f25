"""What the network's chains refer to: their types, their members, and what they say.

A chain's type is the one for which its noun phrases score highest. A group has members in two ways:

    Sari dan Budi tiba. Mereka duduk.     Sari and Budi arrived. They sat down.
    Sari menemui Budi. Mereka duduk.      Sari met Budi. They sat down.

In the first, a mention of the group is a coordination, and its parts are the members. In the
second, the members are the chains that the heads score highest as members of `Mereka`.
"""

from collections import defaultdict
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

import numpy as np

from padan.coref.document import Entity, Speech
from padan.coref.mentions import Mention
from padan.coref.resolvers.encoder.arrays import sigmoid
from padan.coref.resolvers.encoder.heads import MEMBER, TYPES
from padan.coref.resolvers.encoder.passage import ScoredPassage
from padan.indonesian.wordlists import word_list

# A group has at least so many members, or else none.
_FEWEST_MEMBERS = 2

# A chain with a smaller probability is no member.
_LEAST_MEMBERSHIP = 0.45

# A third member must have this share of the second's probability.
_NEARLY_AS_LIKELY = 0.85

# A group's members are looked for near its first few mentions.
_MENTIONS_ASKED = 4

# A stretch with a smaller probability of being speech is not reported.
_LEAST_SPEECH = 0.6


class _Spoken(NamedTuple):
    """The `number` of a speech's item, and a mention of its `speaker` if one is known."""

    number: int
    speaker: Mention | None


class Entities:
    """Answers questions about the chains that the network sees in a passage."""

    def __init__(self, passage: ScoredPassage) -> None:
        self._passage = passage
        self._clustering = passage.clustering
        # By a chain, for those that have been asked about.
        self._members: dict[int, list[Mention]] = {}
        # By a speech's first token.
        self._spoken: dict[int, _Spoken] = {}
        for number, scored in enumerate(self._clustering.scored):
            item = scored.item
            if item.is_speech and item.chance >= _LEAST_SPEECH:
                speaker = self._speaker_of(number)
                self._spoken[item.first] = _Spoken(number, speaker)

    def chain_of(self, mention: Mention) -> int:
        """The network's chain for it, whichever passes are run."""
        number = self._passage.number_of[mention]
        return int(self._clustering.chain_of[number])

    def describe(self, chain: list[Mention]) -> Entity:
        """The entity of a chain as the passes left it, in the order of the text."""
        best = self._representative(chain)
        # The network has not scored a given span of white space.
        if best not in self._passage.number_of:
            return Entity(best.span, "other")

        # A user's pass may have put a member in the group's own chain.
        inside = set(chain)
        members = [member.span for member in self.members(best) if member not in inside]
        if len(members) >= _FEWEST_MEMBERS:
            return Entity(best.span, "group", tuple(members))
        return Entity(best.span, self._type_of(chain))

    def members(self, mention: Mention) -> list[Mention]:
        """A mention of each member of the group that it refers to, or none."""
        chain = self.chain_of(mention)
        if chain not in self._members:
            mentions = self._passage.foreseen[chain]
            self._members[chain] = self._find_members(mentions)
        return self._members[chain]

    def conjuncts(self, whole: Mention) -> list[Mention]:
        """The mentions that make up a coordination, as `Sari dan Budi` (Sari and Budi), or none."""
        # The largest mentions inside it, without those that are nested in them.
        parts: list[Mention] = []
        for inner in self._inside(whole):
            if not parts or inner.first >= parts[-1].end:
                parts.append(inner)
        if len(parts) < _FEWEST_MEMBERS:
            return []

        conjunctions = word_list("conjunctions")
        for part, next_part in pairwise(parts):
            between = self._passage.words[part.end : next_part.first]
            if not between or not conjunctions.issuperset(between):
                return []
        return parts if self._type_of([whole]) == "group" else []

    def speaker_at(self, mention: Mention) -> Mention | None:
        """Who speaks the words that hold it."""
        number = self._passage.number_of[mention]
        speech_start = self._clustering.scored[number].speech
        spoken = self._spoken.get(speech_start)
        return spoken.speaker if spoken else None

    def speech(self) -> list[Speech]:
        """The direct speech, in the order of the text."""
        found = []
        for start in sorted(self._spoken):
            number, speaker = self._spoken[start]
            span = self._clustering.scored[number].item.span
            if speaker is None:
                found.append(Speech(span, None, None))
                continue
            speaker_number = self._passage.number_of[speaker]
            confidence = self._clustering.confidence(number, speaker_number)
            found.append(Speech(span, speaker.span, confidence))
        return found

    def _speaker_of(self, number: int) -> Mention | None:
        """The likeliest candidate in the speech's chain, else that chain's first mention."""
        clustering = self._clustering
        mention_of = self._passage.mention_of
        chain = int(clustering.chain_of[number])
        candidates = clustering.scored[number].candidates
        # The last chance is that of having no antecedent.
        chances = clustering.chances(number)[:-1]
        best_first = candidates[np.argsort(-chances)]
        for candidate in best_first.tolist():
            if clustering.chain_of[candidate] == chain and candidate in mention_of:
                return mention_of[candidate]

        mentions = self._passage.foreseen.get(chain)
        return mentions[0] if mentions else None

    def _type_of(self, chain: list[Mention]) -> str:
        """The type with the highest summed probability. Pronouns vote only if nothing else can."""
        number_of = self._passage.number_of
        scored = self._clustering.scored
        known = [mention for mention in chain if mention in number_of]
        phrases = [mention for mention in known if mention.kind != "pronoun"]
        votes = [scored[number_of[voter]].types for voter in phrases or known]
        totals = np.sum(votes, axis=0, dtype=float)
        return TYPES[int(totals.argmax())]

    def _find_members(self, group: list[Mention]) -> list[Mention]:
        if self._type_of(group) != "group":
            return []
        for mention in group:
            parts = self.conjuncts(mention)
            if parts:
                return parts
        return self._members_named_apart(group)

    def _members_named_apart(self, group: list[Mention]) -> list[Mention]:
        """A mention of each chain that the heads take for a member, in the order of the text."""
        # For each chain near the group, a probability from each mention that is asked.
        votes = defaultdict(list)
        # The mention that will stand for that chain: a noun phrase if there is one.
        shown: dict[int, Mention] = {}
        for mention in group[:_MENTIONS_ASKED]:
            for chain, judged in self._membership(mention).items():
                votes[chain].append(fmean(judged.values()))
                phrases = [other for other in judged if other.kind != "pronoun"]
                choices = phrases or list(judged)
                shown.setdefault(chain, choices[-1])

        chances = {chain: fmean(each) for chain, each in votes.items()}
        members = [shown[chain] for chain in _likely_members(group, chances)]
        return sorted(members, key=lambda member: member.index)

    def _membership(self, mention: Mention) -> dict[int, dict[Mention, float]]:
        """For each other chain near it, the chance by each of its mentions that it is a member."""
        own_chain = self.chain_of(mention)
        number = self._passage.number_of[mention]
        scored = self._clustering.scored[number]
        candidates = scored.candidates.tolist()
        chances = sigmoid(scored.pairs[:, MEMBER]).tolist()

        found: dict[int, dict[Mention, float]] = defaultdict(dict)
        for candidate, chance in zip(candidates, chances, strict=True):
            other = self._passage.mention_of.get(candidate)
            if other is None:
                continue
            chain = self.chain_of(other)
            if chain != own_chain:
                found[chain][other] = chance
        return found

    def _representative(self, chain: list[Mention]) -> Mention:
        """The fullest name that is no office, else the first noun phrase.

        In `Menteri Keuangan Sri Wulandari` (Finance Minister Sri Wulandari) the first two words
        are taken for an office, since another mention of the chain follows them at once.
        """
        starts = {mention.first for mention in chain}

        def merit(mention: Mention) -> tuple[bool, bool, int]:
            is_phrase = mention.kind != "pronoun"
            is_name = mention.kind == "name"
            is_office = mention.end in starts
            is_bare_name = is_name and not is_office and not self._inside(mention)
            fullness = len(mention.words) if is_bare_name else 0
            return is_phrase, is_bare_name, fullness

        return max(chain, key=merit)

    def _inside(self, whole: Mention) -> list[Mention]:
        """The mentions that start within it. They follow it at once, as mentions are sorted."""
        mentions = self._passage.mentions
        _, end = whole.span
        found = []
        for index in range(whole.index + 1, len(mentions)):
            inner = mentions[index]
            start, _ = inner.span
            if start >= end:
                break
            found.append(inner)
        return found


def _likely_members(group: list[Mention], chances: dict[int, float]) -> list[int]:
    """The two likeliest chains, and any that are nearly as likely; or none."""
    ranked = sorted(chances, key=lambda chain: -chances[chain])
    if len(ranked) < _FEWEST_MEMBERS:
        return []
    best, second, *_ = ranked
    if chances[second] < _LEAST_MEMBERSHIP:
        return []

    # `keduanya` (the two of them) has no third member.
    pair_words = word_list("pair_words")
    if any(pair_words.intersection(mention.words) for mention in group):
        return [best, second]
    least = max(_LEAST_MEMBERSHIP, _NEARLY_AS_LIKELY * chances[second])
    return [chain for chain in ranked if chances[chain] >= least]
