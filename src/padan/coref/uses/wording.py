"""The words that replace a mention. There are three kinds, and the first that is sure enough wins.

    a clean name              Sri Wulandari
    the members of a group    Sari dan Budi       Sari and Budi
    a short noun phrase       guru itu            that teacher

Throughout, `least` is the confidence that the links to the words must have.
"""

from itertools import islice, takewhile
from typing import NamedTuple

from padan.coref.mentions import Mention
from padan.coref.uses.naming import Called, Chain, Naming
from padan.indonesian import tags
from padan.indonesian.frontend import front_end
from padan.indonesian.function_words import AND, THAT, THEY
from padan.indonesian.lexicon import entry_of
from padan.indonesian.names import one_line, without_strays
from padan.indonesian.phrases import DEMONSTRATIVES, INDEFINITE, is_proper
from padan.indonesian.pronoun_classes import CLASS_OF
from padan.indonesian.tokens import Token
from padan.indonesian.wordlists import word_list

_OPENS_A_PHRASE = tags.NOMINAL | {tags.DETERMINER, tags.NUMERAL, tags.QUANTIFIER}
_ENDS_A_PHRASE = {tags.RELATIVE, tags.PREPOSITION, tags.SUBORDINATOR, tags.COORDINATOR}
_ROLES = word_list("known_roles") | word_list("honorifics")

# More tokens than this would make the new sentence hard to read.
_LONGEST_PHRASE = 5
# Only the nearest phrases of a chain are tried.
_PHRASES_TRIED = 3
# About so often a model's list of members is right, when the text names them apart.
_GUESSED_MEMBERS = 0.5


class Wording(NamedTuple):
    """The new words, and the mention that they come from."""

    words: str
    antecedent: Mention
    confidence: float
    is_name: bool


def wording_for(mention: Mention, naming: Naming, least: float) -> Wording | None:
    """The best words that are sure enough."""
    return (
        _named(mention, naming, least)
        or _listed(mention, naming, least)
        or _described(mention, naming, least)
    )


def _named(mention: Mention, naming: Naming, least: float) -> Wording | None:
    called = naming.name_of(mention, least)
    if called is None or called.name is None:
        return None
    return Wording(called.name.text, called.mention, called.confidence, is_name=True)


def _listed(mention: Mention, naming: Naming, least: float) -> Wording | None:
    """`Sari dan Budi` for `mereka` (they), or `Sari, Budi, dan Tono`."""
    chain = naming.chain_of.get(mention)
    if chain is None or len(chain.members) < 2:
        return None
    confidence = _membership(mention, chain, naming)
    members = []
    for member in chain.members:
        wording = _named(member, naming, least) or _described(member, naming, least)
        if wording is None:
            return None
        members.append(wording)
        confidence = min(confidence, wording.confidence)
    if confidence < least:
        return None

    *others, last = (member.words for member in members)
    comma = "," if len(others) > 1 else ""
    words = f"{', '.join(others)}{comma} {AND} {last}"
    are_names = all(member.is_name for member in members)
    return Wording(words, members[0].antecedent, confidence, are_names)


def _membership(mention: Mention, chain: Chain, naming: Naming) -> float:
    """How sure it is that the mention means just these members."""
    for phrase in chain.phrases:
        if all(map(phrase.overlaps, chain.members)):
            return naming.certainty.between(mention.span, phrase.span)
    # A document with no links was annotated, so its members are no guess.
    return _GUESSED_MEMBERS if naming.document.links else 1.0


def _described(mention: Mention, naming: Naming, least: float) -> Wording | None:
    """Only for an entity with no name. If its name is in doubt, so is the rest of its chain."""
    chain = naming.chain_of.get(mention)
    if chain is None or chain.names:
        return None
    for called in islice(naming.phrases_before(mention, least), _PHRASES_TRIED):
        is_around = called.mention is not mention and called.mention.overlaps(mention)
        if is_around:
            continue
        if wording := _phrase(called, mention, naming, least):
            return wording
    return None


class _Core(NamedTuple):
    """A noun phrase without its article and its clause: `guru` in `seorang guru yang ramah`."""

    tokens: list[Token]
    was_indefinite: bool
    was_cut: bool


def _core_of(phrase: Mention) -> _Core | None:
    """None if the phrase cannot be shortened to a few words that mean the same."""
    tokens = without_strays(phrase.tokens)
    if not tokens:
        return None
    opener = tokens[0].text.lower()
    if opener in word_list("vague_openers") or tokens[0].tag == tags.PRONOUN:
        return None
    was_indefinite = len(tokens) > 1 and opener in INDEFINITE
    if was_indefinite:
        tokens = tokens[1:]

    head, *rest = tokens
    if head.tag not in _OPENS_A_PHRASE or head.text.lower() in DEMONSTRATIVES:
        return None
    kept = [head, *takewhile(_goes_on, rest)]
    cut_off = tokens[len(kept) :]
    is_a_list = cut_off and cut_off[0].text in word_list("conjunctions")
    if is_a_list or len(kept) > _LONGEST_PHRASE:
        return None
    return _Core(kept, was_indefinite, was_cut=bool(cut_off))


def _goes_on(token: Token) -> bool:
    return token.tag not in _ENDS_A_PHRASE and token.text[0].isalnum()


def _phrase(called: Called, mention: Mention, naming: Naming, least: float) -> Wording | None:
    """`rumah itu` for `sebuah rumah` (a house), and `ibu Sari` for `ibunya` (her mother)."""
    source = called.mention
    core = _core_of(source)
    if core is None:
        return None
    if core.tokens[-1].text.lower() in CLASS_OF:
        return _with_owner(core.tokens, called, naming, least)
    # `orang itu` would make one person of `orang yang membeli` (the people who buy).
    if core.was_cut and mention.words == (THEY,) and not _shows_plural(core.tokens[0]):
        return None
    words = _in_own_case(core.tokens, source, naming)
    if _needs_pointer(core, naming.chain_of[source]):
        words += f" {THAT}"
    return Wording(words, source, called.confidence, is_name=False)


def _shows_plural(head: Token) -> bool:
    """`para guru`, `guru-guru` and `dua guru` are several teachers."""
    is_doubled = "-" in head.text
    return is_doubled or head.tag == tags.NUMERAL or head.text.lower() in word_list("plural_words")


def _needs_pointer(core: _Core, chain: Chain) -> bool:
    """Whether the phrase needs `itu` (that) to point back. `polisi` (the police) does not."""
    head = core.tokens[0]
    last = core.tokens[-1]
    has_article = head.text.lower() in word_list("personal_articles")
    if has_article or last.text.lower() in DEMONSTRATIVES:
        return False
    if core.was_indefinite or core.was_cut or head.tag == tags.NUMERAL:
        return True
    is_collective = chain.type in ("group", "organisation")
    return not (is_collective or head.text.lower() in _ROLES or is_proper(last))


def _with_owner(
    tokens: list[Token], called: Called, naming: Naming, least: float
) -> Wording | None:
    """A pronoun in the phrase would mean someone else in its new place, so it needs a name too."""
    *owned, last = tokens
    pronoun = naming.at.get((last.start, last.end))
    if pronoun is None or not owned:
        return None
    host = owned[-1]
    if is_proper(host) or host.text.lower() in word_list("bound_hosts"):
        return None
    owner = _named(pronoun, naming, least)
    if owner is None:
        return None
    words = f"{_in_own_case(owned, called.mention, naming)} {owner.words}"
    confidence = min(called.confidence, owner.confidence)
    return Wording(words, called.mention, confidence, is_name=False)


def _in_own_case(tokens: list[Token], source: Mention, naming: Naming) -> str:
    """The words without the capital that the start of a sentence gave them.

    `Terdakwa` (the Defendant) in the middle of a sentence keeps its own.
    """
    words = one_line(naming.passage.text, tokens)
    first = tokens[0]
    if first is not source.tokens[0] or not _opens_sentence(source, naming):
        return words
    if is_proper(first):
        usual_case = entry_of(first.text.lower(), front_end().lexicon).case
        is_title = len(tokens) > 1 and all(token.text[0].isupper() for token in tokens)
        if is_title or usual_case not in ("lower", "mixed"):
            return words
    # An acronym keeps all of its capitals.
    if not first.text[1:].islower():
        return words
    return words[0].lower() + words[1:]


def _opens_sentence(mention: Mention, naming: Naming) -> bool:
    if not mention.first:
        return True
    before = naming.passage.tokens[mention.first - 1].text
    return before != "," and not before[-1].isalnum()
