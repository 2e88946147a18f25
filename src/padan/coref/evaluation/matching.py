"""Pairing the documents of a key and a response, and their mentions.

The metrics take two mentions for the same only if their spans are equal. So before they run, the
response is moved onto the key:

- If its text is spaced otherwise, as after a trip through CoNLL-2012, its offsets are carried over.
  `nya` is (5, 8) in `buku nya` (her book), and becomes (4, 7) in the key's `bukunya`.
- If both sides come from files with a row for each word, each mention is what its brackets hold,
  as for the field's scorers. `formats/whole_words.py` says when that is not its exact span.
- If mentions are to match by their heads, `rumah` (house) in the response takes the span of the
  key's `sebuah rumah besar` (a big house).
"""

import logging
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Set
from dataclasses import replace

from padan.coref.document import Document, Span
from padan.coref.formats.table import WHOLE_WORDS
from padan.coref.mentions import describe
from padan.errors import InputError

log = logging.getLogger("padan")

# A document of the key, and its response.
Pair = tuple[Document, Document]

# A cost, a mention of the response, and a mention of the key that it might stand for.
Candidate = tuple[float, Span, Span]


def pair_documents(key: Iterable[Document], response: Iterable[Document], match: str) -> list[Pair]:
    """Each document of the key with its response, whose spans now point into the key's text.

    `match` is `exact` or `head`.
    """
    keys = _by_id(key, "key")
    responses = _by_id(response, "response")
    if len(keys) == len(responses) == 1:
        # Two single documents belong together, whatever their files were called.
        responses = dict(zip(keys, responses.values(), strict=True))
    _check_none_lacking(keys.keys() - responses.keys(), "response")
    _check_none_lacking(responses.keys() - keys.keys(), "key")

    pairs = []
    for document_id, own_key in keys.items():
        own_response = responses[document_id]
        if WHOLE_WORDS in own_key.extra or WHOLE_WORDS in own_response.extra:
            own_key, own_response = _as_bracketed(own_key, own_response)
        if own_response.text != own_key.text:
            own_response = _respaced(own_response, own_key)
        own_key = _each_mention_once(own_key, "key")
        own_response = _each_mention_once(own_response, "response")
        if match == "head":
            own_response = _matched_by_heads(own_response, own_key)
        pairs.append((own_key, own_response))
    return pairs


def mentions_of(document: Document) -> set[Span]:
    return {span for chain in document.clusters for span in chain}


def chain_numbers(document: Document) -> dict[Span, int]:
    """From each mention to the index of its chain."""
    numbers = {}
    for number, chain in enumerate(document.clusters):
        for span in chain:
            numbers[span] = number
    return numbers


def cheapest_matches(candidates: list[Candidate]) -> dict[Span, Span]:
    """From mentions of the response to mentions of the key: one to one, the cheapest first."""
    matches: dict[Span, Span] = {}
    claimed: set[Span] = set()
    for _, in_response, in_key in sorted(candidates):
        if in_response not in matches and in_key not in claimed:
            matches[in_response] = in_key
            claimed.add(in_key)
    return matches


def _by_id(documents: Iterable[Document], side: str) -> dict[str, Document]:
    """A document without an id goes by its position."""
    if isinstance(documents, Document):
        documents = [documents]
    by_id: dict[str, Document] = {}
    for position, document in enumerate(documents):
        document_id = document.id or str(position)
        if document_id in by_id:
            raise InputError(
                f"The {side} has two documents with the id {document_id!r}. Give each its own id."
            )
        by_id[document_id] = document
    return by_id


def _check_none_lacking(ids: Set[str], side: str) -> None:
    if ids:
        raise InputError(
            f"The {side} lacks {len(ids)} of the other side's documents, such as {min(ids)!r}. "
            "Give both sides the same ids."
        )


def _as_bracketed(key: Document, response: Document) -> Pair:
    """The two with the mentions of their brackets, if these are whole words on both sides."""
    bracketed = _with_bracketed_mentions(key), _with_bracketed_mentions(response)
    for document in bracketed:
        token_edges = {edge for span in _tokens(document) for edge in span}
        mention_edges = {edge for span in mentions_of(document) for edge in span}
        if document.tokens is None or not mention_edges <= token_edges:
            return key, response
    return bracketed


def _with_bracketed_mentions(document: Document) -> Document:
    shown_as: dict[Span, Span | None] = {}
    restored = document.extra.get(WHOLE_WORDS)
    for entry in restored if isinstance(restored, list) else ():
        match entry:
            case [int(start), int(end)]:
                shown_as[start, end] = None
            case [int(start), int(end), int(shown_start), int(shown_end)]:
                shown_as[start, end] = (shown_start, shown_end)
    chains = []
    for chain in document.clusters:
        shown = [shown_as.get(span, span) for span in chain]
        chains.append([span for span in shown if span])
    return replace(document, clusters=list(filter(None, chains)), entities=[])


def _each_mention_once(document: Document, side: str) -> Document:
    """As in the reference scorer, a mention that is listed twice stays in its first chain."""
    seen: set[Span] = set()
    chains = []
    for chain in document.clusters:
        new_spans = [span for span in dict.fromkeys(chain) if span not in seen]
        seen.update(new_spans)
        if new_spans:
            chains.append(new_spans)

    listed = sum(len(chain) for chain in document.clusters)
    if len(seen) < listed:
        log.warning(
            "Document %r of the %s lists a mention twice. It counts in its first chain.",
            document.id,
            side,
        )
    return replace(document, clusters=chains, entities=[], speech=[])


def _respaced(response: Document, key: Document) -> Document:
    """The response on the key's text. A span of its units 3 to 5 becomes the key's units 3 to 5."""
    key_units, response_units = _common_units(key, response)
    if not response_units:
        return Document(key.text, response.id)
    starts = [start for start, _ in response_units]
    last_unit = len(starts) - 1

    def carry_over(span: Span) -> Span:
        start, end = span
        # A span of nothing but white space takes the unit after it, or else the last one.
        first = min(bisect_left(starts, start), last_unit)
        last = max(bisect_left(starts, end) - 1, first)
        new_start, _ = key_units[first]
        _, new_end = key_units[last]
        return new_start, new_end

    return _moved(response, key, carry_over)


def _common_units(key: Document, response: Document) -> tuple[list[Span], list[Span]]:
    """The spans of what the two texts have equally many of: visible characters, or else tokens.

    Tokens are paired by position, as the reference scorer pairs them.
    """
    if _without_spaces(key.text) == _without_spaces(response.text):
        return _visible_characters(key.text), _visible_characters(response.text)
    key_tokens = _tokens(key)
    response_tokens = _tokens(response)
    if not response_tokens or len(key_tokens) != len(response_tokens):
        raise InputError(
            f"Document {key.id!r} has another text in the response. Resolve the key's own text."
        )
    log.warning("Document %r has other words in the response. They are paired by position.", key.id)
    return key_tokens, response_tokens


def _without_spaces(text: str) -> str:
    return "".join(text.split())


def _visible_characters(text: str) -> list[Span]:
    spans = []
    for offset, character in enumerate(text):
        if not character.isspace():
            spans.append((offset, offset + 1))
    return spans


def _tokens(document: Document) -> list[Span]:
    sentences = document.tokens or []
    return [span for sentence in sentences for span in sentence]


def _matched_by_heads(response: Document, key: Document) -> Document:
    """Exact spans match first. Of the rest, those with one head do, the closest in extent first."""
    marked = mentions_of(key)
    found = mentions_of(response)
    head_of = {}
    for mention in describe(key, marked | found).mentions:
        # A head is known by where its last token ends.
        last_token = mention.head[-1]
        head_of[mention.span] = last_token.end

    unmatched_by_head = defaultdict(list)
    for span in marked - found:
        unmatched_by_head[head_of[span]].append(span)

    candidates: list[Candidate] = []
    for span in found - marked:
        for in_key in unmatched_by_head[head_of[span]]:
            candidates.append((_edge_distance(span, in_key), span, in_key))
    matches = cheapest_matches(candidates)
    return _moved(response, key, lambda span: matches.get(span, span))


def _edge_distance(one: Span, other: Span) -> int:
    start, end = one
    other_start, other_end = other
    return abs(start - other_start) + abs(end - other_end)


def _moved(response: Document, key: Document, move: Callable[[Span], Span]) -> Document:
    """The response's chains and links on the key's text, with each span moved."""
    links = []
    for link in response.links:
        mention = move(link.mention)
        antecedent = move(link.antecedent)
        links.append(replace(link, mention=mention, antecedent=antecedent))
    clusters = [list(map(move, chain)) for chain in response.clusters]
    return Document(key.text, response.id, clusters, links, extra=response.extra)
