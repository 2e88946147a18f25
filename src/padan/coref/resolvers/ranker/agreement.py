"""What a third-person pronoun cannot refer to, whatever the model thinks.

Indonesian pronouns show no gender: `ia`, `dia` and `beliau` mean he or she, `mereka` means they,
and the clitic `-nya` means him, her, it or them, and also his, her, its or their. That leaves two
kinds of rule. The pronoun pass applies both, and the model ranks the candidates that remain.

Agreement, in `agrees`: the chain must be the kind of thing that the pronoun can mean.

    mereka (they)        cannot be one person
    katanya (he said)    must be able to speak
    dia, beliau          must be able to be alive
    ia, dia, beliau      cannot be a chain that has been called `mereka`

Disjoint reference, in `disjoint_from`: grammar rules out some of the pronoun's neighbours.

    bukunya (her book)                     the owner is not the book
    Sari memanggilnya (Sari called her)    the one called is not Sari, for that would be
                                           `dirinya` (herself)

There is no parser, so the subject of a verb is found by walking left over the tags. In
`Sari tidak tersenyum manis padanya` (Sari did not smile sweetly at her), the walk goes from `-nya`
to its preposition `pada`, over `manis` to the verb `tersenyum`, and over `tidak`. The mention that
ends there, `Sari`, is the subject.
"""

from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.referents import Referent
from padan.coref.resolvers.ranker.words import Words
from padan.indonesian import tags
from padan.indonesian.function_words import RELATIVE_MARKER, THEY, THIRD_PERSON_CLITIC, TO_THANK
from padan.indonesian.wordlists import word_list

# A pronoun after one of these is a speaker: `katanya` (he said), `menurut dia` (in her view).
SPEECH_TAG_HOSTS = word_list("speech_tag_hosts")

_ANIMATE_PRONOUNS = word_list("animate_pronouns")
_SAME_SUBJECT_CONJUNCTIONS = word_list("same_subject_conjunctions")
_RECIPIENT_PREPOSITIONS = word_list("recipient_prepositions")
_PREPOSITIONS = _RECIPIENT_PREPOSITIONS | word_list("complement_prepositions")

# `berterima kasih` (to thank) is one verb, whatever the tagger makes of its two words.
_THANK_FIRST_WORD, _THANK_SECOND_WORD = TO_THANK

# What may stand between a subject and its verb: `akan` (will), `tidak` (not), `pergi` (go and).
_BEFORE_A_VERB = (tags.AUXILIARY, tags.ADVERB, tags.NEGATION, tags.INTRANSITIVE_VERB)
# What says how a thing is done: `manis` in `tersenyum manis` (smiled sweetly).
_MANNER = (tags.ADJECTIVE, tags.ADVERB, tags.PARTICLE)
# What an object holds besides its nouns: `dua` and `itu` in `dua buku itu` (those two books).
_AROUND_A_NOUN = (tags.DETERMINER, tags.NUMERAL)
# A phrase can do a verb's action while being another verb's object: `menyuruh Sari memanggilnya`
# (told Sari to call her).
_ROLES_OF_A_DOER = ("subject", "object", "other")

# A chain with no name and no pronoun needs more evidence than this of being a person or an
# organisation, to be a speaker.
_LEAST_ACTOR_SHARE = 0.2
# With more evidence than this of being a place, a chain neither speaks nor lives.
_MOST_PLACE_SHARE = 0.6

# The phrase that a pronoun owns, and the subject of its verb, are among so many nearest mentions.
_OWNED_WITHIN = 6
_SUBJECT_WITHIN = 4


def agrees(pronoun: Profile, chain: Referent, words: Words) -> bool:
    """Whether the pronoun can mean this chain, by number and animacy."""
    if pronoun.plural:
        return not chain.is_one_person()

    word_before = words.lower[pronoun.mention.first - 1]
    if word_before in SPEECH_TAG_HOSTS and not _could_speak(chain):
        return False
    if pronoun.noun in _ANIMATE_PRONOUNS and not _could_be_alive(chain):
        return False

    # The clitic has no number of its own, so it may also mean "them" or "their".
    if pronoun.noun == THIRD_PERSON_CLITIC:
        return True
    return not chain.tally[THEY]


def _could_speak(chain: Referent) -> bool:
    """Whether `katanya` (he said) could mean it: a minister or a ministry, but not a price."""
    if chain.shares.place > _MOST_PLACE_SHARE:
        return False
    if chain.names or chain.tally["pronoun"]:
        return True
    actor_share = chain.shares.person + chain.shares.organisation
    return actor_share > _LEAST_ACTOR_SHARE


def _could_be_alive(chain: Referent) -> bool:
    """Whether `dia` (he or she) could mean it: a teacher or a cat, but not a table or a town."""
    if chain.shares.place > _MOST_PLACE_SHARE:
        return False
    return chain.tally["perhaps animate"] > 0


def disjoint_from(pronoun: Profile, recent: list[Profile], words: Words) -> list[Profile]:
    """The mentions that the pronoun cannot refer to, because of where it stands.

    `recent` has the mentions before the pronoun, the nearest first.
    """
    # An owner is not what it owns: `-nya` is not `bukunya` (her book).
    nearest = recent[:_OWNED_WITHIN]
    barred = [other for other in nearest if other.possessor is pronoun.mention]

    for subject in _subject_of_its_verb(pronoun, recent, words):
        barred.append(subject)
        # `buku itu` (that book) is the `buku` before it. Only a later pass will link the two, so
        # here every recent mention with that noun is barred.
        if subject.pointing:
            barred += [other for other in recent if other.noun == subject.noun]
    return barred


def _subject_of_its_verb(pronoun: Profile, recent: list[Profile], words: Words) -> list[Profile]:
    """The subject of the verb that the pronoun depends on, as a list of one mention or of none."""
    verb = _governing_verb(pronoun, words)
    if verb is None:
        return []
    start = _start_of_verb_group(verb, words)

    # `Sari datang dan memanggilnya` (Sari came and called her): two verbs share a subject.
    follows_conjunction = words.lower[start - 1] in _SAME_SUBJECT_CONJUNCTIONS
    if pronoun.role == "object" and follows_conjunction:
        return _only_subject_in(pronoun.mention.sentence, recent)
    return _doer_before(start, recent)


def _governing_verb(pronoun: Profile, words: Words) -> int | None:
    """The token of the verb that the pronoun depends on. None if it is a subject or an owner."""
    before = pronoun.mention.first - 1
    word_before = words.lower[before]
    tag_before = words.tag[before]

    # `Sari bicara kepadanya` (Sari spoke to her).
    if word_before in _PREPOSITIONS and not words.opens_sentence(before):
        return _predicate_before(before, words)

    # `Sari dipanggilnya` (Sari was called by her).
    if pronoun.noun == THIRD_PERSON_CLITIC and tag_before == tags.PASSIVE_VERB:
        # In `buku yang dibelinya` (the book that was bought by her), `yang` counts with the verb.
        if words.lower[before - 1] == RELATIVE_MARKER:
            return before - 1
        return before

    # `Sari memanggilnya` (Sari called her).
    if pronoun.role == "object" and tag_before == tags.ACTIVE_VERB:
        return before
    return None


def _predicate_before(preposition: int, words: Words) -> int | None:
    """The token of the verb or the adjective that a preposition belongs to.

    That is `tersenyum` in `tersenyum manis padanya` (smiled sweetly at her), `memberikan` in
    `memberikan bunga kepadanya` (gave flowers to her), and `marah` in `marah padanya` (angry at
    her).
    """
    # Only "to" and "for" reach back over an object. After an object, the other prepositions may
    # well take a pronoun for the subject: `Sari membawa tas bersamanya` (Sari took a bag with her).
    skips_objects = words.lower[preposition] in _RECIPIENT_PREPOSITIONS
    just_before = preposition - 1

    position = just_before
    while not words.opens_sentence(position):
        if not _may_follow_verb(position, skips_objects, words):
            break
        position -= 1

    is_verb = words.tag[position] in tags.VERBS
    is_thanking = words.lower[position] == _THANK_FIRST_WORD
    if is_verb or is_thanking:
        return position

    # No verb was reached, so the word before the preposition is taken for the predicate, whatever
    # its tag. If it is really an object, like `tas` above, a verb and no subject stands before it,
    # and nothing is barred. Nor has a word that opens the sentence a subject before it.
    if words.opens_sentence(just_before):
        return None
    return just_before


def _may_follow_verb(position: int, skips_objects: bool, words: Words) -> bool:
    """Whether this token can stand between a verb and its preposition."""
    tag = words.tag[position]
    if tag in _MANNER or words.lower[position] == _THANK_SECOND_WORD:
        return True
    is_in_object = words.nominal[position] or tag in _AROUND_A_NOUN
    return skips_objects and is_in_object


def _start_of_verb_group(verb: int, words: Words) -> int:
    """The token of `tidak` in `Sari tidak akan memanggilnya` (Sari will not call her)."""
    start = verb
    while not words.opens_sentence(start):
        if words.tag[start - 1] not in _BEFORE_A_VERB:
            break
        start -= 1
    return start


def _only_subject_in(sentence: int, recent: list[Profile]) -> list[Profile]:
    """The sentence's subject. If it has had several, any could be meant, so none is given."""
    in_sentence = [other for other in recent if other.mention.sentence == sentence]
    subjects = [other for other in in_sentence if other.role == "subject"]
    return subjects if len(subjects) == 1 else []


def _doer_before(verb_group: int, recent: list[Profile]) -> list[Profile]:
    """The widest phrase that ends where a verb group starts: `ibu Sari` (Sari's mother)."""
    # `recent` has the latest first, so backwards a phrase comes before those inside it.
    for other in reversed(recent[:_SUBJECT_WITHIN]):
        is_adjacent = other.mention.end == verb_group
        if is_adjacent and other.role in _ROLES_OF_A_DOER:
            return [other]
    return []
