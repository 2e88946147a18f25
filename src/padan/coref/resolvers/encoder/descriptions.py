"""What can be told of an item from the text alone: its form, its words and its place.

The features of items and pairs are computed from these descriptions, so stored models depend on
them. For `kantor Bank Indonesia itu` (that office of Bank Indonesia):

    form       pointing
    words      kantor, bank, indonesia, itu
    content    kantor, bank, indonesia
    capitals   bank, indonesia
    initials   bi
"""

from typing import NamedTuple

from padan.coref.resolvers.encoder.items import Item
from padan.coref.resolvers.encoder.reading import Reading
from padan.indonesian.phrases import DEMONSTRATIVES
from padan.indonesian.phrases import INDEFINITE as INDEFINITE_ARTICLES
from padan.indonesian.pronoun_classes import CLASS_OF, CLASSES
from padan.indonesian.wordlists import synonyms

# The form of a pronoun is its class. These are the forms of all other items.
SPEECH = "speech"
TURN_LABEL = "turn label"  # `Wulan`, in `Wulan: Saya telat.` (Wulan: I am late.)
POINTING = "pointing"  # `rumah itu` (that house)
INDEFINITE = "indefinite"  # `sebuah rumah` (a house)
CAPITALISED = "capitalised"  # `rumah Sari` (Sari's house), by its last word
OTHER = "other"

# In the order of their features.
FORMS = (*CLASSES, SPEECH, TURN_LABEL, POINTING, INDEFINITE, CAPITALISED, OTHER)

# `Description.speech`, for an item outside speech.
NO_SPEECH = -1

# An identity is a kind and a value. This one stands for none.
NO_IDENTITY = ("", "")

_FUNCTION_WORDS = frozenset(CLASS_OF) | DEMONSTRATIVES | INDEFINITE_ARTICLES


class Description(NamedTuple):
    """One item's form, words and place.

    Attributes:
        form: one of `FORMS`.
        words: in lower case, without punctuation. Speech has none.
        content: the distinct words that are no pronoun, article or demonstrative.
        capitals: those of them that are capitalised.
        initials: of its capitalised words, or else of all. An item of one word has none.
        turn: the last word of the `Name:` that opens its line, if there is one.
        first: the number of its first token.
        last: the number of its last token.
        sentence: the number of the sentence in which it starts.
        line: the number of the line in which it starts.
        speech: the first token of the speech that it is, or is in; else `NO_SPEECH`.
        speeches_before: how many stretches of speech have begun, its own too.
    """

    form: str
    words: tuple[str, ...]
    content: tuple[str, ...]
    capitals: tuple[str, ...]
    initials: str
    turn: str
    first: int
    last: int
    sentence: int
    line: int
    speech: int
    speeches_before: int

    def identity(self) -> tuple[str, str] | None:
        """A kind and a value, which no other mention of its entity can contradict.

        The turns `Wulan:` and `Tono:` have two values of the kind `turn`. `Kota Bengkulu` (Bengkulu
        City) and `Provinsi Bengkulu` (Bengkulu Province) have two of the kind `designator`.
        """
        if self.form == TURN_LABEL:
            return "turn", self.turn
        if len(self.words) > 1:
            designator = synonyms("designators").get(self.words[0])
            precedes_a_name = self.words[1] in self.capitals
            if designator and precedes_a_name:
                return "designator", designator
        return None


def form_of(reading: Reading, item: Item) -> str:
    """One of `FORMS`."""
    if item.is_speech:
        return SPEECH
    first_word = reading.words[item.first]
    last_word = reading.words[item.last]
    if item.first == item.last and first_word in CLASS_OF:
        return CLASS_OF[first_word]
    if reading.marked("turn label")[item.last]:
        return TURN_LABEL
    if last_word in DEMONSTRATIVES:
        return POINTING
    if first_word in INDEFINITE_ARTICLES:
        return INDEFINITE
    if reading.marked("capitalised")[item.last]:
        return CAPITALISED
    return OTHER


def describe(reading: Reading, item: Item, speech: int, speeches_before: int) -> Description:
    """The item's description, of which the last two fields are given."""
    words = []
    capitalised = []
    inside = () if item.is_speech else range(item.first, item.last + 1)
    for number in inside:
        first_letter = reading.tokens[number].text[0]
        if first_letter.isalnum():
            word = reading.words[number]
            words.append(word)
            if first_letter.isupper():
                capitalised.append(word)

    distinct = dict.fromkeys(words)
    content = tuple(word for word in distinct if word not in _FUNCTION_WORDS)
    initials = ""
    if len(words) > 1:
        initials = "".join(word[0] for word in capitalised or words)
    return Description(
        form=form_of(reading, item),
        words=tuple(words),
        content=content,
        capitals=tuple(word for word in content if word in capitalised),
        initials=initials,
        turn=reading.turn[item.first],
        first=item.first,
        last=item.last,
        sentence=int(reading.sentence[item.first]),
        line=int(reading.line[item.first]),
        speech=speech,
        speeches_before=speeches_before,
    )
