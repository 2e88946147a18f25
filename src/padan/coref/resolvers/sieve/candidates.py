"""Finding the nearest earlier phrase that a rule accepts, without trying every pair.

Each phrase is filed under the keys that it offers, and a later phrase looks only under the one key
that it seeks. For the rule of short names:

    Ryan Murphy     offers `ryan` and `murphy`
    Murphy          seeks `murphy`, and finds `Ryan Murphy` there

The rule's own test then accepts or refuses each phrase that was found, the nearest first.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

from padan.coref.chains import Chains
from padan.coref.mentions import Mention, Passage

# So many candidates are tried for one mention, so that time is linear in the length of the text.
_LOOK_BACK = 50


def nearest_matches(
    passage: Passage,
    chains: Chains,
    seeks: Callable[[Mention], Hashable],
    offers: Callable[[Mention], Iterable[Hashable]] | None = None,
    accepts: Callable[[Mention, Mention], bool] | None = None,
) -> Iterator[tuple[Mention, Mention]]:
    """Each phrase that has no antecedent yet, with the nearest earlier phrase that matches it.

    Pronouns wait for their own pass, and a phrase is never paired with one that contains it.

    Args:
        passage: the text with its mentions.
        chains: the links that have been made so far.
        seeks: gives the key that a phrase looks for. With an empty key it looks for nothing.
        offers: gives the keys under which a phrase can be found; by default the one that it seeks.
        accepts: whether a phrase may join a candidate that it found; by default it may.
    """
    filed: dict[Hashable, list[Mention]] = defaultdict(list)
    for mention in passage.mentions:
        if mention.kind == "pronoun":
            continue
        sought = seeks(mention)
        if sought and not chains.is_resolved(mention):
            recent = filed[sought][-_LOOK_BACK:]
            for candidate in reversed(recent):
                if candidate.overlaps(mention):
                    continue
                if accepts is None or accepts(mention, candidate):
                    yield mention, candidate
                    break
        # A set, so that a phrase with a repeated word is filed under it once.
        offered = set(offers(mention)) if offers else [sought]
        for key in offered:
            filed[key].append(mention)


def all_words(mention: Mention) -> tuple[str, ...]:
    """What a phrase offers to a rule that may find it by any of its words."""
    return mention.words
