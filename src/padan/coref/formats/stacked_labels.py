"""From the labels of SACR's mentions to chains, also where several labels stand on one span.

In ordinary SACR, the mentions with one label are a chain. IndoCoref also stacks labels:

    {M1 Sari} dan {M2 Budi} tiba.      Sari and Budi arrived.
    {M3 {M1 Ia}} lelah.                She was tired.
    {M4 {M3 {M2 Mereka}}} duduk.       They sat down.

Two labels are a link: M3 is M1. With three or more the span is a group, here of M3 and M2. A group
is an entity of its own, and does not merge its members. Groups with the same members corefer.
"""

from collections import defaultdict
from typing import NamedTuple

from scipy.cluster.hierarchy import DisjointSet

from padan.coref.document import Span

_LABELS_OF_A_LINK = 2


class Labelled(NamedTuple):
    """One pair of braces."""

    span: Span
    label: str


class _Group(NamedTuple):
    label: str
    members: list[str]


def chains_of(marks: list[Labelled]) -> list[list[Span]]:
    """The chains, in the order of the text. `marks` is in the order in which the braces open."""
    # The labels that have turned out to mean one thing. `same[label]` is one label for them all.
    same = DisjointSet(mark.label for mark in marks)
    own_labels: dict[Span, str] = {}
    groups = []
    seen: set[str] = set()
    for span, labels in _stacks(marks).items():
        own = _own_label(labels, seen)
        own_labels[span] = own
        seen.update(labels)
        if len(labels) == _LABELS_OF_A_LINK:
            same.merge(*labels)
        elif len(labels) > _LABELS_OF_A_LINK:
            members = [label for label in labels if label != own]
            groups.append(_Group(own, members))

    # Only when all links are known can the members of two groups be compared.
    _merge_groups(groups, same)

    chains: dict[str, list[Span]] = defaultdict(list)
    for span, own in own_labels.items():
        chains[same[own]].append(span)
    return sorted(sorted(chain) for chain in chains.values())


def _stacks(marks: list[Labelled]) -> dict[Span, list[str]]:
    """The distinct labels of each span, the outermost first."""
    stacks: dict[Span, list[str]] = defaultdict(list)
    for span, label in marks:
        if label not in stacks[span]:
            stacks[span].append(label)
    return stacks


def _own_label(labels: list[str], seen: set[str]) -> str:
    """The label that stands for the span itself: the only new one, or else the outermost."""
    new_labels = [label for label in labels if label not in seen]
    if len(new_labels) == 1:
        return new_labels[0]
    return labels[0]


def _merge_groups(groups: list[_Group], same: DisjointSet) -> None:
    first_group_of: dict[frozenset[str], str] = {}
    for group in groups:
        members = frozenset(same[member] for member in group.members)
        if len(members) == 1:
            # Annotators sometimes made the members one chain. Then the group is that chain.
            same.merge(group.label, group.members[0])
        else:
            first_group = first_group_of.setdefault(members, group.label)
            same.merge(group.label, first_group)
