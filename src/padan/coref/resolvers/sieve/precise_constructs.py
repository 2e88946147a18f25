"""Pass 2: constructions that say outright that two phrases mean the same thing.

There are three of them:

    apposition      [Emma Pillsbury], [salah seorang guru], mendengar berita itu.
                    Emma Pillsbury, one of the teachers, heard the news.
    copula          [Feng Yuxiang] adalah [seorang panglima perang].
                    Feng Yuxiang is a warlord.
    abbreviation    [Pekan Olahraga Nasional] … [PON]
                    National Sports Week
"""

from collections.abc import Iterator

from padan.coref.chains import Chains, Proposal
from padan.coref.mentions import Mention, Passage
from padan.coref.resolvers.sieve.candidates import nearest_matches
from padan.indonesian import tags
from padan.indonesian.wordlists import word_list

COPULAS = word_list("sieve_copulas")
_CONJUNCTIONS = word_list("list_conjunctions")

# What may set off an apposition.
_SEPARATORS = frozenset({",", ";", "-", "--", "–", "—", "("})

# An aside in brackets is skipped if it has at most so many tokens, its brackets included.
_LONGEST_ASIDE = 40

# A conjunction shows a list if it is among so many tokens after an item: a comma may come first.
_CONJUNCTION_REACH = 2


def precise_constructs(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    for first, between, second in _neighbours(passage):
        if between in _SEPARATORS and _is_apposition(first, between, second, passage):
            yield Proposal(second, first, f"appositive: set off by “{between}”")
        elif between in COPULAS:
            yield Proposal(second, first, f"copula: joined by “{between}”")
    yield from _abbreviations(passage, chains)


def _neighbours(passage: Passage) -> Iterator[tuple[Mention, str, Mention]]:
    """Each two outermost mentions of a sentence that have one token between them, with its word.

    A comma before a copula does not count, and neither does an aside in brackets, as in
    `Sari (lahir 1990) adalah guru` (Sari, born in 1990, is a teacher).
    """
    outermost = _outermost(passage.mentions)
    starting_at = {mention.first: mention for mention in outermost}
    words = [token.text.lower() for token in passage.tokens]
    # Blanks make it safe to look past the last mention.
    words += ["", ""]

    for first in outermost:
        for link in _places_after(first, words):
            if words[link] == "," and words[link + 1] in COPULAS:
                link += 1
            second = starting_at.get(link + 1)
            if second and second.sentence == first.sentence:
                yield first, words[link], second


def _outermost(mentions: list[Mention]) -> list[Mention]:
    """The mentions that hold a token and start inside no earlier one of these."""
    outermost: list[Mention] = []
    for mention in mentions:
        is_inside = outermost and mention.first < outermost[-1].end
        if mention.tokens and not is_inside:
            outermost.append(mention)
    return outermost


def _places_after(mention: Mention, words: list[str]) -> list[int]:
    """The token after a mention and, if that one opens an aside, also the token after the aside."""
    after = mention.end
    if words[after] == "(" and ")" in words[after : after + _LONGEST_ASIDE]:
        closing = words.index(")", after)
        return [after, closing + 1]
    return [after]


def _is_apposition(first: Mention, separator: str, second: Mention, passage: Passage) -> bool:
    """Whether one of the phrases explains the other, which outside brackets must be a name."""
    kinds = {first.kind, second.kind}
    if separator == "(":
        return "pronoun" not in kinds
    if kinds != {"name", "nominal"}:
        return False

    following = passage.tokens[second.end : second.end + _CONJUNCTION_REACH]
    next_words = [token.text.lower() for token in following]
    # The items of a list are different things: Sari, ayah dan ibu (Sari, father and mother).
    if any(word in _CONJUNCTIONS for word in next_words):
        return False

    # In `Di Bandung, ayah bekerja` (in Bandung, father works) the comma only ends an opening.
    previous = first.first - 1
    follows_preposition = previous >= 0 and passage.tokens[previous].tag == tags.PREPOSITION
    is_closed_off = not next_words or not next_words[0].isalnum()
    return is_closed_off or not follows_preposition


def _abbreviations(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    """`PON` and `Pekan Olahraga Nasional`, in either order."""
    short_after_long = nearest_matches(
        passage,
        chains,
        seeks=_capitals,
        offers=lambda phrase: [_initials(phrase)],
    )
    for short, long in short_after_long:
        yield Proposal(short, long, "abbreviation: made of the antecedent's initials")

    long_after_short = nearest_matches(
        passage,
        chains,
        seeks=_initials,
        offers=lambda phrase: [_capitals(phrase)],
    )
    for long, short in long_after_short:
        yield Proposal(long, short, "abbreviation: the antecedent is made of its initials")


def _capitals(mention: Mention) -> str:
    """`pon` for `PON`. It is empty for anything but one word in capitals."""
    if mention.text.isupper() and len(mention.words) == 1:
        return mention.words[0]
    return ""


def _initials(mention: Mention) -> str:
    """`pon` for `Pekan Olahraga Nasional`. A conjunction has no initial, nor has a lone word."""
    initials = [word[0] for word in mention.words if word not in _CONJUNCTIONS]
    return "".join(initials) if len(initials) > 1 else ""
