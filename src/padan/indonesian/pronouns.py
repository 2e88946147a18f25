"""The personal pronouns with their person and number, and telling them from words that look alike.

The words are in `wordlists/personal_pronouns.txt`. The encoder resolvers use the longer list of
`pronoun_classes.py`, which has more spellings from chat.
"""

from typing import NamedTuple

from padan.indonesian import tags
from padan.indonesian.function_words import I_OR_CAVE, THIRD_PERSON_CLITIC
from padan.indonesian.tokens import Token
from padan.indonesian.wordlists import labelled_words, word_list


class Pronoun(NamedTuple):
    """`kami` (we) has the person 1, and is plural."""

    person: int
    plural: bool


def _read_pronouns() -> dict[str, Pronoun]:
    pronouns = {}
    for label, forms in labelled_words("personal_pronouns").items():
        person, number = label.split()
        for form in forms:
            pronouns[form] = Pronoun(int(person), plural=number == "plural")
    return pronouns


PRONOUNS = _read_pronouns()
_LOOKALIKES = word_list("pronoun_lookalikes")


def is_pronoun(token: Token) -> bool:
    """Whether a tagged token is a personal pronoun.

    The article `-nya` is none, and neither is `gua` (I) where it means a cave, nor `Lu` (you) in
    the Chinese name `Lu Xun`.
    """
    word = token.text.lower()
    if word not in PRONOUNS:
        return False
    if word == THIRD_PERSON_CLITIC:
        return token.tag != tags.DETERMINER
    if token.clitic or word not in _LOOKALIKES:
        return True
    # A cave has no capital to show it, so only the tagger can tell.
    if word == I_OR_CAVE:
        return token.tag == tags.PRONOUN
    return token.text.islower() or token.name == tags.NO_NAME
