"""Telling the exchange of slot fillers (`subway station : youth hostel`) from grammatical oppositions.

Grammar exchanges function words, which distribution gives away: they have many different neighbours on both sides.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np

from padan.analogy.oppositions.differences import Cut, cuts_of
from padan.analogy.oppositions.repeats import sides_of
from padan.analogy.results import Cluster, members_of, settings_of
from padan.analogy.space.bigrams import Bigrams

_FUNCTION_SHARE = 0.68
"""The share of running text that function words and punctuation make up."""
_BREVITY = 3
"""Function words are short too. The power of its length by which a word's variety of neighbours is divided."""
_NO_WORD = re.compile(r"…[^\W\u0e00-\U0010ffff]{1,3}\b|\b[^\W\u0e00-\U0010ffff]{1,3}…|[^\w']")
"""Punctuation, and short parts of words (`…nya`) in the scripts that have spaces."""
_INNER_GAP = re.compile(r"\w.*….*\w")
"""A filler is in one piece. `can i … here ?` is a construction."""
_MOST_FILLERS = 100
_STEM = 3
"""In a word list, the fewest letters that are a stem."""

Frame = tuple[str, str]


def find_slots(
    clusters: Sequence[Cluster], strings: set[str], unlisted: set[str]
) -> dict[str, tuple[str, ...]]:
    """The fillers of each cluster that exchanges them, by its id: those that share most of its frames first.

    The clusters with the ids `unlisted` neither get fillers nor lend any.
    """
    unit, _ = settings_of(clusters)
    exchanges = [cluster for cluster in clusters if cluster.kind == "substitution"]
    fillers: dict[Frame, set[str]] = defaultdict(set)
    frames_of: dict[str, list[Frame]] = {}
    own: dict[str, list[str]] = {}
    listed = [cluster for cluster in exchanges if cluster.id not in unlisted]
    for cluster, cuts in zip(
        listed, cuts_of([cluster.pairs for cluster in listed], unit), strict=True
    ):
        for pair, cut in zip(cluster.pairs, cuts, strict=True):
            frame, both = _frame(pair, cut)
            fillers[frame].update(both)
            frames_of.setdefault(cluster.id, []).append(frame)
            if cut.regular:
                own.setdefault(cluster.id, both)
    slots = {}
    for cluster, lexical in zip(
        exchanges, _hold_content(exchanges, strings | members_of(clusters), unit), strict=True
    ):
        if lexical:
            shared = Counter(
                chain.from_iterable(map(fillers.__getitem__, set(frames_of.get(cluster.id, ()))))
            )
            others = sorted(
                (f for f, count in shared.items() if count > 1), key=lambda f: (-shared[f], f)
            )
            slots[cluster.id] = tuple(
                dict.fromkeys(own.get(cluster.id, []) + others[:_MOST_FILLERS])
            )
    return slots


def _frame(pair: tuple[str, str], cut: Cut) -> tuple[Frame, list[str]]:
    start, end = cut.edits[0][0], len(pair[0]) - cut.edits[-1][1]
    frame = pair[0][:start], pair[0][len(pair[0]) - end :]
    return frame, [string[start : len(string) - end].strip() for string in pair]


def _hold_content(clusters: list[Cluster], strings: set[str], unit: str) -> list[bool]:
    """Whether each cluster exchanges stems, or stretches of which one is more than a third content words."""
    bigrams = Bigrams(sorted(strings), unit)
    sides = [sides_of(cluster) for cluster in clusters]
    if bigrams.is_word_list:
        return [min(len(max(side.split("…"), key=len)) for side in both) >= _STEM for both in sides]
    bigrams = Bigrams(sorted({string.casefold() for string in strings}), unit)
    counts = bigrams.tables.counts
    order = np.argsort(
        -np.prod(bigrams.neighbours, axis=0) / np.maximum(2, bigrams.lengths) ** _BREVITY,
        kind="stable",
    )
    content = np.zeros(len(counts), bool)
    content[order[np.cumsum(counts[order]) > _FUNCTION_SHARE * counts.sum()]] = True
    slots, starts = bigrams.tokens_of(
        [_NO_WORD.sub(" ", side) for both in sides for side in [*both, ""][:2]]
    )
    held = np.diff(
        np.cumsum(content[slots] & (counts[slots] > 0) & (slots != slots[0]))[starts - 1]
    )
    lexical = (3 * held > np.diff(starts) - 1).reshape(-1, 2).any(axis=1)
    return [
        own and not any(_INNER_GAP.search(side) for side in both)
        for own, both in zip(lexical, sides, strict=True)
    ]
