"""What the heads are told about spans and items, beside what the encoder read.

Each feature is 0 or 1. A number is given by the range that it falls in. With the steps (1, 2, 4)
there are four ranges: below 1, just 1, 2 or 3, and 4 or more. So 3 is given as `0 0 1 0`.

Stored models depend on the features and on their order. Those of pairs are in `pair_inputs.py`.
"""

import numpy as np

from padan.coref.resolvers.encoder.arrays import Flags, Floats, Numbers
from padan.coref.resolvers.encoder.descriptions import FORMS, NO_SPEECH, Description
from padan.coref.resolvers.encoder.reading import MARKS, Reading

# A width is the number of tokens after the first.
_SPAN_WIDTH_STEPS = (1, 2, 3, 4, 5, 6, 7, 9, 11)
_ITEM_WIDTH_STEPS = (1, 2, 3, 4, 6, 9)


def count_ranges(steps: tuple[int, ...]) -> int:
    """The number of columns that `stepped` gives."""
    return len(steps) + 1


SPAN_FEATURES = count_ranges(_SPAN_WIDTH_STEPS) + MARKS

# The last one tells whether the item is in speech.
ITEM_FEATURES = len(FORMS) + count_ranges(_ITEM_WIDTH_STEPS) + 1


def span_features(reading: Reading, first: Numbers, last: Numbers) -> Floats:
    """A row for each span: its width, and the marks that any token after its first has.

    So the head can tell that a span holds a verb, a comma or the start of a new sentence.
    """
    start = first.min()
    end = last.max() + 1
    # A span holds a mark if the running count of that mark grows within it.
    counts = reading.marks[start:end].cumsum(axis=0, dtype=np.int16)
    holds_mark = counts[last - start] > counts[first - start]
    widths = stepped(last - first, _SPAN_WIDTH_STEPS)
    return side_by_side([widths, holds_mark])


def item_features(items: list[Description]) -> Floats:
    """A row for each item: its form, its width, and whether it is in speech."""
    form_numbers = [FORMS.index(item.form) for item in items]
    widths = np.array([item.last - item.first for item in items])
    is_in_speech = [item.speech != NO_SPEECH for item in items]
    features = np.column_stack(
        [
            np.eye(len(FORMS))[form_numbers],
            stepped(widths, _ITEM_WIDTH_STEPS),
            is_in_speech,
        ]
    )
    return features.astype(np.float32)


def stepped(values: Numbers, steps: tuple[int, ...]) -> Flags:
    """A row for each value, and a column for each range between the steps."""
    range_of_value = np.searchsorted(steps, values, "right")
    ranges = np.arange(count_ranges(steps))
    by_range: Flags = ranges[:, None] == range_of_value
    return by_range.T


def side_by_side(columns: list[Flags]) -> Floats:
    """As `np.column_stack`, but quicker, since each column stays in one piece in memory."""
    by_feature = np.vstack([each.T for each in columns])
    return by_feature.astype(np.float32).T
