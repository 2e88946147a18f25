"""The other start for a student: a small pretrained encoder, under the teacher's heads."""

import numpy as np
import torch

from padan.coref.resolvers.encoder.pretrained import Pretrained
from training.compact.distilling import bridge_between, taught_states
from training.compact.student import Run, Student
from training.compact.teacher import Lecture, teacher_model, windows_of
from training.compact.vocabulary import Vocabulary

_NAME = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
"""It numbers its subwords as the teacher does."""


@torch.no_grad()
def minilm_student(vocabulary: Vocabulary, usual: np.ndarray, sample: list[Lecture]) -> Student:
    """The heads read its states through the linear map that takes them closest to the teacher's."""
    teacher = teacher_model()
    student = Student.copy_of(Pretrained(_NAME), teacher.depth, vocabulary, None)
    states = torch.cat([read.states for read in Run(student, windows_of(sample)).encoded()])
    centre, spread = states.mean(0), states.std(0)
    heads = {name: torch.tensor(weights) for name, weights in teacher.heads.items()}
    mean, deviation = torch.tensor(usual[:, -1])
    wanted = (taught_states(sample)[-1] * deviation + mean - heads["centre"]) / heads["spread"]
    token = bridge_between((states - centre) / spread, wanted) @ heads["token"]
    student.heads = heads | {"centre": centre, "spread": spread, "token": token[:-1]}
    student.heads["token_bias"] += token[-1]
    for name in ("attends", "attended"):  # Its attention heads are not the teacher's.
        student.heads[name].zero_()
    return student
