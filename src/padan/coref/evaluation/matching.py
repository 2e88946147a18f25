"""Pairing the documents of a key and a response, and their mentions."""

import logging
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

from padan.coref.document import Document, Span
from padan.coref.mentions import describe
from padan.errors import InputError

log = logging.getLogger("padan")


def pair_documents(
    key: Iterable[Document], response: Iterable[Document], match: str
) -> list[tuple[Document, Document]]:
    """Each response with the offsets of its key, and with a mention that `match`es one of the key's replaced by it."""
    gold, found = _by_id(key, "key"), _by_id(response, "response")
    if len(gold) == len(found) == 1:
        found = dict(zip(gold, found.values(), strict=True))
    for ids, side in (
        (gold.keys() - found.keys(), "response"),
        (found.keys() - gold.keys(), "key"),
    ):
        if ids:
            raise InputError(
                f"The {side} lacks {len(ids)} of the other side's documents, such as {min(ids)!r}. "
                "Give both sides the same ids."
            )
    pairs = []
    for id_, document in gold.items():
        own = found[id_] if found[id_].text == document.text else _respaced(found[id_], document)
        document, own = _each_once(document, "key"), _each_once(own, "response")
        pairs.append((document, _by_heads(own, document) if match == "head" else own))
    return pairs


def _by_id(documents: Iterable[Document], side: str) -> dict[str, Document]:
    by_id: dict[str, Document] = {}
    for position, document in enumerate(
        [documents] if isinstance(documents, Document) else documents
    ):
        id_ = document.id or str(position)
        if id_ in by_id:
            raise InputError(
                f"The {side} has two documents with the id {id_!r}. Give each its own id."
            )
        by_id[id_] = document
    return by_id


def _each_once(document: Document, side: str) -> Document:
    """As in the reference scorer, a mention that is listed twice stays in its first chain."""
    owner: dict[Span, int] = {}
    for number, chain in enumerate(document.clusters):
        for span in chain:
            owner.setdefault(span, number)
    if len(owner) < sum(map(len, document.clusters)):
        log.warning(
            "Document %r of the %s lists a mention twice. It counts in its first chain.",
            document.id,
            side,
        )
    chains = [
        [span for span in dict.fromkeys(chain) if owner[span] == n]
        for n, chain in enumerate(document.clusters)
    ]
    return replace(document, clusters=list(filter(None, chains)), entities=[], speech=[])


def _respaced(response: Document, key: Document) -> Document:
    """Formats space a text differently, so offsets are carried over by counting its visible characters.

    Failing that, two files of tokens are paired by position, as the reference scorer pairs them.
    """
    if "".join(response.text.split()) == "".join(key.text.split()):
        theirs, ours = (
            [(i, i + 1) for i, c in enumerate(d.text) if not c.isspace()] for d in (key, response)
        )
    else:
        theirs, ours = (
            [span for sentence in d.tokens or () for span in sentence] for d in (key, response)
        )
        if not ours or len(theirs) != len(ours):
            raise InputError(
                f"Document {key.id!r} has another text in the response. Resolve the key's own text."
            )
        log.warning(
            "Document %r has other words in the response. They are paired by position.", key.id
        )
    starts = [start for start, _ in ours]

    def carry(span: Span) -> Span:
        first, last = (
            min(bisect_left(starts, span[0]), len(ours) - 1),
            bisect_left(starts, span[1]) - 1,
        )
        return theirs[first][0], theirs[max(first, last)][1]

    return _moved(response, key, carry) if ours else Document(key.text, response.id)


def _by_heads(response: Document, key: Document) -> Document:
    """Exact spans match first. Of the rest, those with one head match, the closest in extent first."""
    gold, found = (
        {span for chain in document.clusters for span in chain} for document in (key, response)
    )
    head = {mention.span: mention.head[-1].end for mention in describe(key, gold | found).mentions}
    free = defaultdict(list)
    for span in gold - found:
        free[head[span]].append(span)
    options = [
        (abs(a[0] - b[0]) + abs(a[1] - b[1]), a, b) for a in found - gold for b in free[head[a]]
    ]
    matched: dict[Span, Span] = {}
    for _, own, other in sorted(options):
        if own not in matched and other in free[head[own]]:
            free[head[own]].remove(other)
            matched[own] = other
    return _moved(response, key, lambda span: matched.get(span, span))


def _moved(response: Document, key: Document, move: Callable[[Span], Span]) -> Document:
    links = [
        replace(link, mention=move(link.mention), antecedent=move(link.antecedent))
        for link in response.links
    ]
    clusters = [list(map(move, chain)) for chain in response.clusters]
    return Document(key.text, response.id, clusters, links, extra=response.extra)
