"""The grammatical role of a phrase, read from the tags around it.

Indonesian puts the subject before the verb, the object after it, and an owner after what is
owned. So the word before a phrase tells most roles, and no parser is needed.

    predicate   Sari adalah [guru]       Sari is a teacher
    agent       dibaca oleh [Sari]       read by Sari
    oblique     di [pasar]               at the market
    object      membaca [buku]           reads a book
    possessor   buku [Sari]              Sari's book
    subject     [Sari] membaca           Sari reads
    other       anything else
"""

from padan.coref.resolvers.ranker.words import Words
from padan.indonesian import tags
from padan.indonesian.function_words import BY_AGENT, HE_OR_SHE, THIRD_PERSON_CLITIC
from padan.indonesian.wordlists import word_list

_PREDICATE_MARKERS = word_list("predicate_markers")
_SUBJECT_LIKE_PRONOUNS = word_list("subject_like_pronouns")
_SUBJECT_TAILS = word_list("subject_tails")
_CONTRAST_OPENERS = word_list("contrast_openers")

# A predicate needs no verb: `Sari lelah` (Sari is tired).
_OPENS_PREDICATE = tags.VERBS | {
    tags.AUXILIARY,
    tags.NEGATION,
    tags.ADVERB,
    tags.ADJECTIVE,
    tags.PARTICLE,
}

# A comma within so many tokens of a sentence's start ends an opening phrase, and the subject
# follows it: `Pada hari Senin, Sari …` (On Monday, Sari …).
_OPENING_PHRASE_WITHIN = 8


def role_of(words: Words, first: int, end: int) -> str:
    """The role of the phrase from token `first` up to token `end`. The first rule to fit wins."""
    word = words.lower[first]
    tag_before = words.tag[first - 1] if words.place[first] else ""
    word_before = words.lower[first - 1] if tag_before else ""
    prefers_subject = word in _SUBJECT_LIKE_PRONOUNS
    # `ia` is never an object, though `dia` can be.
    is_always_subject = word == HE_OR_SHE

    if tag_before == tags.COPULA or word_before in _PREDICATE_MARKERS:
        return "predicate"
    if word_before == BY_AGENT:
        return "agent"
    # Right after its verb an agent needs no `oleh`: `dibaca Sari` (read by Sari).
    if tag_before == tags.PASSIVE_VERB and not prefers_subject:
        return "agent"
    if tag_before == tags.PREPOSITION:
        return "oblique"
    if tag_before == tags.ACTIVE_VERB and not is_always_subject:
        return "object"
    if word == THIRD_PERSON_CLITIC:
        return "possessor"
    if tag_before and not prefers_subject and _can_be_owned(words, first - 1):
        return "possessor"
    if is_always_subject or _has_predicate(words, first, end):
        return "subject"
    if tag_before in tags.VERBS:
        return "object"
    return "other"


def _can_be_owned(words: Words, position: int) -> bool:
    """Whether the token ends a noun phrase that is no time.

    `buku Sari` is Sari's book, but in `hari Senin Sari pergi` (on Monday Sari left) she owns
    nothing.
    """
    ends_phrase = words.nominal[position] or words.tag[position] == tags.ADJECTIVE
    return ends_phrase and words.entry[position].kind != "time"


def _has_predicate(words: Words, first: int, end: int) -> bool:
    """Whether a predicate follows the phrase, or is likely to come later in the sentence."""
    sentence_end = first + words.left[first]
    following = _skip_rest_of_subject(words, end, sentence_end)
    if following >= sentence_end:
        return False
    if words.tag[following] in _OPENS_PREDICATE:
        return True
    # An apposition or a second conjunct may come before the verb, so the phrase's place decides.
    return _opens_clause(words, first)


def _skip_rest_of_subject(words: Words, position: int, sentence_end: int) -> int:
    """Move past an aside in brackets, as in `Sari (23)`, and past more nouns and demonstratives."""
    opens_aside = position < sentence_end and words.lower[position] == "("
    if opens_aside and ")" in words.lower[position:sentence_end]:
        position = words.lower.index(")", position, sentence_end) + 1
    while position < sentence_end and (
        words.nominal[position] or words.lower[position] in _SUBJECT_TAILS
    ):
        position += 1
    return position


def _opens_clause(words: Words, first: int) -> bool:
    """Whether the token stands where a clause starts, as after `karena` (because)."""
    if words.opens_sentence(first) or words.tag[first - 1] == tags.SUBORDINATOR:
        return True
    word_before = words.lower[first - 1]
    if word_before in _CONTRAST_OPENERS:
        return True
    return word_before == "," and words.place[first] < _OPENING_PHRASE_WITHIN
