"""The named entities of one document, each with its offices, its sentences and what it says."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from padan.coref.document import Document, Span, given_id
from padan.coref.mentions import Mention
from padan.coref.uses.naming import IN_ORDER, Chain, Naming
from padan.coref.uses.quotes import Quote, quotes_of
from padan.indonesian import tags
from padan.indonesian.names import Name, is_office, one_line, other_name, person_name
from padan.indonesian.phrases import DEMONSTRATIVES, INDEFINITE
from padan.indonesian.tokens import Token, split_words
from padan.indonesian.wordlists import word_list

# What may stand between a name and its office.
_BESIDE = word_list("office_copulas") | {",", "("}
# The title of an office may have a verb this early: `juru bicara` (spokesperson).
_LONGEST_COMPOUND = 2


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence about an entity. Its spans point into the text of `document`.

    Attributes:
        document: the document that it is in.
        span: its start and its end.
        text: its words.
        mentions: the spans of the entity's mentions in it, pronouns included.
    """

    document: Document = field(repr=False)
    span: Span
    text: str
    mentions: tuple[Span, ...]

    def to_dict(self) -> dict[str, Any]:
        """The sentence's part of an entity's JSONL record."""
        return {
            "document": given_id(self.document),
            "span": list(self.span),
            "text": self.text,
            "mentions": list(map(list, self.mentions)),
        }


class Seen(NamedTuple):
    """An entity in one document. It has a name for each mention with one, the fullest first."""

    document: Document
    type: str
    names: list[Name]
    offices: list[str]
    sentences: list[Sentence]
    quotes: list[Quote]


def seen_in(naming: Naming, least: float) -> Iterator[Seen]:
    """A chain whose names are joined by links below `least` gives an entity for each name."""
    by_mention: dict[Mention, list[Quote]] = defaultdict(list)
    by_given_name: dict[str, list[Quote]] = defaultdict(list)
    for quote in quotes_of(naming, least):
        mention = naming.at.get(quote.speaker_mention) if quote.speaker_mention else None
        if mention and mention.kind != "pronoun":
            by_mention[mention].append(quote)
        elif quote.speaker and quote.confidence == 1:
            by_given_name[quote.speaker].append(quote)
    for chain in naming.chains:
        if chain.names:
            yield from _seen_in_chain(chain, naming, least, by_mention)
    yield from _named_speakers(naming, by_given_name)


def _seen_in_chain(
    chain: Chain, naming: Naming, least: float, said: dict[Mention, list[Quote]]
) -> Iterator[Seen]:
    by_full_name = defaultdict(list)
    for mention in chain.mentions:
        if called := naming.name_of(mention, least):
            by_full_name[called.mention].append(mention)
    for fullest, mentions in by_full_name.items():
        named = [each for each in mentions if each in chain.names]
        if not named:
            continue
        named.sort(key=lambda each: each is not fullest)
        offices = _offices(mentions, chain, naming) if chain.type == "person" else ()
        yield Seen(
            document=naming.document,
            type=chain.type,
            names=[chain.names[each] for each in named],
            offices=list(offices),
            sentences=_sentences(mentions, naming),
            quotes=[quote for mention in mentions for quote in said.get(mention, ())],
        )


def _named_speakers(naming: Naming, said: dict[str, list[Quote]]) -> Iterator[Seen]:
    """Those whom only the document's `speakers` field names."""
    for speaker, quotes in said.items():
        tokens = split_words(speaker)
        name = person_name(speaker, tokens) or other_name(speaker, tokens)
        if name is None:
            continue
        spans = [quote.speaker_mention for quote in quotes if quote.speaker_mention]
        chains = {naming.chain_of[naming.at[span]] for span in spans}
        mentions = [mention for chain in chains for mention in chain.mentions]
        sentences = _sentences(sorted(mentions, key=IN_ORDER), naming)
        yield Seen(naming.document, "person", [name], [], sentences, quotes)


def _offices(mentions: list[Mention], chain: Chain, naming: Naming) -> Iterator[str]:
    """`Presiden` in `Presiden Joko Widodo`, and `Menteri Keuangan` just before or after a name."""
    tokens = naming.passage.tokens
    named = [each for each in mentions if each in chain.names]
    name_starts = {each.first for each in named}
    name_ends = {each.end for each in named}

    def stands_beside_a_name(mention: Mention) -> bool:
        if mention.end in name_starts:
            return True
        if mention.end + 1 in name_starts and tokens[mention.end].text in _BESIDE:
            return True
        before = mention.first - 1
        return before in name_ends and tokens[before].text in _BESIDE

    for mention in mentions:
        if mention in chain.names:
            if office := chain.names[mention].office:
                yield office
        elif _could_be_office(mention.tokens) and stands_beside_a_name(mention):
            yield one_line(naming.passage.text, mention.tokens)


def _could_be_office(tokens: list[Token]) -> bool:
    """`Gubernur Bali` could, but not `seorang gubernur`, `gubernur itu` or `gubernurnya`."""
    if not tokens:
        return False
    first = tokens[0]
    last = tokens[-1]
    if first.text.lower() in INDEFINITE or last.text in DEMONSTRATIVES or last.clitic:
        return False
    rest = tokens[_LONGEST_COMPOUND:]
    is_a_clause = any(token.tag in tags.VERBS and token.text.islower() for token in rest)
    return is_office(first) and not is_a_clause


def _sentences(mentions: list[Mention], naming: Naming) -> list[Sentence]:
    by_sentence = defaultdict(list)
    for mention in mentions:
        by_sentence[mention.sentence].append(mention.span)
    document = naming.document
    found = []
    for number, spans in by_sentence.items():
        tokens = naming.passage.sentences[number]
        # An annotated mention may run on into the next sentence.
        last_mention_end = max(end for _, end in spans)
        span = tokens[0].start, max(tokens[-1].end, last_mention_end)
        found.append(Sentence(document, span, document[span], tuple(spans)))
    return found
