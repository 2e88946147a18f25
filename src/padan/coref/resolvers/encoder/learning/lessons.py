"""Cutting annotated documents into lessons of a few windows, and ordering these into steps."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from padan.coref.document import Document
from padan.coref.resolvers.encoder.learning.labels import Labels
from padan.coref.resolvers.encoder.reading import Reading, Window
from padan.coref.resolvers.encoder.scores import by_window, items_at
from padan.coref.resolvers.encoder.selection import Item
from padan.coref.resolvers.encoder.subwords import Subwords
from padan.indonesian.frontend import front_end

_MOST_WINDOWS = 3
_LEAST_SUBWORDS = 300
"""Short lessons are read together, up to at least this size."""
_BATCHES_IN_A_STEP = 2
_SORTED_TOGETHER = 32
"""Batches. Those of a step run side by side, so they should be of like size."""


class Page(NamedTuple):
    """A window with what is marked in it."""

    window: Window
    mentions: list[Item]
    speech: list[Item]


class Lesson(NamedTuple):
    reading: Reading
    labels: Labels
    pages: list[Page]


Batch = list[Lesson]


def lessons_of(document: Document, subwords: Subwords, window: int) -> Iterator[Lesson]:
    labels = Labels(document)
    reading = Reading(
        document.text, front_end().parse(document.text, tokens=document.tokens), subwords, window
    )
    mentions = by_window(reading, items_at(reading, labels.chain_of))
    speech = _outermost(items_at(reading, labels.speakers or (), is_speech=True))
    pages = [
        Page(window, marked, _inside(window, speech))
        for window, marked in zip(reading.windows, mentions, strict=True)
    ]
    for first in range(0, len(pages), _MOST_WINDOWS):
        yield Lesson(reading, labels, pages[first : first + _MOST_WINDOWS])


def size_of(batch: Batch) -> int:
    return sum(len(lesson.reading.ids(page.window)) for lesson in batch for page in lesson.pages)


def steps_of(lessons: list[Lesson], epochs: int) -> list[list[Batch]]:
    """The batches of each step, in an order that is the same in every run."""
    rng, steps = random.Random(0), []
    for _ in range(epochs):
        batches = list(_batches(rng.sample(lessons, len(lessons))))
        epoch = []
        for first in range(0, len(batches), _SORTED_TOGETHER):
            alike = sorted(batches[first : first + _SORTED_TOGETHER], key=size_of)
            epoch += [
                alike[at : at + _BATCHES_IN_A_STEP]
                for at in range(0, len(alike), _BATCHES_IN_A_STEP)
            ]
        steps += rng.sample(epoch, len(epoch))
    return steps


def _batches(lessons: list[Lesson]) -> Iterator[Batch]:
    short: Batch = []
    for lesson in lessons:
        if size_of([lesson]) >= _LEAST_SUBWORDS:
            yield [lesson]
            continue
        short.append(lesson)
        if size_of(short) >= _LEAST_SUBWORDS:
            yield short
            short = []
    if short:
        yield short


def _outermost(speech: list[Item]) -> list[Item]:
    found: list[Item] = []
    for item in sorted(speech, key=lambda item: (item.first, -item.last)):
        if not found or item.first > found[-1].last:
            found.append(item)
    return found


def _inside(window: Window, speech: list[Item]) -> list[Item]:
    """The part of each stretch that is in the window. It keeps the whole's span, by which its speaker is known."""
    return [
        item._replace(first=max(item.first, window.first), last=min(item.last, window.end - 1))
        for item in speech
        if item.first < window.end and item.last >= window.first
    ]
