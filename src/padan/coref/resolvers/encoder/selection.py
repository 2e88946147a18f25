"""From the scores of one window's spans and tokens to its mentions and its direct speech."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from padan.coref.document import Span
from padan.coref.resolvers.encoder.pretrained import Floats
from padan.coref.resolvers.encoder.reading import Numbers, Reading, Window
from padan.indonesian.tokens import is_emoji

OUTSIDE, BEGINS, INSIDE = range(3)
"""The labels of a token with regard to speech."""

_LONGEST_MENTION = 14
_LEAST_CHANCE = 0.06
"""A phrase is a mention only if something refers to it, which the text after the window may show. So few are cut."""
_LEAST_CHANCE_OF_A_TWIN = 0.45
"""For a span that starts as a likelier one does: `Sari dan Budi` beside `Sari`."""
_MOST_FOR_A_TOKEN = 0.7


class Item(NamedTuple):
    """What can be in a chain: a mention, or a stretch of speech, which stands for its speaker."""

    first: int
    last: int
    """Numbers of tokens."""
    span: Span
    is_speech: bool = False
    chance: float = 1
    """That it is what it was taken for."""


def possible_spans(reading: Reading, window: Window) -> tuple[Numbers, Numbers]:
    """The first and last token of each span that stays in its line and crosses at most one sentence's end."""
    first = np.arange(window.first, window.end).repeat(_LONGEST_MENTION)
    last = first + np.tile(np.arange(_LONGEST_MENTION), window.end - window.first)
    first, last = first[last < window.end], last[last < window.end]
    stays = (reading.line[first] == reading.line[last]) & (
        reading.sentence[last] - reading.sentence[first] <= 1
    )
    return first[stays], last[stays]


def select_mentions(
    reading: Reading, window: Window, spans: tuple[Numbers, Numbers], scores: Floats
) -> list[Item]:
    """The likeliest spans that do not cross each other. `scores` are log-odds."""
    chances = sigmoid(scores)
    most = 1 + int(_MOST_FOR_A_TOKEN * (window.end - window.first))
    likely = np.flatnonzero(chances >= _LEAST_CHANCE)
    kept: list[Item] = []
    covering: dict[int, list[Item]] = defaultdict(list)
    for number in likely[np.argsort(-scores[likely], kind="stable")][:most]:
        first, last = _without_emoji(reading, int(spans[0][number]), int(spans[1][number]))
        if first > last or any((k.first, k.last) == (first, last) for k in covering[first]):
            continue
        chance = float(chances[number])
        crosses = any(k.first < first and k.last < last for k in covering[first])
        crosses |= any(first < k.first and last < k.last for k in covering[last])
        is_twin = any(k.first == first for k in covering[first])
        if not crosses and (not is_twin or chance >= _LEAST_CHANCE_OF_A_TWIN):
            kept.append(Item(first, last, reading.span(first, last), chance=chance))
            for token in range(first, last + 1):
                covering[token].append(kept[-1])
    return kept


def _without_emoji(reading: Reading, first: int, last: int) -> tuple[int, int]:
    """The encoder has met too few of them to know that no name starts or ends with one."""
    while first <= last and is_emoji(reading.tokens[first]):
        first += 1
    while first <= last and is_emoji(reading.tokens[last]):
        last -= 1
    return first, last


def select_speech(reading: Reading, window: Window, scores: Floats) -> list[Item]:
    """The likeliest stretches, from each of the window's own tokens' scores for the three labels."""
    chances = softmax(scores)
    labels = _best_labels(
        np.log(chances + 1e-9), reading.marked("opens line")[window.first : window.end].tolist()
    )
    stretches: list[list[int]] = []
    for place, label in enumerate(labels):
        if label == BEGINS or (label == INSIDE and not place):
            stretches.append([place, place])
        elif label == INSIDE:
            stretches[-1][1] = place
    found = []
    for start, stop in stretches:
        first, last = window.first + start, window.first + stop
        chance = 1 - float(chances[start : stop + 1, OUTSIDE].mean())
        found.append(Item(first, last, reading.span(first, last), is_speech=True, chance=chance))
    return found


def _best_labels(scores: Floats, opens_line: list[bool]) -> list[int]:
    """Viterbi's algorithm, where `INSIDE` neither follows `OUTSIDE` nor opens a line."""
    totals, trail = [0.0, 0.0, 0.0], []
    for (outside, begins, inside), opens in zip(scores.tolist(), opens_line, strict=True):
        best = totals.index(max(totals))
        spoken = BEGINS if totals[BEGINS] > totals[INSIDE] else INSIDE
        trail.append((best, best, spoken))
        totals = [
            totals[best] + outside,
            totals[best] + begins,
            -np.inf if opens else totals[spoken] + inside,
        ]
    labels = [totals.index(max(totals))]
    for before in reversed(trail[1:]):
        labels.append(before[labels[-1]])
    return labels[::-1]


def sigmoid(scores: np.ndarray) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * scores.astype(np.float32)))


def softmax(scores: Floats) -> Floats:
    """Along the last axis."""
    powers = scores - scores.max(-1, keepdims=True)
    np.exp(powers, out=powers)
    powers /= powers.sum(-1, keepdims=True)
    return np.asarray(powers)
