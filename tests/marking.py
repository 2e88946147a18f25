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


def resolve_given(marked, **options):
    text, spans = unmark(marked)
    return padan.resolve(padan.Document(text, mentions=spans), given_mentions=True, **options)
