"""Who said what: each stretch of direct speech, with its speaker's name and the words that attribute it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from padan.coref.document import Document, Span, Speech, given_id
from padan.coref.mentions import Mention
from padan.coref.speech.attribution import Tag, Tags
from padan.coref.speech.named_turns import named_turns
from padan.coref.uses.naming import Called, Naming, each_naming
from padan.coref.uses.thresholds import SURE_SPEAKER
from padan.display import ShownList
from padan.errors import check_confidence
from padan.indonesian.names import one_line, without_strays
from padan.indonesian.pronoun_classes import CLASS_OF

_NARRATORS = ("I", "we, not you")


@dataclass(frozen=True, slots=True)
class Quote:
    """A stretch of direct speech. Its spans point into the text of `document`."""

    document: Document = field(repr=False)
    span: Span
    text: str
    """With its quotation marks."""
    speaker: str | None = None
    """A name, else a phrase such as `seorang guru`, else a narrator's `aku`. None if it is not known."""
    speaker_mention: Span | None = None
    """The mention that gives `speaker` its name."""
    chain: int | None = None
    """The speaker's place in `document.clusters`."""
    attribution: Span | None = None
    """The words that say who speaks, such as `kata Rina`."""
    confidence: float = 0.0
    """In the speaker, from 0 to 1."""

    def to_dict(self) -> dict[str, Any]:
        """The quotation's JSONL record."""
        return {
            "document": given_id(self.document),
            "span": list(self.span),
            "text": self.text,
            "speaker": self.speaker,
            "speaker_mention": self.speaker_mention and list(self.speaker_mention),
            "chain": self.chain,
            "attribution": self.attribution and list(self.attribution),
            "confidence": self.confidence,
        }


def quotes(
    documents: str | Document | Iterable[str | Document], *, min_confidence: float = SURE_SPEAKER
) -> list[Quote]:
    """The direct speech of one resolved document or of several, in the order of the text.

    A string is first resolved with the default model.

    >>> [quote.speaker for quote in padan.quotes('"Saya lelah," kata Rina.')]
    ['Rina']

    Args:
        min_confidence: a speaker who is less sure than this is given as unknown.
    """
    check_confidence(min_confidence)
    return ShownList(
        quote for naming in each_naming(documents) for quote in quotes_of(naming, min_confidence)
    )


def quotes_of(naming: Naming, least: float) -> Iterator[Quote]:
    document, tags = naming.document, Tags(naming.document, naming.passage)
    number_of = {span: number for number, chain in enumerate(document.clusters) for span in chain}
    given_names = dict(named_turns(document))
    stretches = [tags.stretch_at(speech.span) for speech in naming.speech]
    for speech, tag in zip(naming.speech, tags.each(stretches), strict=True):
        words = document, speech.span, document[speech.span]
        called = _speaker(speech, naming, least)
        if speech.span in given_names:
            mention = called.mention.span if called else speech.speaker_mention
            yield Quote(
                *words,
                given_names[speech.span],
                mention,
                mention and number_of.get(mention),
                None,
                1.0,
            )
            continue
        attribution = tags.span_of(tag) if tag and _agrees(tag, called, naming) else None
        if called is None:
            yield Quote(*words, attribution=attribution)
        else:
            name, mention = _spelled(called, document.text), called.mention.span
            yield Quote(*words, name, mention, number_of[mention], attribution, called.confidence)


def _speaker(speech: Speech, naming: Naming, least: float) -> Called | None:
    mention = naming.at.get(speech.speaker_mention) if speech.speaker_mention else None
    confidence = 1.0 if speech.confidence is None else speech.confidence
    if mention not in naming.chain_of or confidence < least:
        return None
    called = naming.name_of(mention, least) or _described(mention, naming, least)
    return called and called._replace(confidence=min(confidence, called.confidence))


def _described(mention: Mention, naming: Naming, least: float) -> Called | None:
    """The first noun phrase for a speaker with no name, since that introduces them. A narrator may have none."""
    phrases = list(naming.phrases_before(mention, least))
    if phrases:
        return phrases[-1]
    if CLASS_OF.get(mention.text.lower()) not in _NARRATORS:
        return None
    alike = (
        each
        for each in naming.chain_of[mention].mentions
        if CLASS_OF.get(each.text.lower()) in _NARRATORS
    )
    whole_word = next(
        (each for each in alike if each.tokens and not each.tokens[0].clitic), mention
    )
    confidence = naming.certainty.between(mention.span, whole_word.span)
    return (
        Called(whole_word, None, confidence) if confidence >= least else Called(mention, None, 1.0)
    )


def _spelled(called: Called, text: str) -> str:
    if called.name:
        return called.name.text
    return one_line(text, without_strays(called.mention.tokens)) or called.mention.text


def _agrees(tag: Tag, called: Called | None, naming: Naming) -> bool:
    """A tag after the speech attributes it, whoever it means. Words before it must not mean someone else."""
    if tag.first >= tag.end:
        return False
    if tag.kind in ("after", "label") or (tag.kind == "before" and called is None):
        return True
    if called is None or tag.speaker is None:
        return False
    return naming.chain_of.get(tag.speaker) is naming.chain_of[called.mention]
