"""The named entities of one document, each with its offices, its sentences and what it says."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from padan.coref.document import Document, Span, given_id
from padan.coref.mentions import Mention
from padan.coref.uses.naming import Chain, Naming
from padan.coref.uses.quotes import Quote, quotes_of
from padan.indonesian import tags
from padan.indonesian.names import Name, is_office, one_line, other_name, person_name
from padan.indonesian.phrases import DEMONSTRATIVES, INDEFINITE
from padan.indonesian.tokens import split_words

_BESIDE = frozenset({",", "(", "adalah", "merupakan"})
"""What may stand between a name and its office."""


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence about an entity. Its spans point into the text of `document`."""

    document: Document = field(repr=False)
    span: Span
    text: str
    mentions: tuple[Span, ...]
    """Those of the entity, pronouns included."""

    def to_dict(self) -> dict[str, Any]:
        spans = {
            "span": list(self.span),
            "text": self.text,
            "mentions": list(map(list, self.mentions)),
        }
        return {"document": given_id(self.document)} | spans


class Seen(NamedTuple):
    """An entity in one document."""

    document: Document
    type: str
    names: list[Name]
    """One for each mention that has a name, the fullest first."""
    offices: list[str]
    sentences: list[Sentence]
    quotes: list[Quote]


def seen_in(naming: Naming, least: float) -> Iterator[Seen]:
    """A chain whose names are joined by links below `least` gives an entity for each."""
    said: dict[Span | None, list[Quote]] = defaultdict(list)
    by_name_only: dict[str, list[Quote]] = defaultdict(list)
    for quote in quotes_of(naming, least):
        has_name = quote.speaker_mention and naming.at[quote.speaker_mention].kind != "pronoun"
        if has_name:
            said[quote.speaker_mention].append(quote)
        elif quote.speaker and quote.confidence == 1:
            by_name_only[quote.speaker].append(quote)
    for chain in naming.chains:
        groups = defaultdict(list)
        for mention in chain.mentions if chain.names else ():
            if called := naming.name_of(mention, least):
                groups[called.mention].append(mention)
        for fullest, mentions in groups.items():
            named = sorted(
                (each for each in mentions if each in chain.names),
                key=lambda each: each is not fullest,
            )
            if named:
                names = [chain.names[each] for each in named]
                offices = list(_offices(mentions, chain, naming)) if chain.type == "person" else []
                quotes = [quote for mention in mentions for quote in said.get(mention.span, ())]
                yield Seen(
                    naming.document,
                    chain.type,
                    names,
                    offices,
                    _sentences(mentions, naming),
                    quotes,
                )
    yield from _named_speakers(naming, by_name_only)


def _named_speakers(naming: Naming, said: dict[str, list[Quote]]) -> Iterator[Seen]:
    """Those whom only the document's `speakers` field names."""
    for speaker, quotes in said.items():
        tokens = split_words(speaker)
        if name := person_name(speaker, tokens) or other_name(speaker, tokens):
            chains = {
                naming.chain_of[naming.at[each.speaker_mention]]
                for each in quotes
                if each.speaker_mention
            }
            mentions = sorted(
                (each for chain in chains for each in chain.mentions), key=lambda each: each.index
            )
            yield Seen(naming.document, "person", [name], [], _sentences(mentions, naming), quotes)


def _offices(mentions: list[Mention], chain: Chain, naming: Naming) -> Iterator[str]:
    """`Presiden` in `Presiden Joko Widodo`, and `Menteri Keuangan` just before or after a name."""
    passage, named = naming.passage, [each for each in mentions if each in chain.names]
    starts, ends = {each.first for each in named}, {each.end for each in named}
    for mention in mentions:
        if mention in chain.names:
            yield from filter(None, [chain.names[mention].office])
            continue
        tokens = mention.tokens
        if (
            not tokens
            or tokens[-1].clitic
            or tokens[-1].text in DEMONSTRATIVES
            or tokens[0].text.lower() in INDEFINITE
        ):
            continue
        before, after = (
            [each.text for each in passage.tokens[at : at + 1]]
            for at in (mention.first - 1, mention.end)
        )
        precedes = mention.end in starts or (
            mention.end + 1 in starts and _BESIDE.issuperset(after)
        )
        follows = mention.first - 1 in ends and _BESIDE.issuperset(before)
        is_a_clause = any(token.tag in tags.VERBS and token.text.islower() for token in tokens[2:])
        if (precedes or follows) and is_office(tokens[0]) and not is_a_clause:
            yield one_line(passage.text, tokens)


def _sentences(mentions: list[Mention], naming: Naming) -> list[Sentence]:
    by_sentence = defaultdict(list)
    for mention in mentions:
        by_sentence[mention.sentence].append(mention.span)
    found = []
    for number, spans in by_sentence.items():
        tokens = naming.passage.sentences[number]
        span = tokens[0].start, max(tokens[-1].end, *(end for _, end in spans))
        found.append(Sentence(naming.document, span, naming.document[span], tuple(spans)))
    return found
