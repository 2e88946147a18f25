"""Where a name can stand in place of a pronoun, and leave good Indonesian.

Each check looks only at the words around the pronoun, so it holds even when the chain is wrong.
"""

from itertools import takewhile
from typing import NamedTuple

from padan.coref.mentions import Mention, Passage
from padan.indonesian import tags
from padan.indonesian.frontend import front_end
from padan.indonesian.lexicon import entry_of
from padan.indonesian.phrases import is_nominal, is_proper
from padan.indonesian.tokens import Token
from padan.indonesian.wordlists import word_list

_NOTHING = Token(" ", 0, 0, tags.PUNCTUATION)
_REACH = 6
"""Tokens that are looked at on either side."""
_AFTER_A_PLURAL = frozenset(
    {"yang", "semua", "berdua", "bertiga", "berempat", "sekalian", "masing-masing", "semuanya"}
)
_IN_A_NOUN_PHRASE = frozenset(
    {tags.NOUN, tags.PROPER_NOUN, tags.ADJECTIVE, tags.NUMERAL, tags.QUANTIFIER}
)
_OPENS_A_NOUN_PHRASE = frozenset(
    {tags.NOUN, tags.PROPER_NOUN, tags.NUMERAL, tags.QUANTIFIER, tags.PRONOUN}
)


class Place(NamedTuple):
    mention: Mention
    before: list[Token]
    after: list[Token]
    """The tokens around it in its sentence, the nearest first, and padded to one length."""

    @classmethod
    def of(cls, mention: Mention, passage: Passage) -> "Place":
        def token(number: int) -> Token:
            is_inside = (
                0 <= number < len(passage.tokens)
                and passage.sentence_of[number] == mention.sentence
            )
            return passage.tokens[number] if is_inside else _NOTHING

        before = [token(mention.first - 1 - step) for step in range(_REACH)]
        return cls(mention, before, [token(mention.end + step) for step in range(_REACH)])


def takes_a_name(place: Place, form: str) -> bool:
    """`form` is `pronouns`, `clitics`, `descriptions` or `names`."""
    mention = place.mention
    if mention.text != mention.text.strip() or not mention.text[-1].isalnum():
        return False
    if form == "clitics":
        return not any(check(place) for check in _AGAINST_A_CLITIC)
    if form == "pronouns":
        return not any(check(place) for check in _AGAINST_A_PRONOUN)
    is_predicate = place.before[0].text.lower() in word_list("explainers") - {
        "yang",
        "juga",
        "itu",
        "ini",
        '"',
        "“",
    }
    return (
        not (form == "descriptions" and is_predicate)
        and not _is_being_named(place)
        and not _touches_a_name(place)
    )


def _is_being_named(place: Place) -> bool:
    """`Ia bernama Budi` would become `Budi bernama Budi`, and `Namanya adalah Budi` no better."""
    if place.before[0].text.lower() in ("nama", "judul") and place.after[0].text in (
        ",",
        ":",
        "adalah",
        "ialah",
    ):
        return True
    for number, token in enumerate(place.after[:3]):
        if token.text in word_list("naming_verbs") and any(
            map(is_proper, place.after[number + 1 : number + 3])
        ):
            return True
    return False


def _touches_a_name(place: Place) -> bool:
    """`menurut Budi dia sakit` would become `menurut Budi Sari sakit`."""
    return is_proper(place.before[0]) or is_proper(place.after[0])


def _is_bound(place: Place) -> bool:
    """`dirinya`, `keduanya`, `akhirnya`, `sesampainya` and `di antara mereka`."""
    host = place.before[0].text.lower()
    is_adverb = place.mention.tokens[0].text.lower() == "nya" and host in word_list("adverb_hosts")
    return is_adverb or host in word_list("bound_hosts")


def _carries_a_particle(place: Place) -> bool:
    """`dialah`, `bukunyalah`"""
    return place.after[0].start - place.mention.span[1] in (0, 1) and place.after[0].text in (
        "lah",
        "kah",
    )


def _is_reverent(place: Place) -> bool:
    """`Kuasa-Nya`, `KuasaNYA`, and `Dia` in the middle of a sentence."""
    mention, before = place.mention, place.before[0]
    if mention.words == ("nya",):
        return not mention.text.islower()
    return mention.text in ("Dia", "Ia") and before.text[0].isalnum()


def _is_emphatic(place: Place) -> bool:
    """`rumahnya sendiri` is one's own house, which a name cannot say."""
    return place.after[0].text == "sendiri"


def _heads_a_phrase(place: Place) -> bool:
    """`mereka yang hadir`, `mereka berdua`, `mereka ini`"""
    following = place.after[0].text
    return following in ("ini", "itu") or (
        place.mention.words == ("mereka",) and following in _AFTER_A_PLURAL
    )


def _is_agent_of_a_bare_verb(place: Place) -> bool:
    """Only a pronoun can stand before the verb in `buku yang ia beli` or `harus ia bayar`."""
    before, verb = place.before[0], place.after[0].text
    follows_marker = before.text == "yang" or before.tag in (tags.AUXILIARY, tags.NEGATION)
    is_bare = not verb.startswith(("me", "ber", "ter", "di")) and place.after[0].tag in tags.VERBS
    return (follows_marker and verb.isalpha()) or (
        is_bare and verb.endswith("kan") and verb != "makan"
    )


def _has_its_own_owner(place: Place) -> bool:
    """In `runtuhnya jembatan` and `rumahnya Budi` the noun after the clitic is what it stands for."""
    host, following = place.before[0], place.after[0]
    if following.tag not in _OPENS_A_NOUN_PHRASE and following.text not in word_list("determiners"):
        return False
    takes_two_objects = host.text.lower().startswith("me") and host.text.endswith(("kan", "i"))
    is_sound = (
        takes_two_objects or host.tag == tags.PREPOSITION or following.text in word_list("times")
    )
    return is_proper(following) or not is_sound


def _makes_a_noun(place: Place) -> bool:
    """`lahirnya` and `besarnya` are nouns only with their clitic. In `masa kecilnya` the noun is `masa`."""
    host, earlier = place.before[:2]
    word = host.text.lower()
    is_predicate = host.tag in (
        tags.ADJECTIVE,
        tags.INTRANSITIVE_VERB,
        tags.ADVERB,
        tags.AUXILIARY,
        tags.NEGATION,
    )
    is_transitive = word.startswith(("me", "di")) and host.tag not in (
        tags.INTRANSITIVE_VERB,
        tags.ADJECTIVE,
    )
    is_after_arriving = (
        word.startswith("se") and entry_of(word[2:], front_end().lexicon).classes == "v"
    )
    has_a_noun = is_nominal(earlier) and earlier.text.lower() not in (
        "akibat",
        "sebab",
        "saat",
        "soal",
    )
    return (is_predicate and not is_transitive and not has_a_noun) or (
        is_after_arriving and not is_nominal(host)
    )


def _resumes_a_head(place: Place) -> bool:
    """In `wanita yang tubuhnya ditemukan` the clitic belongs to the clause, and no name can stand there."""
    phrase = list(takewhile(lambda token: token.tag in _IN_A_NOUN_PHRASE, place.before[1:]))
    opener = place.before[min(len(phrase) + 1, _REACH - 1)]
    is_verb = place.before[0].tag in (tags.ACTIVE_VERB, tags.PASSIVE_VERB)
    return opener.text.lower() in ("yang", "yg") and not is_verb


def _follows_its_topic(place: Place) -> bool:
    """`Gajah itu belalainya panjang`, `Budi rumahnya jauh`"""
    host, earlier = place.before[:2]
    return host.tag == tags.NOUN and (
        earlier.text in ("itu", "ini") or earlier.name.endswith("person")
    )


_AGAINST_ANY = _is_being_named, _is_bound, _carries_a_particle, _is_reverent
_AGAINST_A_PRONOUN = *_AGAINST_ANY, _touches_a_name, _heads_a_phrase, _is_agent_of_a_bare_verb
_AGAINST_A_CLITIC = (
    *_AGAINST_ANY,
    _is_emphatic,
    _has_its_own_owner,
    _makes_a_noun,
    _resumes_a_head,
    _follows_its_topic,
)
