"""How many pairs a cluster would have by chance, in a shuffled corpus.

Words have the letters of their stems shuffled, as `chance.py` describes. Phrases of two words have
their words shuffled. Many nouns come after both `dan` (and) and `dari` (from), but no more than
would if those two stood anywhere. `di` (in) and `ke` (to) share many more, which are all places.
"""

from collections import Counter, defaultdict
from collections.abc import Collection

from padan.analogy.morphology.letters import is_letter
from padan.analogy.oppositions.chance import LONGEST_STEM, coincidence_rates
from padan.analogy.oppositions.differences import LEFT, RIGHT, Cut

Pair = tuple[str, str]
# A word, and whether it comes first (0) or second (1) in a phrase of two.
Frame = tuple[str, int]

# Real words are more alike than shuffled ones, so chance gives this many times more pairs.
_LIKENESS_OF_REAL_WORDS = 4.0
# Any two function words take the same parts of speech more often than shuffled ones would.
_LIKENESS_OF_REAL_PHRASES = 1.5
# A longer part of a word counts as being as common as its outermost so many letters.
_LONGEST_PART = 4
# Of a larger corpus, an even sample of about so many strings tells what chance gives.
_MOST_COUNTED = 100_000
# Two letters are the same at most this often, or a tiny corpus would seem to be all chance.
_MOST_COINCIDENCE = 0.13
_MOST_WORDS_IN_A_PHRASE = 5


class ShuffledLetters:
    """What a corpus would give if its strings kept their lengths and their ends, and no more."""

    def __init__(self, strings: Collection[str]) -> None:
        self._step = len(strings) // _MOST_COUNTED + 1
        sample = sorted(strings)[:: self._step]
        rates = enumerate(coincidence_rates(sample).tolist())
        self._rates = [min(rate, _MOST_COINCIDENCE**length) for length, rate in rates]

        # A longer string has a stem that chance never gives.
        short = [string for string in sample if len(string) <= 2 * LONGEST_STEM]
        self._of_length = Counter(map(len, short))
        self._letters = sum(map(len, short))
        self._starting: Counter[tuple[int, str]] = Counter()
        self._ending: Counter[tuple[int, str]] = Counter()
        self._holding: Counter[str] = Counter()
        for size in range(1, _LONGEST_PART + 1):
            longer = [string for string in short if len(string) > size]
            self._starting.update((len(string), string[:size]) for string in longer)
            self._ending.update((len(string), string[-size:]) for string in longer)
            self._holding.update(
                string[at : at + size] for string in longer for at in range(len(string) - size)
            )

    def pairs_like(self, model: Pair, cut: Cut, stem_length: int) -> float:
        """How many pairs would have the model's edits, around a stem of this length."""
        if stem_length >= LONGEST_STEM:
            return 0.0
        if stem_length <= 0:
            return float("inf")
        lefts = self._strings_like(model, cut, LEFT, stem_length)
        rights = self._strings_like(model, cut, RIGHT, stem_length)
        return _LIKENESS_OF_REAL_WORDS * lefts * rights * self._rates[stem_length]

    def _strings_like(self, model: Pair, cut: Cut, side: int, stem_length: int) -> float:
        """How many strings have such a stem, and the parts that the model has on this side."""
        string = model[side]
        length = stem_length + sum(map(len, cut.parts(model, side)))
        total = self._of_length[length]
        share = 1.0
        for start, end in cut.spans(side):
            part = string[start:end]
            if not part or not total:
                continue
            if start == 0:
                share *= self._starting[length, part[:_LONGEST_PART]] / total
            elif end == len(string):
                share *= self._ending[length, part[-_LONGEST_PART:]] / total
            else:
                share *= self._holding[part[:_LONGEST_PART]] / self._letters
        return self._step * total * share


class ShuffledWords:
    """What the phrases of two words would give, if each word kept its frequency and its place."""

    def __init__(self, strings: Collection[str]) -> None:
        self._partners: dict[Frame, list[str]] = defaultdict(list)
        self._phrases = 0
        for first, second in sorted(filter(None, map(_two_words, strings))):
            self._partners[first, 0].append(second)
            self._partners[second, 1].append(first)
            self._phrases += 1

    def exchanges_a_word(self, pair: Pair) -> bool:
        """Whether the pair is two phrases of two words, which share one."""
        left, right = map(_two_words, pair)
        return bool(left and right and len({*left} & {*right}) == 1)

    def pairs_like(self, pair: Pair) -> float:
        """How many pairs would exchange the same two words as this one."""
        left, right = (string.split(" ") for string in pair)
        [old] = [(word, place) for place, word in enumerate(left) if word not in right]
        [new] = [(word, place) for place, word in enumerate(right) if word not in left]
        _, old_place = old
        _, new_place = new
        share_of_new = len(self._partners[new]) / self._phrases
        expected = 0.0
        for stem in self._partners[old]:
            # The phrase in which the stem was found cannot be the other one too.
            chances = len(self._partners[stem, 1 - new_place]) - (old_place == new_place)
            expected += 1 - (1 - share_of_new) ** chances
        return _LIKENESS_OF_REAL_PHRASES * expected


def is_bare_phrase(string: str) -> bool:
    """Whether it has only a few words, and no full stop or other sign after them."""
    return string.count(" ") < _MOST_WORDS_IN_A_PHRASE and is_letter(string[-1])


def _two_words(string: str) -> tuple[str, str] | None:
    """The words of a bare phrase, if it has just two and they differ."""
    first, space, second = string.partition(" ")
    has_two = space and " " not in second and first != second
    return (first, second) if has_two and is_bare_phrase(string) else None
