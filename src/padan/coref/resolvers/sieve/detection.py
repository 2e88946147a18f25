"""The sieve's mentions in raw text."""

from collections.abc import Iterator

from padan.coref.document import Span
from padan.indonesian.phrases import head_of, names, noun_phrases
from padan.indonesian.pronouns import is_pronoun
from padan.indonesian.tokens import Token
from padan.indonesian.wordlists import word_list


def find_spans(sentence: list[Token]) -> Iterator[Span]:
    """Noun phrases, the names inside them, and pronouns."""
    for first, end in noun_phrases(sentence):
        head, _ = head_of(sentence[first:end])
        if head[0].name == "O" and head[0].text.lower() in word_list("times"):
            inner = names(sentence[first:end])
        else:
            yield sentence[first].start, sentence[end - 1].end
            # A name that is the head, or follows only a title, is the phrase's own referent.
            inner = [
                (i, j, kind)
                for i, j, kind in names(sentence[first:end])
                if not any(token is sentence[first + i] for token in head)
                or (kind != "person" and sentence[first + i] is not head[0])
            ]
        yield from ((sentence[first + i].start, sentence[first + j - 1].end) for i, j, _ in inner)
    yield from ((token.start, token.end) for token in sentence if is_pronoun(token))
