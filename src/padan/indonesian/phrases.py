"""Noun phrases and their heads, by the rules in section 2 of Artari et al. (2021).

numerals  HEAD  nouns and names  (yang) adjectives  possessor  demonstrative
dua       meja  kayu             biru               mereka     ini
"""

from collections.abc import Iterator

from padan.indonesian import tags
from padan.indonesian.clitics import ENCLITICS
from padan.indonesian.frontend import name_spans
from padan.indonesian.pronouns import is_pronoun
from padan.indonesian.tokens import Token
from padan.indonesian.wordlists import word_list

DEMONSTRATIVES = frozenset({"ini", "itu", "tersebut"})
INDEFINITE = frozenset({"sebuah", "seorang", "seekor", "suatu", "salah"})
_DEGREE = frozenset({"paling", "sangat", "lebih", "amat"})


def noun_phrases(sentence: list[Token]) -> Iterator[tuple[int, int]]:
    """First and end token of each largest noun phrase, left to right."""
    position = 0
    while position < len(sentence):
        head = _skip_determiners(sentence, position)
        if head < len(sentence) and is_nominal(sentence[head]):
            end = _expand_right(sentence, head)
            yield position, end
            position = end
        else:
            position = max(head, position + 1)


def head_of(phrase: list[Token]) -> tuple[list[Token], list[Token]]:
    """The head, and the full head: the run of nouns and names that it opens.

    The head is the first noun after the determiners. A name counts as one word.
    """
    first = next(
        (i for i in range(_skip_determiners(phrase, 0), len(phrase)) if is_nominal(phrase[i])),
        next((i for i, token in enumerate(phrase) if token.text[0].isalnum()), 0),
    )
    end = first + 1
    while end < len(phrase) and is_nominal(phrase[end]):
        end += 1
    head_end = first + 1
    while head_end < end and is_proper(phrase[first]) and is_proper(phrase[head_end]):
        head_end += 1
    return phrase[first:head_end], phrase[first:end]


def names(sentence: list[Token]) -> list[tuple[int, int, str]]:
    return name_spans([token.name for token in sentence])


def is_nominal(token: Token) -> bool:
    return (
        (token.tag in tags.NOMINAL or token.name != "O")
        and not token.clitic
        and not is_pronoun(token)
    )


def is_proper(token: Token) -> bool:
    return token.name != "O" or token.tag == tags.PROPER_NOUN


def _skip_determiners(tokens: list[Token], position: int) -> int:
    while position < len(tokens) and tokens[position].name == "O":
        word, tag = tokens[position].text.lower(), tokens[position].tag
        counted = position and tokens[position - 1].tag == tags.NUMERAL
        classifier = counted and word in ("orang", "buah", "ekor") and position + 1 < len(tokens)
        if not (
            tag in (tags.NUMERAL, tags.QUANTIFIER)
            or word in word_list("determiners")
            or (classifier and is_nominal(tokens[position + 1]))
        ):
            break
        position += 1
    return position


def _expand_right(sentence: list[Token], head: int) -> int:
    end = head + 1
    while end < len(sentence):
        token, previous = sentence[end], sentence[end - 1]
        if previous.name.endswith("person") and token.name[0] != "I" and not is_proper(token):
            break  # A person's name closes its phrase: [Sari] [guru].
        if is_nominal(token) or (token.tag == tags.ADJECTIVE and not token.clitic):
            end += 1
        elif token.tag == tags.NUMERAL and is_proper(previous):
            end += 1  # Apollo 11
        elif length := _linked_adjective(sentence[end : end + 3]):
            end += length
        else:
            break
    if end < len(sentence) and _is_possessor(sentence[end], sentence[end - 1]):
        end += 1
    return end + (end < len(sentence) and sentence[end].text.lower() in DEMONSTRATIVES)


def _linked_adjective(tokens: list[Token]) -> int:
    """The length of an opening `yang besar` or `yang sangat besar`, else 0."""
    if tokens[0].text.lower() != "yang":
        return 0
    length = 3 if len(tokens) > 1 and tokens[1].text.lower() in _DEGREE else 2
    return length if len(tokens) >= length and tokens[length - 1].tag == tags.ADJECTIVE else 0


def _is_possessor(token: Token, previous: Token) -> bool:
    word = token.text.lower()
    if word in ENCLITICS:
        return not token.clitic or token.start - previous.end <= (
            word != "ku"
        )  # Not the ku- of `kuambil`.
    # `ia` and `kau` are subjects only.
    return is_pronoun(token) and word not in ("ia", "kau") and not is_proper(previous)
