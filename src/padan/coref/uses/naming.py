"""What to call the entity that a mention refers to. Quotations, rewriting and entities start here.

Take the chain `Menteri Keuangan Sri Wulandari`, `Wulandari`, `Bu Sri` and `ia`. Its names are
cleaned of offices and titles, and the shorter ones are put into the family of the fullest. So each
of the four mentions is called `Sri Wulandari`, as long as its link to one of the names is sure.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from padan.coref.document import Document, Span, Speech
from padan.coref.mentions import Mention, best_named, describe
from padan.coref.resolver import resolve
from padan.coref.speech.finding import find_speech, stated_speech
from padan.coref.uses.certainty import Certainty
from padan.errors import InputError
from padan.indonesian.function_words import AND
from padan.indonesian.names import Name, is_acronym, one_line, other_name, person_name
from padan.indonesian.pronoun_classes import CLASS_OF
from padan.indonesian.wordlists import word_list

# A name that hangs on weaker links may have wrong edges, so it is not taken as the fullest.
_LIKELY = 0.5
# A longer mention that starts with a pronoun is a phrase, such as `saya dan Budi` (I and Budi).
_LONGEST_PRONOUN = 2
_ONLY_FOR_PEOPLE = ("I", "he or she")

# The key that puts mentions in the order of the text.
IN_ORDER = attrgetter("index")

Names = dict[Mention, Name]
Families = dict[Mention, list[Mention]]


class Called(NamedTuple):
    """What a mention's entity is called: another mention, and its name if it has one."""

    mention: Mention
    name: Name | None
    confidence: float


@dataclass(eq=False)
class Chain:
    """The mentions of one entity, with its names.

    Attributes:
        members: for a group, a mention of each member.
        names: the clean name of each mention that has one.
        families: for each full name, the mentions with its words, such as `Hendra Wijaya`,
            `Hendra` and `Pak Hendra`. The most used family comes first.
    """

    mentions: list[Mention]
    type: str
    members: list[Mention]
    names: Names = field(default_factory=dict)
    families: Families = field(default_factory=dict)

    @cached_property
    def phrases(self) -> list[Mention]:
        """The mentions that are no pronouns."""
        return [each for each in self.mentions if each.tokens and not is_pronoun(each)]


class Naming:
    """A resolved document, read again for its names."""

    def __init__(self, document: Document) -> None:
        self.document = document
        spans = [span for chain in document.clusters for span in chain]
        for entity in document.entities:
            spans += entity.members
        self.passage = describe(document, spans)
        self.at = {mention.span: mention for mention in self.passage.mentions}
        self.certainty = Certainty(document.links)

        self.chains: list[Chain] = []
        self.chain_of: dict[Mention, Chain] = {}
        for number, chain_spans in enumerate(document.clusters):
            if chain_spans:
                chain = self._chain(number)
                self.chains.append(chain)
                self.chain_of.update(dict.fromkeys(chain.mentions, chain))

    @cached_property
    def speech(self) -> list[Speech]:
        """A document that was annotated or stored without its speech gets it from the rules."""
        document = self.document
        return document.speech or find_speech(document, self.passage, stated_speech(document))

    def name_of(self, mention: Mention, least: float) -> Called | None:
        """Its entity's usual name in full, else another, if the links to that are sure enough."""
        chain = self.chain_of.get(mention)
        if chain is None:
            return None
        for fullest, variants in chain.families.items():
            # It is enough to be sure of the variant just before the mention, or of the next one.
            place = bisect_left(variants, mention.index, key=IN_ORDER)
            neighbours = variants[max(0, place - 1) : place + 1]
            confidence = max(self.certainty.between(mention.span, each.span) for each in neighbours)
            if confidence >= least:
                return Called(fullest, chain.names[fullest], confidence)
        return None

    def phrases_before(self, mention: Mention, least: float) -> Iterator[Called]:
        """The noun phrases of its chain back from it, as far as the links are sure enough."""
        if mention not in self.chain_of:
            return
        phrases = self.chain_of[mention].phrases
        end = bisect_right(phrases, mention.index, key=IN_ORDER)
        for place in reversed(range(end)):
            phrase = phrases[place]
            confidence = self.certainty.between(mention.span, phrase.span)
            if confidence < least:
                return
            yield Called(phrase, None, confidence)

    def inside(self, whole: Mention) -> list[Mention]:
        """The mentions that start within this one."""
        mentions = self.passage.mentions
        end = bisect_left(mentions, whole.span[1], key=lambda each: each.span[0])
        return mentions[whole.index + 1 : end]

    def _chain(self, number: int) -> Chain:
        spans = set(self.document.clusters[number])
        mentions = sorted((self.at[span] for span in spans), key=IN_ORDER)
        if self.document.entities:
            entity = self.document.entities[number]
            chain = Chain(mentions, entity.type, [self.at[span] for span in entity.members])
        else:
            chain = Chain(mentions, best_named(mentions).entity, [])
        if chain.type == "other" and any(map(_is_only_for_people, mentions)):
            chain.type = "person"

        if chain.type == "person":
            chain.names = self._person_names(chain, spans)
        else:
            chain.names = self._other_names(chain)
        chain.families = _families(chain.names, self.certainty)
        return chain

    def _other_names(self, chain: Chain) -> Names:
        names = {}
        for mention in chain.phrases:
            if self._is_coordination(mention, chain):
                continue
            if name := other_name(self.passage.text, mention.tokens):
                names[mention] = name
        return names

    def _is_coordination(self, mention: Mention, chain: Chain) -> bool:
        """`Sari dan Budi` is no name, though `Simon dan Garfunkel` may be one."""
        if chain.type == "group" and AND in mention.words and self.inside(mention):
            return True
        return any(map(mention.overlaps, chain.members))

    def _person_names(self, chain: Chain, own: set[Span]) -> Names:
        """Reads twice, since `Wulandari` shows where the name starts in `Menteri Wulandari`."""
        known: set[str] = set()
        for name in self._names_with(chain, own, set()).values():
            if not name.office:
                known.update(name.words)
        return self._names_with(chain, own, known)

    def _names_with(self, chain: Chain, own: set[Span], known: set[str]) -> Names:
        names = {}
        for mention in chain.phrases:
            if name := self._person_name(mention, own, known):
                names[mention] = name
        return names

    def _person_name(self, mention: Mention, own: set[Span], known: set[str]) -> Name | None:
        """Another's mention, as `Bali` is in `Gubernur Bali`, is no part of this name."""
        text = self.passage.text
        name = person_name(text, mention.tokens, known)
        ends_of_others = [
            other.end
            for other in self.inside(mention)
            if other.span not in own and other.first > mention.first
        ]
        if not ends_of_others:
            return name
        # `Putra Sarah Palin` (the son of Sarah Palin) looks like one plain name, and is none.
        is_relation = mention.tokens[0].text.lower() in word_list("relations")
        if name and not name.office and not is_relation:
            return name

        cut = max(ends_of_others) - mention.first
        name = person_name(text, mention.tokens[cut:], known)
        if name is None:
            return None
        return name._replace(office=one_line(text, mention.tokens[:cut]))


def is_pronoun(mention: Mention) -> bool:
    """`saya dan Budi` is none, but chat's `mrk` (they) is one."""
    if mention.kind == "pronoun" and len(mention.words) <= _LONGEST_PRONOUN:
        return True
    return mention.kind != "name" and mention.text.lower() in CLASS_OF


def _is_only_for_people(mention: Mention) -> bool:
    return CLASS_OF.get(mention.text.lower()) in _ONLY_FOR_PEOPLE


def naming_of(document: object) -> Naming:
    """The naming of a resolved document, or of a string, which is resolved first."""
    if isinstance(document, str):
        return Naming(resolve(document))
    if isinstance(document, Document):
        return Naming(document)
    raise InputError(
        f"Expected a text or a resolved document, not {document!r}. Drop such items first."
    )


def each_naming(documents: object) -> Iterator[Naming]:
    """For one text or document, or for several. Texts are numbered as by `resolve_many`."""
    if isinstance(documents, str) or not isinstance(documents, Iterable):
        documents = [documents]
    for position, document in enumerate(documents):
        if isinstance(document, str):
            document = resolve(Document(document, str(position)))
        yield naming_of(document)


def _families(names: Names, certainty: Certainty) -> Families:
    """Each full name with its shorter forms, the most used first."""
    counts = Counter(name.text for name in names.values())

    def fullness(mention: Mention) -> tuple[bool, int, bool, int]:
        name = names[mention]
        is_likely = certainty.of(mention.span) >= _LIKELY
        return is_likely, len(name.words), not name.text.isupper(), counts[name.text]

    # A name joins the first fuller one that has all of its words, or else starts a family.
    families: Families = {}
    for mention in sorted(names, key=fullness, reverse=True):
        words = set(names[mention].words)
        fuller = (full for full in families if words.issubset(names[full].words))
        families.setdefault(next(fuller, mention), []).append(mention)

    def uses(full: Mention) -> int:
        # `KPK` counts as a use of `Komisi Pemberantasan Korupsi` too.
        count = len(families[full])
        for short, variants in families.items():
            if is_acronym(names[short].words, names[full].words):
                count += len(variants)
        return count

    most_used = sorted(families, key=uses, reverse=True)
    return {full: sorted(families[full], key=IN_ORDER) for full in most_used}
