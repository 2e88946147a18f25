"""Text that stands alone: a resolved document with its references spelled out."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from padan.coref.document import Document, Span, given_id
from padan.coref.mentions import Mention
from padan.coref.uses.naming import Chain, Naming, naming_of
from padan.coref.uses.replaceable import Place, takes_a_name
from padan.coref.uses.thresholds import SURE_EDIT
from padan.coref.uses.wording import Wording, wording_for
from padan.display import Shown
from padan.errors import check_choice, check_confidence
from padan.indonesian import tags
from padan.indonesian.lines import line_starts
from padan.indonesian.phrases import DEMONSTRATIVES
from padan.indonesian.pronoun_classes import CLASS_OF
from padan.indonesian.wordlists import word_list

_FORM_OF = {
    "ia": "pronouns",
    "dia": "pronouns",
    "beliau": "pronouns",
    "mereka": "pronouns",
    "nya": "clitics",
}
_USUAL_FORMS = ("pronouns", "clitics", "descriptions")
_FORMS = (*_USUAL_FORMS, "names", *_FORM_OF)
_UNITS = ("mention", "sentence", "paragraph")
_SET_ASIDE = re.compile(r"input_(links|entities|mentions|tokens|speech)")
"""A user's fields that had to make way for a document's own."""


@dataclass(frozen=True, slots=True)
class Edit:
    """One replacement. Its spans point into the original text."""

    mention: Span
    antecedent: Span
    """The mention whose words are inserted. For a group it is its first member's."""
    replacement: str
    confidence: float
    """That of the weakest link between the two."""


@dataclass(frozen=True, slots=True)
class Rewritten(Shown):
    text: str
    edits: tuple[tuple[Span, Span], ...]
    """Each replacement's span in `text`, and the span of the source that it replaced."""
    details: tuple[Edit, ...] = field(default=(), kw_only=True, compare=False, repr=False)
    """The evidence for each of `edits`."""
    document: Document = field(
        default_factory=lambda: Document(""), kw_only=True, compare=False, repr=False
    )
    """The source."""

    def source(self, start: int, end: int) -> Span:
        """The span of the source for `text[start:end]`. A part of a replacement gives all that it replaced."""
        before = bisect_right(self.edits, start, key=lambda edit: edit[0][0])
        if before:
            new, old = self.edits[before - 1]
            start = old[0] if start < new[1] else start - new[1] + old[1]
        before = bisect_left(self.edits, end, key=lambda edit: edit[0][0])
        if before:
            new, old = self.edits[before - 1]
            end = old[1] + max(0, end - new[1])
        return start, end

    def to_dict(self) -> dict[str, Any]:
        """The JSONL record, with the other fields of the source's record."""
        edits = [
            {
                "mention": list(edit.mention),
                "antecedent": list(edit.antecedent),
                "replacement": edit.replacement,
                "confidence": edit.confidence,
            }
            for edit in self.details
        ]
        record = {"id": given_id(self.document), "text": self.text, "edits": edits}
        for name, value in self.document.extra.items():
            set_aside = _SET_ASIDE.fullmatch(name)
            own_name = (
                set_aside[1] if set_aside and set_aside[1] not in self.document.extra else name
            )
            record[f"input_{name}" if own_name in record else own_name] = value
        return record


def rewrite(
    document: str | Document,
    *,
    min_confidence: float = SURE_EDIT,
    forms: str | Iterable[str] = _USUAL_FORMS,
    per: str = "mention",
) -> Rewritten:
    """Spell out the third-person pronouns, and phrases like `lembaga itu`, of a resolved document.

    A string is first resolved with the default model.

    >>> padan.rewrite("Sari membaca bukunya.").text
    'Sari membaca buku Sari.'

    Args:
        min_confidence: leave a mention alone if a learned link between it and its name is below this.
        forms: what to replace, as a list or with commas. `pronouns` are `ia`, `dia`, `beliau` and `mereka`, which
            can also be named singly; `clitics` is `nya`; `descriptions` are phrases like `lembaga itu`; and `names`
            makes a short name full.
        per: with `sentence` or `paragraph`, name an entity only at its first mention in each.
    """
    return rewritten(naming_of(document), min_confidence, forms, per)


def rewritten(
    naming: Naming,
    least: float = SURE_EDIT,
    forms: str | Iterable[str] = _USUAL_FORMS,
    per: str = "mention",
) -> Rewritten:
    check_confidence(least)
    check_choice("--per", per, _UNITS)
    wanted = [form.strip() for form in (forms.split(",") if isinstance(forms, str) else forms)]
    for form in wanted:
        check_choice("form", form, _FORMS)
    text, details = naming.document.text, tuple(_edits(naming, least, set(wanted), per))
    pieces, spans = [], []
    position = length = 0
    for edit in details:
        (start, end), words = _fitted(edit, text)
        pieces += [text[position:start], words]
        length += start - position + len(words)
        spans.append(((length - len(words), length), (start, end)))
        position = end
    return Rewritten(
        "".join(pieces) + text[position:], tuple(spans), details=details, document=naming.document
    )


def _edits(naming: Naming, least: float, forms: set[str], per: str) -> Iterator[Edit]:
    unit_of = _units(naming, per)
    speakers = _Speakers(naming)
    named_in: dict[Chain, int] = {}
    """The last sentence or paragraph in which each entity has been named."""
    done = 0
    for mention in naming.passage.mentions:
        chain = naming.chain_of.get(mention)
        if chain is None or not mention.tokens or named_in.get(chain) == unit_of(mention):
            continue
        form, place = _form_of(mention, chain), Place.of(mention, naming.passage)
        is_wanted = form in forms or (mention.text.lower() in forms and form != "names")
        wording = None
        if is_wanted and mention.span[0] >= done and takes_a_name(place, form):
            is_mistaken = speakers.is_quoting(mention) or _is_its_own_object(place, chain)
            wording = None if is_mistaken else wording_for(mention, naming, least)
        if wording and _adds_something(wording, mention, form, chain):
            yield Edit(
                mention.span, wording.antecedent.span, _in_place(wording, place), wording.confidence
            )
            done, named_in[chain] = mention.span[1], unit_of(mention)
        elif mention in chain.names or (
            form == "" and not chain.names and mention.kind != "pronoun"
        ):
            named_in[chain] = unit_of(mention)


def _units(naming: Naming, per: str) -> Callable[[Mention], int]:
    """From a mention to the number of the unit that holds it."""
    if per == "paragraph":
        starts = line_starts(naming.passage.text, naming.passage.tokens)
        return lambda mention: bisect_right(starts, mention.first)
    return lambda mention: mention.sentence if per == "sentence" else mention.index


def _form_of(mention: Mention, chain: Chain) -> str:
    """Empty for a mention that is never replaced."""
    if mention in chain.names:
        return "names"
    if len(mention.words) == 1:
        return _FORM_OF.get(mention.words[0], "")
    points_back = len(mention.tokens) == 2 and mention.tokens[1].text.lower() in DEMONSTRATIVES
    return "descriptions" if points_back and mention.words[0] not in CLASS_OF else ""


def _adds_something(wording: Wording, mention: Mention, form: str, chain: Chain) -> bool:
    """A description gives way only to a name, and a bare name only to a fuller one."""
    if wording.antecedent.overlaps(mention):
        return False
    if form == "names":
        own, full = chain.names[mention], chain.names.get(wording.antecedent)
        return own.text == mention.text and full is not None and len(full.words) > len(own.words)
    return wording.is_name or form != "descriptions"


def _is_its_own_object(place: Place, chain: Chain) -> bool:
    """In `Nad mencintainya` the clitic is not Nad, whatever the chain says. That would be `dirinya`."""
    position = bisect_left(chain.mentions, place.mention.index, key=lambda each: each.index)
    follows_subject = position > 0 and chain.mentions[position - 1].end == place.mention.first - 1
    subject_stands_alone = position > 0 and not any(
        token.clitic for token in chain.mentions[position - 1].tokens
    )
    is_main_verb = place.before[0].tag == tags.ACTIVE_VERB and place.before[
        0
    ].text not in word_list("speech_verbs")
    return (
        follows_subject
        and subject_stands_alone
        and is_main_verb
        and place.mention.words == ("nya",)
    )


class _Speakers:
    def __init__(self, naming: Naming) -> None:
        self._naming = naming
        self._starts = [speech.span[0] for speech in naming.speech]

    def is_quoting(self, mention: Mention) -> bool:
        """Whether a third person is taken for the one who speaks it. In `Sari berkata, "Dia …"` that is an error."""
        naming, begun = self._naming, bisect_right(self._starts, mention.span[0])
        speech = naming.speech[begun - 1] if begun else None
        if (
            speech is None
            or speech.span[1] <= mention.span[0]
            or speech.speaker_mention not in naming.at
        ):
            return False
        chain = naming.chain_of[mention]
        return (
            chain.type not in ("group", "organisation")
            and naming.chain_of.get(naming.at[speech.speaker_mention]) is chain
        )


def _in_place(wording: Wording, place: Place) -> str:
    """A sentence keeps its capital, unless a name has its own, as `eBay` does. `itu` is not doubled."""
    words = wording.words
    if place.after[0].text in DEMONSTRATIVES:
        words = re.sub(r" (itu|ini|tersebut)$", "", words)
    opens_sentence = place.mention.text[0].isupper() and not place.before[0].text[-1].isalnum()
    return words[0].upper() + words[1:] if opens_sentence and words.split()[0].islower() else words


def _fitted(edit: Edit, text: str) -> tuple[Span, str]:
    """A clitic gives way to a space and a word, and takes its hyphen with it."""
    start, end = edit.mention
    before = text[max(0, start - 1) : start]
    is_clitic = text[start:end].lower().lstrip("-") == "nya"
    if is_clitic and before == "-":
        return (start - 1, end), " " + edit.replacement
    return (
        edit.mention,
        " " + edit.replacement if is_clitic and before.strip() else edit.replacement,
    )
