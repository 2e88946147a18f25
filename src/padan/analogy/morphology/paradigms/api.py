"""`padan.paradigms` and `padan.affixes`, and their results."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

from padan.analogy.graphemes import with_carriers
from padan.analogy.morphology.letters import find_vowels, in_lower_case
from padan.analogy.morphology.paradigms.alternations import find_links
from padan.analogy.morphology.paradigms.frames import FEWEST_STEMS
from padan.analogy.morphology.paradigms.grouping import Group, find_groups
from padan.analogy.morphology.paradigms.segmenting import Segmenter, Segments
from padan.analogy.strings import checked
from padan.display import Shown, ShownList
from padan.runtime.workers import Progress
from padan.settings import setting

log = logging.getLogger("padan")

# The shares of the time that have passed after the words are linked, and after they are grouped.
_LINKED = 0.6
_GROUPED = 0.8
_EXAMPLES_OF_AN_AFFIX = 3


@dataclass(frozen=True, slots=True)
class Paradigm(Shown):
    """The words of a corpus that seem to be forms of one lexeme. `padan.paradigms` makes it.

    Attributes:
        lemma: the likeliest base form, which is short and has many links to the others.
        forms: all the words, the lemma first and then the shortest.
        segments: for each form, its `prefixes`, its `stem` and its `suffixes`. Joined, they spell
            the form. Where the stem changes, each form has its own variant.
        oppositions: the strongest links that connect the forms, each a label and two forms.

    Example:
        >>> [first, *_] = padan.paradigms(padan.read_corpus("examples/kata.txt"))
        >>> first.lemma, first.forms
        ('baca', ('baca', 'dibaca', 'membaca'))
        >>> first.segments[1]
        Segments(prefixes=('di',), stem='baca', suffixes=())
    """

    lemma: str
    forms: tuple[str, ...]
    segments: tuple[Segments, ...]
    oppositions: tuple[tuple[str, str, str], ...]

    def to_dict(self) -> dict[str, Any]:
        """The paradigm's JSONL record.

        Returns:
            Its `lemma`, `forms`, `segments` and `oppositions`.

        Example:
            >>> padan.paradigms(["buku"])[0].to_dict()
            {'lemma': 'buku', 'forms': ['buku'],
             'segments': [{'prefixes': [], 'stem': 'buku', 'suffixes': []}], 'oppositions': []}
        """
        segments = [
            {"prefixes": list(prefixes), "stem": stem, "suffixes": list(suffixes)}
            for prefixes, stem, suffixes in self.segments
        ]
        oppositions = [{"label": label, "pair": pair} for label, *pair in self.oppositions]
        return {
            "lemma": self.lemma,
            "forms": list(self.forms),
            "segments": segments,
            "oppositions": oppositions,
        }


@dataclass(frozen=True, slots=True)
class Affix:
    """An entry in the inventory of a language's affixes. `padan.affixes` makes it.

    Attributes:
        text: its letters, in lower case. Full reduplication is the suffix `-X`.
        position: `prefix` or `suffix`.
        forms: the number of words that have it.
        lexemes: the number of paradigms that those are in.
        examples: up to three of the words.

    Example:
        >>> affix = padan.affixes(padan.paradigms(padan.read_corpus("examples/kata.txt")))[0]
        >>> affix.text, affix.position, affix.forms
        ('an', 'suffix', 19)
    """

    text: str
    position: str
    forms: int
    lexemes: int
    examples: tuple[str, ...]

    @property
    def label(self) -> str:
        """The affix with a gap for its stem, as `di…` or `…nya`."""
        return with_carriers(f"{self.text}…" if self.position == "prefix" else f"…{self.text}")

    def to_dict(self) -> dict[str, Any]:
        """The affix's JSONL record.

        Returns:
            Its fields, with its `text` as `affix`.

        Example:
            >>> padan.Affix("di", "prefix", 1, 1, ("dibaca",)).to_dict()["affix"]
            'di'
        """
        return {
            "affix": self.text,
            "position": self.position,
            "forms": self.forms,
            "lexemes": self.lexemes,
            "examples": list(self.examples),
        }


def paradigms(
    words: Iterable[str], *, lowercase: bool = False, progress: Progress | None = None
) -> list[Paradigm]:
    """Group words by lexeme, with no labels and in any language.

    It goes by form alone. So a regular derivation, such as `quick : quickly`, may be in one group,
    and `go : went` never is. Words that differ only in case always are.

    Args:
        words: a word list, or the words of a text. Their order and their repeats do not matter.
        lowercase: whether to put the words in lower case first. Otherwise they stay as written.
        progress: a function that is called with the share of the work that is done.

    Returns:
        The paradigms, largest first. Every word is in exactly one, which may hold no other.

    Raises:
        InputError: if an item is not a string.

    Example:
        >>> found = padan.paradigms(padan.read_corpus("examples/kata.txt"))
        >>> [each.forms for each in found if each.lemma == "tulis"]
        [('tulis', 'ditulis', 'tulisan')]
    """
    given = {(word.lower() if lowercase else word).strip() for word in checked(words)} - {""}
    spellings: dict[str, list[str]] = defaultdict(list)
    # In this order, a word in lower case comes before the same with a capital.
    for word in sorted(given, reverse=True):
        spellings[in_lower_case(word)].append(word)
    folded = sorted(spellings)
    report = progress or (lambda share: None)

    links = find_links(folded)
    report(_LINKED)
    groups = find_groups(folded, links)
    report(_GROUPED)
    all_forms = [[folded[member] for member in group.members] for group in groups]
    segmenter = Segmenter(all_forms, find_vowels(folded))
    written = [spellings[word] for word in folded]
    found = [
        _as_paradigm(group, segmenter.segment(forms), written)
        for group, forms in zip(groups, all_forms, strict=True)
    ]
    report(1)
    _advise(given, has_groups=any(len(group.members) > 1 for group in groups))
    return ShownList(sorted(found, key=lambda paradigm: (-len(paradigm.forms), paradigm.lemma)))


def _advise(words: set[str], has_groups: bool) -> None:
    if 2 * sum(" " in word for word in words) > len(words):
        log.warning(
            "Most strings have spaces. For running text, use %s, and for a frequency list %s.",
            setting("split", "words"),
            setting("input_format", "counts"),
        )
    elif not has_groups:
        log.warning(
            "No words were grouped (words read: %d). An affix must occur with at least %d stems "
            "of four letters or more, so give a longer list.",
            len(words),
            FEWEST_STEMS,
        )


def _as_paradigm(group: Group, segments: list[Segments], written: list[list[str]]) -> Paradigm:
    """`written` has the user's spellings of each word, by its number."""
    forms = []
    own_segments = []
    for member, pieces in zip(group.members, segments, strict=True):
        forms += written[member]
        own_segments += [_cut_alike(spelling, pieces) for spelling in written[member]]
    oppositions = [
        (with_carriers(link.label), written[link.left][0], written[link.right][0])
        for link in group.links
    ]
    return Paradigm(forms[0], tuple(forms), tuple(own_segments), tuple(oppositions))


def _cut_alike(spelling: str, model: Segments) -> Segments:
    lengths = map(len, (*model.prefixes, model.stem, *model.suffixes))
    pieces = [spelling[start:end] for start, end in pairwise(accumulate(lengths, initial=0))]
    stem_at = len(model.prefixes)
    return Segments(tuple(pieces[:stem_at]), pieces[stem_at], tuple(pieces[stem_at + 1 :]))


def affixes(paradigms: Iterable[Paradigm]) -> list[Affix]:
    """Count the prefixes and the suffixes of some paradigms.

    Args:
        paradigms: those that `padan.paradigms` found.

    Returns:
        The affixes that at least two paradigms have, first those of the most words.

    Example:
        >>> found = padan.paradigms(padan.read_corpus("examples/kata.txt"))
        >>> [affix.label for affix in padan.affixes(found)[:2]]
        ['…an', 'di…']
    """
    # For each affix, by the number of a paradigm: the words that have it.
    words_with: dict[tuple[str, str], dict[int, set[str]]] = defaultdict(dict)
    for number, paradigm in enumerate(paradigms):
        for form, segments in zip(paradigm.forms, paradigm.segments, strict=True):
            for affix in affixes_of(segments):
                words_with[affix].setdefault(number, set()).add(form.lower())

    found = []
    for (text, position), by_paradigm in words_with.items():
        if len(by_paradigm) > 1:
            # The largest paradigms come first, and those are the likeliest to hold strays.
            shortest = [min(sorted(words), key=len) for words in by_paradigm.values()]
            middle = max(len(shortest) - _EXAMPLES_OF_AN_AFFIX, 0) // 2
            examples = tuple(shortest[middle : middle + _EXAMPLES_OF_AN_AFFIX])
            forms = sum(map(len, by_paradigm.values()))
            found.append(Affix(text, position, forms, len(by_paradigm), examples))
    return sorted(found, key=lambda affix: (-affix.forms, affix.label))


def affixes_of(segments: Segments) -> Iterator[tuple[str, str]]:
    """The text and the position of each affix of one form, as the inventory has them."""
    for prefix in segments.prefixes:
        yield prefix.lower(), "prefix"
    copy = f"-{segments.stem.lower()}"
    for suffix in segments.suffixes:
        yield "-X" if suffix.lower() == copy else suffix.lower(), "suffix"
