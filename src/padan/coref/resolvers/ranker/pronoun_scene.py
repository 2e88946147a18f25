"""The chains that are in play around one pronoun, and how prominent each is.

A chain's *salience* is a sum over its recent mentions. A subject counts most, and a mention counts
less with each sentence that has passed. For `Ia` in `Sari menemui Budi. Ia tersenyum.` (Sari met
Budi. She smiled), the subject Sari has 1 × 0.6, and the object Budi has 0.5 × 0.6.

The candidates are the nearest chains, a few salient ones beyond them, the chain that opens the
text, and a subject just ahead. Those that `agreement` rules out are then dropped.
"""

from collections import Counter

from padan.coref.resolvers.ranker.agreement import agrees, disjoint_from
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.profiles import THIRD_PERSON, Profile
from padan.coref.resolvers.ranker.referents import Referent, Referents

# So many mentions before a pronoun are recent.
RECENT_MENTIONS = 60

# The candidates are so many of the nearest chains, and so many more for their salience.
_NEAREST_CHAINS = 9
_SALIENT_CHAINS = 2
# A subject after the pronoun is looked for among so many mentions.
_MENTIONS_AHEAD = 4

_SALIENCE_OF_ROLE = {"subject": 1.0, "possessor": 0.5, "object": 0.5, "agent": 0.5}
_SALIENCE_OF_OTHER_ROLES = 0.25
_SALIENCE_LEFT_AFTER_A_SENTENCE = 0.6

# `recent_pronouns` counts those in the pronoun's sentence, and in so many before it.
_PRONOUN_SENTENCES_BACK = 2


class Scene:
    """A third-person pronoun and what surrounds it.

    Attributes:
        pronoun: the pronoun's profile.
        recent: the third-person mentions before it, the nearest first.
        salience: that of each chain with a recent mention.
        candidates: a mention of each chain that the pronoun may join.
        fits: for each candidate, whether it is what the pronoun most often means.
        top_salience: the highest salience among the candidates that fit.
        subjects: the chain of each recent subject, the nearest first.
        last_pronoun: the chain of the last pronoun with the same number, if there is one.
        last_same_form: the chain of the last mention that is the same word, if there is one.
        recent_pronouns: how many pronouns each chain has had in the last few sentences.
        subject_here: the chain of the first subject in the pronoun's sentence, if there is one.
        subject_before: the same for the sentence before.
        subject_two_before: the same for the sentence before that.
    """

    def __init__(self, pronoun: Profile, discourse: Discourse, referents: Referents) -> None:
        self.pronoun = pronoun
        self.discourse = discourse
        self.referents = referents
        self.recent = self._find_recent()
        self.salience = self._weigh_salience()
        self.candidates = self._find_candidates()

        chains = [referents[other.mention] for other in self.candidates]
        self.fits = [self._fits(chain) for chain in chains]
        self.top_salience: float = 0
        for chain, fits in zip(chains, self.fits, strict=True):
            if fits:
                self.top_salience = max(self.top_salience, self.salience.get(chain, 0))

        self.subjects: list[Referent] = []
        self.last_pronoun: Referent | None = None
        self.last_same_form: Referent | None = None
        self.recent_pronouns: Counter[Referent] = Counter()
        self._note_subjects_and_pronouns()

        sentence = pronoun.mention.sentence
        self.subject_here = self._first_subject(sentence)
        self.subject_before = self._first_subject(sentence - 1)
        self.subject_two_before = self._first_subject(sentence - 2)

    def _find_recent(self) -> list[Profile]:
        recent = []
        before = self.discourse.profiles_before(self.pronoun.mention, RECENT_MENTIONS)
        for other in reversed(before):
            is_unused_coordination = other.added and len(self.referents[other.mention]) == 1
            if other.person == THIRD_PERSON and not is_unused_coordination:
                recent.append(other)
        return recent

    def _weigh_salience(self) -> dict[Referent, float]:
        salience: dict[Referent, float] = {}
        sentence = self.pronoun.mention.sentence
        for other in self.recent:
            chain = self.referents[other.mention]
            weight = _SALIENCE_OF_ROLE.get(other.role, _SALIENCE_OF_OTHER_ROLES)
            sentences_ago = sentence - other.mention.sentence
            weight *= _SALIENCE_LEFT_AFTER_A_SENTENCE**sentences_ago
            salience[chain] = salience.get(chain, 0) + weight
        return salience

    def _find_candidates(self) -> list[Profile]:
        mention = self.pronoun.mention
        in_play = self._nearest_and_salient()
        for other in (self._topic(), self._subject_ahead()):
            if other:
                in_play.setdefault(self.referents[other.mention], other)

        barred = self._barred_chains()
        return [
            other
            for chain, other in in_play.items()
            if chain not in barred
            and other.person == THIRD_PERSON
            and not other.mention.overlaps(mention)
            and agrees(self.pronoun, chain, self.discourse.words)
        ]

    def _nearest_and_salient(self) -> dict[Referent, Profile]:
        """The nearest chains and the best of the rest, each with its nearest mention."""
        nearest_mention: dict[Referent, Profile] = {}
        for other in self.recent:
            nearest_mention.setdefault(self.referents[other.mention], other)
        chains = list(nearest_mention)

        def fitting_and_salient_first(chain: Referent) -> tuple[bool, float]:
            return not self._fits(chain), -self.salience[chain]

        distant = sorted(chains[_NEAREST_CHAINS:], key=fitting_and_salient_first)
        kept = chains[:_NEAREST_CHAINS] + distant[:_SALIENT_CHAINS]
        return {chain: nearest_mention[chain] for chain in kept}

    def _topic(self) -> Profile | None:
        """The nearest mention of the chain that opens the text, however far back it is."""
        index = self.pronoun.mention.index
        if index == 0:
            return None
        topic = self.referents[self.discourse.mentions[0]]
        return self.discourse.profiles[topic.last_before(index)]

    def _subject_ahead(self) -> Profile | None:
        """`Sari` in `Dalam bukunya, Sari menulis …` (In her book, Sari writes …)."""
        sentence = self.discourse.by_sentence[self.pronoun.mention.sentence]
        start = self.pronoun.place + 1
        for other in sentence[start : start + _MENTIONS_AHEAD]:
            if other.role == "subject" and other.kind != "pronoun":
                return other
        return None

    def _barred_chains(self) -> set[Referent]:
        """The pronoun's own chain, and those that its place in the text rules out."""
        mention = self.pronoun.mention
        discourse = self.discourse
        barred = [mention]
        for other in disjoint_from(self.pronoun, self.recent, discourse.words):
            barred.append(other.mention)

        # In a transcript, "he" or "she" is neither the speaker nor the one spoken to.
        turn = discourse.turn_at.get(mention.first)
        if turn and not self.pronoun.plural:
            for name in (turn.name, turn.addressee):
                if name in discourse.speakers:
                    barred.append(discourse.speakers[name])
        return {self.referents[other] for other in barred}

    def _fits(self, chain: Referent) -> bool:
        """Whether it is a group for a plural pronoun, or one person for any other."""
        if self.pronoun.plural:
            return chain.is_group()
        return not chain.is_plural() and chain.type() == "person"

    def _note_subjects_and_pronouns(self) -> None:
        pronoun = self.pronoun
        earliest_sentence = pronoun.mention.sentence - _PRONOUN_SENTENCES_BACK
        for other in self.recent:
            # The phrase that the pronoun is a part of has not come before it.
            if other.mention.overlaps(pronoun.mention):
                continue
            chain = self.referents[other.mention]
            if other.role == "subject":
                self.subjects.append(chain)
            if self.last_same_form is None and other.noun == pronoun.noun:
                self.last_same_form = chain
            if other.kind != "pronoun":
                continue
            if self.last_pronoun is None and other.plural == pronoun.plural:
                self.last_pronoun = chain
            if other.mention.sentence >= earliest_sentence:
                self.recent_pronouns[chain] += 1

    def _first_subject(self, sentence: int) -> Referent | None:
        if sentence < 0:
            return None
        for other in self.discourse.by_sentence[sentence]:
            if other.role == "subject" and other is not self.pronoun:
                return self.referents[other.mention]
        return None
