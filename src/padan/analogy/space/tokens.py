"""Finding the tokens of a string, inside kernels.

A token is a word or a sign; in word lists and in scripts without spaces, it is a character. Spaces
are no tokens. The start and the end of a string count as a token too, the *edge*:

    He is here.      edge, He, is, here, ., edge

Kernels know a token by its hash, or by the *slot* of that hash in the corpus's table of tokens (see
`hash_table.py`). The flags of the characters say where tokens end, and `Bigrams.text` sets those.
"""

import numpy as np

from padan.analogy.jit import Array, compiled_kernel, inlined_step, integer, step
from padan.analogy.oppositions.characters import POINT, SPACE, at_boundary
from padan.analogy.space.hash_table import slot_of

# The hash of a string's start and end. It is also that of no characters at all, so looking for a
# token beyond the end of a string finds the edge.
EDGE = 1

# For each character, the hash folds its high bits into the low ones, and is then multiplied by a
# large odd number (Knuth's, from MMIX).
_FOLD_SHIFT = 29
_MULTIPLIER = 0x5851F42D4C957F2D


@step
def token_start(string: Array, position: int) -> int:
    """The nearest token boundary at or before a position: in `a book`, 2 for the position 4."""
    while not at_boundary(string, position):
        position -= 1
    return position


@step
def token_end(string: Array, position: int) -> int:
    """The nearest token boundary at or after a position: in `a book`, 6 for the position 4."""
    while not at_boundary(string, position):
        position += 1
    return position


@step
def hash_of(token: Array) -> int:
    value = np.int64(EDGE)
    for character in token:
        folded = value ^ (value >> _FOLD_SHIFT)
        value = folded * _MULTIPLIER + (character & POINT)
    return int(value)


@inlined_step
def token_slot(tokens: Array, token: Array) -> int:
    """The slot of a token's characters in the table `tokens`; an empty one if it is unseen."""
    return slot_of(tokens, hash_of(token))


@step
def token_before(tokens: Array, string: Array, position: int) -> int:
    """The slot of the token that ends at a position, or before the spaces there."""
    while position and string[position - 1] & SPACE:
        position -= 1
    last_character = max(0, position - 1)
    start = token_start(string, last_character)
    return token_slot(tokens, string[start:position])


@step
def token_after(tokens: Array, string: Array, position: int) -> int:
    """The slot of the token that starts at a position, or after the spaces there."""
    while position < len(string) and string[position] & SPACE:
        position += 1
    second_character = min(len(string), position + 1)
    end = token_end(string, second_character)
    return token_slot(tokens, string[position:end])


@compiled_kernel
def hash_tokens(characters: Array, starts: Array) -> tuple[Array, Array]:
    """The hashes of the tokens of all the strings, end to end, and the tokens' lengths.

    There is an `EDGE` before, between and after the strings. So `Go.` and `Stop` give the hashes of
    `edge, Go, ., edge, Stop, edge`, and the lengths `0, 2, 1, 0, 4, 0`.
    """
    most_tokens = len(characters) + len(starts)
    hashes = np.full(most_tokens, EDGE, np.int64)
    lengths = np.zeros(most_tokens, np.int64)
    # Every entry starts as an edge, so skipping one writes an edge.
    count = 1
    for number in range(len(starts) - 1):
        string = characters[starts[number] : starts[number + 1]]
        start = integer(0)
        while start < len(string):
            end = token_end(string, start + 1)
            if not string[start] & SPACE:
                hashes[count] = hash_of(string[start:end])
                lengths[count] = end - start
                count += 1
            start = end
        count += 1
    return hashes[:count], lengths[:count]
