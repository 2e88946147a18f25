"""Which words are parts of names, by their capitals and the evidence of the whole document.

Inside a sentence a capital makes a name. At the start of a sentence or a quotation every word has
one, so there the word needs other evidence: the taggers, the lexicon, or the same word with a
capital inside another sentence.

    Buaya lari. Petani mengejar Buaya.       (Crocodile ran. The farmer chased Crocodile.)

The last `Buaya` is a name by its capital, and so speaks for the first.
"""

from padan.indonesian import tags
from padan.indonesian.lexicon import Lexicon, entry_of
from padan.indonesian.pronouns import is_pronoun
from padan.indonesian.tokens import Token
from padan.indonesian.wordlists import word_list

_OPENING_MARKS = ('"', "“")

# A quotation that closes within so many tokens after its first word may be the title of a work.
_TITLE_REACH = 4


def find_proper(sentences: list[list[Token]], lexicon: Lexicon) -> list[bool]:
    """For each token of a document, whether it is a part of a name."""
    capitalised = _capitalised_inside(sentences)
    return [
        _is_proper(sentence, place, capitalised, lexicon)
        for sentence in sentences
        for place in range(len(sentence))
    ]


def _capitalised_inside(sentences: list[list[Token]]) -> set[str]:
    """The words, in lower case, that have a capital somewhere where none is required."""
    words = set()
    for sentence in sentences:
        for place, token in enumerate(sentence):
            if token.text[0].isupper() and not _is_opening(sentence, place):
                words.add(token.text.lower())
    return words


def _is_opening(sentence: list[Token], place: int) -> bool:
    """Whether the word at this place opens the sentence or a quotation."""
    return place == 0 or sentence[place - 1].text in _OPENING_MARKS


def _is_proper(sentence: list[Token], place: int, capitalised: set[str], lexicon: Lexicon) -> bool:
    token = sentence[place]
    initial = token.text[0]
    if not initial.isupper():
        # With no capital, it takes the name tagger's word.
        is_tagged = token.name != tags.NO_NAME and initial.isalnum()
        return is_tagged and not token.clitic and not is_pronoun(token)
    if token.clitic or is_pronoun(token):
        return False
    if not _is_opening(sentence, place):
        return True
    if len(token.text) > 1 and token.text.isupper():  # KPK
        return True
    return _is_proper_at_opening(sentence, place, capitalised, lexicon)


def _is_proper_at_opening(
    sentence: list[Token],
    place: int,
    capitalised: set[str],
    lexicon: Lexicon,
) -> bool:
    """Whether the first word of a sentence or a quotation is a part of a name."""
    token = sentence[place]
    after = place + 1
    following = [other.text for other in sentence[after : after + _TITLE_REACH]]

    # A short quotation that opens with a noun is a title: "Hujan di Pasar" (Rain in the Market).
    opens_quotation = place > 0
    is_short = '"' in following and "," not in following
    if opens_quotation and is_short and token.tag in tags.NOMINAL:
        return True

    word = token.text.lower()
    if word in word_list("relations") and word not in word_list("titles"):
        return False  # Ayah Rina (Rina's father)
    precedes_capital = bool(following) and following[0][0].isupper()
    if precedes_capital and word.rstrip(".") in word_list("titles"):
        return True  # Pak Budi (Mr Budi)

    entry = entry_of(word, lexicon)
    is_known_name = token.name != tags.NO_NAME or entry.named == "given"
    if entry.case == "lower" and not precedes_capital:
        # A common word that stands alone needs both kinds of evidence.
        return is_known_name and word in capitalised
    if is_known_name or token.tag == tags.PROPER_NOUN:
        return True
    is_noun_or_unseen = token.tag == tags.NOUN or not entry.case
    return is_noun_or_unseen and word in capitalised
