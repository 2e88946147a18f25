"""Rewriting a resolved text with its references spelled out."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from padan.coref.document import Document, Span
from padan.coref.mentions import Mention, Passage, best_named, describe
from padan.coref.wording import can_be_spelled_out, wording
from padan.errors import InputError
from padan.text.phrases import DEMONSTRATIVES

SURE = 0.6


@dataclass(frozen=True, slots=True)
class Rewritten:
    text: str
    edits: tuple[tuple[Span, Span], ...]
    """Each replacement's span in `text`, and the span of the source that it replaced."""

    def source(self, start: int, end: int) -> Span:
        """The span of the source for `text[start:end]`. A part of a replacement gives all that it replaced."""
        before = bisect_right(self.edits, start, key=lambda edit: edit[0][0])
        if before:
            new, old = self.edits[before - 1]
            start = old[0] if start < new[1] else start - new[1] + old[1]
        before = bisect_left(self.edits, end, key=lambda edit: edit[0][0])
        if before:
            new, old = self.edits[before - 1]
            end = old[1] + max(0, end - new[1])
        return start, end


def rewrite(document: Document, *, min_confidence: float = SURE) -> Rewritten:
    """Spell out the third-person pronouns and phrases like `lembaga itu` of a resolved document.

    A mention is left alone if a learned link between it and a name of its chain is below `min_confidence`.
    """
    if not isinstance(document, Document):
        raise InputError("Expected a resolved document. Call padan.rewrite(padan.resolve(text)).")
    pieces, edits = [], []
    position = length = 0
    for (start, end), words in _replacements(document, min_confidence):
        if start >= position:
            pieces += [document.text[position:start], words]
            length, position = length + start - position + len(words), end
            edits.append(((length - len(words), length), (start, end)))
    return Rewritten("".join(pieces) + document.text[position:], tuple(edits))


def _replacements(document: Document, least: float) -> Iterator[tuple[Span, str]]:
    members = [span for entity in document.entities for span in entity.members]
    passage = describe(document, [span for chain in document.clusters for span in chain] + members)
    at = {mention.span: mention for mention in passage.mentions}
    links = defaultdict(list)
    for link in document.links:
        if link.confidence is None or link.confidence >= least:
            links[link.mention].append(link.antecedent)
            links[link.antecedent].append(link.mention)
    best: dict[Span, Mention] = {}
    for number, chain in enumerate(document.clusters):
        mentions = [at[span] for span in chain]
        chosen = at.get(document.entities[number].representative) if document.entities else None
        if not chosen or chosen.kind == "pronoun":
            chosen = best_named(mentions) if mentions else None
        if chosen and chosen.kind != "pronoun":
            best |= dict.fromkeys(_surely_linked(chosen, mentions, links) if document.links else chain, chosen)
    groups = {
        span: [best.get(member, at[member]) for member in entity.members]
        for entity, chain in zip(document.entities, document.clusters, strict=False)
        for span in chain
        if entity.members
        and all(best.get(member, at[member]).kind != "pronoun" for member in entity.members)
        and (span in best or all(at[other].kind == "pronoun" for other in chain))
    }
    for mention in passage.mentions:
        referents = groups.get(mention.span) or ([best[mention.span]] if mention.span in best else [])
        if referents and can_be_spelled_out(mention, referents[0], passage):
            *others, last = (wording(referent, passage, best) for referent in referents)
            yield _fit(mention, f"{', '.join(others)}{',' * (len(others) > 1)} dan {last}" if others else last, passage)


def _surely_linked(representative: Mention, chain: list[Mention], links: dict[Span, list[Span]]) -> set[Span]:
    """The mentions that sure links lead to from the representative, or from a name that shares a word with it."""
    names = [m for m in chain if m.kind == "name" and not set(m.words).isdisjoint(representative.words)]
    waiting = [mention.span for mention in (representative, *names)]
    reached = set(waiting)
    while waiting:
        fresh = set(links.get(waiting.pop(), ())) - reached
        reached |= fresh
        waiting += fresh
    return reached


def _fit(mention: Mention, words: str, passage: Passage) -> tuple[Span, str]:
    """A clitic gives way to a space and a word, a capital stays, and `itu` is not doubled."""
    (start, end), text = mention.span, passage.text
    if any(token.text in DEMONSTRATIVES for token in passage.tokens[mention.end : mention.end + 1]):
        words = words.removesuffix(" itu")
    if mention.text[0] == "-" or (start and text[start - 1] == "-"):
        return (start - (mention.text[0] != "-"), end), " " + words
    if start and mention.tokens[0].clitic and not text[start - 1].isspace():
        return (start, end), " " + words
    return (start, end), words[0].upper() + words[1:] if mention.text[0].isupper() else words
