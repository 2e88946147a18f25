"""Choosing among the earlier mentions that a rule accepts."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

from padan.coref.chains import Chains
from padan.coref.mentions import Mention, Passage

_LOOK_BACK = 50
"""Candidates tried for one mention and key, so that time is linear in the length of the text."""


def nearest_matches(
    passage: Passage,
    chains: Chains,
    seeks: Callable[[Mention], Hashable],
    offers: Callable[[Mention], Iterable[Hashable]] | None = None,
    accepts: Callable[[Mention, Mention], bool] | None = None,
) -> Iterator[tuple[Mention, Mention]]:
    """Pair each unresolved phrase with the nearest earlier one that `offers` the key it `seeks`.

    By default a phrase offers the key that it seeks; an empty key seeks nothing. Pronouns wait for their own
    pass, and a phrase is never paired with one that contains it.
    """
    offered: dict[Hashable, list[Mention]] = defaultdict(list)
    for mention in passage.mentions:
        if mention.kind == "pronoun":
            continue
        key = seeks(mention)
        if key and not chains.is_resolved(mention):
            for candidate in offered[key][: -_LOOK_BACK - 1 : -1]:
                if not candidate.overlaps(mention) and (
                    accepts is None or accepts(mention, candidate)
                ):
                    yield mention, candidate
                    break
        for offer in set(offers(mention)) if offers else [key]:
            offered[offer].append(mention)
