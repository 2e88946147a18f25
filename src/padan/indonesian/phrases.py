"""Finding noun phrases and their heads, by the rules in section 2 of Artari et al. (2021).

The head of an Indonesian noun phrase comes early, and nearly all that describes it follows:

    numerals    HEAD     nouns and names    (yang) adjectives    possessor    demonstrative
    dua         meja     kayu               biru                 mereka       ini
    two         table    wood               blue                 their        these

That is "these two blue wooden tables of theirs". So a phrase is found by skipping its determiners
to the head, and then taking words to the right for as long as they fit this order.
"""

from collections.abc import Iterator

from padan.indonesian import tags
from padan.indonesian.clitics import ENCLITICS
from padan.indonesian.frontend import NameSpan, name_spans
from padan.indonesian.function_words import FIRST_PERSON_CLITIC, RELATIVE_MARKER
from padan.indonesian.pronouns import is_pronoun
from padan.indonesian.tokens import Token
from padan.indonesian.wordlists import word_list

DEMONSTRATIVES = word_list("phrase_demonstratives")
INDEFINITE = word_list("indefinite_openers")

_DETERMINERS = word_list("determiners")
_CLASSIFIERS = word_list("numeral_classifiers")
_DEGREE_ADVERBS = word_list("degree_adverbs")
_SUBJECT_ONLY_PRONOUNS = word_list("subject_only_pronouns")
_COUNTING_TAGS = (tags.NUMERAL, tags.QUANTIFIER)


def noun_phrases(sentence: list[Token]) -> Iterator[tuple[int, int]]:
    """The first token of each largest noun phrase and the token after it, from left to right."""
    first = 0
    while first < len(sentence):
        head = _skip_determiners(sentence, first)
        if head < len(sentence) and is_nominal(sentence[head]):
            end = _end_of_phrase(sentence, head)
            yield first, end
            first = end
        else:
            first = max(head, first + 1)


def head_of(phrase: list[Token]) -> tuple[list[Token], list[Token]]:
    """The head, and the full head: the run of nouns and names that it opens.

    The head is the first noun after the determiners, and a name counts as one word. In
    `dua meja kayu itu` (those two wooden tables) it is `meja`, and the full head is `meja kayu`.
    """
    first = _start_of_head(phrase)
    full_end = first + 1
    while full_end < len(phrase) and is_nominal(phrase[full_end]):
        full_end += 1
    end = first + 1
    while end < full_end and is_proper(phrase[first]) and is_proper(phrase[end]):
        end += 1
    return phrase[first:end], phrase[first:full_end]


def names(sentence: list[Token]) -> list[NameSpan]:
    """The names that the tagger found in these tokens."""
    return name_spans([token.name for token in sentence])


def is_nominal(token: Token) -> bool:
    """Whether it is a noun or a word of a name, and no pronoun."""
    is_noun_or_name = token.tag in tags.NOMINAL or token.name != tags.NO_NAME
    return is_noun_or_name and not token.clitic and not is_pronoun(token)


def is_proper(token: Token) -> bool:
    """Whether either tagger takes it for a word of a name."""
    return token.name != tags.NO_NAME or token.tag == tags.PROPER_NOUN


def _start_of_head(phrase: list[Token]) -> int:
    for position in range(_skip_determiners(phrase, 0), len(phrase)):
        if is_nominal(phrase[position]):
            return position
    # A pronoun, or a mention that the user gave, may hold no noun. Its first word stands in.
    for position, token in enumerate(phrase):
        if token.text[0].isalnum():
            return position
    return 0


def _skip_determiners(tokens: list[Token], position: int) -> int:
    """The first position from this one on that has no numeral, quantifier, article or classifier.

    A word of a name is none of these, as `Tiga` (three) is not in the name `Tiga Serangkai`.
    """
    while position < len(tokens):
        token = tokens[position]
        if token.name != tags.NO_NAME:
            break
        word = token.text.lower()
        is_determiner = token.tag in _COUNTING_TAGS or word in _DETERMINERS
        is_classifier = word in _CLASSIFIERS and _follows_numeral_before_noun(tokens, position)
        if not is_determiner and not is_classifier:
            break
        position += 1
    return position


def _follows_numeral_before_noun(tokens: list[Token], position: int) -> bool:
    """`orang` (person) only counts in `dua orang guru` (two teachers), but heads `dua orang`."""
    if not 0 < position < len(tokens) - 1:
        return False
    previous = tokens[position - 1]
    following = tokens[position + 1]
    return previous.tag == tags.NUMERAL and is_nominal(following)


def _end_of_phrase(sentence: list[Token], head: int) -> int:
    """The position after the head's modifiers, its possessor and its demonstrative."""
    end = _end_of_modifiers(sentence, head)
    last = sentence[end - 1]
    if end < len(sentence) and _is_possessor(sentence[end], last):
        end += 1
    if end < len(sentence) and sentence[end].text.lower() in DEMONSTRATIVES:
        end += 1
    return end


def _end_of_modifiers(sentence: list[Token], head: int) -> int:
    """The position after the nouns, names and adjectives that follow a head."""
    end = head + 1
    while end < len(sentence):
        token = sentence[end]
        previous = sentence[end - 1]
        # A person's name closes its phrase: `Joko Santoso guru` (… is a teacher) has two.
        if previous.name.endswith("person") and not is_proper(token):
            break
        is_adjective = token.tag == tags.ADJECTIVE and not token.clitic
        is_number_in_name = token.tag == tags.NUMERAL and is_proper(previous)  # Apollo 11
        if is_nominal(token) or is_adjective or is_number_in_name:
            end += 1
            continue
        length = _linked_adjective_length(sentence, end)
        if not length:
            break
        end += length
    return end


def _linked_adjective_length(sentence: list[Token], start: int) -> int:
    """The length of `yang besar` (that is big) or `yang sangat besar` (very big) here, else 0."""
    if sentence[start].text.lower() != RELATIVE_MARKER:
        return 0
    adjective = start + 1
    if adjective < len(sentence) and sentence[adjective].text.lower() in _DEGREE_ADVERBS:
        adjective += 1
    if adjective < len(sentence) and sentence[adjective].tag == tags.ADJECTIVE:
        return adjective + 1 - start
    return 0


def _is_possessor(token: Token, previous: Token) -> bool:
    """Whether it is the pronoun of `bukunya` (her book) or of `buku mereka` (their book)."""
    word = token.text.lower()
    if word not in ENCLITICS:
        can_possess = is_pronoun(token) and word not in _SUBJECT_ONLY_PRONOUNS
        return can_possess and not is_proper(previous)
    if not token.clitic:  # It was typed as a word of its own.
        return True
    gap = token.start - previous.end
    if word == FIRST_PERSON_CLITIC:
        # After a space it belongs to the next word: buku kuambil (I take the book).
        return gap <= 0
    return gap <= len("-")  # KTP-nya
