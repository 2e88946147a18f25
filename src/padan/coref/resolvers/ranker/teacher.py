"""Training examples: the passes run on an annotated document, and its annotation answers their questions."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from padan.coref.document import Document
from padan.coref.resolvers.ranker.choice import Question
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.forest import Array
from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.referents import Referents
from padan.errors import InputError


class Example(NamedTuple):
    names: list[str]
    rows: Array
    right: Array
    weight: float


class Answer(NamedTuple):
    """A question without its features, for a model that reads the text itself."""

    forest: str
    mention: int
    chains: list[list[int]]
    right: list[bool]
    weight: float


def weight_of(document: Document) -> float:
    """How much a document counts in training: its `weight` field, or 1."""
    weight = document.extra.get("weight", 1)
    if not isinstance(weight, int | float) or not 0 < weight < 1000:
        raise InputError(
            f"Document {document.id!r} has the weight {weight!r}. Give a number above 0, such as 1."
        )
    return weight


class Teacher:
    """A mention that the annotators left unmarked is unknown, not wrong.

    In a document with `"style": "local"` each repeat of a name starts a new chain. There, chains that share a
    name are joined, and only pronouns and appositions are learned.
    """

    def __init__(self, document: Document, discourse: Discourse, referents: Referents) -> None:
        self._discourse, self._referents = discourse, referents
        self._local = document.extra.get("style") == "local"
        self._scale = weight_of(document) * (
            1 if discourse.given else 0.4
        )  # Detected mentions give noisier labels.
        self.examples: list[tuple[str, Example]] = []
        self.answers: list[Answer] = []
        self._chain = self._align(document)
        self._marked = set(self._chain)
        self._follow_names()

    def __call__(self, question: Question) -> tuple[int, float] | None:
        own = self._discourse.profiles[question.mention.index]
        chain = self._chain.get(own.mention.index)
        right = [
            chain is not None and self._chain_of(other.index) == chain
            for other in question.antecedents
        ]
        weight = self._scale * self._weight(question.forest, own, any(right))
        if weight:
            rows = question.rows()
            matrix = np.array([list(row.values()) for row in rows], np.float32)
            example = Example(list(rows[0]), matrix, np.array([*right, not any(right)]), weight)
            self.examples.append((question.forest, example))
            chains = question.chains(self._referents)
            self.answers.append(
                Answer(question.forest, question.mention.index, chains, right, weight)
            )
        if question.forest == "apposition" and any(right):
            return max(
                range(len(right)), key=lambda i: (right[i], question.antecedents[i].index)
            ), 1
        return (right.index(True), 1) if any(right) else None

    def _weight(self, forest: str, own: Profile, linked: bool) -> float:
        """An unmarked phrase is weak evidence for no link: without it, every repeated noun would corefer."""
        if forest == "phrase" and self._local:
            return 0
        if own.mention.index in self._marked:
            return 1
        if own.kind == "pronoun":
            return 0
        if forest == "phrase" and own.kind == "name":
            return 0.2
        return 0 if linked else 0.3

    def _chain_of(self, index: int) -> int | None:
        """Its annotated chain, or else the one that most of its present chain belongs to."""
        referent = self._referents[self._discourse.mentions[index]]
        if index in self._chain:
            return self._chain[index]
        chains = Counter(self._chain[i] for i in referent.indices[:20] if i in self._chain)
        return chains.most_common(1)[0][0] if chains else None

    def _align(self, document: Document) -> dict[int, int]:
        """Each mention's annotated chain, by its span, else by its head, else for a person by its last word."""
        by_span = {span: number for number, chain in enumerate(document.clusters) for span in chain}
        words = self._discourse.words
        starts = [token.start for token in words.tokens]
        by_head, by_end = {}, {}
        found = {mention.span for mention in self._discourse.mentions}
        for span, number in by_span.items():
            first, end = np.searchsorted(starts, span).tolist()
            if span not in found and first < end:
                by_head[words.find_head(first, end)] = by_end[end] = number
        chains = {}
        for own in self._discourse.profiles:
            titled = (
                by_end.get(own.mention.end)
                if own.name and own.depth == 0 and own.types[0] > 0.5
                else None
            )
            chain = by_span.get(own.mention.span, by_head.get(own.head, titled))
            if chain is not None:
                chains[own.mention.index] = chain
        return chains

    def _follow_names(self) -> None:
        """Mentions with the same name, or one that shortens a person's, are of one chain."""
        chain_of_name: dict[tuple[str, ...], int] = {}
        joined: dict[int, int] = {}
        named = [own for own in self._discourse.profiles if own.name and own.kind == "name"]
        for own in named:
            chain = self._chain.get(own.mention.index)
            if chain is None:
                continue
            known = chain_of_name.get(own.name)
            if known is not None and chain not in joined:
                joined[chain] = known
            chain = joined.setdefault(chain, chain)
            chain_of_name.setdefault(own.name, chain)
            if self._local and own.types[0] > 0.5:
                for word in own.name:
                    chain_of_name.setdefault((word,), chain)
        self._chain = {index: joined.get(chain, chain) for index, chain in self._chain.items()}
        for own in named:
            if own.name in chain_of_name:
                self._chain.setdefault(own.mention.index, chain_of_name[own.name])
