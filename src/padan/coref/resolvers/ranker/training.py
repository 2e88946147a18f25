"""Fitting a ranker to annotated documents.

1. The mention detector is fitted to all the documents.
2. The passes are run on each document twice, on its annotated mentions and on detected ones, and a
   `Teacher` keeps their questions as examples.
3. A forest is fitted for each kind of question.

A detector does too well on its own training data, and the passes must learn to live with its real
mistakes. So in step 2 the corpus is cut into parts, and each part's mentions are found by a
detector that was fitted to the other parts.
"""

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
from padan.coref.resolvers.ranker.span_features import span_features
from padan.coref.resolvers.ranker.spans import candidate_spans
from padan.coref.resolvers.ranker.training_examples import Answer, Example, Teacher, weight_of
from padan.coref.resolvers.ranker.words import Words
from padan.errors import InputError
from padan.indonesian.frontend import front_end
from padan.runtime.workers import Progress
from padan.settings import setting

log = logging.getLogger("padan")

_PARTS = 4
_QUESTIONS = ("apposition", "phrase", "pronoun")
# Progress is counted in forests: the detector, one more for each part, and one for each question.
_STEPS = 1 + _PARTS + len(_QUESTIONS)

# Below this many mentions, the user is advised to build on the shipped model.
_FEW_MENTIONS = 2000
# The document at this percentile of coverage counts as thoroughly annotated.
_THOROUGH_PERCENTILE = 75


class Lesson:
    """One annotated document, parsed as raw text.

    Attributes:
        document: the document itself.
        marked: its annotated mentions.
        sentences: its tokens, cut with no regard to those mentions.
        words: the facts about those tokens.
        coverage: its annotated mentions for each token.
        candidates: the spans that could be mentions.
        spans: those candidates as an example for the detector.
        answers: each discourse that the passes were run on, with the answers to their questions.
            `examples` fills it in.
    """

    def __init__(self, document: Document) -> None:
        self.document = document
        self.marked = {span for chain in document.clusters for span in chain}
        self.sentences = front_end().parse(document.text, tokens=document.tokens)
        self.words = Words(self.sentences)
        token_count = len(self.words.tokens)
        self.coverage = len(self.marked) / max(1, token_count)
        self.candidates = candidate_spans(self.words)
        self.spans = self._example_for_detector()
        self.answers: list[tuple[Discourse, list[Answer]]] = []

    def _example_for_detector(self) -> Example:
        tokens = self.words.tokens
        candidates = self.candidates
        columns = span_features(self.words, candidates, self.coverage)
        right = []
        for first, last in zip(candidates.first, candidates.last, strict=True):
            span = (tokens[first].start, tokens[last].end)
            right.append(span in self.marked)
        return Example(
            names=list(columns),
            rows=np.stack(list(columns.values()), axis=1, dtype=np.float32),
            right=np.array(right, bool),
            weight=weight_of(self.document),
        )

    def examples(self, detected: dict[Span, float]) -> list[tuple[str, Example]]:
        """Examples from its own mentions and from the detected ones, as a ranker meets both."""
        text = self.document.text
        # As with any given mentions, the text is parsed so that no token crosses their edges.
        sentences = front_end().parse(text, self.marked, self.document.tokens)
        marked = dict.fromkeys(self.marked, nan)
        with_marked = Discourse(text, sentences, Words(sentences), marked, given=True)
        with_detected = Discourse(text, self.sentences, self.words, detected, given=False)

        examples = []
        for discourse in (with_marked, with_detected):
            referents = Referents(discourse)
            teacher = Teacher(self.document, discourse, referents)
            passes = ranker_passes(teacher)
            run_passes(passes.items(), discourse, referents)
            examples += teacher.examples
            self.answers.append((discourse, teacher.answers))
        return examples


def lessons_of(documents: Sequence[Document]) -> list[Lesson]:
    """A lesson for each document that has any annotation."""
    return [Lesson(document) for document in documents if document.clusters]


def fit(
    lessons: list[Lesson], base: Ranker | None, jobs: int, progress: Progress | None = None
) -> Ranker:
    """A ranker for these lessons. With a `base`, the new trees correct its scores."""
    _check_corpus(lessons, has_base=base is not None)
    base_forests = base.forests if base else {}
    coverages = [lesson.coverage for lesson in lessons]
    coverage = float(np.percentile(coverages, _THOROUGH_PERCENTILE))

    def fit_detector(taught: list[Lesson]) -> Forest:
        spans = [lesson.spans for lesson in taught]
        return fit_classifier(spans, base_forests.get("mention"), jobs)

    def report(steps_done: int) -> None:
        if progress:
            progress(steps_done / _STEPS)

    forests = base_forests | {"mention": fit_detector(lessons)}

    examples: dict[str, list[Example]] = defaultdict(list)
    for part in range(_PARTS):
        report(1 + part)
        rest = _lessons_outside(part, lessons)
        # A tiny corpus has too little left to fit another detector to.
        detector = fit_detector(rest) if len(rest) >= _PARTS else forests["mention"]
        for lesson in lessons[part::_PARTS]:
            detected = detect(lesson.words, detector, coverage)
            for question, example in lesson.examples(detected):
                examples[question].append(example)

    for number, question in enumerate(_QUESTIONS):
        report(1 + _PARTS + number)
        if examples[question]:
            base_forest = base_forests.get(question)
            forests[question] = fit_ranker(examples[question], base_forest, jobs)
        elif question not in base_forests:
            log.warning(
                "The corpus has no example for the %s links, so the model will make none.", question
            )
    return Ranker(forests, coverage)


def _check_corpus(lessons: list[Lesson], has_base: bool) -> None:
    """Refuse a corpus that can teach nothing, and warn of a small one."""
    mention_count = 0
    has_link = False
    for lesson in lessons:
        mention_count += int(lesson.spans.right.sum())
        has_link |= any(len(chain) > 1 for chain in lesson.document.clusters)

    if not mention_count or not has_link:
        raise InputError(
            "The corpus has no chains of noun phrases. Give annotated JSONL, SACR or CoNLL files."
        )
    if mention_count < _FEW_MENTIONS and not has_base:
        log.warning(
            "%d mentions are few to learn from. %s builds on the shipped model.",
            mention_count,
            setting("base", "ranker"),
        )


def _lessons_outside(part: int, lessons: list[Lesson]) -> list[Lesson]:
    """The lessons of the other parts that have a mention for a detector to learn."""
    return [
        lesson
        for number, lesson in enumerate(lessons)
        if number % _PARTS != part and lesson.spans.right.any()
    ]
