"""Showing parts of strings without tearing a letter from its marks.

The search counts code points, so an edit may fall between `त` and its vowel sign `ें`, or between
`ɛ` and the tilde of `ɛ̃`. What a reader takes for one letter is a *grapheme*.
"""

import regex

from padan.analogy.oppositions.edits import LEFT_END, LEFT_START, RIGHT_START

_GRAPHEME = regex.compile(r"\X")
_MARK = regex.compile(r"\p{M}")
_BEFORE_LONE_MARK = regex.compile(r"(?<![\p{L}\p{M}\p{N}\p{So}\u200c\u200d])(?=\p{M})")


def with_carriers(label: str) -> str:
    """The label with a dotted circle under each mark that has no letter: `…◌ें`."""
    return _BEFORE_LONE_MARK.sub("\N{DOTTED CIRCLE}", label)


def over_whole_graphemes(pair: tuple[str, str], edits: list[list[int]]) -> list[list[int]]:
    """The edits of a pair for highlighting: each widened to whole graphemes, or joined to the next.

    An edit is the start and the end of a span in the left string, and then in the right one.
    """
    left, right = pair
    if not _MARK.search(left) and not _MARK.search(right):
        return edits
    left_edges, right_edges = map(_edges_of, pair)

    def is_inside(in_left: int, in_right: int) -> bool:
        return in_left not in left_edges or in_right not in right_edges

    widened: list[list[int]] = []
    for position, (left_start, left_end, right_start, right_end) in enumerate(edits):
        # Between two edits the strings are the same, so both edges move together.
        floor = widened[-1][LEFT_END] if widened else 0
        while left_start > floor and is_inside(left_start, right_start):
            left_start -= 1
            right_start -= 1
        is_last = position + 1 == len(edits)
        ceiling = len(left) if is_last else edits[position + 1][LEFT_START]
        while left_end < ceiling and is_inside(left_end, right_end):
            left_end += 1
            right_end += 1
        if widened and left_start == floor:
            earlier = widened.pop()
            left_start, right_start = earlier[LEFT_START], earlier[RIGHT_START]
        widened.append([left_start, left_end, right_start, right_end])
    return widened


def _edges_of(string: str) -> set[int]:
    return {0, *(grapheme.end() for grapheme in _GRAPHEME.finditer(string))}
