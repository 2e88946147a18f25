"""Finding the annotated chain of each mention that the ranker works with.

Detected mentions seldom have just the annotators' edges. So `guru` counts as an annotated
`guru baru itu` (that new teacher), whose head it shares, and `Presiden Joko Widodo` counts as an
annotated `Joko Widodo`, whose last word it shares.

Annotators also skip some uses of a name, or start a new chain for it. So afterwards the mentions
that have one name are given one chain.
"""

import numpy as np

from padan.coref.document import Document, Span
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.entity_types import LIKELY_PERSON
from padan.coref.resolvers.ranker.name_words import Name

# From the index of a mention to the number of its chain in `Document.clusters`.
Alignment = dict[int, int]


def align(document: Document, discourse: Discourse) -> Alignment:
    """Each mention's chain: by its span, else by its head, else for a person by its last word."""
    by_span = {}
    for number, chain in enumerate(document.clusters):
        for span in chain:
            by_span[span] = number
    by_head, by_end = _chains_of_missed_spans(by_span, discourse)

    alignment = {}
    for own in discourse.profiles:
        mention = own.mention
        is_named_person = own.name and own.types.person > LIKELY_PERSON
        if mention.span in by_span:
            alignment[mention.index] = by_span[mention.span]
        elif own.head in by_head:
            alignment[mention.index] = by_head[own.head]
        elif is_named_person and own.depth == 0 and mention.end in by_end:
            alignment[mention.index] = by_end[mention.end]
    return alignment


def _chains_of_missed_spans(
    by_span: dict[Span, int], discourse: Discourse
) -> tuple[dict[int, int], dict[int, int]]:
    """The chains of the annotated spans that are no mention, by their head and by their end."""
    words = discourse.words
    token_starts = [token.start for token in words.tokens]
    found = {mention.span for mention in discourse.mentions}
    by_head = {}
    by_end = {}
    for span, number in by_span.items():
        if span in found:
            continue
        first, end = np.searchsorted(token_starts, span).tolist()
        if first < end:
            by_head[words.find_head(first, end)] = number
            by_end[end] = number
    return by_head, by_end


def follow_names(alignment: Alignment, discourse: Discourse, shortened: bool) -> Alignment:
    """Join the chains that share a name, and add the unmarked mentions of their names.

    With `shortened`, any one word of a person's name counts as that name too.
    """
    named = [own for own in discourse.profiles if own.name and own.kind == "name"]
    chain_of_name: dict[Name, int] = {}
    joined_to: dict[int, int] = {}
    for own in named:
        annotated = alignment.get(own.mention.index)
        if annotated is None:
            continue
        # A chain's first name decides which earlier chain it joins, if any.
        if annotated not in joined_to:
            joined_to[annotated] = chain_of_name.get(own.name, annotated)
        chain = joined_to[annotated]
        chain_of_name.setdefault(own.name, chain)
        if shortened and own.types.person > LIKELY_PERSON:
            for word in own.name:
                chain_of_name.setdefault((word,), chain)

    followed = {index: joined_to.get(chain, chain) for index, chain in alignment.items()}
    for own in named:
        if own.name in chain_of_name:
            followed.setdefault(own.mention.index, chain_of_name[own.name])
    return followed
