"""Writing a form as steps over its lemma, and the facts that hold at each step.

A pointer moves through the lemma. At each step it copies a letter, skips one, writes a new one or
ends the word. `try : tried` is

    copy t    copy r    skip y    write i    write e    write d    end

The facts of a step are the features that are asked for, the letters near the pointer and at the
lemma's ends, and what was last written. Many words are stepped through together, as arrays.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from padan.analogy.morphology.alignment import shared_stretches
from padan.analogy.morphology.inflection.bundles import Bundle
from padan.analogy.morphology.inflection.network import Floats

Integers = NDArray[np.int64]

# The actions. Each later number writes one letter.
END = 0
COPY = 1
SKIP = 2
FIRST_WRITE = 3

# The letters are numbered after these.
_NOTHING = 0
_UNKNOWN = 1
_FIRST_LETTER = 2

# The classes of letters, after `_NOTHING`.
_VOWEL = 1
_CONSONANT = 2
_SPACE = 3

# The empty places before and after a lemma, so that a look beyond its ends finds `_NOTHING`.
_MARGIN = 3
_LETTERS_REMEMBERED = 3
# A count is told apart up to this.
_MOST_COUNTED = 8
# These bound the size of the network. A rarer letter is unknown: it can be copied, not written.
_MOST_LETTERS = 150
_MOST_FEATURES = 300
_FEATURE_DROPOUT = 0.03


class States(NamedTuple):
    """Words that are partly written. Each field has a row for each.

    Attributes:
        item: the number of the lemma and its features.
        pointer: how many letters of the lemma are done.
        written: the last letters of the output, the latest first.
        vowel: the last vowel of the output.
        action: the last action, with all writing as `FIRST_WRITE`.
        run: how many letters were written since the last copy.
    """

    item: Integers
    pointer: Integers
    written: Integers
    vowel: Integers
    action: Integers
    run: Integers

    def take(self, rows: Integers) -> "States":
        return States(*(field[rows] for field in self))


def first_states(items: Integers) -> States:
    zeros = np.zeros(len(items), np.int64)
    written = np.zeros((len(items), _LETTERS_REMEMBERED), np.int64)
    return States(items, zeros, written, zeros, zeros, zeros)


class Alphabet:
    """The numbers of the letters, the actions and the features that the examples have."""

    def __init__(self, text: str, bundles: Iterable[Bundle], vowels: frozenset[str]) -> None:
        self.vowels = vowels
        self.letters = _commonest(text, _MOST_LETTERS)
        numbered = enumerate(self.letters, _FIRST_LETTER)
        self.number_of = {letter: number for number, letter in numbered}
        self.letter_count = _FIRST_LETTER + len(self.letters)
        self.action_count = FIRST_WRITE + len(self.letters)
        classes = [_NOTHING, _CONSONANT, *map(self._class_of, self.letters)]
        self.classes = np.array(classes)
        all_features = (feature for bundle in bundles for feature in sorted(bundle))
        features = _commonest(all_features, _MOST_FEATURES)
        self.feature_numbers = {feature: number for number, feature in enumerate(features)}

    def _class_of(self, letter: str) -> int:
        if letter.isspace():
            return _SPACE
        return _VOWEL if letter in self.vowels else _CONSONANT

    def actions_for(self, lemma: str, form: str) -> list[int]:
        """The actions that write the form. There are none if it must write an unknown letter."""
        actions: list[int] = []
        in_lemma = in_form = 0
        ending = (len(lemma), len(form), 0)
        stretches = shared_stretches(lemma, form, self.vowels)
        for lemma_start, form_start, length in [*stretches, ending]:
            actions += [SKIP] * (lemma_start - in_lemma)
            for letter in form[in_form:form_start]:
                if letter not in self.number_of:
                    return []
                actions.append(self.number_of[letter] - _FIRST_LETTER + FIRST_WRITE)
            actions += [COPY] * length
            in_lemma = lemma_start + length
            in_form = form_start + length
        return [*actions, END]

    def spell(self, lemma: str, actions: Iterable[int]) -> str:
        """The form that these actions write."""
        unread = iter(lemma)
        letters = []
        for action in actions:
            if action == COPY:
                letters.append(next(unread))
            elif action == SKIP:
                next(unread)
            elif action != END:
                letters.append(self.letters[action - FIRST_WRITE])
        return "".join(letters)


def _commonest(items: Iterable[str], count: int) -> list[str]:
    return sorted(item for item, _ in Counter(items).most_common(count))


class Items:
    """Lemmas, each with the features that are asked of it, as arrays to step through."""

    def __init__(self, alphabet: Alphabet, asked: Sequence[tuple[str, Bundle]]) -> None:
        self._alphabet = alphabet
        self.lengths = np.array([len(lemma) for lemma, _ in asked])
        self._letters = np.zeros((len(asked), self.lengths.max() + 2 * _MARGIN), np.int64)
        self._to_word_end = np.zeros_like(self._letters)
        features = np.zeros((len(asked), len(alphabet.feature_numbers)), np.float32)
        for item, (lemma, bundle) in enumerate(asked):
            columns = slice(_MARGIN, _MARGIN + len(lemma))
            self._letters[item, columns] = [
                alphabet.number_of.get(letter, _UNKNOWN) for letter in lemma
            ]
            self._to_word_end[item, columns] = [
                len(lemma[start:].partition(" ")[0]) for start in range(len(lemma))
            ]
            known = bundle & alphabet.feature_numbers.keys()
            features[item, [alphabet.feature_numbers[feature] for feature in known]] = 1
        self._features = sparse.csr_matrix(features)

        is_vowel = alphabet.classes[self._letters] == _VOWEL
        self._vowels_left = is_vowel[:, ::-1].cumsum(axis=1)[:, ::-1]
        self._vowels_done = is_vowel.cumsum(axis=1) - is_vowel
        is_space = alphabet.classes[self._letters] == _SPACE
        self._spaces_left = is_space[:, ::-1].cumsum(axis=1)[:, ::-1]
        self._last_vowel = (self._letters * (is_vowel & (self._vowels_left == 1))).max(axis=1)

    def advance(self, states: States, actions: Integers) -> States:
        """The states after one more action each."""
        copies = actions == COPY
        writes = actions >= FIRST_WRITE
        pointed_at = self._letters[states.item, states.pointer + _MARGIN]
        letter = np.where(copies, pointed_at, actions - FIRST_WRITE + _FIRST_LETTER)
        adds = copies | writes
        shifted = np.column_stack([letter, states.written[:, :-1]])
        adds_vowel = adds & (self._alphabet.classes[letter] == _VOWEL)
        return States(
            item=states.item,
            pointer=states.pointer + (copies | (actions == SKIP)),
            written=np.where(adds[:, None], shifted, states.written),
            vowel=np.where(adds_vowel, letter, states.vowel),
            action=np.minimum(actions, FIRST_WRITE),
            run=np.where(copies, 0, states.run + writes),
        )

    def bars(self, states: States) -> Floats:
        """Minus infinity for each impossible action, and 0 for the others.

        A form ends only with its lemma. Skips go before writing, so a change has only one spelling.
        """
        is_done = states.pointer == self.lengths[states.item]
        bars = np.zeros((len(is_done), self._alphabet.action_count), np.float32)
        bars[is_done, COPY] = -np.inf
        bars[is_done, SKIP] = -np.inf
        bars[~is_done, END] = -np.inf
        bars[states.action == FIRST_WRITE, SKIP] = -np.inf
        return bars

    def facts(self, states: States) -> tuple[sparse.csr_matrix, Floats]:
        """A row of facts for each state, and each fact's chance to be hidden in training.

        Any letter of a hundred lemmas tells them apart, so the network would learn them by heart.
        A fact that seldom matters is therefore hidden most of the time.
        """
        blocks = []
        dropout = []
        for described, value_count in (
            (self._letter_facts(states), self._alphabet.letter_count),
            (self._shape_facts(states), _MOST_COUNTED + 1),
        ):
            columns, chances = zip(*described, strict=True)
            values = np.minimum(np.column_stack(columns), value_count - 1)
            blocks.append(_one_hot(values, value_count))
            dropout.append(np.repeat(chances, value_count))
        blocks.append(self._features[states.item])
        dropout.append(np.full(self._features.shape[1], _FEATURE_DROPOUT))
        return sparse.hstack(blocks, "csr"), np.concatenate(dropout, dtype=np.float32)

    def _letter_facts(self, states: States) -> list[tuple[Integers, float]]:
        """The facts that are letters, each with its dropout."""
        item = states.item
        here = states.pointer + _MARGIN
        end = self.lengths[item] + _MARGIN
        # Letters of the affix that is being written, and not of the stem.
        is_new = np.arange(_LETTERS_REMEMBERED) < states.run[:, None]
        newly_written = states.written * is_new
        return [
            (self._letters[item, here], 0.1),
            (self._letters[item, here + 1], 0.6),
            (self._letters[item, here - 1], 0.88),
            (self._letters[item, _MARGIN], 0.92),
            (self._letters[item, end - 1], 0.8),
            (self._letters[item, end - 2], 0.84),
            (self._last_vowel[item], 0.6),
            (states.written[:, 0], 0.7),
            (states.vowel, 0.5),
            *((letters, 0.05) for letters in newly_written.T),
        ]

    def _shape_facts(self, states: States) -> list[tuple[Integers, float]]:
        """The facts that are classes of letters or counts, each with its dropout."""
        item = states.item
        here = states.pointer + _MARGIN
        end = self.lengths[item] + _MARGIN
        classes = self._alphabet.classes
        return [
            *((classes[self._letters[item, here + offset]], 0.2) for offset in range(-2, 3)),
            (classes[states.written[:, 0]], 0.2),
            (classes[self._letters[item, end - 1]], 0.2),
            (states.action, 0.02),
            (states.run, 0.02),
            (states.pointer, 0.8),
            (end - here, 0.64),
            (self._to_word_end[item, here], 0.64),
            (self._vowels_left[item, here], 0.3),
            (self._vowels_done[item, here], 0.6),
            (self._spaces_left[item, here], 0.1),
        ]


def _one_hot(values: Integers, value_count: int) -> sparse.csr_matrix:
    """A column for each value that each column of `values` can have."""
    height, width = values.shape
    columns = values + value_count * np.arange(width)
    ones = np.ones(values.size, np.float32)
    row_starts = np.arange(0, values.size + 1, width)
    return sparse.csr_matrix((ones, columns.ravel(), row_starts), (height, width * value_count))
