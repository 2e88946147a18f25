"""How wrong the heads are about one lesson.

The loss is a weighted sum. Its parts for spans and for speech are computed here, and those for
links, groups and types in `answer_key.py`.

While resolving, the heads must link the mentions that they found themselves, and some of those are
false. So in training they link the marked mentions together with a few of their own false ones.
"""

from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from padan.coref.resolvers.encoder.arrays import Floats, Numbers
from padan.coref.resolvers.encoder.attention import Encoded
from padan.coref.resolvers.encoder.heads import OWN_BOUNDARIES, PADAN_BOUNDARIES, Heads
from padan.coref.resolvers.encoder.items import Item
from padan.coref.resolvers.encoder.learning.answer_key import Key
from padan.coref.resolvers.encoder.learning.labels import Labels
from padan.coref.resolvers.encoder.learning.lessons import Lesson, Page
from padan.coref.resolvers.encoder.learning.operations import TorchOperations, binary_loss
from padan.coref.resolvers.encoder.scores import Memory
from padan.coref.resolvers.encoder.selection import (
    BEGINS,
    INSIDE,
    OUTSIDE,
    possible_spans,
    select_mentions,
    select_speech,
)

# The weights of the losses, beside 1 for an item's antecedent.
_SPAN_WEIGHT = 0.7
_OWN_SPAN_WEIGHT = 0.15  # For a corpus with boundaries of its own.
_SPEECH_WEIGHT = 0.15

# What an unmarked span counts in a document that may be partly annotated.
_UNMARKED_WEIGHT = 0.3

# A page may have so many false mentions, and so many more for each marked one.
_FALSE_MENTIONS_A_PAGE = 2
_FALSE_MENTIONS_A_MARKED = 0.5


def loss_of(
    lesson: Lesson,
    encoded: list[Encoded],
    weights: Mapping[str, Tensor],
    do: TorchOperations,
) -> Tensor:
    """The loss of the heads with these `weights`. `encoded` has an entry for each page."""
    reading = lesson.reading
    labels = lesson.labels
    boundaries = OWN_BOUNDARIES if labels.has_own_boundaries else PADAN_BOUNDARIES
    memory = Memory(reading, do)
    losses = []
    for page, read in zip(lesson.pages, encoded, strict=True):
        window = page.window
        heads = Heads(weights, do, reading, window, read)
        items = list(page.mentions)

        spans = possible_spans(reading, window)
        span_scores = heads.spans(*spans)[:, boundaries].float()
        losses.append(_span_loss(labels, page, spans, span_scores))
        # Only where all mentions are marked is an unmarked one known to be false.
        if labels.is_complete:
            found = select_mentions(reading, window, spans, _array(span_scores))
            items += false_mentions(page, found)

        speech_scores = heads.speech().float()
        if labels.speakers is None:
            # Speech is not marked, but it shapes the order of reading and the features of pairs.
            items += select_speech(reading, window, _array(speech_scores))
        else:
            losses.append(_speech_loss(page, speech_scores))
            items += page.speech

        if items:
            answers = memory.answer(heads, window, items)
            losses += Key(labels, memory.candidates, answers).losses()
    return labels.weight * torch.stack(losses).sum()


def false_mentions(page: Page, found: list[Item]) -> list[Item]:
    """The first few of the found mentions that are not marked. Linking must learn to leave them.

    One that starts as a marked mention does, and only ends in the wrong place, is not among them.
    """
    marked_starts = {item.first for item in page.mentions}
    unmarked = [item for item in found if item.first not in marked_starts]
    most = _FALSE_MENTIONS_A_PAGE + int(_FALSE_MENTIONS_A_MARKED * len(page.mentions))
    return unmarked[:most]


def _span_loss(
    labels: Labels,
    page: Page,
    spans: tuple[Numbers, Numbers],
    scores: Tensor,
) -> Tensor:
    # A span is coded as one number, from its two tokens, so that `isin` can find it.
    end = page.window.end
    first, last = spans
    codes = first * end + last
    marked_codes = []
    for item in page.mentions:
        if item.last < end:
            marked_codes.append(item.first * end + item.last)
    is_marked = np.isin(codes, marked_codes)

    is_known = is_marked | labels.is_complete
    span_weights = np.where(is_known, 1, _UNMARKED_WEIGHT)
    weight = _OWN_SPAN_WEIGHT if labels.has_own_boundaries else _SPAN_WEIGHT
    return weight * binary_loss(scores, is_marked, span_weights)


def _speech_loss(page: Page, scores: Tensor) -> Tensor:
    wanted = torch.full((len(scores),), OUTSIDE, device=scores.device)
    offset = page.window.first
    for item in page.speech:
        first = item.first - offset
        last = item.last - offset
        wanted[first : last + 1] = INSIDE
        wanted[first] = BEGINS
    return _SPEECH_WEIGHT * cross_entropy(scores, wanted, reduction="sum")


def _array(scores: Tensor) -> Floats:
    """The scores in NumPy, for a choice through which no gradient flows."""
    return np.asarray(scores.detach().cpu().numpy())
