"""What can be told about one mention before any link is made.

In `Para petani itu pulang.` (Those farmers went home), the profile of `Para petani itu` says that
it is a nominal with the head noun `petani`, that it is plural, that it points back, that it is
probably a person, and that it is the subject.
"""

from dataclasses import dataclass, field

from padan.coref.mentions import Mention
from padan.coref.resolvers.ranker.entity_types import NO_EVIDENCE, TypeEvidence, type_evidence
from padan.coref.resolvers.ranker.name_words import Name, name_given_by
from padan.coref.resolvers.ranker.nouns import first_part, noun_class
from padan.coref.resolvers.ranker.roles import role_of
from padan.coref.resolvers.ranker.words import Words
from padan.indonesian import tags
from padan.indonesian.function_words import AND, ONE_PERSON, THEY, THIRD_PERSON_CLITIC
from padan.indonesian.phrases import DEMONSTRATIVES, INDEFINITE
from padan.indonesian.pronouns import PRONOUNS, Pronoun
from padan.indonesian.wordlists import word_list

THIRD_PERSON = 3

# `sang raja` (the king) and `si kancil` (the mouse deer).
PERSONAL_ARTICLES = word_list("personal_articles")

_POINTERS = DEMONSTRATIVES | word_list("place_deictics")
_RELATIONS = word_list("relations")
_PLURAL_WORDS = word_list("plural_words")
_SINGULAR_PREFIXES = tuple(word_list("singular_numeral_prefixes"))

# `keduanya` (the two of them) and its like are treated as `mereka` (they).
_COUNTED_PRONOUNS = frozenset(
    host + THIRD_PERSON_CLITIC for host in word_list("counted_pronoun_hosts")
)

# In tokens. A pronoun may have a few words with it, as in `kami semua` (all of us).
_LONGEST_PRONOUN = 3


@dataclass(slots=True, eq=False)
class Profile:
    """The facts about one mention.

    Attributes:
        mention: the mention itself.
        kind: `pronoun`, `name` or `nominal`.
        head: the position of its head word in the document.
        noun: the head word, in lower case.
        name: the name that it gives its referent, without titles. That is `long` in
            `Senator Long`, and nothing in `ayah Sari` (Sari's father).
        proper: all its words that are a part of a name.
        content: its nouns, names and adjectives.
        types: the evidence for each type of entity.
        person: the grammatical person, from 1 to 3.
        plural: whether it means several.
        pointing: whether it points back, with a demonstrative or with `sang` or `si` (the).
        indefinite: whether it opens with a word for "a", such as `sebuah`.
        relation: whether its noun is a tie to another person, such as `ayah` (father).
        role: its grammatical role, from `role_of`.
        chance: the chance that it is a mention at all. NaN if the user gave it.

    `Discourse` fills in the next five, since they depend on the other mentions.

        depth: the number of mentions that it lies inside.
        place: the number of mentions before it in its sentence.
        possessor: the mention of its owner, which is `-nya` in `bukunya` (her book).
        coordination: whether it spans several conjuncts, as `Sari dan Budi` does.
        added: whether it is a coordination that is a mention only if `mereka` takes it up.
        features: the results of `mention_features`, kept here so that they are made once.
    """

    mention: Mention
    kind: str
    head: int
    noun: str
    name: Name
    proper: tuple[str, ...]
    content: frozenset[str]
    types: TypeEvidence
    person: int
    plural: bool
    pointing: bool
    indefinite: bool
    relation: bool
    role: str
    chance: float
    depth: int = 0
    place: int = 0
    possessor: Mention | None = None
    coordination: bool = False
    added: bool = False
    features: dict[str, dict[str, float]] = field(default_factory=dict)


def profile(words: Words, mention: Mention, chance: float) -> Profile:
    """Describe a mention. Any comma or full stop at its end is taken out of its tokens."""
    # Annotators' spans often take one in.
    tokens = mention.tokens
    while len(tokens) > 1 and tokens[-1].text in (",", "."):
        tokens.pop()

    # A given span may hold no token at all, and then the next token stands for it.
    first = mention.first
    end = max(mention.end, first + 1)
    head = words.find_head(first, end) if tokens else first

    noun = _head_noun(words, mention, head)
    determiners = words.lower[first:head]
    indefinite = not INDEFINITE.isdisjoint(determiners)
    pronoun = _as_pronoun(words, noun, head, length=end - first)

    name: Name
    if pronoun:
        kind = "pronoun"
        name = ()
        types = NO_EVIDENCE
        person = pronoun.person
        plural = pronoun.plural
    else:
        kind = "name" if words.proper[head] and not indefinite else "nominal"
        name = name_given_by(words, head, end, kind)
        types = type_evidence(words, head, name, kind, ONE_PERSON in determiners)
        person = THIRD_PERSON
        plural = not indefinite and _is_plural(words, first, head, end)

    ends_in_pointer = words.lower[end - 1] in _POINTERS
    opens_with_article = words.lower[first] in PERSONAL_ARTICLES
    positions = range(first, end)
    return Profile(
        mention=mention,
        kind=kind,
        head=head,
        noun=noun,
        name=name,
        proper=tuple(words.lower[position] for position in positions if words.proper[position]),
        content=frozenset(
            words.lower[position]
            for position in positions
            if words.nominal[position] or words.tag[position] == tags.ADJECTIVE
        ),
        types=types,
        person=person,
        plural=plural,
        pointing=ends_in_pointer or opens_with_article,
        indefinite=indefinite,
        relation=noun in _RELATIONS,
        role=role_of(words, first, end),
        chance=chance,
    )


def _head_noun(words: Words, mention: Mention, head: int) -> str:
    """The head word. A doubled plural is made single, but a name keeps its hyphen."""
    if "".join(mention.words) in _COUNTED_PRONOUNS:
        return THEY
    word = words.lower[head]
    return word if words.proper[head] else first_part(word)


def _as_pronoun(words: Words, noun: str, head: int, length: int) -> Pronoun | None:
    """The person and number of a mention of `length` tokens, if it is a pronoun."""
    is_short_pronoun = words.pronoun[head] and length <= _LONGEST_PRONOUN
    if noun == THEY or is_short_pronoun:
        return PRONOUNS.get(noun)
    return None


def _is_plural(words: Words, first: int, head: int, end: int) -> bool:
    """Whether a noun phrase shows that it is plural. Most Indonesian plurals do not."""
    head_word = words.lower[head]

    # `anak-anak` (children)
    before_hyphen, _, after_hyphen = head_word.partition("-")
    if before_hyphen == after_hyphen:
        return True

    # `dua anak` (two children)
    is_counted = first < head and words.tag[first] == tags.NUMERAL
    if is_counted and not words.lower[first].startswith(_SINGULAR_PREFIXES):
        return True

    # `para petani` (the farmers)
    if not _PLURAL_WORDS.isdisjoint(words.lower[first : head + 1]):
        return True

    # `Sari dan Budi`, but not one holder of an office: `Menteri Hukum dan HAM Budi Santoso`.
    return (
        AND in words.lower[head:end]
        and not noun_class(head_word)
        and words.tokens[end - 1].name.endswith("person")
    )
