"""What the network's chains refer to: their types, their members, and what they say."""

from collections import defaultdict
from itertools import pairwise
from statistics import fmean

import numpy as np

from padan.coref.document import Entity, Speech
from padan.coref.mentions import Mention
from padan.coref.resolvers.encoder.heads import MEMBER, TYPES
from padan.coref.resolvers.encoder.passage import ScoredPassage
from padan.coref.resolvers.encoder.selection import sigmoid
from padan.indonesian.wordlists import word_list

_LEAST_MEMBERSHIP = 0.45
_NEARLY_AS_LIKELY = 0.85
"""A third member must have this share of the second's chance."""
_MENTIONS_ASKED = 4
"""A group's members are looked for near its first few mentions."""
_LEAST_SPEECH = 0.6


class Entities:
    def __init__(self, passage: ScoredPassage) -> None:
        self._passage, self._clustering = passage, passage.clustering
        self._members: dict[int, list[Mention]] = {}
        self._speakers = {
            scored.item.first: (number, self._speaker_of(number))
            for number, scored in enumerate(self._clustering.scored)
            if scored.item.is_speech and scored.item.chance >= _LEAST_SPEECH
        }
        """Each stretch of speech and the mention that speaks it, by its first token."""

    def chain_of(self, mention: Mention) -> int:
        return int(self._clustering.chain_of[self._passage.number_of[mention]])

    def describe(self, chain: list[Mention]) -> Entity:
        """`chain` is as the passes left it, in the order of the text."""
        best = self._representative(chain)
        if best not in self._passage.number_of:
            return Entity(best.span, "other")
        inside = set(chain)
        members = [member for member in self.members(best) if member not in inside]
        if len(members) > 1:
            return Entity(best.span, "group", tuple(member.span for member in members))
        return Entity(best.span, self._type_of(chain))

    def members(self, mention: Mention) -> list[Mention]:
        """A mention of each member of the group that it refers to, or none."""
        chain = self.chain_of(mention)
        if chain not in self._members:
            self._members[chain] = self._find_members(self._passage.foreseen[chain])
        return self._members[chain]

    def conjuncts(self, whole: Mention) -> list[Mention]:
        """The mentions that a coordination such as `Sari dan Budi` is made of, or none."""
        parts: list[Mention] = []
        for inner in self._inside(whole):
            if not parts or inner.first >= parts[-1].end:
                parts.append(inner)
        words = self._passage.words
        gaps = [words[one.end : other.first] for one, other in pairwise(parts)]
        is_joined = all(gap and word_list("conjunctions").issuperset(gap) for gap in gaps)
        return parts if gaps and is_joined and self._type_of([whole]) == "group" else []

    def speaker_at(self, mention: Mention) -> Mention | None:
        """Who speaks the words that hold it."""
        speech = self._clustering.scored[self._passage.number_of[mention]].speech
        return self._speakers[speech][1] if speech in self._speakers else None

    def speech(self) -> list[Speech]:
        found = []
        for _, (number, speaker) in sorted(self._speakers.items()):
            item = self._clustering.scored[number].item
            if speaker is None:
                found.append(Speech(item.span, None, None))
            else:
                confidence = self._clustering.confidence(number, self._passage.number_of[speaker])
                found.append(Speech(item.span, speaker.span, confidence))
        return found

    def _speaker_of(self, number: int) -> Mention | None:
        """The likeliest candidate of the speech's chain, else that chain's first mention."""
        clustering, mention_of = self._clustering, self._passage.mention_of
        chain, candidates = int(clustering.chain_of[number]), clustering.scored[number].candidates
        for candidate in candidates[np.argsort(-clustering.chances(number)[:-1])].tolist():
            if clustering.chain_of[candidate] == chain and candidate in mention_of:
                return mention_of[candidate]
        return self._passage.foreseen[chain][0] if chain in self._passage.foreseen else None

    def _type_of(self, chain: list[Mention]) -> str:
        """Noun phrases decide, where there are any."""
        number_of = self._passage.number_of
        known = [mention for mention in chain if mention in number_of]
        voters = [mention for mention in known if mention.kind != "pronoun"] or known
        return TYPES[
            int(
                np.sum(
                    [self._clustering.scored[number_of[each]].types for each in voters], 0, float
                ).argmax()
            )
        ]

    def _find_members(self, group: list[Mention]) -> list[Mention]:
        if self._type_of(group) != "group":
            return []
        for mention in group:
            if parts := self.conjuncts(mention):
                return parts
        votes, shown = defaultdict(list), dict[int, Mention]()
        for mention in group[:_MENTIONS_ASKED]:
            for chain, judged in self._membership(mention).items():
                votes[chain].append(fmean(judged.values()))
                phrases = [other for other in judged if other.kind != "pronoun"]
                shown.setdefault(chain, (phrases or list(judged))[-1])
        chances = {chain: fmean(each) for chain, each in votes.items()}
        ranked = sorted(chances, key=lambda chain: -chances[chain])
        if len(ranked) < 2 or chances[ranked[1]] < _LEAST_MEMBERSHIP:
            return []
        is_a_pair = any(word_list("pair_words").intersection(mention.words) for mention in group)
        least = max(_LEAST_MEMBERSHIP, _NEARLY_AS_LIKELY * chances[ranked[1]])
        chosen = ranked[:2] if is_a_pair else [chain for chain in ranked if chances[chain] >= least]
        return sorted((shown[chain] for chain in chosen), key=lambda member: member.index)

    def _membership(self, mention: Mention) -> dict[int, dict[Mention, float]]:
        """For each other chain near it, the chance by each of its mentions that it is a member."""
        scored = self._clustering.scored[self._passage.number_of[mention]]
        found: dict[int, dict[Mention, float]] = defaultdict(dict)
        for number, chance in zip(
            scored.candidates.tolist(), sigmoid(scored.pairs[:, MEMBER]).tolist(), strict=True
        ):
            other = self._passage.mention_of.get(number)
            if other and (chain := self.chain_of(other)) != self.chain_of(mention):
                found[chain][other] = chance
        return found

    def _representative(self, chain: list[Mention]) -> Mention:
        """The fullest name that is no office, else the first noun phrase."""
        starts = {mention.first for mention in chain}

        def merit(mention: Mention) -> tuple[bool, bool, int]:
            is_office = mention.end in starts  # Menteri Keuangan, before Sri Wulandari
            is_bare_name = mention.kind == "name" and not is_office and not self._inside(mention)
            return mention.kind != "pronoun", is_bare_name, is_bare_name * len(mention.words)

        return max(chain, key=merit)

    def _inside(self, whole: Mention) -> list[Mention]:
        mentions, found = self._passage.mentions, []
        for index in range(whole.index + 1, len(mentions)):
            if mentions[index].span[0] >= whole.span[1]:
                break
            found.append(mentions[index])
        return found
