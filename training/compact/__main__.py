"""Train the shipped compact model: `python -m training.compact DATA FOLDER`."""

import argparse
import logging
from collections.abc import Callable
from pathlib import Path

import torch
from safetensors.numpy import load, save

from padan.coref.models import SHIPPED
from padan.coref.resolvers.encoder.heads import Sizes
from padan.coref.resolvers.encoder.learning.fitting import Schedule
from padan.coref.resolvers.training_checkpoint import Saves
from padan.runtime.workers import count_jobs
from training.compact.course import Course
from training.compact.distilling import distil, steps_of
from training.compact.imitation import Aims
from training.compact.minilm import minilm_student
from training.compact.narrowing import narrowed
from training.compact.student import Student
from training.compact.teacher import teacher_model, windows_of
from training.compact.thinning import thinned

TRIALS = {
    "minilm": Aims(states=1),
    "answers": Aims(temperature=0.01, states=0),
    "scores": Aims(states=0),
    "states": Aims(),
}
"""Designs to compare after a short training. All but the first start from the narrowed teacher."""

_TRIAL_STEPS = 38
_WIDE, _MIDDLE, _NARROW = 28_000_000, 14_000_000, 9_200_000
"""Weights in the layers, of which the teacher has 65 million.

Cutting in turns does less harm than one cut.
"""
_HEAD_SIZES, _LAST_ATTENTION_HEADS = Sizes(token=256, span=96, item=256, product=96, pair=96), 4
_FIRST_STEPS = 420
_READ_TWICE = ("ntrex", "icon")
"""Real news is the hardest genre, and a small part of the text."""
_EPOCHS = 3
_WORD_TENSORS = ("encoder.values.words", "encoder.scale.words", "encoder.tokenizer")


class Recipe:
    """Each stage's student is kept in the folder, so that a run can go on."""

    def __init__(self, data: Path, folder: Path) -> None:
        self._folder, self._course = folder, Course(data, folder)

    def shipped(self) -> bytes:
        return self._to_bytes(self._kept("last", self._last))

    def trial(self, design: str) -> bytes:
        course = self._course
        if design == "minilm":
            student = minilm_student(course.vocabulary, course.usual_states, course.sample(12_000))
        else:
            student = self._kept("middle", self._middle)
        steps = steps_of(course.lectures["labelled"], 0)[:_TRIAL_STEPS]
        distil(student, steps, Schedule(1), TRIALS[design], Saves(None, {}), count_jobs(None))
        return self._to_bytes(student)

    def _middle(self) -> Student:
        teacher, course = teacher_model(), self._course
        whole = Student.copy_of(teacher.pretrained(None), teacher.depth, course.vocabulary, teacher)
        return narrowed(
            narrowed(whole, course.sample(20_000), _WIDE), course.sample(30_000, 1), _MIDDLE
        )

    def _narrow(self) -> Student:
        course = self._course
        student = thinned(
            self._kept("middle", self._middle),
            course.sample(16_000),
            _HEAD_SIZES,
            _LAST_ATTENTION_HEADS,
        )
        steps = steps_of(course.everything(), 1)[:_FIRST_STEPS]
        distil(
            student,
            steps,
            Schedule(1, 1, 0.6),
            Aims(),
            Saves(self._folder / "first", {}),
            count_jobs(None),
        )
        return narrowed(student, course.sample(36_000, 5), _NARROW)

    def _last(self) -> Student:
        student, lectures = self._kept("narrow", self._narrow), self._course.everything()
        lectures += [lecture for lecture in lectures if lecture.genre in _READ_TWICE]
        steps = [step for epoch in range(_EPOCHS) for step in steps_of(lectures, 2 + epoch)]
        distil(
            student,
            steps,
            Schedule(_EPOCHS),
            Aims(),
            Saves(self._folder / "second", {}),
            count_jobs(None),
        )
        return student

    def _kept(self, name: str, make: Callable[[], Student]) -> Student:
        path = self._folder / f"{name}.pt"
        if not path.exists():
            torch.save(make(), path)
        return torch.load(path, weights_only=False)

    def _to_bytes(self, student: Student) -> bytes:
        return student.to_trained(windows_of(self._course.sample(4_000))).to_bytes()


def ship(model: bytes) -> None:
    """In two files, since one would be too large for the repository."""
    tensors = load(model)
    words = {name: tensors.pop(name) for name in _WORD_TENSORS}
    for name, part in (("words", words), ("layers", tensors)):
        (SHIPPED["compact"] / f"{name}.safetensors").write_bytes(save(part))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="the folder with `genres`, `indonesian` and the other corpora"
    )
    parser.add_argument("folder", type=Path, help="keeps the work, so that a run can go on")
    parser.add_argument(
        "--trial", choices=TRIALS, help="train this design briefly, into FOLDER/TRIAL.safetensors"
    )
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO)
    options.folder.mkdir(exist_ok=True)
    recipe = Recipe(options.data.resolve(), options.folder)
    if options.trial:
        (options.folder / f"{options.trial}.safetensors").write_bytes(recipe.trial(options.trial))
    else:
        ship(recipe.shipped())


if __name__ == "__main__":
    main()
