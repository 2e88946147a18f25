"""Finding the sieve's mentions in raw text: noun phrases, the names inside them, and pronouns.

    Sari membaca bukunya.       (Sari reads her book.)

This has the mentions `Sari`, `bukunya` and `nya`.
"""

from collections.abc import Iterator

from padan.coref.document import Span
from padan.indonesian import tags
from padan.indonesian.phrases import head_of, names, noun_phrases
from padan.indonesian.pronouns import is_pronoun
from padan.indonesian.tokens import Token
from padan.indonesian.wordlists import word_list


def find_spans(sentence: list[Token]) -> Iterator[Span]:
    """The spans of the mentions in one sentence."""
    for first, end in noun_phrases(sentence):
        yield from _spans_in_phrase(sentence[first:end])
    for token in sentence:
        if is_pronoun(token):
            yield token.start, token.end


def _spans_in_phrase(phrase: list[Token]) -> Iterator[Span]:
    """The phrase itself, and each name in it that refers to something else."""
    head, _ = head_of(phrase)
    # A time or a measure, such as `tahun lalu` (last year), is no mention. A name in it still is.
    noun = head[0]
    is_time = noun.name == tags.NO_NAME and noun.text.lower() in word_list("times")
    if not is_time:
        yield phrase[0].start, phrase[-1].end

    for name in names(phrase):
        first_word = phrase[name.first]
        last_word = phrase[name.end - 1]
        if is_time or not _names_the_whole(first_word, name.type, head):
            yield first_word.start, last_word.end


def _names_the_whole(first_word: Token, name_type: str, head: list[Token]) -> bool:
    """Whether the name that opens with this word has the same referent as its phrase.

    It has if it opens the head, or if it is a person's name that follows only a title. So `Budi`
    in `Pak Budi` (Mr Budi) is no mention of its own, but `Spanyol` in `Raja Spanyol` (the king of
    Spain) is.
    """
    if name_type == "person":
        return any(token is first_word for token in head)
    return first_word is head[0]
