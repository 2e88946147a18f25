"""Showing a cluster's opposition: which parts of its pairs differ, and a label such as `… : di…`.

A pair is cut into a shared start, a shared end and perhaps one shared middle. Of four ways to cut, a cluster
takes the simplest that leaves the same differing parts in most of its pairs.
"""

from collections.abc import Sequence
from itertools import pairwise
from unicodedata import category

import numpy as np

from padan.analogy.jit import Array, grow, integer, kernel, step

_LETTERS = 1
"""Bit of a way: cut inside words too."""
_MIDDLE = 2
"""Bit of a way: look for a shared middle, as in `i 'd like to … : can i … here`."""

_SAMPLE = 9
_MIDDLE_BUDGETS = (1_000_000, 900)
"""No middle is sought where the product of the two lengths is larger: by words, and by letters."""

_SPACE, _GAP, _COLON = map(ord, " …:")

Text = tuple[Array, Array, Array]
"""Code points of all the strings, their starts, and whether each code point is part of a word."""
Cut = tuple[int, int, int, int, int]
"""Lengths of the shared start and end; the middle's offset in the left and the right string, and its length."""


def as_text(strings: list[str]) -> Text:
    joined = "".join(strings)
    points = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), np.uint32)
    wordy = np.zeros(int(points.max(initial=0)) + 1, bool)
    wordy[points] = True
    for point in np.flatnonzero(wordy):
        wordy[point] = category(chr(point))[0] in "LMN" or chr(point) in "'’"
    return points, np.cumsum([0, *map(len, strings)], dtype=np.int64), wordy[points]


def labels_of(text: Text, left: Array, right: Array, firsts: Array, sizes: Array, by_words: bool) -> list[str]:
    points, ends = _describe(text, left, right, firsts, sizes, by_words, np.zeros((0, 5), np.int64))
    joined = points.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    return [joined[start:end] for start, end in pairwise([0, *ends.tolist()])]


def differing_parts(pairs: Sequence[tuple[str, str]], by_words: bool) -> list[list[tuple[int, int]]]:
    """The spans that differ, for each string of a cluster's pairs: left, right, left, right and so on."""
    strings = [string for pair in pairs for string in pair]
    left, cuts = np.arange(0, len(strings), 2), np.zeros((len(pairs), 5), np.int64)
    _describe(as_text(strings), left, left + 1, np.array([0]), np.array([len(pairs)]), by_words, cuts)
    return [
        [(start, at), (at + length, len(string) - end)] if length else [(start, len(string) - end)]
        for pair, (start, end, *middles, length) in zip(pairs, cuts.tolist(), strict=True)
        for string, at in zip(pair, middles, strict=True)
    ]


@kernel
def _describe(
    text: Text, left: Array, right: Array, firsts: Array, sizes: Array, by_words: bool, cuts: Array
) -> tuple[Array, Array]:
    """The labels' code points end to end, and where each ends. Fills `cuts` if it has a row for each pair."""
    starts = text[1]
    points = np.empty(1024, np.uint32)
    ends = np.zeros(len(firsts), np.int64)
    hashes = np.zeros((2, _SAMPLE), np.int64)
    end = integer(0)
    for cluster in range(len(firsts)):
        first, last = firsts[cluster], firsts[cluster] + sizes[cluster]
        way, pair = _choose_way(text, left, right, first, last, by_words, hashes)
        a, b = left[pair], right[pair]
        room = end + 16 + starts[a + 1] - starts[a] + starts[b + 1] - starts[b]
        if room > len(points):
            points = grow(points, room)
        end = ends[cluster] = _write_label(text, a, b, _cut(text, a, b, way), points, end)
        for pair in range(first, min(last, len(cuts))):
            cut = _cut(text, left[pair], right[pair], way)
            for field in range(5):
                cuts[pair, field] = cut[field]
    return points[:end], ends


@step
def _choose_way(
    text: Text, left: Array, right: Array, first: int, last: int, by_words: bool, hashes: Array
) -> tuple[int, int]:
    """The way to cut a cluster, and the pair that shows it best."""
    sampled = min(last - first, _SAMPLE)
    best_votes, best_way, best_sample = 0, 0, 0
    for way in range(0, 4, 2 if by_words else 1):
        for sample in range(sampled):
            pair = first + sample * (last - first) // sampled
            hashes[0, sample], hashes[1, sample] = _hash_cut(text, left[pair], right[pair], way)
        votes, sample = _most_typical(hashes, sampled)
        if votes > best_votes:
            best_votes, best_way, best_sample = votes, way, sample
        if 3 * votes > 2 * sampled:
            break
    return best_way, first + best_sample * (last - first) // sampled


@step
def _hash_cut(text: Text, a: int, b: int, way: int) -> tuple[int, int]:
    """A hash of the differing parts without their spaces, and one that holds their places too."""
    points, starts, _ = text
    start, end, middle_a, middle_b, length = _cut(text, a, b, way)
    parts = 0
    for string, middle in ((a, middle_a), (b, middle_b)):
        for position in range(start, starts[string + 1] - starts[string] - end):
            point = points[np.uint64(starts[string] + position)]
            if point != _SPACE and not middle <= position < middle + length:
                parts = parts * 1_000_003 + point
        parts = parts * 1_000_003 + 1
    return parts, 4 * parts + 2 * (start > 0) + (end > 0)


@step
def _most_typical(hashes: Array, count: int) -> tuple[int, int]:
    """How many samples have the commonest differing parts, and the one with their commonest label."""
    best, chosen = (0, 0), 0
    for sample in range(count):
        parts = whole = 0
        for other in range(count):
            parts += hashes[0, other] == hashes[0, sample]
            whole += hashes[1, other] == hashes[1, sample]
        if (parts, whole) > best:
            best, chosen = (parts, whole), sample
    return best[0], chosen


@step
def _write_label(text: Text, a: int, b: int, cut: Cut, label: Array, at: int) -> int:
    points, starts, _ = text
    start, end, middle_a, middle_b, length = cut
    for string, middle in ((a, middle_a), (b, middle_b)):
        opening, own = at, points[starts[string] : starts[string + 1]]
        written = 0
        for shared, size in (
            (integer(0), start),
            (middle if length else start, length),
            (len(own) - end, end),
        ):
            for position in range(written, shared):
                label[at] = own[position]
                at += 1
            written = shared + size
            if size:
                at = _write_gap(own[shared], own[written - 1], label, opening, at)
        if string == a:
            label[at], label[at + 1], label[at + 2] = _SPACE, _COLON, _SPACE
            at += 3
    return at


@step
def _write_gap(first: int, last: int, label: Array, opening: int, at: int) -> int:
    """Write a shared part as `…` with the spaces at its edges. Two in a row become one."""
    back = at - (at > opening and label[at - 1] == _SPACE)
    if back > opening and label[back - 1] == _GAP:
        at = back
    else:
        if first == _SPACE and back == at:
            label[at] = _SPACE
            at += 1
        label[at] = _GAP
        at += 1
    if last == _SPACE:
        label[at] = _SPACE
        at += 1
    return at


@step
def _cut(text: Text, a: int, b: int, way: int) -> Cut:
    points, starts, wordy = text
    one, other = points[starts[a] : starts[a + 1]], points[starts[b] : starts[b + 1]]
    in_one, in_other = wordy[starts[a] : starts[a + 1]], wordy[starts[b] : starts[b + 1]]
    shorter = min(len(one), len(other))
    start = end = 0
    while start < shorter and one[start] == other[start]:
        start += 1
    while not _can_cut(in_one, start, in_other, start, way):
        start -= 1
    while end < shorter - start and one[len(one) - 1 - end] == other[len(other) - 1 - end]:
        end += 1
    while not _can_cut(in_one, len(one) - end, in_other, len(other) - end, way):
        end -= 1
    middle_a = middle_b = longest = 0
    if way & _MIDDLE and len(one) * len(other) <= _MIDDLE_BUDGETS[way & _LETTERS]:
        start = start if start > 2 or not way & _LETTERS else 0  # Too likely chance: kecil : kekecilan.
        end = end if end > 2 or not way & _LETTERS else 0
        for i in range(start, len(one) - end):
            if not _can_cut(in_one, i, in_one, i, way):
                continue
            for j in range(start, len(other) - end - longest):
                if one[i] != other[np.uint64(j)] or not _can_cut(in_one, i, in_other, j, way):
                    continue
                length, room = 1, min(len(one) - end - i, len(other) - end - j)
                while length < room and one[i + length] == other[j + length]:
                    length += 1
                while length and not _can_cut(in_one, i + length, in_other, j + length, way):
                    length -= 1
                if length > max(longest, one[i] == _SPACE):
                    middle_a, middle_b, longest = i, j, length
    return start, end, middle_a, middle_b, longest


@step
def _can_cut(in_one: Array, i: int, in_other: Array, j: int, way: int) -> bool:
    inside_one = 0 < i < len(in_one) and in_one[i - 1] and in_one[i]
    inside_other = 0 < j < len(in_other) and in_other[j - 1] and in_other[j]
    return bool(way & _LETTERS) or not (inside_one or inside_other)
