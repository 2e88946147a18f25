"""Indonesian personal pronouns."""

from typing import NamedTuple

from padan.indonesian import tags
from padan.indonesian.tokens import Token


class Pronoun(NamedTuple):
    person: int
    plural: bool


PRONOUNS = {
    form: Pronoun(person, plural)
    for person, plural, forms in [
        (1, False, "saya aku ku daku gue gua gw"),
        (1, True, "kami kita"),
        (2, False, "kamu engkau kau anda mu dikau lo lu elo elu"),
        (2, True, "kalian"),
        (3, False, "ia dia beliau nya"),
        (3, True, "mereka"),
    ]
    for form in forms.split()
}

_ALSO_NAMES = frozenset({"lo", "lu", "elo", "elu", "ku", "mu", "gua", "gw", "dia", "ia"})


def is_pronoun(token: Token) -> bool:
    """Whether a tagged token is a personal pronoun, and not the article `-nya`, a cave or a Chinese name."""
    word = token.text.lower()
    if word not in PRONOUNS:
        return False
    if word == "nya":
        return token.tag != tags.DETERMINER
    if token.clitic or word not in _ALSO_NAMES:
        return True
    if word == "gua":
        return token.tag == tags.PRONOUN
    return token.text.islower() or token.name == "O"
