"""What the whole document says about each of its tokens."""

from collections import Counter, defaultdict
from itertools import accumulate

from padan.coref.resolvers.ranker.forest import category
from padan.coref.resolvers.ranker.nouns import noun_class
from padan.indonesian import tags
from padan.indonesian.frontend import front_end
from padan.indonesian.lexicon import entry_of
from padan.indonesian.phrases import DEMONSTRATIVES
from padan.indonesian.pronouns import is_pronoun
from padan.indonesian.proper_nouns import find_proper
from padan.indonesian.tokens import Token

_OPEN_CLASSES = tags.NOMINAL | tags.VERBS - {tags.COPULA} | {tags.ADJECTIVE, tags.NUMERAL}
_CUES = frozenset(
    """menjadi bernama berjudul dikenal disebut dijuluki dipanggil alias nama diri seorang sebuah kedua satu
    sendiri lahir milik saat""".split()
)
PADDING = 3


class Words:
    """Parallel lists over the tokens. Each ends in a few blanks, so that looking past either end is safe."""

    def __init__(self, sentences: list[list[Token]]) -> None:
        lexicon = front_end().lexicon
        self.tokens = tokens = [token for sentence in sentences for token in sentence]
        blanks, noes = [""] * PADDING, [False] * PADDING
        self.lower = [token.text.lower() for token in tokens] + blanks
        self.tag = [token.tag for token in tokens] + blanks
        self.pronoun = [is_pronoun(token) or token.text.lower() == "nya" for token in tokens] + noes
        self.place = [place for sentence in sentences for place in range(len(sentence))] + [
            0
        ] * PADDING
        """In its sentence."""
        self.left = [left for sentence in sentences for left in range(len(sentence), 0, -1)] + [
            1
        ] * PADDING
        """Tokens from it to the end of its sentence."""
        self.entry = [entry_of(word, lexicon) for word in self.lower]
        for i in range(len(tokens)):
            # Before -nya the tagger often takes a verb for a noun.
            if (
                self.lower[i + 1] == "nya"
                and "v" in self.entry[i].classes
                and self.lower[i].startswith("me")
            ):
                self.tag[i] = self.tag[i] if "n" in self.entry[i].classes else tags.ACTIVE_VERB
        self.proper = find_proper(sentences, lexicon) + noes
        self.nominal = [
            (proper or tag in tags.NOMINAL) and not pronoun
            for proper, tag, pronoun in zip(self.proper, self.tag, self.pronoun, strict=True)
        ]
        self.tag_id = list(map(category, self.tag))
        self.cue_id = [
            category(tag if tag in _OPEN_CLASSES and word not in _CUES else word)
            for word, tag in zip(self.lower, self.tag, strict=True)
        ]
        """A function word itself, else the tag."""
        self.quoted = [
            marks % 2 for marks in accumulate(word in ('"', "“", "”") for word in self.lower)
        ]
        self.counts = Counter(self.lower)
        self.pointed = self._find_pointed()
        self.name_votes = self._count_votes()
        """For each word, how often it stands in a name of each type."""

    def _count_votes(self) -> dict[str, Counter[str]]:
        """The front end takes many unknown people for places. One that acts, and that nobody goes to, is a person."""
        votes: dict[str, Counter[str]] = defaultdict(Counter)
        acting, located = Counter[str](), set()
        for i, token in enumerate(self.tokens):
            if self.proper[i]:
                votes[self.lower[i]][token.name[2:]] += 1
                if self.lower[i - 1] in ("di", "ke") or self.entry[i].named == "location":
                    located.add(self.lower[i])
                alone = not self.place[i] or not (
                    self.nominal[i - 1] or self.tag[i - 1] == tags.PREPOSITION
                )
                acts = self.tag[i + 1] in (
                    tags.ACTIVE_VERB,
                    tags.INTRANSITIVE_VERB,
                    tags.AUXILIARY,
                    tags.ADVERB,
                )
                acting[self.lower[i]] += (
                    alone and acts and token.text.istitle() and not noun_class(self.lower[i])
                )
        for word in {word for word, count in acting.items() if count} - located:
            votes[word]["person"] += votes[word].pop("place", 0) + votes[word].pop("", 0)
        return votes

    def _find_pointed(self) -> list[int]:
        """For each noun, the tokens until the same noun comes with a demonstrative; -1 if it never does."""
        distances, later = [-1] * len(self.lower), dict[str, int]()
        for i in reversed(range(len(self.tokens))):
            if self.nominal[i]:
                distances[i] = later.get(self.lower[i], i - 1) - i
                if self.lower[i + 1] in DEMONSTRATIVES or (
                    self.nominal[i + 1] and self.lower[i + 2] in DEMONSTRATIVES
                ):
                    later[self.lower[i]] = i
        return distances

    def find_head(self, first: int, end: int) -> int:
        """The first noun, name or pronoun after any determiners and classifier."""
        for i in range(first, end):
            classifier = (
                i > first
                and self.lower[i] in ("orang", "buah", "ekor")
                and i + 1 < end
                and self.nominal[i + 1]
            )
            if (
                (self.nominal[i] or self.pronoun[i])
                and not classifier
                and (self.lower[i] not in ("salah", "seorang") or i + 1 == end)
            ):
                return i
        return next((i for i in range(end - 1, first, -1) if self.lower[i][:1].isalnum()), first)
