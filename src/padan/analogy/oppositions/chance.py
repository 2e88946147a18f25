"""How many pairs an opposition would have in a list of made-up words.

`… : …s` has a pair wherever a word that ends in `s` has another word as its stem. If 1,000 words
have five letters, and 200 words are five letters and an `s`, there are 200,000 chances for that.
Were the words shuffled, each chance would come true as often as two strings of five letters are the
same: about once in 70,000 times in English. So chance gives 3 pairs with a stem of five letters.
With a stem of two letters, it gives nearly every pair that there could be.

Shuffled words keep their lengths, their affixes and the frequencies of their pairs of letters. They
are not drawn: the rate at which two of them are the same is worked out exactly.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

# A longer stem counts as this long. Chance gives none of them.
LONGEST_STEM = 12


def coincidence_rates(words: Iterable[str]) -> NDArray[np.float64]:
    """For each length up to `LONGEST_STEM`, the chance that two shuffled stems are the same."""
    bigrams = Counter(bigram for word in words for bigram in pairwise(word))
    rates = np.ones(LONGEST_STEM + 1)
    if not bigrams:
        return rates
    letters, numbers = np.unique(
        [list(map(ord, bigram)) for bigram in bigrams], return_inverse=True
    )
    firsts, seconds = numbers.reshape(-1, 2).T
    counts = np.array(list(bigrams.values()), float)
    totals = np.bincount(firsts, counts, len(letters))

    # For each letter, the chance that two stems are the same so far and both end in it.
    alike = (totals / totals.sum()) ** 2
    both_go_on = (counts / totals[firsts]) ** 2
    next_letter = sparse.csr_matrix((both_go_on, (seconds, firsts)), (len(letters), len(letters)))
    for length in range(1, LONGEST_STEM + 1):
        rates[length] = alike.sum()
        alike = next_letter @ alike
    return rates
