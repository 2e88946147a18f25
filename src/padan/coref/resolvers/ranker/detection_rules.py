"""The rules of mention detection: which spans are always taken, which never, and which clash.

Corpora leave many real mentions unmarked, so the detector learns to doubt them. The kinds that a
reader expects, such as names, pronouns and subjects, are therefore taken at any chance.

Throughout, `first`, `last` and `head` are the positions of a candidate span's tokens.
"""

from padan.coref.resolvers.ranker.nouns import is_title, noun_class
from padan.coref.resolvers.ranker.words import (
    CONTINUES_PERSON,
    NO_NAME,
    STARTS_NAME,
    STARTS_PERSON,
    WORDNET_NOUN,
    Words,
    name_type,
)
from padan.indonesian import tags
from padan.indonesian.function_words import LANGUAGE, THIRD_PERSON_CLITIC
from padan.indonesian.phrases import DEMONSTRATIVES
from padan.indonesian.wordlists import word_list

# The positions of a span's first and last token.
Extent = tuple[int, int]

# The chance that a span needs. No chance reaches the last.
_ALWAYS = 0.0
_IF_LIKELY = 0.08
_NEVER = 2.0

_ADVERB_HOSTS = word_list("adverb_hosts")
_ANIMATE_ARTICLES = word_list("animate_articles")
_RANK_MODIFIERS = word_list("rank_modifiers")
_STATIVE_PREFIXES = tuple(word_list("stative_prefixes"))
_STATIVE_TAGS = (tags.INTRANSITIVE_VERB, tags.ADJECTIVE)
_BEFORE_A_LANGUAGE = ("(", ";", LANGUAGE)

# How soon, in tokens, an object must be taken up by `-nya`, or a noun by a demonstrative.
_HANDLED_WITHIN = 10
_POINTED_WITHIN = 60


def least_chance(words: Words, first: int, last: int, head: int) -> float:
    """The chance that this span needs, to be taken for a mention."""
    word = words.lower[head]
    word_before = words.lower[first - 1] if words.place[first] else ""
    if words.pronoun[head]:
        return _least_chance_of_pronoun(words, head, word_before)

    # A time, or an academic degree such as the `S.H.` of `Ahmad, S.H.`.
    listed = noun_class(word)
    is_degree = word_before == "," and "." in word[:-1]
    if listed == "time" or is_degree:
        return _NEVER if head == last else _IF_LIKELY

    # In `(Inggris: …)` (English: …) the word only labels a translation.
    if words.lower[last + 1] == ":" and word_before in _BEFORE_A_LANGUAGE:
        return _NEVER

    if words.proper[head]:
        is_expected = _opens_name(words, first, head, word_before)
    elif word_before and words.nominal[first - 1]:
        # It only modifies the noun before it, as in `buku sejarah` (history book).
        is_expected = False
    else:
        is_expected = _is_expected_nominal(words, first, last, head, listed)
    return _ALWAYS if is_expected else _IF_LIKELY


def _least_chance_of_pronoun(words: Words, pronoun: int, word_before: str) -> float:
    """Only `-nya` is in doubt. It refers to nothing in `artinya` (that is to say)."""
    if words.lower[pronoun] != THIRD_PERSON_CLITIC:
        return _ALWAYS
    if word_before in _ADVERB_HOSTS or _makes_a_noun(words, pronoun):
        return _NEVER
    return _IF_LIKELY


def _makes_a_noun(words: Words, clitic: int) -> bool:
    """`berakhirnya perang` is "the end of the war": its `-nya` only makes a noun of a verb."""
    host = clitic - 1
    tag = words.tag[host]
    is_stative = tag in _STATIVE_TAGS or words.lower[host].startswith(_STATIVE_PREFIXES)
    if not is_stative:
        return False
    # `berita` (news) only looks like such a verb.
    if tag == tags.NOUN and WORDNET_NOUN in words.entry[host].classes:
        return False
    # In `rumah barunya` (her new house) the host belongs to the noun before it.
    if words.nominal[host - 1] and not words.opens_sentence(host):
        return False
    ends_sentence = words.left[clitic] == 1
    noun_follows = words.nominal[clitic + 1]
    return noun_follows and not ends_sentence


def _opens_name(words: Words, first: int, head: int, word_before: str) -> bool:
    """Whether a name starts here, and the span is not just the tail of a longer one."""
    follows_name = word_before and words.proper[first - 1]
    if not follows_name or words.tokens[first].name.startswith(STARTS_NAME):
        return True

    # After an office comes the name of what it is held in: `Ketua Partai Golkar` (chairman of the
    # Golkar Party).
    if noun_class(word_before) != "person":
        return False
    is_body_or_place = noun_class(words.lower[head]) in ("organisation", "place")
    is_no_common_word = words.entry[head].case in ("name", "")
    return is_body_or_place or is_no_common_word


def _is_expected_nominal(words: Words, first: int, last: int, head: int, listed: str) -> bool:
    """Whether a reader expects this phrase to be a mention. `listed` is its noun's class."""
    # Someone: `guru` (teacher), `seekor kucing` (a cat).
    if listed in ("person", "organisation") or words.lower[first] in _ANIMATE_ARTICLES:
        return True

    # A subject: `Hujan turun` (Rain fell).
    tag_before = words.tag[first - 1]
    opens_clause = not words.place[first] or tag_before == tags.SUBORDINATOR
    if opens_clause and words.tag[last + 1] in tags.VERBS:
        return True

    # It points back, to a listed kind of thing or to its own noun: `kota itu` (that city).
    if words.lower[last] in DEMONSTRATIVES:
        is_repeated = words.counts[words.lower[head]] > 1
        if listed or is_repeated:
            return True

    # It will be pointed back to: `buku`, when `buku itu` soon follows.
    if 0 < words.pointed[head] < _POINTED_WITHIN:
        return True
    return tag_before == tags.ACTIVE_VERB and _is_handled_again(words, last)


def _is_handled_again(words: Words, last: int) -> bool:
    """As the object is in `mengambil toples dan meletakkannya` (took a jar and put it down)."""
    end = min(last + _HANDLED_WITHIN, len(words.tokens))
    for position in range(last, end):
        is_clitic = words.lower[position] == THIRD_PERSON_CLITIC
        if is_clitic and words.tag[position - 1] == tags.ACTIVE_VERB:
            return True
    return False


def is_malformed(words: Words, first: int, last: int, head: int) -> bool:
    """Whether it is a name that runs on into words that are no part of it."""
    if not words.proper[head] or head == last:
        return False
    if words.opens_sentence(head):
        return False
    listed = noun_class(words.lower[head])

    # Into a demonstrative: `Malang itu` in `klub asal Malang itu` (that club from Malang).
    if words.lower[last] in DEMONSTRATIVES:
        is_common_word = words.entry[head].case == "lower"
        return not listed and not is_common_word

    # From an office into the one who holds it: `KPK Agus` in `Ketua KPK Agus` (KPK chairman Agus).
    head_type = name_type(words.tokens[head])
    is_person = "person" in (listed, head_type)
    follows_noun = words.nominal[first - 1]
    if follows_noun and not is_person:
        after_head = words.tokens[head + 1 : last + 1]
        if any(token.name == STARTS_PERSON for token in after_head):
            return True

    # Into a day: `Jakarta Senin` in `di Jakarta Senin` (in Jakarta on Monday).
    ends_in_time = noun_class(words.lower[last]) == "time"
    return ends_in_time and words.tokens[last].name == NO_NAME


def clash(words: Words, earlier: Extent, later: Extent) -> bool:
    """Whether two overlapping spans cannot both be mentions: they cross, or mean the same thing."""
    earlier_first, earlier_last = earlier
    later_first, later_last = later
    if earlier_first == later_first:
        return False
    if earlier_last != later_last:
        return earlier_last < later_last
    return _only_rephrases(words, earlier_first, later_first, later_last)


def _only_rephrases(words: Words, outer: int, inner: int, last: int) -> bool:
    """Whether the span from `outer` means the same as its tail from `inner`. Both end at `last`."""
    for position in range(outer, inner):
        is_adjective = words.tag[position] == tags.ADJECTIVE
        if not words.nominal[position] and not is_adjective:
            return False
    prefix = words.lower[outer:inner]
    opening_word = prefix[0]
    word_before_tail = prefix[-1]

    # `kota Solo` (the city of Solo) and `Solo`.
    if len(prefix) == 1 and opening_word in word_list("classifiers"):
        return words.proper[inner]

    # `Ibu Sari` is Mrs Sari, and `ibu Sari` is her mother. A sentence's first word has a capital
    # either way, and is taken for the relation.
    if word_before_tail in word_list("relations"):
        relation = inner - 1
        has_own_capital = words.proper[relation] and not words.opens_sentence(relation)
        return has_own_capital and is_title(word_before_tail)

    # `Budi Santoso` and `Santoso`.
    if words.tokens[inner].name == CONTINUES_PERSON:
        return True

    # `Senator Long` and `Long`.
    opens_as_person = noun_class(opening_word) == "person"
    ends_in_person = name_type(words.tokens[last]) == "person"
    if opens_as_person and ends_in_person:
        return True

    # `Wakil Ketua DPR` (Deputy Speaker of the House) does not also mention the `Ketua DPR`.
    is_all_rank = all(word in _RANK_MODIFIERS or is_title(word) for word in prefix)
    tail_is_office = noun_class(words.lower[inner]) == "person"
    return is_all_rank and tail_is_office
