"""The spans of raw text that could be mentions.

The list is generous, for `detection` chooses from it. Each pronoun is a candidate. So is each
stretch from a word that can open a noun phrase to one that can close it, unless the clause moves
on between them. `Dua guru baru membaca buku.` (Two new teachers read a book) gives:

    Dua guru    Dua guru baru    guru    guru baru    buku
"""

from typing import NamedTuple

import numpy as np

from padan.coref.resolvers.ranker.forest import Array
from padan.coref.resolvers.ranker.words import CONTINUES_NAME, QUOTES, Words
from padan.indonesian import tags
from padan.indonesian.function_words import RELATIVE_MARKER, THE_OTHER, THIRD_PERSON_CLITIC
from padan.indonesian.phrases import DEMONSTRATIVES
from padan.indonesian.wordlists import word_list

# Both in tokens.
_LONGEST_SPAN = 10
_MOST_BEFORE_HEAD = 3

# Besides nouns and names, these can open a span.
_OPENING_WORDS = word_list("span_openers") | {'"', "“"}
_OPENING_TAGS = (tags.NUMERAL, tags.QUANTIFIER)

# Besides nouns, names and pronouns, these can close one.
_CLOSING_WORDS = DEMONSTRATIVES | {THE_OTHER, '"', "”"}
_CLOSING_TAGS = (tags.ADJECTIVE, tags.NUMERAL)

# No span goes past one of these, unless it is in a name or between quotation marks.
_BARRIER_MARKS = ",(;:"
_BARRIER_TAGS = frozenset(
    {tags.COPULA, tags.SUBORDINATOR, tags.AUXILIARY, tags.ACTIVE_VERB, tags.NEGATION}
)

_OBJECTLESS_PREFIXES = tuple(word_list("objectless_verb_prefixes"))
_COUNTED_HOSTS = word_list("counted_pronoun_hosts")

_NO_HEAD = -1


class Spans(NamedTuple):
    """For each candidate, the positions of its first token, its last token and its head."""

    first: Array
    last: Array
    head: Array


def candidate_spans(words: Words) -> Spans:
    """All the candidates of a document, in the order of the text."""
    found = []
    for position in range(len(words.tokens)):
        if words.pronoun[position]:
            first = position - 1 if _is_counted_pronoun(words, position) else position
            found.append((first, position, position))
        elif (
            words.nominal[position]
            or words.lower[position] in _OPENING_WORDS
            or words.tag[position] in _OPENING_TAGS
        ):
            _add_spans_from(position, words, found)
    # The shape is stated for the sake of a text with no candidates.
    table = np.array(found, np.int64)
    columns = table.reshape(-1, len(Spans._fields)).T
    return Spans(*columns)


def _is_counted_pronoun(words: Words, position: int) -> bool:
    """`keduanya` is "the two of them", but after a noun it is not: `anak keduanya` (her second)."""
    host = position - 1
    return (
        words.lower[position] == THIRD_PERSON_CLITIC
        and words.lower[host] in _COUNTED_HOSTS
        and not words.nominal[host - 1]
    )


def _add_spans_from(first: int, words: Words, found: list[tuple[int, int, int]]) -> None:
    """Grow a span from `first` a token at a time, and add it wherever it could end."""
    sentence_end = first + words.left[first]
    limit = min(first + _LONGEST_SPAN, sentence_end)
    head = _NO_HEAD
    in_quotes = False

    for last in range(first, limit):
        word = words.lower[last]
        tag = words.tag[last]
        if word in QUOTES:
            in_quotes = not in_quotes

        # A name or a quoted title may hold any word.
        if not in_quotes and not words.proper[last]:
            if tag in _BARRIER_TAGS or word in _BARRIER_MARKS:
                return
            if tag in tags.VERBS and head != _NO_HEAD and _is_main_verb(words, first, last):
                return

        if head == _NO_HEAD:
            if words.nominal[last]:
                # The next token is shown too, since this noun may be only its classifier.
                following = last + 1
                head = words.find_head(first, min(following + 1, sentence_end))
            elif last - first >= _MOST_BEFORE_HEAD:
                return

        if head == _NO_HEAD or head > last or in_quotes:
            continue
        can_close = (
            words.nominal[last]
            or words.pronoun[last]
            or word in _CLOSING_WORDS
            or tag in _CLOSING_TAGS
        )
        following = last + 1
        splits_name = (
            following < sentence_end
            and words.proper[following]
            and words.tokens[following].name.startswith(CONTINUES_NAME)
        )
        if can_close and not splits_name:
            found.append((first, last, head))


def _is_main_verb(words: Words, first: int, verb: int) -> bool:
    """Whether a verb after the head starts the predicate, and so ends the phrase.

    It does in `guru berjalan` (the teacher walks). It does not in `ruang tidur` (sleeping room),
    nor in `guru yang berjalan` (the teacher who walks).
    """
    if RELATIVE_MARKER in words.lower[first:verb]:
        return False
    follows_name = words.proper[verb - 1]
    return follows_name or words.lower[verb].startswith(_OBJECTLESS_PREFIXES)
