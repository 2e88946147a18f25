"""What the neural model makes of a text, kept on disk: its hidden states and all its scores."""

import pickle
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
import onnxruntime

import padan
from padan.coref.models import SHIPPED
from padan.coref.resolvers.encoder.building import built
from padan.coref.resolvers.encoder.heads import Encoded, Heads, NumPyOperations
from padan.coref.resolvers.encoder.learning.lessons import Lesson, lessons_of
from padan.coref.resolvers.encoder.learning.losses import false_mentions
from padan.coref.resolvers.encoder.scores import Memory
from padan.coref.resolvers.encoder.selection import (
    Item,
    possible_spans,
    select_mentions,
    select_speech,
)
from padan.coref.resolvers.encoder.stored import Trained
from padan.coref.resolvers.encoder.subwords import Subwords
from training.compact.vocabulary import Vocabulary

MATCHED = (3, 6, 9)
"""The states after so many layers are kept."""
STEPS = 24
"""They are standardised, and rounded to this many steps a deviation."""


class Opinion(NamedTuple):
    """The teacher's scores for one window."""

    first_row: int
    """Of its states, in the file beside."""
    items: list[Item]
    spans: np.ndarray
    speech: np.ndarray
    types: np.ndarray
    alone: np.ndarray
    pairs: np.ndarray


class Lecture(NamedTuple):
    lesson: Lesson
    genre: str
    opinions: list[Opinion]
    states: np.ndarray
    """A row for each subword of its part of the corpus."""


def teacher_model() -> Trained:
    return Trained.from_bytes(SHIPPED["neural"].read_bytes(), SHIPPED["neural"])


class Teacher:
    """It reads with the student's vocabulary, so that the two have states for the same subwords."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._trained = teacher_model()
        self._subwords = Subwords(vocabulary.tokenizer)
        files = built(self._trained, SHIPPED["neural"].read_bytes(), None, integers=True)
        self._words, self._positions = (
            np.load(files.words)[vocabulary.kept],
            np.load(files.positions),
        )
        graph = onnx.load(files.graph)
        norms = [
            node.output[0] for node in graph.graph.node if node.op_type == "LayerNormalization"
        ]
        # The first norm is the embeddings', and each layer has two. The last state is an output
        # already.
        graph.graph.output.extend(
            onnx.ValueInfoProto(name=norms[2 * layers]) for layers in MATCHED[:-1]
        )
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.enable_mem_pattern = 1, False
        self._session = onnxruntime.InferenceSession(
            graph.SerializeToString(), options, disabled_optimizers=["SkipLayerNormFusion"]
        )

    def usual_states(self, documents: list[padan.Document]) -> np.ndarray:
        """The mean and the deviation of the matched states."""
        windows = [
            lesson.reading.ids(lesson.pages[0].window) for _, lesson in self._lessons(documents)
        ]
        states = np.concatenate([self._read(ids)[1][2:-1] for ids in windows])
        return np.stack([states.mean(0), states.std(0)])

    def teach(self, documents: list[padan.Document], usual: np.ndarray, path: Path) -> None:
        taught, row = [], 0
        with path.with_suffix(".states").open("wb") as file:
            for genre, lesson in self._lessons(documents):
                memory, opinions = Memory(lesson.reading, NumPyOperations()), []
                for number, page in enumerate(lesson.pages):
                    encoded, states = self._read(lesson.reading.ids(page.window))
                    file.write(
                        np.round(STEPS * (states - usual[0]) / usual[1])
                        .clip(-127, 127)
                        .astype(np.int8)
                        .data
                    )
                    opinions.append(Opinion(row, *self._scores(lesson, number, encoded, memory)))
                    row += len(states)
                taught.append((lesson, genre, opinions))
        path.write_bytes(pickle.dumps((taught, (row, *usual.shape[1:]))))

    def _lessons(self, documents: list[padan.Document]) -> Iterator[tuple[str, Lesson]]:
        for document in documents:
            for lesson in lessons_of(document, self._subwords, self._trained.shape.window):
                yield document.extra["genre"], lesson

    def _read(self, ids: np.ndarray) -> tuple[Encoded, np.ndarray]:
        words = self._words[ids]
        embedded = words["values"] * words["scale"][:, None] + self._positions[: len(ids)]
        last, *outputs = (each[0] for each in self._session.run(None, {"embedded": embedded[None]}))
        shown, earlier = outputs[: 1 - len(MATCHED)], outputs[1 - len(MATCHED) :]
        by_head = [
            each.reshape(len(ids), self._trained.shape.heads, -1).swapaxes(0, 1) for each in shown
        ]
        return Encoded(last, np.concatenate(by_head[::2]), np.concatenate(by_head[1::2])), np.stack(
            [*earlier, last], 1
        )

    def _scores(self, lesson: Lesson, number: int, encoded: Encoded, memory: Memory) -> list:
        """In a labelled document it is asked about the labelled items, so that the labels can teach
        as well.
        """
        reading, page = lesson.reading, lesson.pages[number]
        heads = Heads(self._trained.heads, NumPyOperations(), reading, page.window, encoded)
        spans = possible_spans(reading, page.window)
        span_scores, speech = heads.spans(*spans)[:, 0], heads.speech()
        found = select_mentions(reading, page.window, spans, span_scores)
        if lesson.labels.chain_of:
            items = page.mentions + false_mentions(page, found) + page.speech
        else:
            items = found + select_speech(reading, page.window, speech)
        answers = memory.answer(heads, page.window, items)[1:] if items else np.zeros((3, 0))
        return [items, *(scores.astype(np.float16) for scores in (span_scores, speech, *answers))]


def lectures_in(path: Path) -> list[Lecture]:
    """What `Teacher.teach` wrote."""
    taught, shape = pickle.loads(path.read_bytes())
    states = np.memmap(path.with_suffix(".states"), np.int8, "r", shape=shape)
    return [Lecture(*each, states) for each in taught]


def windows_of(lectures: list[Lecture]) -> list[np.ndarray]:
    return [each.lesson.reading.ids(page.window) for each in lectures for page in each.lesson.pages]
