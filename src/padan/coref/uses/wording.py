"""The words that replace a mention: a clean name, a short noun phrase, or the members of a group."""

from itertools import islice, takewhile
from typing import NamedTuple

from padan.coref.mentions import Mention
from padan.coref.uses.naming import Called, Chain, Naming
from padan.indonesian import tags
from padan.indonesian.frontend import front_end
from padan.indonesian.lexicon import entry_of
from padan.indonesian.names import one_line, without_strays
from padan.indonesian.phrases import DEMONSTRATIVES, INDEFINITE, is_proper
from padan.indonesian.pronoun_classes import CLASS_OF
from padan.indonesian.tokens import Token
from padan.indonesian.wordlists import word_list

_ENDS_A_PHRASE = frozenset({tags.RELATIVE, tags.PREPOSITION, tags.SUBORDINATOR, tags.COORDINATOR})
_LONGEST_PHRASE = 5
_PHRASES_TRIED = 3
_VAGUE = frozenset(
    "banyak beberapa semua setiap tiap sebagian sejumlah berbagai seseorang siapa salah".split()
)
_OPENS_A_PHRASE = frozenset({*tags.NOMINAL, tags.DETERMINER, tags.NUMERAL, tags.QUANTIFIER})
_GUESSED_MEMBERS = 0.5
"""About so often a model's list of members is right, when the text names them apart."""


class Wording(NamedTuple):
    words: str
    antecedent: Mention
    confidence: float
    is_name: bool


def wording_for(mention: Mention, naming: Naming, least: float) -> Wording | None:
    """The best words that are at least so sure."""
    return (
        _named(mention, naming, least)
        or _listed(mention, naming, least)
        or _described(mention, naming, least)
    )


def _named(mention: Mention, naming: Naming, least: float) -> Wording | None:
    called = naming.name_of(mention, least)
    return (
        Wording(called.name.text, called.mention, called.confidence, True)
        if called and called.name
        else None
    )


def _listed(mention: Mention, naming: Naming, least: float) -> Wording | None:
    """`Sari dan Budi` for `mereka`."""
    chain = naming.chain_of.get(mention)
    if chain is None or len(chain.members) < 2:
        return None
    members = [
        _named(each, naming, least) or _described(each, naming, least) for each in chain.members
    ]
    known = [member for member in members if member]
    confidence = min(
        [_membership(mention, chain, naming), *(member.confidence for member in known)]
    )
    if len(known) < len(members) or confidence < least:
        return None
    *others, last = (member.words for member in known)
    words = f"{', '.join(others)}{',' if len(others) > 1 else ''} dan {last}"
    return Wording(words, known[0].antecedent, confidence, all(member.is_name for member in known))


def _membership(mention: Mention, chain: Chain, naming: Naming) -> float:
    """How sure it is that the mention means just these members."""
    for phrase in chain.phrases:
        if all(phrase.overlaps(member) for member in chain.members):
            return naming.certainty.between(mention.span, phrase.span)
    return _GUESSED_MEMBERS if naming.document.links else 1.0


def _described(mention: Mention, naming: Naming, least: float) -> Wording | None:
    """Only for an entity with no name. If its name is in doubt, so is the rest of its chain."""
    if mention not in naming.chain_of or naming.chain_of[mention].names:
        return None
    for called in islice(naming.phrases_before(mention, least), _PHRASES_TRIED):
        is_around = called.mention is not mention and called.mention.overlaps(mention)
        if not is_around and (wording := _phrase(called, mention, naming, least)):
            return wording
    return None


def _phrase(called: Called, mention: Mention, naming: Naming, least: float) -> Wording | None:
    """`rumah itu` for `sebuah rumah`, `ibu Sari` for `ibunya`, and `polisi` for `Polisi`."""
    source = called.mention
    whole = without_strays(source.tokens)
    if not whole or whole[0].text.lower() in _VAGUE or whole[0].tag == tags.PRONOUN:
        return None
    is_indefinite = len(whole) > 1 and whole[0].text.lower() in INDEFINITE
    head, *rest = whole[is_indefinite:]
    tokens = [head, *takewhile(_goes_on, rest)]
    was_cut = len(tokens) <= len(rest)
    is_list = was_cut and rest[len(tokens) - 1].text in word_list("conjunctions")
    has_a_head = head.tag in _OPENS_A_PHRASE and head.text.lower() not in DEMONSTRATIVES
    if is_list or len(tokens) > _LONGEST_PHRASE or not has_a_head:
        return None
    if tokens[-1].text.lower() in CLASS_OF:
        return _with_owner(tokens, called, naming, least)
    is_plural = (
        head.text.lower() in word_list("plural_words")
        or "-" in head.text
        or head.tag == tags.NUMERAL
    )
    if was_cut and mention.words == ("mereka",) and not is_plural:
        return None  # `orang itu` would make one person of `orang yang membeli`.
    is_definite = tokens[-1].text.lower() in DEMONSTRATIVES or head.text.lower() in ("si", "sang")
    is_role = head.text.lower() in word_list("known_roles") | word_list("honorifics")
    stands_bare = (
        naming.chain_of[source].type in ("group", "organisation")
        or is_role
        or is_proper(tokens[-1])
    )
    needs_pointer = is_indefinite or was_cut or head.tag == tags.NUMERAL or not stands_bare
    words = _in_own_case(tokens, source, naming) + (
        " itu" if needs_pointer and not is_definite else ""
    )
    return Wording(words, source, called.confidence, False)


def _with_owner(
    tokens: list[Token], called: Called, naming: Naming, least: float
) -> Wording | None:
    """A pronoun in the phrase would mean someone else in its new place, so it needs a name too."""
    pronoun = naming.at.get((tokens[-1].start, tokens[-1].end))
    owner = _named(pronoun, naming, least) if pronoun and len(tokens) > 1 else None
    if (
        owner is None
        or is_proper(tokens[-2])
        or tokens[-2].text.lower() in word_list("bound_hosts")
    ):
        return None
    words = f"{_in_own_case(tokens[:-1], called.mention, naming)} {owner.words}"
    return Wording(words, called.mention, min(called.confidence, owner.confidence), False)


def _goes_on(token: Token) -> bool:
    return token.tag not in _ENDS_A_PHRASE and token.text[0].isalnum()


def _in_own_case(tokens: list[Token], source: Mention, naming: Naming) -> str:
    """Without the capital that the start of a sentence gave it. `Terdakwa` within one keeps its own."""
    words, first = one_line(naming.passage.text, tokens), tokens[0]
    before = naming.passage.tokens[source.first - 1].text if source.first else "."
    opened_sentence = first is source.tokens[0] and before != "," and not before[-1].isalnum()
    is_common = entry_of(first.text.lower(), front_end().lexicon).case in (
        "lower",
        "mixed",
    ) or not is_proper(first)
    is_title = (
        len(tokens) > 1 and is_proper(first) and all(token.text[0].isupper() for token in tokens)
    )
    if opened_sentence and is_common and not is_title and first.text[1:].islower():
        return words[0].lower() + words[1:]
    return words
