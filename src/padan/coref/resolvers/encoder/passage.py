"""The mentions that the network found, with the chain that it sees each in.

The network scores more items than a user should see. An item is shown as a mention if it shares
its chain with another mention, or if it is a name or a free pronoun. In `Sari membeli rumah di
Bogor.` (Sari bought a house in Bogor), `Sari` and `Bogor` are shown, but `rumah` is shown only if
something else refers to the house.
"""

from collections import defaultdict

from padan.coref.document import Span
from padan.coref.mentions import Mention, Passage, tag_proper_nouns
from padan.coref.resolvers.encoder.clustering import Clustering
from padan.coref.resolvers.encoder.descriptions import INDEFINITE, POINTING, TURN_LABEL
from padan.coref.resolvers.encoder.reading import Reading
from padan.coref.resolvers.encoder.scored_item import Scored
from padan.indonesian.phrases import is_proper
from padan.indonesian.pronoun_classes import CLASSES

# Outside a chain, an item must be at least this likely to be a mention.
_LIKELY = 0.5

# The class of `-nya`, which is often no pronoun at all: `akhirnya` means "finally".
_CLITIC_CLASS = "his, her or its"

# In words. `mereka berdua` (the two of them) is a pronoun, but `saya dan Budi` (Budi and I) is not.
_LONGEST_PRONOUN = 2


class ScoredPassage(Passage):
    """A passage whose mentions are the network's items, or the `given` spans.

    Attributes:
        clustering: the chains of all items.
        words: each token in lower case.
        number_of: the number of each mention's item. A given span of white space has none.
        mention_of: the reverse. Speech, and an item that is not shown, has no mention.
        foreseen: the mentions of each of the network's chains, in the order of reading.
    """

    def __init__(self, reading: Reading, clustering: Clustering, given: list[Span] | None) -> None:
        self.clustering = clustering
        self.words = reading.words
        tag_proper_nouns(reading.sentences)

        scored = clustering.scored
        chains = _chains_without_speech(clustering)
        # The items that are shown, by their spans.
        number_at: dict[Span, int] = {}
        for numbers in chains.values():
            is_linked = len(numbers) > 1
            first = scored[numbers[0]]
            if given or is_linked or _stands_alone(first, reading):
                for number in numbers:
                    number_at[scored[number].item.span] = number
        spans = number_at if given is None else given
        super().__init__(reading.text, reading.sentences, spans)

        self.number_of = {
            mention: number_at[mention.span]
            for mention in self.mentions
            if mention.span in number_at
        }
        self.mention_of = {number: mention for mention, number in self.number_of.items()}
        self.foreseen = {
            chain: [self.mention_of[number] for number in numbers]
            for chain, numbers in chains.items()
            if numbers[0] in self.mention_of
        }
        self._correct_kinds()

    def form_of(self, mention: Mention) -> str:
        """One of `descriptions.FORMS`."""
        number = self.number_of[mention]
        return self.clustering.scored[number].form

    def confidence(self, one: Mention, other: Mention) -> float:
        """The probability that a link between the two is right."""
        return self.clustering.confidence(self.number_of[one], self.number_of[other])

    def _correct_kinds(self) -> None:
        """The network's classes of pronouns hold spellings of chat that a `Passage` lacks."""
        for mention in self.number_of:
            if self.form_of(mention) in CLASSES:
                mention.kind = "pronoun"
            elif mention.kind == "pronoun" and len(mention.words) > _LONGEST_PRONOUN:
                mention.kind = "nominal"


def _chains_without_speech(clustering: Clustering) -> dict[int, list[int]]:
    """For each chain, the numbers of its items that are no speech."""
    chains = defaultdict(list)
    for number, chain in enumerate(clustering.chain_of.tolist()):
        if not clustering.scored[number].item.is_speech:
            chains[chain].append(number)
    return chains


def _stands_alone(scored: Scored, reading: Reading) -> bool:
    """Whether it is a mention outside any chain, as only a name or a free pronoun is."""
    item = scored.item
    form = scored.form
    if item.chance < _LIKELY or form == _CLITIC_CLASS:
        return False
    if form in CLASSES or form == TURN_LABEL:
        return True

    tokens = reading.tokens[item.first : item.last + 1]
    if form in (POINTING, INDEFINITE) or tokens[-1].clitic:
        return False
    # Text in lower case hides its names, so there any plain phrase may be one.
    return any(map(is_proper, tokens)) or reading.is_lower_case
