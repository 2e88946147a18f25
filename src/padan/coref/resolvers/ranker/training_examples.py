"""Training examples for the learned passes.

The passes are run on an annotated document just as they are in use, but a `Teacher` answers their
questions, from the annotation. It keeps each question with its right answers as an example. So
the model learns from the same candidates and the same half-built chains that it will meet.

Annotation may be partial. A mention that the annotators left unmarked is unknown, not wrong, and
its questions count little or nothing.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from padan.coref.document import Document
from padan.coref.mentions import Mention
from padan.coref.resolvers.ranker.alignment import align, follow_names
from padan.coref.resolvers.ranker.choice import Question
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.forest import Array
from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.referents import Referents
from padan.errors import InputError

# A document's own `weight` must be below this.
_WEIGHT_LIMIT = 1000

# Detected mentions give noisier labels than the annotators' own.
_DETECTED_WEIGHT = 0.4
# For a name that is unmarked. The annotation may still tell its chain, through its other uses.
_UNMARKED_NAME_WEIGHT = 0.2
# An unmarked phrase is weak evidence for no link. Without it, every repeated noun would corefer.
_UNMARKED_PHRASE_WEIGHT = 0.3

# For an unmarked candidate, so many of its chain's first mentions vote on what it is.
_VOTING_MENTIONS = 20

# The confidence of the teacher's answers.
_SURE = 1


class Example(NamedTuple):
    """One question, or all the candidate spans of a document, as a forest learns from it.

    Attributes:
        names: the name of each feature.
        rows: a matrix with a row for each possible answer, and a column for each feature.
        right: for each row, whether it is a right answer.
        weight: how much the example counts.
    """

    names: list[str]
    rows: Array
    right: Array
    weight: float


class Answer(NamedTuple):
    """A question without its features, for a model that reads the text itself.

    Attributes:
        forest: the kind of question.
        mention: the index of the mention to resolve.
        chains: a few mentions of each candidate chain, from `Question.chains`.
        right: for each candidate, whether it is a right answer.
        weight: how much the question counts.
    """

    forest: str
    mention: int
    chains: list[list[int]]
    right: list[bool]
    weight: float


def weight_of(document: Document) -> float:
    """How much a document counts in training: its `weight` field, or 1."""
    weight = document.extra.get("weight", 1)
    if not isinstance(weight, int | float) or not 0 < weight < _WEIGHT_LIMIT:
        raise InputError(
            f"Document {document.id!r} has the weight {weight!r}. Give a number above 0, such as 1."
        )
    return weight


class Teacher:
    """A `Chooser` that knows the right answers for one document.

    In a document with `"style": "local"`, each repeat of a name starts a new chain. There, chains
    that share a name are joined, and only pronouns and appositions are learned.

    Attributes:
        examples: the questions so far, each after the name of its forest.
        answers: the same questions without their features.
    """

    def __init__(self, document: Document, discourse: Discourse, referents: Referents) -> None:
        self.examples: list[tuple[str, Example]] = []
        self.answers: list[Answer] = []
        self._discourse = discourse
        self._referents = referents
        self._is_local = document.extra.get("style") == "local"
        self._document_weight = weight_of(document)
        if not discourse.given:
            self._document_weight *= _DETECTED_WEIGHT

        alignment = align(document, discourse)
        self._marked = set(alignment)
        self._annotated_chain = follow_names(alignment, discourse, shortened=self._is_local)

    def __call__(self, question: Question) -> tuple[int, float] | None:
        """Keep the question as an example, and choose a right candidate if it has one."""
        index = question.mention.index
        own = self._discourse.profiles[index]
        chain = self._annotated_chain.get(index)
        right = [
            chain is not None and self._chain_of(other) == chain for other in question.antecedents
        ]
        has_link = any(right)

        weight = self._document_weight * self._weight(question.forest, own, has_link)
        if weight:
            self._keep(question, right, weight)
        if not has_link:
            return None
        return _best_answer(question, right), _SURE

    def _chain_of(self, mention: Mention) -> int | None:
        """Its annotated chain, or else the one that most of its present chain belongs to."""
        annotated = self._annotated_chain
        if mention.index in annotated:
            return annotated[mention.index]
        voters = self._referents[mention].indices[:_VOTING_MENTIONS]
        votes = Counter(annotated[index] for index in voters if index in annotated)
        if not votes:
            return None
        [(winner, _)] = votes.most_common(1)
        return winner

    def _weight(self, forest: str, own: Profile, has_link: bool) -> float:
        """How far the annotation can be trusted on a question about `own`, from 0 to 1."""
        if forest == "phrase" and self._is_local:
            return 0
        if own.mention.index in self._marked:
            return 1
        if own.kind == "pronoun":
            return 0
        if forest == "phrase" and own.kind == "name":
            return _UNMARKED_NAME_WEIGHT
        return 0 if has_link else _UNMARKED_PHRASE_WEIGHT

    def _keep(self, question: Question, right: list[bool], weight: float) -> None:
        rows = question.rows()
        values = [list(row.values()) for row in rows]
        # The last row is for joining no chain.
        right_rows = [*right, not any(right)]
        example = Example(
            names=list(rows[0]),
            rows=np.array(values, np.float32),
            right=np.array(right_rows),
            weight=weight,
        )
        self.examples.append((question.forest, example))

        chains = question.chains(self._referents)
        answer = Answer(question.forest, question.mention.index, chains, right, weight)
        self.answers.append(answer)


def _best_answer(question: Question, right: list[bool]) -> int:
    """The first right candidate, or for an apposition the one that is last in the text."""
    if question.forest != "apposition":
        return right.index(True)
    numbers = [number for number, is_right in enumerate(right) if is_right]
    return max(numbers, key=lambda number: question.antecedents[number].index)
