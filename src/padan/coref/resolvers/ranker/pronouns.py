"""Learned pass: third-person pronouns, from left to right."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from padan.coref.chains import Proposal
from padan.coref.mentions import Mention
from padan.coref.resolvers.ranker.agreement import SAYS, agrees, disjoint_from
from padan.coref.resolvers.ranker.chain_features import chain_features, mention_features
from padan.coref.resolvers.ranker.choice import Chooser, Question
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.forest import MISSING, Row, category
from padan.coref.resolvers.ranker.nouns import noun_class
from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.reasons import pronoun_reason
from padan.coref.resolvers.ranker.referents import Referent, Referents
from padan.indonesian import tags
from padan.indonesian.wordlists import word_list

_RECENT_CHAINS = 9
_LOOK_BACK = 60
_WEIGHTS = {"subject": 1.0, "possessor": 0.5, "object": 0.5, "agent": 0.5}


def pronouns(choose: Chooser, discourse: Discourse, referents: Referents) -> Iterator[Proposal]:
    for own in discourse.profiles:
        if (
            own.kind != "pronoun"
            or own.person != 3
            or referents[own.mention].before(own.mention.index)
        ):
            continue
        scene = _Scene(own, discourse, referents)
        if not scene.others:
            continue
        rows = [scene.pair_features(rank) for rank in range(len(scene.others))]
        question = Question(
            "pronoun",
            discourse.given,
            own.mention,
            scene.own_features(),
            [o.mention for o in scene.others],
            rows,
            scene.lean(),
        )
        if chosen := choose(question):
            number, confidence = chosen
            other, reflexive = (
                scene.others[number],
                discourse.words.lower[own.mention.first - 1] == "diri",
            )
            reason = pronoun_reason(rows[number], own, other, referents[other.mention], reflexive)
            yield Proposal(own.mention, other.mention, reason, confidence)


class _Scene:
    """A pronoun and the chains in play around it."""

    def __init__(self, own: Profile, discourse: Discourse, referents: Referents) -> None:
        self.own, self.discourse, self.referents = own, discourse, referents
        mention = own.mention
        self.recent = [
            other
            for other in reversed(
                discourse.profiles[max(0, mention.index - _LOOK_BACK) : mention.index]
            )
            if other.person == 3 and not (other.added and len(referents[other.mention]) == 1)
        ]
        self.salience: dict[Referent, float] = {}
        for other in self.recent:
            weight = _WEIGHTS.get(other.role, 0.25) * 0.6 ** (
                mention.sentence - other.mention.sentence
            )
            self.salience[referents[other.mention]] = (
                self.salience.get(referents[other.mention], 0) + weight
            )
        self.others = self._candidates()
        self.chains = [referents[other.mention] for other in self.others]
        self.fits = [self._fits(chain) for chain in self.chains]
        self.top = max(
            (
                self.salience.get(c, 0)
                for c, fits in zip(self.chains, self.fits, strict=True)
                if fits
            ),
            default=0,
        )
        free = [o for o in self.recent if not o.mention.overlaps(mention)]
        self.subjects = [referents[o.mention] for o in free if o.role == "subject"]
        self.last_pronoun = next(
            (o for o in free if o.kind == "pronoun" and o.plural == own.plural), None
        )
        self.last_same = next((o for o in free if o.noun == own.noun), None)
        near = (
            o for o in free if o.kind == "pronoun" and mention.sentence - o.mention.sentence < 3
        )
        self.recent_pronouns = Counter(referents[o.mention] for o in near)
        self.main_subjects = [self._main_subject(mention.sentence - back) for back in range(3)]

    def _candidates(self) -> list[Profile]:
        """The nearest mention of the recent and the salient chains, and of those just ahead."""
        mention, discourse = self.own.mention, self.discourse
        nearest: dict[Referent, Profile] = {}
        for other in self.recent:
            nearest.setdefault(self.referents[other.mention], other)
        chains = list(nearest)
        distant = sorted(
            chains[_RECENT_CHAINS:],
            key=lambda chain: (not self._fits(chain), -self.salience[chain]),
        )
        others = {chain: nearest[chain] for chain in chains[:_RECENT_CHAINS] + distant[:2]}
        topic = self.referents[discourse.mentions[0]]
        if mention.index:
            others.setdefault(
                topic, discourse.profiles[topic.indices[topic.before(mention.index) - 1]]
            )
        ahead = discourse.by_sentence[mention.sentence][self.own.place + 1 : self.own.place + 5]
        for other in [
            other for other in ahead if other.role == "subject" and other.kind != "pronoun"
        ][:1]:
            others.setdefault(self.referents[other.mention], other)
        others.pop(self.referents[mention], None)
        barred = {
            self.referents[other.mention]
            for other in disjoint_from(self.own, self.recent, discourse.words)
        }
        if (turn := discourse.turn_at.get(mention.first)) and not self.own.plural:
            parties = (discourse.speakers.get(name) for name in (turn.name, turn.addressee))
            barred |= {self.referents[party] for party in parties if party}
        return [
            other
            for chain, other in others.items()
            if chain not in barred
            and other.person == 3
            and not other.mention.overlaps(mention)
            and agrees(self.own, chain, discourse.words)
        ]

    def _fits(self, chain: Referent) -> bool:
        return (
            chain.is_group()
            if self.own.plural
            else not chain.is_plural() and chain.type() == "person"
        )

    def _main_subject(self, sentence: int) -> Referent | None:
        others = self.discourse.by_sentence[sentence] if sentence >= 0 else []
        return next(
            (
                self.referents[o.mention]
                for o in others
                if o.role == "subject" and o is not self.own
            ),
            None,
        )

    def lean(self) -> float:
        """In raw text the model doubts too much, having met many pronouns whose antecedent nobody marked."""
        if self.discourse.given or self.referents[self.own.mention].members:
            return 0
        return (
            1.5
            if (any(self.fits) and self.own.noun != "nya") or self.own.role in ("object", "agent")
            else 0.5
        )

    def own_features(self) -> Row:
        own, words = self.own, self.discourse.words
        first = own.mention.first
        return {
            **mention_features("own", own, self.discourse),
            "article": words.tag[first] == tags.DETERMINER,
            "host_class_id": category(noun_class(words.lower[first - 1])),
            "host_kind_id": category(words.entry[first - 1].kind),
            "host_relation": words.lower[first - 1] in word_list("relations"),
            "says": words.lower[first - 1] in SAYS
            or words.lower[first + 1] in word_list("speech_verbs"),
            "host_is_mention": own.depth > 0,
            "has_members": bool(self.referents[own.mention].members),
            "fitting": sum(self.fits),
            "top_salience": self.top,
            "has_subject": any(
                o.role == "subject" and o.mention.sentence == own.mention.sentence
                for o in self.recent
            ),
        }

    def pair_features(self, rank: int) -> Row:
        own, other, chain, words = (
            self.own,
            self.others[rank],
            self.chains[rank],
            self.discourse.words,
        )
        mention, mentions = own.mention, self.discourse.mentions
        count = chain.before(mention.index)
        as_subject = bisect_left(chain.subjects, mention.index)
        following = mentions[chain.indices[count]] if count < len(chain) else None
        near = mention.sentence == other.mention.sentence
        between = words.tag[other.mention.end : mention.first] if near else []
        salience = self.salience.get(chain, 0)
        return {
            **mention_features("other", other, self.discourse),
            **chain_features("other", chain, self.discourse),
            "other_chance": 0,  # Annotators mark a phrase because a pronoun takes it up, not the reverse.
            "rank": rank,
            "fits": self.fits[rank],
            "fitting_rank": sum(self.fits[:rank]),
            "sentences": min(mention.sentence - other.mention.sentence, 12),
            "tokens": min(mention.first - other.mention.end, 200),
            "verbs": sum(tag in tags.VERBS for tag in between) if near else MISSING,
            "subordinators": between.count(tags.SUBORDINATOR) if near else MISSING,
            "coordinators": between.count(tags.COORDINATOR) if near else MISSING,
            "relatives": between.count(tags.RELATIVE) if near else MISSING,
            "punctuation": between.count(tags.PUNCTUATION) if near else MISSING,
            "mentions_before": min(count, 10),
            "second_last": self._sentences_to(mentions[chain.indices[count - 2]])
            if count > 1
            else MISSING,
            "last_as_subject": self._sentences_to(mentions[chain.subjects[as_subject - 1]])
            if as_subject
            else MISSING,
            "subject_rank": self.subjects.index(chain) if chain in self.subjects else MISSING,
            "next_sentences": -self._sentences_to(following) if following else MISSING,
            "next_tokens": min(following.first - mention.end, 100) if following else MISSING,
            "next_role_id": category(self.discourse.profiles[following.index].role)
            if following
            else MISSING,
            "salience": salience,
            "salience_gap": salience - self.top,
            "subject_here": self.main_subjects[0] is chain,
            "subject_before": self.main_subjects[1] is chain,
            "subject_before2": self.main_subjects[2] is chain,
            "has_last_pronoun": self.last_pronoun is not None
            and self.referents[self.last_pronoun.mention] is chain,
            "has_last_same": self.last_same is not None
            and self.referents[self.last_same.mention] is chain,
            "recent_pronouns": self.recent_pronouns[chain],
            "recent_share": (count - chain.before(mention.index - _LOOK_BACK))
            / max(1, len(self.recent)),
            "coming": chain.before(mention.index + 15) - count,
            "opens_text": chain.indices[0] == 0,
            "across_quote": words.quoted[mention.first] - words.quoted[other.mention.first],
            "same_role": own.role == other.role,
            "roles_id": category(f"{own.role}|{other.role}|{near}"),
            "same_host": words.lower[mention.first - 1] == words.lower[other.mention.first - 1],
            "same_verb": words.lower[mention.end] == words.lower[other.mention.end],
        }

    def _sentences_to(self, other: Mention) -> int:
        return max(-12, min(self.own.mention.sentence - other.sentence, 12))
