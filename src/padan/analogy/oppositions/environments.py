"""Stating in words when each allomorph of a family is used.

    … : mem…     before b                       … : …lar    if the last vowel is a, o, u, ı
    t… : men…    replaces t                     … : …s      elsewhere

A statement is a summary for a reader. Forms are predicted from the examples themselves, which also
know the exceptions: see `morphology/conditions.py`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable

from padan.analogy.oppositions.allomorphs import Allomorph, Edge, Family

# What an environment goes by: a letter, a vowel, or both. The one that is not used is empty.
View = Callable[[Edge], tuple[str, str]]

# From the simplest on. A later one must explain this share of the pairs more.
_VIEWS: tuple[View, ...] = (
    lambda edge: (edge.letter, ""),
    lambda edge: ("", edge.vowel),
    lambda edge: (edge.letter, edge.vowel),
)
_LEAST_GAIN = 0.1
# A letter that one base alone has is stated only if it is over this share of the affix's bases.
_SHARE_OF_A_LONE_LETTER = 0.04
# The member with the most letters is used "elsewhere", if it has more than this.
_MOST_LETTERS_LISTED = 8


def environments_of(family: Family) -> list[str]:
    """The environment of each member."""
    view = _best_view(family)
    owners = _owners(family, view)
    letters_of = []
    vowels_of = []
    for number, affix in enumerate(family):
        own = [view(edge) for edge in affix.edges if owners[view(edge)] == number]
        letters, vowels = zip(*(own or map(view, affix.edges)), strict=True)
        letters_of.append(_usual(letters))
        vowels_of.append(_usual(vowels))

    widest = max(letters_of, key=len)
    if len(widest) > _MOST_LETTERS_LISTED:
        widest.clear()
    return list(map(_statement, family, letters_of, vowels_of))


def _owners(family: Family, view: View) -> dict[tuple[str, str], int]:
    """For each environment, the number of the member that is commonest in it."""
    members_in: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for number, affix in enumerate(family):
        for edge in affix.edges:
            members_in[view(edge)][number] += 1
    return {key: max(members, key=members.__getitem__) for key, members in members_in.items()}


def _best_view(family: Family) -> View:
    edges = [(number, edge) for number, affix in enumerate(family) for edge in affix.edges]
    best_view = _VIEWS[0]
    best_share = -1.0
    for view in _VIEWS:
        owners = _owners(family, view)
        explained = sum(owners[view(edge)] == number for number, edge in edges)
        # Each environment explains one pair in any case.
        share = (explained - len(owners)) / len(edges)
        if share > best_share + _LEAST_GAIN:
            best_view, best_share = view, share
    return best_view


def _usual(letters: tuple[str, ...]) -> list[str]:
    most_rare = min(_SHARE_OF_A_LONE_LETTER * len(letters), 1)
    return sorted(each for each, count in Counter(letters).items() if each and count > most_rare)


def _statement(affix: Allomorph, letters: list[str], vowels: list[str]) -> str:
    parts = []
    if affix.replaced:
        parts.append(f"replaces {affix.replaced}")
    elif letters:
        parts.append(f"{'after' if affix.is_suffix else 'before'} {', '.join(letters)}")
    if vowels:
        parts.append(
            f"if the {'last' if affix.is_suffix else 'first'} vowel is {', '.join(vowels)}"
        )
    return " ".join(parts) or "elsewhere"
