"""Cutting annotated documents into lessons, and ordering these into steps.

    page     one window, with the mentions and the speech that are marked in it
    lesson   a few pages in a row, so that links from one window to another are learned too
    batch    the lessons that one thread reads together: a long one, or several short ones
    step     the batches that run side by side, after which the weights change

A document of seven windows gives three lessons, of three pages, three pages and one.
"""

import random
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from padan.coref.document import Document
from padan.coref.resolvers.encoder.items import Item, by_window, items_at
from padan.coref.resolvers.encoder.learning.labels import Labels
from padan.coref.resolvers.encoder.reading import Reading, Window
from padan.coref.resolvers.encoder.subwords import Subwords
from padan.indonesian.frontend import front_end

_PAGES_IN_A_LESSON = 3
_BATCHES_IN_A_STEP = 2

# Short lessons are read together, until the batch has at least this size.
_LEAST_SUBWORDS = 300

# The batches of a step run side by side, so they should be of like size. They are sorted by size
# in runs of so many, which leaves the order of the whole epoch random.
_SORTED_TOGETHER = 32

_Value = TypeVar("_Value")


class Page(NamedTuple):
    """A window with what is marked in it."""

    window: Window
    mentions: list[Item]
    speech: list[Item]


class Lesson(NamedTuple):
    """A few pages in a row. The reading and the labels are those of their whole document."""

    reading: Reading
    labels: Labels
    pages: list[Page]


Batch = list[Lesson]


def lessons_of(document: Document, subwords: Subwords, window: int) -> Iterator[Lesson]:
    """The document's lessons, for an encoder that reads `window` subwords at once."""
    labels = Labels(document)
    sentences = front_end().parse(document.text, tokens=document.tokens)
    reading = Reading(document.text, sentences, subwords, window)
    for pages in _in_runs(_pages_of(reading, labels), _PAGES_IN_A_LESSON):
        yield Lesson(reading, labels, pages)


def size_of(batch: Batch) -> int:
    """The number of subwords that the encoder reads for it."""
    size = 0
    for lesson in batch:
        for page in lesson.pages:
            size += len(lesson.reading.ids(page.window))
    return size


def steps_of(lessons: list[Lesson], epochs: int) -> list[list[Batch]]:
    """The batches of each step, in a random order that is the same in every run."""
    rng = random.Random(0)
    steps = []
    for _ in range(epochs):
        shuffled = rng.sample(lessons, len(lessons))
        batches = list(_batches(shuffled))
        epoch: list[list[Batch]] = []
        for run in _in_runs(batches, _SORTED_TOGETHER):
            by_size = sorted(run, key=size_of)
            epoch += _in_runs(by_size, _BATCHES_IN_A_STEP)
        steps += rng.sample(epoch, len(epoch))
    return steps


def _in_runs(values: list[_Value], length: int) -> Iterator[list[_Value]]:
    """The values, so many at a time. The last run may be shorter."""
    for first in range(0, len(values), length):
        yield values[first : first + length]


def _batches(lessons: list[Lesson]) -> Iterator[Batch]:
    short_lessons: Batch = []
    for lesson in lessons:
        if size_of([lesson]) >= _LEAST_SUBWORDS:
            yield [lesson]
            continue
        short_lessons.append(lesson)
        if size_of(short_lessons) >= _LEAST_SUBWORDS:
            yield short_lessons
            short_lessons = []
    if short_lessons:
        yield short_lessons


def _pages_of(reading: Reading, labels: Labels) -> list[Page]:
    all_mentions = items_at(reading, labels.chain_of)
    all_speech = items_at(reading, labels.speakers or (), is_speech=True)
    outer_speech = _outermost(all_speech)
    mentions_by_window = by_window(reading, all_mentions)
    pages = []
    for window, mentions in zip(reading.windows, mentions_by_window, strict=True):
        speech = _parts_inside(window, outer_speech)
        pages.append(Page(window, mentions, speech))
    return pages


def _outermost(speech: list[Item]) -> list[Item]:
    """Without the speech within speech, since a token has only one label."""
    longest_first = sorted(speech, key=lambda item: (item.first, -item.last))
    found: list[Item] = []
    for item in longest_first:
        if not found or item.first > found[-1].last:
            found.append(item)
    return found


def _parts_inside(window: Window, speech: list[Item]) -> list[Item]:
    """The part of each stretch of speech that is in the window."""
    parts = []
    for item in speech:
        if item.first < window.end and item.last >= window.first:
            first = max(item.first, window.first)
            last = min(item.last, window.end - 1)
            # The part keeps the span of the whole, by which its speaker is known.
            parts.append(item._replace(first=first, last=last))
    return parts
