"""Fitting a ranker to annotated documents."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from math import nan

import numpy as np

from padan.coref.chains import run_passes
from padan.coref.document import Document, Span
from padan.coref.resolvers.ranker.boosting import fit_classifier, fit_ranker
from padan.coref.resolvers.ranker.detection import detect
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.forest import Forest
from padan.coref.resolvers.ranker.model import Ranker
from padan.coref.resolvers.ranker.passes import ranker_passes
from padan.coref.resolvers.ranker.referents import Referents
from padan.coref.resolvers.ranker.spans import candidate_spans, span_features
from padan.coref.resolvers.ranker.teacher import Answer, Example, Teacher, weight_of
from padan.coref.resolvers.ranker.words import Words
from padan.errors import InputError
from padan.indonesian.frontend import front_end
from padan.runtime.workers import Progress

log = logging.getLogger("padan")

_PARTS = 4
"""The linking passes learn from mentions that a detector found in a part that it was not trained on."""
_QUESTIONS = ("apposition", "phrase", "pronoun")
_FEW_MENTIONS = 2000


class Lesson:
    """One annotated document, parsed as raw text."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.marked = {span for chain in document.clusters for span in chain}
        self.sentences = front_end().parse(document.text, tokens=document.tokens)
        self.words = Words(self.sentences)
        self.coverage = len(self.marked) / max(1, len(self.words.tokens))
        self.candidates = spans = candidate_spans(self.words)
        tokens = self.words.tokens
        columns = span_features(self.words, spans) | {
            "coverage": np.full(len(spans.first), self.coverage)
        }
        right = [
            (tokens[i].start, tokens[j].end) in self.marked
            for i, j in zip(spans.first, spans.last, strict=True)
        ]
        rows = np.stack(list(columns.values()), axis=1, dtype=np.float32)
        self.spans = Example(list(columns), rows, np.array(right, bool), weight_of(document))
        self.answers: list[tuple[Discourse, list[Answer]]] = []
        """Filled in by `examples`."""

    def examples(self, detected: dict[Span, float]) -> list[tuple[str, Example]]:
        """From its own mentions and from the detected ones, since the ranker meets both."""
        text = self.document.text
        cut = front_end().parse(text, self.marked, self.document.tokens)
        examples = []
        for discourse in (
            Discourse(text, cut, Words(cut), dict.fromkeys(self.marked, nan), given=True),
            Discourse(text, self.sentences, self.words, detected, given=False),
        ):
            referents = Referents(discourse)
            teacher = Teacher(self.document, discourse, referents)
            run_passes(ranker_passes(teacher).items(), discourse, referents)
            examples += teacher.examples
            self.answers.append((discourse, teacher.answers))
        return examples


def lessons_of(documents: Sequence[Document]) -> list[Lesson]:
    return [Lesson(document) for document in documents if document.clusters]


def fit(
    lessons: list[Lesson], base: Ranker | None, jobs: int, progress: Progress | None = None
) -> Ranker:
    """With a `base`, new trees correct its scores."""
    report = progress or (lambda done: None)
    marked = sum(int(lesson.spans.right.sum()) for lesson in lessons)
    if not marked or all(
        len(chain) < 2 for lesson in lessons for chain in lesson.document.clusters
    ):
        raise InputError(
            "The corpus has no chains of noun phrases. Give annotated JSONL, SACR or CoNLL files."
        )
    if marked < _FEW_MENTIONS and not base:
        log.warning(
            "%d mentions are few to learn from. --base ranker builds on the shipped model.", marked
        )
    known = base.forests if base else {}
    coverage = float(np.percentile([lesson.coverage for lesson in lessons], 75))

    def detector(taught: list[Lesson]) -> Forest:
        return fit_classifier([lesson.spans for lesson in taught], known.get("mention"), jobs)

    forests = known | {"mention": detector(lessons)}
    examples: dict[str, list[Example]] = defaultdict(list)
    for part in range(_PARTS):
        report((part + 1) / 8)
        rest = [
            lesson
            for number, lesson in enumerate(lessons)
            if number % _PARTS != part and lesson.spans.right.any()
        ]
        forest = detector(rest) if len(rest) >= _PARTS else forests["mention"]
        for lesson in lessons[part::_PARTS]:
            for question, example in lesson.examples(detect(lesson.words, forest, coverage)):
                examples[question].append(example)
    for number, question in enumerate(_QUESTIONS):
        report((number + 5) / 8)
        if examples[question]:
            forests[question] = fit_ranker(examples[question], known.get(question), jobs)
        elif question not in known:
            log.warning(
                "The corpus has no example for the %s links, so the model will make none.", question
            )
    return Ranker(forests, coverage)
