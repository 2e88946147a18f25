"""What to call the entity that a mention refers to. Quotations, rewriting and entities all start here."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from padan.coref.document import Document, Span, Speech
from padan.coref.mentions import Mention, best_named, describe
from padan.coref.resolver import resolve
from padan.coref.speech.finding import find_speech, stated_speech
from padan.coref.uses.certainty import Certainty
from padan.errors import InputError
from padan.indonesian.names import Name, is_acronym, one_line, other_name, person_name
from padan.indonesian.pronoun_classes import CLASS_OF
from padan.indonesian.wordlists import word_list

_LIKELY = 0.5
"""A name that hangs on weaker links may have wrong edges, so it is not taken as the fullest."""


class Called(NamedTuple):
    """A name or a noun phrase for a mention's entity."""

    mention: Mention
    name: Name | None
    confidence: float


@dataclass(eq=False)
class Chain:
    mentions: list[Mention]
    type: str
    members: list[Mention]
    names: dict[Mention, Name] = field(default_factory=dict)
    families: dict[Mention, list[Mention]] = field(default_factory=dict)
    """For each full name, the mentions with its words: `Hendra Wijaya`, `Hendra` and `Pak Hendra`."""

    @cached_property
    def phrases(self) -> list[Mention]:
        return [each for each in self.mentions if each.tokens and not is_pronoun(each)]


class Naming:
    """A resolved document, read again for its names."""

    def __init__(self, document: Document) -> None:
        self.document = document
        members = [span for entity in document.entities for span in entity.members]
        self.passage = describe(
            document, [span for chain in document.clusters for span in chain] + members
        )
        self.at = {mention.span: mention for mention in self.passage.mentions}
        self.certainty = Certainty(document.links)
        self.chains = [
            self._chain(number) for number, spans in enumerate(document.clusters) if spans
        ]
        self.chain_of = {mention: chain for chain in self.chains for mention in chain.mentions}

    @cached_property
    def speech(self) -> list[Speech]:
        """A document that was annotated or stored without its speech gets it from the rules."""
        return self.document.speech or find_speech(
            self.document, self.passage, stated_speech(self.document)
        )

    def name_of(self, mention: Mention, least: float) -> Called | None:
        """Its entity's usual name in full, else another, if the links to that are at least so sure."""
        chain = self.chain_of.get(mention)
        if chain is None:
            return None
        for fullest, variants in chain.families.items():
            place = bisect_left(variants, mention.index, key=lambda each: each.index)
            neighbours = variants[max(0, place - 1) : place + 1]
            confidence = max(self.certainty.between(mention.span, each.span) for each in neighbours)
            if confidence >= least:
                return Called(fullest, chain.names[fullest], confidence)
        return None

    def phrases_before(self, mention: Mention, least: float) -> Iterator[Called]:
        """The noun phrases of its chain back from it, as far as the links are at least so sure."""
        phrases = self.chain_of[mention].phrases if mention in self.chain_of else []
        end = bisect_left(phrases, mention.index + 1, key=lambda each: each.index)
        for place in reversed(range(end)):
            confidence = self.certainty.between(mention.span, phrases[place].span)
            if confidence < least:
                return
            yield Called(phrases[place], None, confidence)

    def inside(self, whole: Mention) -> list[Mention]:
        mentions = self.passage.mentions
        end = bisect_left(mentions, whole.span[1], key=lambda each: each.span[0])
        return mentions[whole.index + 1 : end]

    def _chain(self, number: int) -> Chain:
        spans = set(self.document.clusters[number])
        mentions = sorted((self.at[span] for span in spans), key=lambda mention: mention.index)
        entity = self.document.entities[number] if self.document.entities else None
        kind = entity.type if entity else best_named(mentions).entity
        if kind == "other" and any(
            CLASS_OF.get(each.text.lower()) in ("I", "he or she") for each in mentions
        ):
            kind = "person"
        chain = Chain(mentions, kind, [self.at[span] for span in entity.members] if entity else [])
        chain.names = (
            self._person_names(chain, spans) if kind == "person" else self._other_names(chain)
        )
        chain.families = _families(chain.names, self.certainty)
        return chain

    def _other_names(self, chain: Chain) -> dict[Mention, Name]:
        def is_coordination(mention: Mention) -> bool:
            lists_people = (
                chain.type == "group" and "dan" in mention.words and bool(self.inside(mention))
            )
            return lists_people or any(mention.overlaps(member) for member in chain.members)

        phrases = (mention for mention in chain.phrases if not is_coordination(mention))
        return {
            each: name for each in phrases if (name := other_name(self.passage.text, each.tokens))
        }

    def _person_names(self, chain: Chain, own: set[Span]) -> dict[Mention, Name]:
        """Twice, since `Wulandari` shows where the name starts in `Menteri Keuangan Wulandari`."""
        names: dict[Mention, Name] = {}
        for _ in range(2):
            known = {word for name in names.values() if not name.office for word in name.words}
            names = {
                each: name
                for each in chain.phrases
                if (name := self._person_name(each, own, known))
            }
        return names

    def _person_name(self, mention: Mention, own: set[Span], known: set[str]) -> Name | None:
        """What is another's mention, as `Bali` is in `Gubernur Bali`, is no part of this name."""
        text, name = self.passage.text, person_name(self.passage.text, mention.tokens, known)
        others = [
            each
            for each in self.inside(mention)
            if each.span not in own and each.first > mention.first
        ]
        is_relation = mention.tokens[0].text.lower() in word_list("relations")  # Putra Sarah Palin
        if not others or (name and not name.office and not is_relation):
            return name
        cut = max(other.end for other in others) - mention.first
        name = person_name(text, mention.tokens[cut:], known)
        return name and name._replace(office=one_line(text, mention.tokens[:cut]))


def is_pronoun(mention: Mention) -> bool:
    """`saya dan Budi` is none, but chat's `mrk` is one."""
    is_short = len(mention.words) <= 2
    return (mention.kind == "pronoun" and is_short) or (
        mention.kind != "name" and mention.text.lower() in CLASS_OF
    )


def naming_of(document: object) -> Naming:
    """A string is resolved first."""
    if not isinstance(document, str | Document):
        raise InputError(
            f"Expected a text or a resolved document, not {document!r}. Drop such items first."
        )
    return Naming(resolve(document) if isinstance(document, str) else document)


def each_naming(documents: object) -> Iterator[Naming]:
    """For one text or document, or for several. Texts are numbered as `resolve_many` numbers them."""
    if isinstance(documents, str) or not isinstance(documents, Iterable):
        documents = [documents]
    for position, each in enumerate(documents):
        yield naming_of(resolve(Document(each, str(position))) if isinstance(each, str) else each)


def _families(names: dict[Mention, Name], certainty: Certainty) -> dict[Mention, list[Mention]]:
    """Each full name with its shorter forms, the most used first. `KPK` counts as a use of its full name too."""
    counts = Counter(name.text for name in names.values())

    def fullness(mention: Mention) -> tuple[bool, int, bool, int]:
        name = names[mention]
        return (
            certainty.of(mention.span) >= _LIKELY,
            len(name.words),
            not name.text.isupper(),
            counts[name.text],
        )

    families: dict[Mention, list[Mention]] = {}
    for mention in sorted(names, key=fullness, reverse=True):
        words = set(names[mention].words)
        fuller = (full for full in families if words.issubset(names[full].words))
        families.setdefault(next(fuller, mention), []).append(mention)

    def uses(full: Mention) -> int:
        acronyms = (
            short for short in families if is_acronym(names[short].words, names[full].words)
        )
        return sum(len(families[each]) for each in (full, *acronyms))

    most_used = sorted(families, key=uses, reverse=True)
    return {full: sorted(families[full], key=lambda each: each.index) for full in most_used}
