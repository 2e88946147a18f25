"""A passage with what the ranker knows about its words and mentions."""

from collections.abc import Mapping

from padan.coref.document import Span, opening_order
from padan.coref.mentions import Mention, Passage
from padan.coref.resolvers.ranker.conjuncts import find_conjuncts
from padan.coref.resolvers.ranker.nouns import noun_class
from padan.coref.resolvers.ranker.profiles import Profile, profile
from padan.coref.resolvers.ranker.words import Words
from padan.indonesian.tokens import Token
from padan.indonesian.turns import Turn, find_turns


class Discourse(Passage):
    def __init__(
        self,
        text: str,
        sentences: list[list[Token]],
        words: Words,
        spans: Mapping[Span, float],
        given: bool,
    ) -> None:
        """`spans` has each mention's chance of being one. Unless they are `given`, coordinations are added."""
        turns = find_turns(text, words.tokens)
        if turns and not given:
            spans = _with_labels(spans, turns, words.tokens)
        super().__init__(text, sentences, spans)
        self.words, self.given = words, given
        self.profiles = [profile(words, mention, spans[mention.span]) for mention in self.mentions]
        self.conjuncts = {members[-1]: members for members in find_conjuncts(words, self.profiles)}
        """Coordinated people and organisations, by the last of them."""
        self.coordinations = self._mark_coordinations()
        """The mention that spans them, by the last of them."""
        self.turn_at = {number: turn for turn in turns for number in range(turn.colon, turn.end)}
        """By the number of a token in it."""
        name_at = {turn.label: turn.name for turn in turns}
        self.labels = {
            mention: name_at[mention.span] for mention in self.mentions if mention.span in name_at
        }
        """The mentions that open a turn, with its speaker's name."""
        self.speakers = {name: mention for mention, name in reversed(self.labels.items())}
        """The first of them for each speaker."""
        self.by_sentence: list[list[Profile]] = [[] for _ in range(len(sentences) + 1)]
        around: list[Profile] = []
        for own in self.profiles:
            mention = own.mention
            mention.kind = own.kind
            own.place = len(self.by_sentence[mention.sentence])
            if own.added:
                continue
            around = [outer for outer in around if outer.mention.span[1] > mention.span[0]]
            own.depth = len(around)
            if around and own.role == "possessor" and around[-1].mention.end - mention.end < 2:
                around[-1].possessor = mention
            if (
                around
                and own.pointing
                and around[-1].mention.end == mention.end
                and noun_class(own.noun)
            ):
                around[
                    -1
                ].pointing = (
                    False  # In `juru bicara lembaga itu`, the institution is the known one.
                )
            around.append(own)
            self.by_sentence[mention.sentence].append(own)

    def _mark_coordinations(self) -> dict[Mention, Mention]:
        by_span = {own.mention.span: own for own in self.profiles}
        wholes = {}
        for last, members in self.conjuncts.items():
            span = members[0].span[0], last.span[1]
            if span not in by_span and not self.given:
                by_span[span] = profile(self.words, self.mention_at(0, span), 0)
                by_span[span].added = True
            if whole := by_span.get(span):
                whole.coordination = whole.plural = True
                whole.kind, whole.name, whole.person = "nominal", (), 3
                wholes[last] = whole.mention
        self.profiles = [by_span[span] for span in sorted(by_span, key=opening_order)]
        self.mentions = [own.mention for own in self.profiles]
        for index, mention in enumerate(self.mentions):
            mention.index = index
        return wholes


def _with_labels(
    spans: Mapping[Span, float], turns: list[Turn], tokens: list[Token]
) -> dict[Span, float]:
    """Before a turn's colon, the speaker's name is the only mention."""
    in_labels = {token.start for turn in turns for token in tokens[turn.first : turn.colon]}
    kept = {span: chance for span, chance in spans.items() if span[0] not in in_labels}
    return kept | {turn.label: 1.0 for turn in turns}
