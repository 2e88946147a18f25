"""Which words are parts of names, by their capitals and the evidence of the whole document."""

from padan.indonesian import tags
from padan.indonesian.lexicon import Lexicon, entry_of
from padan.indonesian.pronouns import is_pronoun
from padan.indonesian.tokens import Token
from padan.indonesian.wordlists import word_list


def find_proper(sentences: list[list[Token]], lexicon: Lexicon) -> list[bool]:
    """For each token. A capital makes a name, except at the start of a sentence or quotation."""
    inside = {
        token.text.lower()
        for sentence in sentences
        for place, token in enumerate(sentence)
        if token.text[0].isupper() and not _opens(sentence, place)
    }
    return [
        _is_proper(sentence, place, inside, lexicon)
        for sentence in sentences
        for place in range(len(sentence))
    ]


def _opens(sentence: list[Token], place: int) -> bool:
    return not place or sentence[place - 1].text in ('"', "“")


def _is_proper(sentence: list[Token], place: int, inside: set[str], lexicon: Lexicon) -> bool:
    token = sentence[place]
    if not token.text[0].isupper():
        return (
            token.name != "O"
            and token.text[0].isalnum()
            and not token.clitic
            and not is_pronoun(token)
        )
    if token.clitic or is_pronoun(token):
        return False
    if not _opens(sentence, place) or (len(token.text) > 1 and token.text.isupper()):
        return True
    following = [other.text for other in sentence[place + 1 : place + 5]]
    if place and token.tag in tags.NOMINAL and '"' in following and "," not in following:
        return True  # A short quotation is a title.
    word = token.text.lower()
    if word in word_list("relations") and word not in word_list("titles"):
        return False  # Ayah Rina
    entry = entry_of(word, lexicon)
    followed = bool(following) and following[0][0].isupper()
    if followed and word.rstrip(".") in word_list("titles"):
        return True
    if entry.case == "lower" and not followed:
        return word in inside and (token.name != "O" or entry.named == "given")
    named = token.name != "O" or token.tag == tags.PROPER_NOUN or entry.named == "given"
    return named or (word in inside and (token.tag == tags.NOUN or not entry.case))
