"""How well two tokens go together, by the bigrams of a corpus.

The measure is *lift*: how many times more often the pair occurs than chance would have it. Among
1,000 bigrams, let `he` occur 100 times and `is` 50 times. Chance would then give `he is` 5 times.
If it occurs 20 times, its lift is about 4.

Most pairs are too rare for that simple ratio. So the tokens' classes first make a guess at the lift
(see `word_classes.py`), and the counts then correct it, as the rate of a Poisson distribution:

    lift = (seen + 0.5) / (expected + 0.5 / guess)

With a guess of 1, `he is` has 20.5 / 5.5 = 3.7. An unseen pair that chance would give 20 times has
0.5 / 20.5 = 0.02. An unseen pair of rare words, which chance would give 0.01 times, has 0.98. So an
unseen pair is implausible only where the corpus gave it chances to occur.

A token is a word or a sign; in word lists and in scripts without spaces, it is a character. Its
number is its slot in a hash table (see `tokens.py`).
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from padan.analogy.jit import Array, inlined_step
from padan.analogy.oppositions.characters import UNSPACED, WORD, Text, as_text
from padan.analogy.space.hash_table import look_up, slot_of, tabulate
from padan.analogy.space.tokens import EDGE, hash_tokens
from padan.analogy.space.word_classes import dot, soft_classes

# The shape of the Gamma prior: how many occurrences the classes' guess is worth.
_LIFT_PRIOR = 0.5
# The lift of a pair that occurs just as often as chance would have it.
_CHANCE = 1.0


class Tables(NamedTuple):
    """A corpus's counts, as arrays that a kernel can take.

    Attributes:
        tokens: a hash table of the tokens' hashes, with 0 in an empty slot. The other arrays of
            tokens are zero there too.
        counts: for each slot of `tokens`, how often the token occurs.
        pairs: a hash table of the bigrams. A key is `first * len(tokens) + second + 1`, from the
            slots of the two tokens. The 1 keeps it from being 0, which marks an empty slot.
        pair_counts: for each slot of `pairs`, how often the bigram occurs.
        as_first: for each token, its classes as the first of a bigram.
        as_second: and as the second. The classes' lift for a pair is the dot product of its rows.
        total: the number of bigrams in the corpus.
    """

    tokens: Array
    counts: Array
    pairs: Array
    pair_counts: Array
    as_first: Array
    as_second: Array
    total: float


class Bigrams:
    """The tokens and the bigrams of some strings.

    Attributes:
        is_unspaced: whether most characters are of a script that puts no spaces between words.
        is_word_list: whether the strings are single words, in a script that has spaces.
        tables: the counts, for kernels.
        neighbours: two arrays: for each token, how many different ones follow it, and how many
            precede it.
        lengths: for each token, its length in characters.
    """

    def __init__(self, strings: list[str], unit: str) -> None:
        self._unit = unit
        # Single words have no neighbouring words to count, so their letters are the tokens.
        self._by_letters = unit == "char" and _are_mostly_single_words(strings)
        text = self.text(strings)
        self.is_unspaced = _is_mostly_unspaced(text.characters)
        self.is_word_list = self._by_letters and not self.is_unspaced

        # The stream is the whole corpus as slots, with an edge around each string.
        hashes, lengths = hash_tokens(text.characters, text.starts)
        tokens, stream = tabulate(hashes)
        together = _count_together(stream, len(tokens))
        self.tables = _make_tables(tokens, stream, together)

        followers = np.diff(together.indptr)
        predecessors = np.bincount(together.indices, minlength=len(tokens))
        self.neighbours = (followers, predecessors)
        self.lengths = np.zeros(len(tokens), np.int64)
        self.lengths[stream] = lengths

    def text(self, strings: list[str]) -> Text:
        """The strings as arrays, with word boundaries between all tokens."""
        characters, starts = as_text(strings, self._unit)
        if self._unit == "char":
            is_unspaced = (characters & UNSPACED) > 0
            is_own_token = self._by_letters | is_unspaced
            # Only the flag `WORD` holds neighbouring characters together.
            characters[is_own_token] &= ~WORD
        return Text(characters, starts)

    def tokens_of(self, strings: list[str]) -> tuple[Array, Array]:
        """The slots of all the strings' tokens, and where each string starts among them.

        Each string ends with an edge. `Go.` and `Stop` give the slots of `edge, Go, ., edge, Stop,
        edge`, and the starts `1, 4, 6`.
        """
        hashes, _ = hash_tokens(*self.text(strings))
        slots = look_up(self.tables.tokens, hashes)
        starts = np.flatnonzero(hashes == EDGE) + 1
        return slots, starts


def _are_mostly_single_words(strings: list[str]) -> bool:
    with_spaces = sum(" " in string for string in strings)
    return with_spaces < len(strings) / 2


def _is_mostly_unspaced(characters: Array) -> bool:
    unspaced = int(np.count_nonzero(characters & UNSPACED))
    return unspaced > len(characters) / 2


def _count_together(stream: Array, slot_count: int) -> sparse.csr_array:
    """The count of each bigram, at `[first, second]`."""
    firsts = stream[:-1]
    seconds = stream[1:]
    ones = np.ones(len(firsts), np.float32)
    # SciPy adds up the entries that have the same row and column.
    return sparse.csr_array((ones, (firsts, seconds)), (slot_count, slot_count))


def _make_tables(tokens: Array, stream: Array, together: sparse.csr_array) -> Tables:
    firsts = stream[:-1]
    seconds = stream[1:]
    pair_keys = firsts * len(tokens) + seconds + 1
    pairs, pair_slots = tabulate(pair_keys)
    as_first, as_second = soft_classes(together)
    return Tables(
        tokens=tokens,
        counts=np.bincount(seconds, minlength=len(tokens)),
        pairs=pairs,
        pair_counts=np.bincount(pair_slots, minlength=len(pairs)),
        as_first=as_first,
        as_second=as_second,
        total=float(len(pair_keys)),
    )


@inlined_step
def lift(tables: Tables, first: int, second: int, left_out: int) -> float:
    """How many times more often than chance the token `second` follows the token `first`.

    `left_out` occurrences of the pair are ignored. Nothing is known against a token that was never
    seen apart from those, so its lift is that of chance.
    """
    first_count = tables.counts[first]
    second_count = tables.counts[second]
    if first_count <= left_out or second_count <= left_out:
        return _CHANCE
    pair_key = first * len(tables.tokens) + second + 1
    pair_slot = slot_of(tables.pairs, pair_key)
    seen = max(0, tables.pair_counts[pair_slot] - left_out)
    expected = first_count * second_count / tables.total
    guess = dot(tables.as_first[first], tables.as_second[second])
    return float((seen + _LIFT_PRIOR) / (expected + _LIFT_PRIOR / guess))
