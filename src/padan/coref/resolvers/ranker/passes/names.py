"""The three passes that link names by rule: `same_name`, `acronym` and `nickname`.

Names that are only alike, such as `Budi` and `Budi Santoso`, are left to the learned `name` pass
in `phrases`. It runs between the second and the third.
"""

from collections import defaultdict
from collections.abc import Iterator

from padan.coref.chains import Proposal
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.name_matching import abbreviates, are_two_people
from padan.coref.resolvers.ranker.nouns import noun_class
from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.referents import Referent, Referents
from padan.coref.resolvers.ranker.words import Words
from padan.indonesian.function_words import ABBREVIATED, OR
from padan.indonesian.wordlists import word_list

_DROPPABLE_CLASSIFIERS = word_list("droppable_classifiers")

# The tokens that may stand between a name and its acronym.
_BEFORE_AN_ACRONYM = (["("], [OR], ["(", ABBREVIATED])
# The full name is among so many mentions before its acronym.
_FULL_NAME_WITHIN = 4

# A nickname that is the start of a word has so many letters, and leaves off at least so many.
_SHORTEST_NICKNAME = 4
_LONGEST_NICKNAME = 8
_LEAST_LETTERS_LEFT_OFF = 3


def link_same_names(discourse: Discourse, referents: Referents) -> Iterator[Proposal]:
    """Link a name to its last use: `Malang` to `Malang`, or to `kota Malang` (the city of Malang).

    Two things may bear one name, as `Kota Bengkulu` and `Provinsi Bengkulu` do. A mention then
    goes to the latest of them that it can be.
    """
    # For each spelling, the last mention of each thing that bears it, the latest last.
    bearers: dict[str, list[Profile]] = defaultdict(list)
    for own in discourse.profiles:
        spelling = _spelling_of_name(own)
        if spelling is None:
            continue
        latest = _latest_possible(bearers[spelling], referents[own.mention], referents)
        if latest:
            if not latest.mention.overlaps(own.mention):
                yield Proposal(own.mention, latest.mention, "the same name")
            bearers[spelling].remove(latest)
        bearers[spelling].append(own)


def _spelling_of_name(own: Profile) -> str | None:
    """Its words run together, without a classifier. None if the mention is not simply a name."""
    if not own.name or own.pointing:
        return None
    words = own.mention.words
    if own.noun in _DROPPABLE_CLASSIFIERS and len(words) > 1:
        words = words[1:]
    spelling = "".join(words)
    if own.kind == "name" or spelling == "".join(own.name):
        return spelling
    return None


def _latest_possible(
    bearers: list[Profile], chain: Referent, referents: Referents
) -> Profile | None:
    for other in reversed(bearers):
        if not referents[other.mention].is_apart_from(chain):
            return other
    return None


def link_acronyms(discourse: Discourse, referents: Referents) -> Iterator[Proposal]:
    """Link an acronym to the name that it follows.

    It may be made of initials, as in `Komisi Pemberantasan Korupsi (KPK)` (the Corruption
    Eradication Commission), or of syllables, as in `Badan Pengawas Pemilu (Bawaslu)` (the Election
    Supervisory Agency).
    """
    for sentence in discourse.by_sentence:
        for own in sentence:
            if own.kind != "name" or len(own.mention.tokens) != 1:
                continue
            start = max(0, own.place - _FULL_NAME_WITHIN)
            for other in reversed(sentence[start : own.place]):
                if _is_acronym_of(own, other, discourse.words):
                    yield Proposal(own.mention, other.mention, "the acronym that follows the name")
                    break


def _is_acronym_of(short: Profile, full: Profile, words: Words) -> bool:
    between = words.lower[full.mention.end : short.mention.first]
    if between not in _BEFORE_AN_ACRONYM:
        return False
    # After an office, the acronym is that of the body: `Ketua Komisi Yudisial (KY)` (the chairman
    # of the Judicial Commission).
    if noun_class(full.noun) == "person":
        return False
    return abbreviates(short.noun, full.mention.words)


def link_nicknames(discourse: Discourse, referents: Referents) -> Iterator[Proposal]:
    """Link a one-word name that is left over to the only person whose name it can be short for.

    It must be a word of that name, or the start of one: `Mega` for `Megawati Soekarnoputri`.
    """
    # For each possible nickname, the chains so far that could go by it, each with a full name.
    owners: dict[str, dict[Referent, Profile]] = defaultdict(dict)
    for own in discourse.profiles:
        mention = own.mention
        chain = referents[mention]
        if not own.name or not _could_be_one_person(chain):
            continue
        if len(own.name) > 1:
            for word in own.name:
                for nickname in _nicknames_from(word):
                    owners[nickname][chain] = own
            continue

        [nickname] = own.name
        is_one_word = len(mention.tokens) == 1
        is_left_over = not chain.before(mention.index)
        has_one_owner = len(owners.get(nickname, ())) == 1
        if not (is_one_word and is_left_over and has_one_owner):
            continue
        [other] = owners[nickname].values()
        owner = referents[other.mention]
        if owner.type() != "person" or other.mention.overlaps(mention):
            continue
        if not are_two_people(chain, owner):
            yield Proposal(mention, other.mention, "short for the only such name")


def _could_be_one_person(chain: Referent) -> bool:
    return chain.type() in ("person", "other") and not chain.is_plural()


def _nicknames_from(word: str) -> list[str]:
    """`megawati` gives itself, `mega` and `megaw`."""
    longest = min(len(word) - _LEAST_LETTERS_LEFT_OFF, _LONGEST_NICKNAME)
    lengths = range(_SHORTEST_NICKNAME, longest + 1)
    starts = [word[:length] for length in lengths]
    return [word, *starts]
