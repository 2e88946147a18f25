"""Where a name can stand in place of a pronoun, and leave good Indonesian.

`bukunya` (her book) can become `buku Sari`, but `akhirnya` (finally) cannot become `akhir Sari`.
Each function below is one reason to leave a mention alone, and the tables at the end say which
reasons hold for which form. A reason looks only at the words around the mention, so it holds even
when the chain is wrong.
"""

from itertools import takewhile
from typing import NamedTuple

from padan.coref.mentions import Mention, Passage
from padan.indonesian import function_words as words
from padan.indonesian import tags
from padan.indonesian.frontend import front_end
from padan.indonesian.lexicon import entry_of
from padan.indonesian.phrases import is_nominal, is_proper
from padan.indonesian.tokens import Token
from padan.indonesian.wordlists import word_list

# So many tokens are looked at on either side. Beyond the sentence, they are `_NOTHING`.
_REACH = 6
_NOTHING = Token(" ", 0, 0, tags.PUNCTUATION)

# In `ia lebih dikenal sebagai Budi` the verb of naming is among the next three words, and the
# name among the two after that.
_NAMING_VERB_REACH = 3
_NAME_REACH = 2

_IN_A_NOUN_PHRASE = {tags.NOUN, tags.PROPER_NOUN, tags.ADJECTIVE, tags.NUMERAL, tags.QUANTIFIER}
_OPENS_A_NOUN_PHRASE = {tags.NOUN, tags.PROPER_NOUN, tags.NUMERAL, tags.QUANTIFIER, tags.PRONOUN}
_INTRANSITIVE = {tags.ADJECTIVE, tags.INTRANSITIVE_VERB}
_PREDICATES = _INTRANSITIVE | {tags.ADVERB, tags.AUXILIARY, tags.NEGATION}

_THIS_OR_THAT = (words.THIS, words.THAT)
_BEFORE_A_PREDICATE = word_list("explainers") - word_list("not_before_predicates")
_BEFORE_A_NAME = word_list("equating_copulas") | {",", ":"}
_VERB_PREFIXES = tuple(word_list("verb_prefixes"))
_TRANSITIVE_PREFIXES = tuple(word_list("transitive_prefixes"))
_APPLICATIVE_SUFFIXES = tuple(word_list("applicative_suffixes"))


class Place(NamedTuple):
    """A mention and the tokens around it in its sentence, the nearest first on either side."""

    mention: Mention
    before: list[Token]
    after: list[Token]

    @classmethod
    def of(cls, mention: Mention, passage: Passage) -> "Place":
        def token(number: int) -> Token:
            is_in_text = 0 <= number < len(passage.tokens)
            if is_in_text and passage.sentence_of[number] == mention.sentence:
                return passage.tokens[number]
            return _NOTHING

        before = [token(mention.first - 1 - step) for step in range(_REACH)]
        after = [token(mention.end + step) for step in range(_REACH)]
        return cls(mention, before, after)

    @property
    def previous(self) -> Token:
        """The token just before the mention. For a clitic, that is its host."""
        return self.before[0]

    @property
    def before_previous(self) -> Token:
        return self.before[1]

    @property
    def following(self) -> Token:
        return self.after[0]

    @property
    def is_clitic(self) -> bool:
        return self.mention.words == (words.THIRD_PERSON_CLITIC,)


def takes_a_name(place: Place, form: str) -> bool:
    """`form` is `pronouns`, `clitics`, `descriptions` or `names`."""
    text = place.mention.text
    has_clean_edges = text == text.strip() and text[-1].isalnum()
    if not has_clean_edges:
        return False
    return not any(forbids(place) for forbids in _AGAINST.get(form, _AGAINST_A_NAME))


def _is_predicate(place: Place) -> bool:
    """`Budi adalah guru itu` (Budi is that teacher) would become `Budi adalah Budi`."""
    return place.previous.text.lower() in _BEFORE_A_PREDICATE


def _is_being_named(place: Place) -> bool:
    """`Ia bernama Budi` (He is called Budi) would become `Budi bernama Budi`."""
    # Namanya adalah Budi: his name is Budi.
    owns_a_name = place.previous.text.lower() in word_list("nouns_for_names")
    if owns_a_name and place.following.text in _BEFORE_A_NAME:
        return True
    for count, token in enumerate(place.after[:_NAMING_VERB_REACH], 1):
        after_the_verb = place.after[count : count + _NAME_REACH]
        if token.text in word_list("naming_verbs") and any(map(is_proper, after_the_verb)):
            return True
    return False


def _touches_a_name(place: Place) -> bool:
    """`menurut Budi dia sakit` (Budi says she is ill) would become `menurut Budi Sari sakit`."""
    return is_proper(place.previous) or is_proper(place.following)


def _is_bound(place: Place) -> bool:
    """`dirinya` (herself), `akhirnya` (finally) and `di antara mereka` (among them) are fixed."""
    host = place.previous.text.lower()
    if host in word_list("bound_hosts"):
        return True
    starts_with_clitic = place.mention.tokens[0].text.lower() == words.THIRD_PERSON_CLITIC
    return starts_with_clitic and host in word_list("adverb_hosts")


def _carries_a_particle(place: Place) -> bool:
    """`dialah` and `dia-lah` (it is she)."""
    gap = place.following.start - place.mention.span[1]
    return gap in (0, 1) and place.following.text in word_list("attached_particles")


def _is_reverent(place: Place) -> bool:
    """`Kuasa-Nya` (His power), `KuasaNYA`, and `Dia` in the middle of a sentence."""
    text = place.mention.text
    if place.is_clitic:
        return not text.islower()
    follows_a_word = place.previous.text[0].isalnum()
    return follows_a_word and text in word_list("reverent_pronouns")


def _is_emphatic(place: Place) -> bool:
    """`rumahnya sendiri` is one's own house, which a name cannot say."""
    return place.following.text == words.OWN


def _heads_a_phrase(place: Place) -> bool:
    """`mereka yang hadir` (those who came), `mereka berdua` (they both), `dia ini` (this one)."""
    following = place.following.text
    if following in _THIS_OR_THAT:
        return True
    return place.mention.words == (words.THEY,) and following in word_list("after_they")


def _is_agent_of_a_bare_verb(place: Place) -> bool:
    """Only a pronoun can stand before the verb in `buku yang ia beli` (the book she bought)."""
    verb = place.following.text
    is_in_relative_clause = place.previous.text == words.RELATIVE_MARKER
    # harus ia bayar: she must pay it.
    follows_auxiliary = place.previous.tag in (tags.AUXILIARY, tags.NEGATION)
    if (is_in_relative_clause or follows_auxiliary) and verb.isalpha():
        return True
    # Surat itu ia kirimkan: she sent that letter.
    is_bare = place.following.tag in tags.VERBS and not verb.startswith(_VERB_PREFIXES)
    return is_bare and verb.endswith(words.CAUSATIVE_SUFFIX) and verb != words.EAT


def _has_its_own_owner(place: Place) -> bool:
    """In `runtuhnya jembatan` (the bridge's collapse) the clitic stands for the noun after it."""
    host = place.previous
    following = place.following
    is_determiner = following.text in word_list("determiners")
    if following.tag not in _OPENS_A_NOUN_PHRASE and not is_determiner:
        return False
    if is_proper(following):
        return True
    # A noun has another reason to follow in `membelikannya buku` (buys her a book), in
    # `kepadanya surat` (a letter to her) and in `rumahnya kemarin` (her house yesterday).
    is_active = host.text.lower().startswith(words.ACTIVE_VOICE_PREFIX)
    takes_two_objects = is_active and host.text.endswith(_APPLICATIVE_SUFFIXES)
    is_a_time = following.text in word_list("times")
    return not (takes_two_objects or host.tag == tags.PREPOSITION or is_a_time)


def _makes_a_noun(place: Place) -> bool:
    """`lahirnya` (the birth) and `besarnya` (the size) are nouns only with their clitic."""
    host = place.previous
    word = host.text.lower()
    # sesampainya: upon arriving.
    if word.startswith(words.UPON_PREFIX) and not is_nominal(host):
        stem = word.removeprefix(words.UPON_PREFIX)
        if entry_of(stem, front_end().lexicon).classes == "v":
            return True
    is_transitive = word.startswith(_TRANSITIVE_PREFIXES) and host.tag not in _INTRANSITIVE
    if host.tag not in _PREDICATES or is_transitive:
        return False
    # In `masa kecilnya` (her childhood) the noun is `masa`, and the clitic is its owner.
    earlier = place.before_previous
    return not is_nominal(earlier) or earlier.text.lower() in word_list("nouns_as_prepositions")


def _resumes_a_head(place: Place) -> bool:
    """In `wanita yang tubuhnya ditemukan` (the woman whose body was found) it means `whose`."""
    if place.previous.tag in (tags.ACTIVE_VERB, tags.PASSIVE_VERB):
        return False
    before_the_host = place.before[1:]
    phrase = list(takewhile(lambda token: token.tag in _IN_A_NOUN_PHRASE, before_the_host))
    opener = place.before[min(len(phrase) + 1, _REACH - 1)]
    return opener.text.lower() in word_list("relative_markers")


def _follows_its_topic(place: Place) -> bool:
    """`Gajah itu belalainya panjang` (As for the elephant, its trunk is long)."""
    topic_end = place.before_previous
    ends_a_topic = topic_end.text in _THIS_OR_THAT or topic_end.name.endswith("person")
    return ends_a_topic and place.previous.tag == tags.NOUN


_AGAINST_A_NAME = (_is_being_named, _touches_a_name)
_AGAINST_ANY_PRONOUN = (_is_being_named, _is_bound, _carries_a_particle, _is_reverent)
_AGAINST = {
    "names": _AGAINST_A_NAME,
    "descriptions": (*_AGAINST_A_NAME, _is_predicate),
    "pronouns": (*_AGAINST_ANY_PRONOUN, _touches_a_name, _heads_a_phrase, _is_agent_of_a_bare_verb),
    "clitics": (
        *_AGAINST_ANY_PRONOUN,
        _is_emphatic,
        _has_its_own_owner,
        _makes_a_noun,
        _resumes_a_head,
        _follows_its_topic,
    ),
}
