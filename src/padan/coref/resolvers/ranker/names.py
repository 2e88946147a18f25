"""How two names relate, and the rules that link names."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache

from padan.coref.chains import Proposal
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.nouns import noun_class
from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.referents import Referent, Referents

Name = tuple[str, ...]

_NUMBERS = frozenset("i ii iii iv v vi vii viii ix x xi xii xiii xiv jr sr".split())


def same_name(discourse: Discourse, referents: Referents) -> Iterator[Proposal]:
    bearers: dict[str, list[Profile]] = defaultdict(list)
    for own in discourse.profiles:
        classified = (
            own.noun in ("kota", "provinsi", "negara", "pt", "partai")
            and len(own.mention.words) > 1
        )
        key = "".join(own.mention.words[classified:])
        if not own.name or own.pointing or (own.kind != "name" and key != "".join(own.name)):
            continue
        others = [
            other
            for other in bearers[key]
            if referents[other.mention].is_apart_from(referents[own.mention])
        ]
        latest = next((other for other in reversed(bearers[key]) if other not in others), None)
        if latest and not latest.mention.overlaps(own.mention):
            yield Proposal(own.mention, latest.mention, "the same name")
        # The last mention of each thing that has the name.
        bearers[key] = [*(other for other in bearers[key] if other is not latest), own]


def acronym(discourse: Discourse, referents: Referents) -> Iterator[Proposal]:
    """`Komisi Pemberantasan Korupsi (KPK)`, and `Badan Pengawas Pemilu (Bawaslu)` from its syllables."""
    for sentence in discourse.by_sentence:
        for own in sentence:
            short = own.mention
            if own.kind != "name" or len(short.tokens) != 1:
                continue
            for other in reversed(sentence[max(0, own.place - 4) : own.place]):
                between = discourse.words.lower[other.mention.end : short.first]
                follows = (
                    between in (["("], ["atau"], ["(", "disingkat"])
                    and noun_class(other.noun) != "person"
                )
                if follows and abbreviates(own.noun, other.mention.words):
                    yield Proposal(short, other.mention, "the acronym that follows the name")
                    break


def nickname(discourse: Discourse, referents: Referents) -> Iterator[Proposal]:
    """A one-word name that is left over, and is a word of just one person's name or its start: `Mega`."""
    owners: dict[str, dict[Referent, Profile]] = defaultdict(dict)
    for own in discourse.profiles:
        referent = referents[own.mention]
        if not own.name or referent.type() not in ("person", "other") or referent.is_plural():
            continue
        if len(own.name) > 1:
            for word in own.name:
                for length in {*range(4, min(len(word) - 2, 9)), len(word)}:
                    owners[word[:length]][referent] = own
        elif (
            len(own.mention.tokens) == 1
            and not referent.before(own.mention.index)
            and len(owners.get(own.name[0], ())) == 1
        ):
            [other] = owners[own.name[0]].values()
            theirs = referents[other.mention]
            if (
                theirs.type() == "person"
                and not other.mention.overlaps(own.mention)
                and not are_two_people(referent, theirs)
            ):
                yield Proposal(own.mention, other.mention, "short for the only such name")


def are_two_people(one: Referent, other: Referent) -> bool:
    """Whether they are a man and a woman, or persons with no name of one that goes with a name of the other."""
    if one.sexes and other.sexes and one.sexes.isdisjoint(other.sexes):
        return True
    named = one.names and other.names and min(one.shares[0], other.shares[0]) > 0.5
    return bool(named) and all(
        conflict(a, b) and not _is_blend(a, b) for a in one.names for b in other.names
    )


def _is_blend(one: Name, other: Name) -> bool:
    """`Jokowi` or `SBY` beside the full name."""
    short, long = sorted((one, other), key=len)
    return len(short) == 1 and abbreviates(short[0], long)


def abbreviates(short: str, words: Name) -> bool:
    """Whether its letters come from the name in order, starting with the first."""
    letters = iter("".join(words))
    opens = len(words) > 1 and 1 < len(short) <= 3 * len(words) + 2 and short[0] == words[0][0]
    return opens and all(letter in letters for letter in short if letter.isalpha())


def initials(name: Name) -> str:
    return "".join(word[0] for word in name) if len(name) > 1 else ""


@lru_cache(maxsize=50_000)
def resemblance(one: str, other: str) -> float:
    """1 for the same word; less for another spelling (`Tulayha`) or a nickname (`Will`, `Jokowi`)."""
    if one == other:
        return 1
    short, long = sorted((one, other), key=len)
    if len(short) > 2 and (long.startswith(short) or long.endswith(short)):
        return 0.85
    if len(short) < 4 or len(long) > min(len(short) + 3, 30) or len(set(short) - set(long)) > 2:
        return 0
    return SequenceMatcher(None, one, other).ratio()


@lru_cache(maxsize=50_000)
def conflict(one: Name, other: Name) -> bool:
    """Whether each has a word that the other lacks, as `Budi Santoso` and `Rina Santoso` do, or another number."""

    def has_own_word(name: Name, rest: Name) -> bool:
        return any(
            all(resemblance(a, b) < 0.7 and a != b[0] and b != a[0] for b in rest) for a in name
        )

    numbers = [
        {word for word in name if word in _NUMBERS or word.isdigit()} for name in (one, other)
    ]
    return (all(numbers) and numbers[0] != numbers[1]) or (
        has_own_word(one, other) and has_own_word(other, one)
    )
