"""Which mentions of a document to replace.

A mention is replaced if the user wants its form replaced, a name can stand in its place
(`replaceable.py`), its chain is not plainly mistaken, and sure words are at hand (`wording.py`).
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from padan.coref.document import Span
from padan.coref.mentions import Mention
from padan.coref.uses.naming import IN_ORDER, Chain, Naming
from padan.coref.uses.replaceable import Place, takes_a_name
from padan.coref.uses.wording import Wording, wording_for
from padan.indonesian import tags
from padan.indonesian.function_words import THEY, THIRD_PERSON_CLITIC
from padan.indonesian.lines import line_starts
from padan.indonesian.phrases import DEMONSTRATIVES
from padan.indonesian.pronoun_classes import CLASS_OF
from padan.indonesian.wordlists import word_list, words_in_order

_HE_OR_SHE = words_in_order("he_or_she_forms")
_FORM_OF = dict.fromkeys([*_HE_OR_SHE, THEY], "pronouns") | {THIRD_PERSON_CLITIC: "clitics"}

USUAL_FORMS = ("pronouns", "clitics", "descriptions")
FORMS = (*USUAL_FORMS, "names", *_FORM_OF)
UNITS = ("mention", "sentence", "paragraph")


@dataclass(frozen=True, slots=True)
class Edit:
    """One replacement in a rewritten text. Its spans point into the original.

    Attributes:
        mention: the span that is replaced.
        antecedent: the mention whose words are inserted. For a group it is its first member's.
        replacement: the new words.
        confidence: that of the weakest link between the two mentions, from 0 to 1.

    Example:
        >>> document = padan.Document("Sari membaca bukunya.", clusters=[[(0, 4), (17, 20)]])
        >>> padan.rewrite(document).details
        (Edit(mention=(17, 20), antecedent=(0, 4), replacement='Sari', confidence=1.0),)
    """

    mention: Span
    antecedent: Span
    replacement: str
    confidence: float


def edits_of(naming: Naming, least: float, forms: set[str], per: str) -> Iterator[Edit]:
    """The edits in the order of the text. None overlaps another."""
    unit_of = _units(naming, per)
    speakers = _Speakers(naming)
    # The last sentence or paragraph in which each entity has been named.
    named_in: dict[Chain, int] = {}
    edited_to = 0
    for mention in naming.passage.mentions:
        chain = naming.chain_of.get(mention)
        if chain is None or not mention.tokens:
            continue
        unit = unit_of(mention)
        if named_in.get(chain) == unit:
            continue
        form = _form_of(mention, chain)
        start, end = mention.span
        edit = None
        if start >= edited_to and _is_wanted(mention, form, forms):
            edit = _edit_of(mention, form, naming, speakers, least)
        if edit:
            yield edit
            edited_to = end
        if edit or _says_who(mention, form, chain):
            named_in[chain] = unit


def _edit_of(
    mention: Mention, form: str, naming: Naming, speakers: "_Speakers", least: float
) -> Edit | None:
    chain = naming.chain_of[mention]
    place = Place.of(mention, naming.passage)
    if not takes_a_name(place, form):
        return None
    if speakers.is_quoting(mention) or _is_its_own_object(place, chain):
        return None
    wording = wording_for(mention, naming, least)
    if wording is None or not _adds_something(wording, mention, form, chain):
        return None
    replacement = _in_place(wording.words, place)
    return Edit(mention.span, wording.antecedent.span, replacement, wording.confidence)


def _units(naming: Naming, per: str) -> Callable[[Mention], int]:
    """A function from a mention to the number of the unit that holds it."""
    if per == "paragraph":
        starts = line_starts(naming.passage.text, naming.passage.tokens)
        return lambda mention: bisect_right(starts, mention.first)
    if per == "sentence":
        return lambda mention: mention.sentence
    return IN_ORDER


def _form_of(mention: Mention, chain: Chain) -> str:
    """The mention's form, or an empty string if it is never replaced."""
    if mention in chain.names:
        return "names"
    if len(mention.words) == 1:
        return _FORM_OF.get(mention.words[0], "")
    if len(mention.tokens) != 2 or mention.words[0] in CLASS_OF:
        return ""
    # One noun that points back, as in `lembaga itu` (that agency), says little by itself.
    points_back = mention.tokens[-1].text.lower() in DEMONSTRATIVES
    return "descriptions" if points_back else ""


def _is_wanted(mention: Mention, form: str, forms: set[str]) -> bool:
    """A user may ask for a whole form, or for a single pronoun."""
    return form in forms or (form != "names" and mention.text.lower() in forms)


def _says_who(mention: Mention, form: str, chain: Chain) -> bool:
    """Whether the mention names its entity as it stands, as well as any edit could."""
    if chain.names:
        return mention in chain.names
    return not form and mention.kind != "pronoun"


def _adds_something(wording: Wording, mention: Mention, form: str, chain: Chain) -> bool:
    """A description gives way only to a name, and a bare name only to a fuller one."""
    if wording.antecedent.overlaps(mention):
        return False
    if form == "descriptions":
        return wording.is_name
    if form == "names":
        own = chain.names[mention]
        full = chain.names.get(wording.antecedent)
        is_bare = own.text == mention.text
        return is_bare and full is not None and len(full.words) > len(own.words)
    return True


def _is_its_own_object(place: Place, chain: Chain) -> bool:
    """In `Nad mencintainya` (Nad loves him) the clitic is not Nad, whatever the chain says.

    That would be `dirinya` (herself).
    """
    verb = place.previous
    is_main_verb = verb.tag == tags.ACTIVE_VERB and verb.text not in word_list("speech_verbs")
    if not place.is_clitic or not is_main_verb:
        return False
    position = bisect_left(chain.mentions, place.mention.index, key=IN_ORDER)
    if not position:
        return False
    subject = chain.mentions[position - 1]
    stands_before_the_verb = subject.end == place.mention.first - 1
    # In `ibunya mencintainya` (her mother loves her) the first clitic is no subject.
    return stands_before_the_verb and not any(token.clitic for token in subject.tokens)


class _Speakers:
    """Knows who speaks at each place of a document."""

    def __init__(self, naming: Naming) -> None:
        self._naming = naming
        self._starts = [speech.span[0] for speech in naming.speech]

    def is_quoting(self, mention: Mention) -> bool:
        """Whether a third person is taken for the one who speaks it.

        In `Sari berkata, "Dia …"` (Sari said, "She …") that is an error.
        """
        naming = self._naming
        start, _ = mention.span
        begun = bisect_right(self._starts, start)
        if not begun:
            return False
        speech = naming.speech[begun - 1]
        _, speech_end = speech.span
        if speech_end <= start or speech.speaker_mention not in naming.at:
            return False
        chain = naming.chain_of[mention]
        # A ministry's statement does speak of the ministry as `it`.
        if chain.type in ("group", "organisation"):
            return False
        speaker = naming.at[speech.speaker_mention]
        return naming.chain_of.get(speaker) is chain


def _in_place(words: str, place: Place) -> str:
    """The words as they must be written between these neighbours."""
    # `itu` is not doubled.
    if place.following.text in DEMONSTRATIVES:
        phrase, _, last = words.rpartition(" ")
        if phrase and last in DEMONSTRATIVES:
            words = phrase
    # A sentence keeps its capital, unless a name has its own, as `eBay` does.
    opens_sentence = place.mention.text[0].isupper() and not place.previous.text[-1].isalnum()
    if opens_sentence and words.split()[0].islower():
        return words[0].upper() + words[1:]
    return words
