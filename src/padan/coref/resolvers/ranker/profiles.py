"""What can be told about one mention before any link is made."""

from dataclasses import dataclass, field

from padan.coref.mentions import Mention
from padan.coref.resolvers.ranker.nouns import is_title, noun_class, noun_kind
from padan.coref.resolvers.ranker.roles import role_of
from padan.coref.resolvers.ranker.words import Words
from padan.indonesian import tags
from padan.indonesian.phrases import DEMONSTRATIVES, INDEFINITE
from padan.indonesian.pronouns import PRONOUNS
from padan.indonesian.wordlists import word_list

TYPES = ("person", "organisation", "place", "work", "event")
_POINTERS = DEMONSTRATIVES | {"sana", "situ", "sini"}
_NAME_GLUE = frozenset({"-", "&", "'", "."})


@dataclass(slots=True, eq=False)
class Profile:
    mention: Mention
    kind: str
    """`pronoun`, `name` or `nominal`."""
    head: int
    noun: str
    """The head word."""
    name: tuple[str, ...]
    """The name that it gives its referent, without titles: `Long` in `Senator Long`, none in `ayah Sari`."""
    proper: tuple[str, ...]
    content: frozenset[str]
    types: tuple[float, ...]
    """The evidence for each of `TYPES`."""
    person: int
    plural: bool
    pointing: bool
    """With a demonstrative or `sang`."""
    indefinite: bool
    relation: bool
    role: str
    chance: float
    """That it is a mention at all."""
    depth: int = 0
    """The number of mentions around it."""
    place: int = 0
    """The number of mentions before it in its sentence."""
    possessor: Mention | None = None
    coordination: bool = False
    features: dict[str, dict[str, float]] = field(default_factory=dict)
    """Kept by `mention_features`."""
    added: bool = False
    """Whether it is a coordination that is a mention only if `mereka` takes it up."""


def profile(words: Words, mention: Mention, chance: float) -> Profile:
    while len(mention.tokens) > 1 and mention.tokens[-1].text in (
        ",",
        ".",
    ):  # Annotators' spans often take one in.
        mention.tokens.pop()
    first, end = mention.first, max(mention.end, mention.first + 1)
    head = words.find_head(first, end) if mention.tokens else first
    noun = words.lower[head].partition("-")[0] if not words.proper[head] else words.lower[head]
    opening = words.lower[first:head]
    if "".join(mention.words) in ("keduanya", "ketiganya"):
        noun = "mereka"
    pronoun = (
        PRONOUNS.get(noun)
        if noun == "mereka" or (words.pronoun[head] and end - first < 4)
        else None
    )
    indefinite = not INDEFINITE.isdisjoint(opening)
    kind = "pronoun" if pronoun else "name" if words.proper[head] and not indefinite else "nominal"
    name = () if pronoun else _own_name(words, head, end, kind)
    return Profile(
        mention,
        kind,
        head,
        noun,
        name,
        proper=tuple(words.lower[i] for i in range(first, end) if words.proper[i]),
        content=frozenset(
            words.lower[i]
            for i in range(first, end)
            if words.nominal[i] or words.tag[i] == tags.ADJECTIVE
        ),
        types=(0.0,) * len(TYPES)
        if pronoun
        else _types(words, head, name, kind, "seorang" in opening),
        person=pronoun.person if pronoun else 3,
        plural=pronoun.plural
        if pronoun
        else not indefinite and _is_plural(words, first, head, end),
        pointing=words.lower[end - 1] in _POINTERS or words.lower[first] in ("sang", "si"),
        indefinite=indefinite,
        relation=noun in word_list("relations"),
        role=role_of(words, first, end),
        chance=chance,
    )


def _own_name(words: Words, head: int, end: int, kind: str) -> tuple[str, ...]:
    start = head
    if kind != "name":  # `kota Madinah`, `penyanyi asal Bandung Sari Dewi`
        start = next((i for i in range(head, end) if words.proper[i]), end)
    persons = [
        i for i in range(start, end) if i < len(words.tokens) and words.tokens[i].name == "B-person"
    ]
    head_class = noun_class(words.lower[head]) or (
        "person" if noun_kind(words.lower[head]) == "person" else ""
    )
    if head_class == "person" and persons and all(words.nominal[head : persons[0]]):
        if (
            kind != "name"
            and persons[0] == head + 1
            and words.lower[head] in word_list("relations")
        ):
            return ()
        start = persons[0]
    elif (
        kind != "name"
        and (head_class == "person" or not all(words.nominal[head:start]) or not head_class)
        and words.lower[start - 1] not in '"“'
    ):
        return ()
    while (
        start + 1 < end
        and is_title(words.lower[start])
        and (persons or is_title(words.lower[start + 1]))
    ):
        start += 1
    name = []
    for i in range(start, end):
        word = words.lower[i]
        if (
            words.proper[i]
            or word[0].isdigit()
            or "-" in word[1:]
            or word in word_list("name_particles")
        ):
            name += word.replace("-", " ").replace(".", " ").split()
        elif (
            word not in _NAME_GLUE
            and word not in '"“”'
            and not (word in ("dan", "untuk") and words.proper[i + 1])
        ):
            break
    return tuple(name)


def _types(
    words: Words, head: int, name: tuple[str, ...], kind: str, counted_as_person: bool
) -> tuple[float, ...]:
    evidence = dict.fromkeys(TYPES, 0.0)
    listed = "person" if counted_as_person else noun_class(words.lower[head])
    if kind == "name":
        votes = [
            words.name_votes[word]
            for word in name or [words.lower[head]]
            if word in words.name_votes
        ]
        for vote in votes:
            for found in TYPES[:3]:
                evidence[found] += vote[found] / vote.total() / len(votes)
        if not any(evidence.values()) and words.entry[head].named in ("given", "person"):
            evidence["person"] = 0.6
        if words.lower[head - 1] in '"“' and words.place[head] and not listed:
            listed = "work"
        elif (
            not any(evidence.values())
            and words.tokens[head].text.istitle()
            and words.lower[head - 1] not in ("di", "ke")
        ):
            evidence["person"] = 0.35  # Most names that the front end misses are people's.
    elif not listed:
        guess = {"person": "person", "group": "organisation", "location": "place"}.get(
            noun_kind(words.lower[head])
        )
        if guess:
            evidence[guess] = 0.5
    if listed in evidence:
        evidence = {
            found: 0.3 * share + 0.7 * (found == listed) for found, share in evidence.items()
        }
    return tuple(evidence.values())


def _is_plural(words: Words, first: int, head: int, end: int) -> bool:
    one, _, other = words.lower[head].partition("-")
    counted = (
        first < head
        and words.tag[first] == tags.NUMERAL
        and not words.lower[first].startswith(("se", "satu"))
    )
    marked = not word_list("plural_words").isdisjoint(words.lower[first : head + 1])
    joined = (
        "dan" in words.lower[head:end]
        and not noun_class(words.lower[head])
        and words.tokens[end - 1].name.endswith("person")
    )
    return one == other or counted or marked or joined
