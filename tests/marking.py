"""Test passages with their mentions in brackets: `[Sari] membaca [buku[nya]]`."""

import re

import padan


def unmark(marked):
    """The text, and its bracketed spans in the order in which they open."""
    text, spans, opened = "", [], []
    for character in marked:
        if character == "[":
            opened.append(len(spans))
            spans.append(len(text))
        elif character == "]":
            number = opened.pop()
            spans[number] = (spans[number], len(text))
        else:
            text += character
    return text, spans


def chain_pattern(marked, **options):
    """A letter for the chain of each bracketed span in the result for the raw text, or `-` if it is
    no mention.
    """
    text, spans = unmark(marked)
    clusters = padan.resolve(text, **options).clusters
    chain_of = {span: number for number, chain in enumerate(clusters) for span in chain}
    letters = {}
    for span in spans:
        if span in chain_of:
            letters.setdefault(chain_of[span], "abcdefghij"[len(letters)])
    return "".join(letters.get(chain_of.get(span), "-") for span in spans)


def resolve_given(marked, **options):
    text, spans = unmark(marked)
    return padan.resolve(padan.Document(text, mentions=spans), given_mentions=True, **options)


def labelled(marked, id="", types=None):
    """A document whose chains are given by letters: `[a Sari] membaca buku[a nya].` People are the
    usual type.
    """
    letters = re.findall(r"\[(\w) ", marked)
    text, spans = unmark(re.sub(r"\[\w ", "[", marked))
    chains = {
        letter: [span for span, own in zip(spans, letters, strict=True) if own == letter]
        for letter in letters
    }
    entities = [
        padan.Entity(chain[0], (types or {}).get(letter, "person"))
        for letter, chain in chains.items()
    ]
    return padan.Document(text, id, list(chains.values()), entities=entities)
