"""Aligning a word with one of its forms: which stretches of letters the two share.

    [s][ulat] : [s]um[ulat]      write : wrote, in Tagalog
    [habl]ar : [habl]ábamos      speak : we spoke, in Spanish

The longest common subsequence would take every shared letter, also the `a` that the two endings
share by chance. So each further stretch has a price, which a lone vowel cannot pay. A lone
consonant can, since the consonants of an Arabic root stand alone: `kataba : maktūb`.
"""

from itertools import islice
from typing import NamedTuple

_CONSONANT_WORTH = 100
_VOWEL_WORTH = 70
_PRICE_OF_A_STRETCH = 80
# Of two alignments that are otherwise as good, that with the shorter gaps is taken. If those are
# equal too, a gap goes as far left as it can: `s[um]ulat`, and not `su[mu]lat`.
_PRICE_OF_A_SKIPPED_LETTER = 3
# The pairs of equal letters to look back over. It bounds the time on words such as `aaaa…`.
_MOST_LOOKED_BACK = 200
# A letter that makes a stretch this long is tried nowhere else, which saves most of the time.
_SURE_STRETCH = 3


class Stretch(NamedTuple):
    """Letters that a word and its form share: where they start in each, and their number."""

    in_word: int
    in_form: int
    length: int

    @property
    def word_end(self) -> int:
        return self.in_word + self.length

    @property
    def form_end(self) -> int:
        return self.in_form + self.length


class _Path(NamedTuple):
    """The best alignment that ends in one pair of equal letters, and its pair before that."""

    worth: int
    previous: tuple[int, int] | None


def shared_stretches(word: str, form: str, vowels: frozenset[str]) -> list[Stretch]:
    """The stretches of the best alignment, from left to right."""
    paths: dict[tuple[int, int], _Path] = {}
    # For each place of the form, how many letters up to it are those up to the word's present one.
    stretch_at: dict[int, int] = {}
    for in_word, letter in enumerate(word):
        worth = _VOWEL_WORTH if letter in vowels else _CONSONANT_WORTH
        places = [in_form for in_form, other in enumerate(form) if other == letter]
        stretch_at = {in_form: stretch_at.get(in_form - 1, 0) + 1 for in_form in places}
        sure_places = [in_form for in_form in places if stretch_at[in_form] >= _SURE_STRETCH]
        for in_form in sure_places or places:
            before = _best_path_to(in_word, in_form, paths)
            paths[in_word, in_form] = _Path(before.worth + worth, before.previous)

    def final_worth(end: tuple[int, int]) -> int:
        ends_both = end == (len(word) - 1, len(form) - 1)
        return paths[end].worth + ends_both * _PRICE_OF_A_SKIPPED_LETTER

    stretches: list[Stretch] = []
    pair = max(paths, key=final_worth, default=None)
    while pair is not None:
        in_word, in_form = pair
        length = 1
        if stretches and stretches[-1][:2] == (in_word + 1, in_form + 1):
            length += stretches.pop().length
        stretches.append(Stretch(in_word, in_form, length))
        pair = paths[pair].previous
    return stretches[::-1]


def _best_path_to(in_word: int, in_form: int, paths: dict[tuple[int, int], _Path]) -> _Path:
    """The best way to reach these two letters, which are not counted yet."""
    best_worth = -_PRICE_OF_A_SKIPPED_LETTER * (in_word + in_form)
    best_previous = None
    adjacent = (in_word - 1, in_form - 1)
    if adjacent in paths and (in_word - 2, in_form - 2) == paths[adjacent].previous:
        return _Path(paths[adjacent].worth, adjacent)
    for previous, (worth, _) in islice(reversed(paths.items()), _MOST_LOOKED_BACK):
        word_gap = in_word - previous[0] - 1
        form_gap = in_form - previous[1] - 1
        if word_gap < 0 or form_gap < 0:
            continue
        if word_gap or form_gap:
            worth -= _PRICE_OF_A_STRETCH + _PRICE_OF_A_SKIPPED_LETTER * (word_gap + form_gap)
        if worth > best_worth:
            best_worth = worth
            best_previous = previous
    return _Path(best_worth, best_previous)
