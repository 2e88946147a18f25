"""Pass 2: apposition, copula and abbreviation."""

from collections.abc import Iterator

from padan.coref.chains import Chains, Proposal
from padan.coref.mentions import Mention, Passage
from padan.coref.resolvers.sieve.candidates import nearest_matches
from padan.indonesian import tags

COPULAS = frozenset({"adalah", "merupakan", "yakni", "yaitu", "ialah"})
_SEPARATORS = frozenset({",", ";", "-", "--", "–", "—", "("})
_CONJUNCTIONS = frozenset({"dan", "atau", "serta"})


def precise_constructs(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    for first, between, second in _neighbours(passage):
        if between in _SEPARATORS and _is_apposition(first, between, second, passage):
            yield Proposal(second, first, f"appositive: set off by “{between}”")
        elif between in COPULAS:
            yield Proposal(second, first, f"copula: joined by “{between}”")
    yield from _abbreviations(passage, chains)


def _neighbours(passage: Passage) -> Iterator[tuple[Mention, str, Mention]]:
    """Outermost mentions of one sentence with one token between them, not counting a comma before a copula or
    an aside in brackets: `Sari (lahir 1990) adalah guru`."""
    outermost: list[Mention] = []
    for mention in passage.mentions:
        if mention.tokens and (not outermost or mention.first >= outermost[-1].end):
            outermost.append(mention)
    starting = {mention.first: mention for mention in outermost}
    words = [token.text.lower() for token in passage.tokens] + ["", ""]
    for first in outermost:
        gaps = [first.end]
        if words[first.end] == "(" and ")" in words[first.end : first.end + 40]:
            gaps.append(words.index(")", first.end) + 1)
        for gap in gaps:
            gap += words[gap] == "," and words[gap + 1] in COPULAS
            second = starting.get(gap + 1)
            if second and second.sentence == first.sentence:
                yield first, words[gap], second


def _is_apposition(first: Mention, separator: str, second: Mention, passage: Passage) -> bool:
    """One phrase explains a name. Neither the items of a list nor an opening `Di Bandung, ayah …` do so."""
    kinds = {first.kind, second.kind}
    if separator == "(":
        return "pronoun" not in kinds
    after = [token.text.lower() for token in passage.tokens[second.end : second.end + 2]]
    in_list = any(word in _CONJUNCTIONS for word in after)
    closed = not after or not after[0].isalnum()
    opening = first.first > 0 and passage.tokens[first.first - 1].tag == tags.PREPOSITION
    return kinds == {"name", "nominal"} and not in_list and (closed or not opening)


def _abbreviations(passage: Passage, chains: Chains) -> Iterator[Proposal]:
    """`PON` and `Pekan Olahraga Nasional`, in either order."""

    def letters(mention: Mention) -> str:
        return "".join(mention.words) if mention.text.isupper() and len(mention.words) == 1 else ""

    def initials(mention: Mention) -> str:
        words = [word for word in mention.words if word not in _CONJUNCTIONS]
        return "".join(word[0] for word in words) if len(words) > 1 else ""

    for short, long in nearest_matches(passage, chains, letters, offers=lambda m: [initials(m)]):
        yield Proposal(short, long, "abbreviation: made of the antecedent's initials")
    for long, short in nearest_matches(passage, chains, initials, offers=lambda m: [letters(m)]):
        yield Proposal(long, short, "abbreviation: the antecedent is made of its initials")
