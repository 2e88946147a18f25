"""Choosing one window's mentions and direct speech, from the heads' scores.

Mentions are taken from the likeliest span down. They may nest, but not cross. In `rumah Sari
Lestari` (Sari Lestari's house), once `Sari Lestari` is kept, the whole phrase can still be kept,
but `rumah Sari` cannot.

For speech, each token has a score for three labels, and the best sequence of labels wins:

    "       Saya    lelah   ,       "       kata     Rina     .
    BEGINS  INSIDE  INSIDE  INSIDE  INSIDE  OUTSIDE  OUTSIDE  OUTSIDE
"""

from collections import defaultdict

import numpy as np

from padan.coref.resolvers.encoder.arrays import Floats, Numbers, sigmoid, softmax
from padan.coref.resolvers.encoder.items import Item
from padan.coref.resolvers.encoder.reading import Reading, Window
from padan.indonesian.tokens import is_emoji

# The labels of a token with regard to speech.
OUTSIDE = 0
BEGINS = 1
INSIDE = 2
SPEECH_LABELS = 3

_LONGEST_MENTION = 14  # In tokens.

# A phrase is a mention only if something refers to it, which the text after the window may show.
# So few are cut here.
_LEAST_CHANCE = 0.06

# A twin starts as a likelier span does: `Sari dan Budi` (Sari and Budi) beside `Sari`.
_LEAST_CHANCE_OF_A_TWIN = 0.45

# This bounds the work on a window in which nearly every span seems likely.
_MOST_MENTIONS_A_TOKEN = 0.7

# It is added to a probability, so that the logarithm is finite.
_TINY = 1e-9


def possible_spans(reading: Reading, window: Window) -> tuple[Numbers, Numbers]:
    """The first and the last token of each span that could be a mention.

    Such a span is short, stays in its line, and crosses at most one sentence's end.
    """
    tokens = np.arange(window.first, window.end)
    widths = np.arange(_LONGEST_MENTION)
    first = tokens.repeat(_LONGEST_MENTION)
    last = first + np.tile(widths, len(tokens))

    in_window = last < window.end
    first = first[in_window]
    last = last[in_window]

    in_one_line = reading.line[first] == reading.line[last]
    sentence_ends = reading.sentence[last] - reading.sentence[first]
    is_possible = in_one_line & (sentence_ends <= 1)
    return first[is_possible], last[is_possible]


def select_mentions(
    reading: Reading,
    window: Window,
    spans: tuple[Numbers, Numbers],
    scores: Floats,
) -> list[Item]:
    """The likeliest spans that do not cross each other. `scores` has each span's log-odds."""
    firsts, lasts = spans
    chances = sigmoid(scores)
    likely = np.flatnonzero(chances >= _LEAST_CHANCE)
    best_first = likely[np.argsort(-scores[likely], kind="stable")]
    tokens = window.end - window.first
    most = 1 + int(_MOST_MENTIONS_A_TOKEN * tokens)

    kept: list[Item] = []
    # For each token, the kept mentions that hold it.
    covering: dict[int, list[Item]] = defaultdict(list)
    for number in best_first[:most]:
        first = int(firsts[number])
        last = int(lasts[number])
        first, last = _without_emoji(reading, first, last)
        if first > last:
            continue
        chance = float(chances[number])
        if not _fits(first, last, chance, covering):
            continue
        mention = Item(first, last, reading.span(first, last), chance=chance)
        kept.append(mention)
        for token in range(first, last + 1):
            covering[token].append(mention)
    return kept


def _fits(first: int, last: int, chance: float, covering: dict[int, list[Item]]) -> bool:
    """Whether this span can stand beside the likelier ones that have been kept."""
    for other in covering[first]:
        if other.first == first:
            # Two spans can be the same, once their emoji are trimmed.
            if other.last == last or chance < _LEAST_CHANCE_OF_A_TWIN:
                return False
        elif other.last < last:
            return False  # The other starts before this span, and ends inside it.
    for other in covering[last]:  # noqa: SIM110  A generator would be slower here.
        if first < other.first and last < other.last:
            return False  # The other starts inside this span, and ends after it.
    return True


def _without_emoji(reading: Reading, first: int, last: int) -> tuple[int, int]:
    """The span with no emoji at either edge. If nothing is left, `first` comes after `last`.

    The encoder has met too few of them to know that no name starts or ends with one.
    """
    tokens = reading.tokens
    while first <= last and is_emoji(tokens[first]):
        first += 1
    while first <= last and is_emoji(tokens[last]):
        last -= 1
    return first, last


def select_speech(reading: Reading, window: Window, scores: Floats) -> list[Item]:
    """The likeliest stretches of speech. `scores` has a row for each of the window's own tokens."""
    chances = softmax(scores)
    log_chances = np.log(chances + _TINY)
    opens_line = reading.marked("opens line")[window.first : window.end]
    labels = _best_labels(log_chances, opens_line.tolist())

    found = []
    for start, end in _stretches(labels):
        first = window.first + start
        last = window.first + end - 1
        span = reading.span(first, last)
        doubts = chances[start:end, OUTSIDE]
        chance = 1 - float(doubts.mean())
        found.append(Item(first, last, span, is_speech=True, chance=chance))
    return found


def _stretches(labels: list[int]) -> list[tuple[int, int]]:
    """The place of each speech's first label, and the place after its last."""
    starts = []
    ends = []
    for place, label in enumerate(labels):
        # A window can open in the middle of a speech.
        if label == BEGINS or (label == INSIDE and place == 0):
            starts.append(place)
            ends.append(place + 1)
        elif label == INSIDE:
            ends[-1] = place + 1
    return list(zip(starts, ends, strict=True))


def _best_labels(scores: Floats, opens_line: list[bool]) -> list[int]:
    """The labels with the highest sum of scores, by Viterbi's algorithm.

    `INSIDE` neither follows `OUTSIDE` nor opens a line.
    """
    # For each label, the best sum so far of a sequence that ends in it.
    totals = [0.0] * SPEECH_LABELS
    # For each token and label, the label before it in that sequence.
    trail = []
    for row, opens in zip(scores.tolist(), opens_line, strict=True):
        outside, begins, inside = row
        best = totals.index(max(totals))
        best_spoken = BEGINS if totals[BEGINS] > totals[INSIDE] else INSIDE
        trail.append((best, best, best_spoken))
        totals = [
            totals[best] + outside,
            totals[best] + begins,
            -np.inf if opens else totals[best_spoken] + inside,
        ]

    label = totals.index(max(totals))
    labels = [label]
    for label_before in reversed(trail[1:]):
        label = label_before[label]
        labels.append(label)
    labels.reverse()
    return labels
