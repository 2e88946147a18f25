"""Test passages with their mentions in brackets: `[Sari] membaca [buku[nya]]`."""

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
    """A letter for the chain of each bracketed span in the result for the raw text, or `-` if it is no mention."""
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
