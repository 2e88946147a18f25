"""The teacher's lectures on all the text.

A folder keeps them, about 4 GB, so that they are given once.
"""

import pickle
import random
from pathlib import Path

import padan
from padan.runtime.workers import count_jobs, map_in_processes
from training.compact import texts, vocabulary
from training.compact.teacher import Lecture, Teacher, lectures_in, teacher_model, windows_of
from training.genres.variants import varied

_SAMPLED_DOCUMENTS = 24
_VARIANTS = 100
"""A seed that the teacher was not trained with."""


class Course:
    def __init__(self, data: Path, folder: Path) -> None:
        parts = {"labelled": texts.labelled(data)} | {
            name: texts.public(data, name) for name in texts.PUBLIC
        }
        self._folder, start = folder, folder / "vocabulary.pickle"
        if not start.exists():
            all_texts = [document.text for part in parts.values() for document in part]
            cut = vocabulary.cut(teacher_model().base(None).tokenizer, all_texts, data)
            sample = parts["labelled"][:: len(parts["labelled"]) // _SAMPLED_DOCUMENTS]
            start.write_bytes(pickle.dumps((cut, Teacher(cut).usual_states(sample))))
        self.vocabulary, self.usual_states = pickle.loads(start.read_bytes())
        parts["written"] = texts.written(data)
        waiting = [(name, part) for name, part in parts.items() if not self._path(name).exists()]
        list(map_in_processes(self._teach, waiting, count_jobs(None)))
        self.lectures = {name: lectures_in(self._path(name)) for name in parts}

    def everything(self) -> list[Lecture]:
        return [lecture for part in self.lectures.values() for lecture in part]

    def sample(self, subwords: int, seed: int = 0) -> list[Lecture]:
        """Of the labelled documents, to measure a model on."""
        found, labelled = [], self.lectures["labelled"]
        for lecture in random.Random(seed).sample(labelled, len(labelled)):
            found.append(lecture)
            subwords -= sum(map(len, windows_of([lecture])))
            if subwords < 0:
                break
        return found

    def _teach(self, part: tuple[str, list[padan.Document]]) -> None:
        name, documents = part
        Teacher(self.vocabulary).teach(
            varied(documents, _VARIANTS), self.usual_states, self._path(name)
        )

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.pickle"
