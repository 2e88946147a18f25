"""A passage with all that the ranker knows about its words and mentions, before any link.

Every pass is given a `Discourse`. It holds a profile for each mention, and what shows only when
the mentions are seen together: which are coordinated, which lie inside which, and which open the
turns of a transcript.
"""

from collections.abc import Mapping

from padan.coref.document import Span, opening_order
from padan.coref.mentions import Mention, Passage
from padan.coref.resolvers.ranker.conjuncts import find_conjuncts
from padan.coref.resolvers.ranker.nouns import noun_class
from padan.coref.resolvers.ranker.profiles import THIRD_PERSON, Profile, profile
from padan.coref.resolvers.ranker.words import Words
from padan.indonesian.tokens import Token
from padan.indonesian.turns import Turn, find_turns

# A demonstrative may still follow an owner: `rumah Sari itu` (that house of Sari's).
_MOST_TOKENS_AFTER_OWNER = 1


class Discourse(Passage):
    """A parsed text with its mentions and their profiles.

    Attributes:
        words: the facts about each token.
        given: whether the mentions are the user's, and were not detected.
        profiles: one for each of `mentions`, in the same order.
        by_sentence: the profiles in each sentence, without the coordinations that were added.
        conjuncts: the members of each coordination, by the last of them.
        coordinations: the mention that spans those members, if there is one, by the last of them.
        turn_at: the turn of a transcript that a token is spoken in, by the token's position.
        labels: the mentions that open a turn, as `Wulan` does in `Wulan: …`, each with the name
            of its speaker.
        speakers: the first such mention for each speaker's name.
    """

    def __init__(
        self,
        text: str,
        sentences: list[list[Token]],
        words: Words,
        spans: Mapping[Span, float],
        given: bool,
    ) -> None:
        """`spans` has the mentions, each with its chance of being one.

        Unless they are `given`, coordinations and the labels of turns are added to them.
        """
        turns = find_turns(text, words.tokens)
        if turns and not given:
            spans = _with_turn_labels(spans, turns, words.tokens)
        super().__init__(text, sentences, spans)
        self.words = words
        self.given = given
        self.profiles = [profile(words, mention, spans[mention.span]) for mention in self.mentions]

        member_lists = find_conjuncts(words, self.profiles)
        self.conjuncts = {members[-1]: members for members in member_lists}
        self.coordinations = self._mark_coordinations()

        self.turn_at = _turns_by_position(turns)
        self.labels = _find_labels(turns, self.mentions)
        self.speakers: dict[str, Mention] = {}
        for label, name in self.labels.items():
            self.speakers.setdefault(name, label)

        self.by_sentence = self._group_by_sentence()
        self._mark_nesting()

    def profiles_before(self, mention: Mention, count: int) -> list[Profile]:
        """The profiles of up to `count` mentions just before this one, in the text's order."""
        start = max(0, mention.index - count)
        return self.profiles[start : mention.index]

    def _mark_coordinations(self) -> dict[Mention, Mention]:
        """Make the mention that spans `Sari dan Budi` a plural. In raw text, add it if need be."""
        by_span = {own.mention.span: own for own in self.profiles}
        coordinations = {}
        for last, members in self.conjuncts.items():
            start, _ = members[0].span
            _, end = last.span
            span = (start, end)
            if span not in by_span and not self.given:
                by_span[span] = self._added_profile(span)
            whole = by_span.get(span)
            if whole:
                _make_coordination(whole)
                coordinations[last] = whole.mention

        self.profiles = [by_span[span] for span in sorted(by_span, key=opening_order)]
        self.mentions = [own.mention for own in self.profiles]
        for index, own in enumerate(self.profiles):
            own.mention.index = index
            own.mention.kind = own.kind
        return coordinations

    def _added_profile(self, span: Span) -> Profile:
        # It gets its true index when all the mentions are numbered again.
        mention = self.mention_at(index=0, span=span)
        added = profile(self.words, mention, chance=0)
        added.added = True
        return added

    def _group_by_sentence(self) -> list[list[Profile]]:
        """This also gives each profile its `place`."""
        # One list more, since a given span in a text with no sentences counts as in the first.
        list_count = len(self.sentences) + 1
        by_sentence: list[list[Profile]] = [[] for _ in range(list_count)]
        for own in self.profiles:
            sentence = by_sentence[own.mention.sentence]
            own.place = len(sentence)
            if not own.added:
                sentence.append(own)
        return by_sentence

    def _mark_nesting(self) -> None:
        """Give each profile its `depth`, and relate it to the mention just around it."""
        # The mentions that are still open, the outermost first, each with the offset of its end.
        around: dict[Profile, int] = {}
        for own in self.profiles:
            if own.added:
                continue
            start, end = own.mention.span
            around = {outer: outer_end for outer, outer_end in around.items() if outer_end > start}
            own.depth = len(around)
            if around:
                innermost = next(reversed(around))
                _relate_nested(innermost, own)
            around[own] = end


def _make_coordination(whole: Profile) -> None:
    """`Sari dan Budi` is neither a name nor a singular, though its head is both."""
    whole.coordination = True
    whole.plural = True
    whole.kind = "nominal"
    whole.name = ()
    whole.person = THIRD_PERSON


def _relate_nested(outer: Profile, inner: Profile) -> None:
    tokens_after = outer.mention.end - inner.mention.end
    if inner.role == "possessor" and tokens_after <= _MOST_TOKENS_AFTER_OWNER:
        outer.possessor = inner.mention

    # In `juru bicara lembaga itu` (the spokesman of that institution), the demonstrative belongs
    # to the inner phrase: it is the institution that is already known.
    if inner.pointing and tokens_after == 0 and noun_class(inner.noun):
        outer.pointing = False


def _with_turn_labels(
    spans: Mapping[Span, float], turns: list[Turn], tokens: list[Token]
) -> dict[Span, float]:
    """Before a turn's colon, the speaker's name is a sure mention, and the only one."""
    starts_in_labels: set[int] = set()
    for turn in turns:
        label = tokens[turn.first : turn.colon]
        starts_in_labels.update(token.start for token in label)

    kept = {}
    for span, chance in spans.items():
        start, _ = span
        if start not in starts_in_labels:
            kept[span] = chance
    for turn in turns:
        kept[turn.label] = 1.0
    return kept


def _turns_by_position(turns: list[Turn]) -> dict[int, Turn]:
    turn_at = {}
    for turn in turns:
        for position in range(turn.colon, turn.end):
            turn_at[position] = turn
    return turn_at


def _find_labels(turns: list[Turn], mentions: list[Mention]) -> dict[Mention, str]:
    name_at = {turn.label: turn.name for turn in turns}
    return {mention: name_at[mention.span] for mention in mentions if mention.span in name_at}
