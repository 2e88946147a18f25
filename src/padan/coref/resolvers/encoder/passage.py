"""The mentions that the network found, with the chain that it sees each in."""

from collections import defaultdict

from padan.coref.document import Span
from padan.coref.mentions import Mention, Passage, tag_proper_nouns
from padan.coref.resolvers.encoder.clustering import Clustering
from padan.coref.resolvers.encoder.reading import Reading
from padan.indonesian.phrases import is_proper
from padan.indonesian.pronoun_classes import CLASSES

_LIKELY = 0.5


class ScoredPassage(Passage):
    def __init__(self, reading: Reading, clustering: Clustering, given: list[Span] | None) -> None:
        self.clustering, self.words = clustering, reading.words
        tag_proper_nouns(reading.sentences)
        numbers = defaultdict(list)
        for number, chain in enumerate(clustering.chain_of.tolist()):
            if not clustering.scored[number].item.is_speech:
                numbers[chain].append(number)
        chains = [
            each
            for each in numbers.values()
            if given or len(each) > 1 or self._stands_alone(each[0], reading)
        ]
        number_at = {
            clustering.scored[number].item.span: number for chain in chains for number in chain
        }
        super().__init__(reading.text, reading.sentences, number_at if given is None else given)
        self.number_of = {
            mention: number_at[mention.span]
            for mention in self.mentions
            if mention.span in number_at
        }
        """Each mention's item. A given span of white space has none."""
        self.mention_of = {number: mention for mention, number in self.number_of.items()}
        self.foreseen = {
            chain: [self.mention_of[number] for number in members]
            for chain, members in numbers.items()
            if members[0] in self.mention_of
        }
        """The mentions of each of the network's chains, in the order of reading."""
        for mention in self.number_of:
            if self.form_of(mention) in CLASSES:
                mention.kind = "pronoun"
            elif mention.kind == "pronoun" and len(mention.words) > 2:
                mention.kind = "nominal"  # saya dan Budi

    def form_of(self, mention: Mention) -> str:
        return self.clustering.scored[self.number_of[mention]].form

    def confidence(self, one: Mention, other: Mention) -> float:
        return self.clustering.confidence(self.number_of[one], self.number_of[other])

    def _stands_alone(self, number: int, reading: Reading) -> bool:
        """Outside a chain, only a name or a free pronoun is a mention. Text in lower case hides its names."""
        item, form = self.clustering.scored[number].item, self.clustering.scored[number].form
        if item.chance < _LIKELY or form == "his, her or its":
            return False
        if form in (*CLASSES, "turn label"):
            return True
        tokens = reading.tokens[item.first : item.last + 1]
        is_plain = form not in ("pointing", "indefinite") and not tokens[-1].clitic
        return is_plain and (any(map(is_proper, tokens)) or reading.is_lower_case)
