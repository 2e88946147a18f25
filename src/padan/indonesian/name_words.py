"""What a single word can be in a name or beside one. `names.py` puts these answers together.

    Kata    Pak         Menteri     Keuangan        Sri Wulandari
    said    Mr          Minister    (of) Finance
    stray   honorific   office      common word     words of the name

No one source is enough, so each answer weighs the word's capitals, its tags, the lexicon and the
word lists.
"""

from padan.indonesian import tags
from padan.indonesian.frontend import front_end
from padan.indonesian.function_words import AGENT_PREFIX
from padan.indonesian.lexicon import COMMON_CASES, NOUN_CLASS, Entry, entry_of
from padan.indonesian.phrases import is_proper
from padan.indonesian.pronoun_classes import CLASS_OF
from padan.indonesian.tokens import Token
from padan.indonesian.wordlists import word_list

# Marks that join the words of a name: Simon & Garfunkel.
_JOINING_MARKS = ("-", "&")

# The word lists whose nouns are no names when they stand alone.
_COMMON_NOUN_LISTS = (
    "organisation_nouns",
    "place_nouns",
    "event_nouns",
    "work_nouns",
    "person_nouns",
    "relations",
    "offices",
    "honorifics",
    "known_roles",
)


def plain_word(token: Token) -> str:
    """A token as the word lists have it: `prof` for `Prof.`."""
    return token.text.lower().removesuffix(".")


def entry_for(token: Token) -> Entry:
    return entry_of(plain_word(token), front_end().lexicon)


def is_given_name(token: Token) -> bool:
    return entry_for(token).named == "given"


def is_honorific(token: Token) -> bool:
    """`Pak` (Mr) or `Prof.`."""
    return plain_word(token) in word_list("honorifics")


def is_relation(token: Token) -> bool:
    """`ayah` (father), but not `Putri` (daughter), which is a given name too."""
    return plain_word(token) in word_list("relations") and not is_given_name(token)


def is_office(token: Token) -> bool:
    """Whether it can open an office before a name, as `Menteri` (minister) does.

    Any common noun for a person counts, but not a title that belongs to the name, as in
    `Pangeran Diponegoro` (Prince Diponegoro).
    """
    word = plain_word(token)
    if word in word_list("offices") or word in word_list("person_nouns"):
        return True
    if word in word_list("titles") or word in word_list("relations"):
        return False
    entry = entry_for(token)
    is_agent_noun = word.startswith(AGENT_PREFIX) and NOUN_CLASS in entry.classes
    is_for_a_person = entry.kind == "person" or is_agent_noun
    return is_for_a_person and _is_common_word(token)


def is_tagged_as_a_person(token: Token) -> bool:
    """A common word does not count: after `Menteri`, the tagger takes `Keuangan` for a name."""
    return token.name.endswith("person") and not _is_common_word(token)


def may_name_a_person(token: Token) -> bool:
    """`Trump` may, but not `Bali`, `KPK` or `Keuangan` (finance)."""
    if not token.text.istitle() or _is_common_word(token):
        return False
    entry = entry_for(token)
    if entry.named:
        return entry.named in ("given", "person")
    # Nothing is known of what it names, so only evidence against a person counts.
    is_tagged_as_a_place = token.name[tags.NAME_TYPE] == "place"
    return entry.case in ("", "name") and not is_tagged_as_a_place


def opens_a_name(token: Token) -> bool:
    """Whether it can be the first word of a name: `Budi`, `eBay`, or `budi` in a chat."""
    written = token.text
    if written.lower() == written.upper():  # A number, or a script with no capitals.
        return False
    entry = entry_for(token)
    if entry.named == "given":
        return True
    is_usually_lower = entry.case == "lower"
    if written[0].isupper():
        # The capital of a word that usually has none may only mark the start of a sentence.
        return is_proper(token) or not is_usually_lower
    has_inner_capital = written[0].isalpha() and not written.islower()
    is_tagged = token.name != tags.NO_NAME
    return has_inner_capital or (is_tagged and not is_usually_lower)


def is_of_a_name(token: Token, is_caseless: bool) -> bool:
    """Whether it can stand in a name. A name that opens in lower case `is_caseless`."""
    if plain_word(token) in word_list("name_particles") or token.text in _JOINING_MARKS:
        return True
    if is_caseless:
        return opens_a_name(token) or entry_for(token).case != "lower"
    return token.text[0].isalnum() and not token.text.islower()


def is_no_name_alone(token: Token) -> bool:
    """`Komisi` (commission), `Terdakwa` (defendant) and `Ibu` (mother), whatever their capitals.

    Neither is a pronoun or a single letter a name.
    """
    word = plain_word(token)
    if word in CLASS_OF or len(word) == 1:
        return True
    is_listed = any(word in word_list(nouns) for nouns in _COMMON_NOUN_LISTS)
    return is_listed and not is_given_name(token)


def is_stray(token: Token, is_first: bool) -> bool:
    """Whether the first or the last token of a mention is no part of the name in it."""
    if not token.text[0].isalnum():
        # A last bracket closes one inside the name.
        return is_first or token.text != ")"
    if is_first:
        word = plain_word(token)
        if word in word_list("attribution_openers") or word in word_list("stray_words"):
            return token.text.islower() or not is_given_name(token)
    # These count only as they are written: `ga` (not) is a stray, but `Ga` may end a name.
    return token.text in word_list("stray_words") or token.text in word_list("name_particles")


def _is_common_word(token: Token) -> bool:
    """Whether it is a word of the dictionary that is seen in lower case, and no given name."""
    entry = entry_for(token)
    if entry.named == "given":
        return False
    return entry.case in COMMON_CASES and bool(entry.classes)
