"""Who said what: each stretch of direct speech, with its speaker's name and its attribution.

A resolved document knows which mention speaks, and that is often a pronoun. This file follows the
mention's chain to a name, and gives no speaker where a link on the way is doubtful.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from padan.coref.document import Document, Span, Speech, given_id
from padan.coref.mentions import Mention
from padan.coref.speech.attribution import Tag, Tags
from padan.coref.speech.named_turns import named_turns
from padan.coref.speech.rules import RIGHT_SHARES, chain_numbers
from padan.coref.uses.naming import Called, Naming, each_naming
from padan.coref.uses.thresholds import SURE_SPEAKER
from padan.display import ShownList
from padan.errors import check_confidence
from padan.indonesian.names import one_line, without_strays
from padan.indonesian.pronoun_classes import CLASS_OF

_NARRATORS = ("I", "we, not you")
_BY_TAG = RIGHT_SHARES["after"]


@dataclass(frozen=True, slots=True)
class Quote:
    """A stretch of direct speech. Its spans point into the text of `document`.

    Attributes:
        document: the document that it is in.
        span: its start and its end.
        text: its words, with their quotation marks.
        speaker: a name, else a phrase such as `seorang guru` (a teacher), else a narrator's `aku`
            (I). It is None if the speaker is not known.
        speaker_mention: the span of the mention that gives `speaker` its name.
        chain: the speaker's place in `document.clusters`, if they are in a chain.
        attribution: the span of the words that say who speaks, such as `kata Rina` (said Rina).
        confidence: how sure the speaker is, from 0 to 1.

    Example:
        >>> [quote] = padan.quotes('"Saya lelah," kata Rina.')
        >>> quote.text, quote.speaker, quote.document[quote.attribution]
        ('"Saya lelah,"', 'Rina', 'kata Rina')
    """

    document: Document = field(repr=False)
    span: Span
    text: str
    speaker: str | None = None
    speaker_mention: Span | None = None
    chain: int | None = None
    attribution: Span | None = None
    confidence: float = 0.0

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
    """Find the direct speech of Indonesian text, and who speaks it.

    Args:
        documents: one resolved document or several. A string is resolved with the default model.
        min_confidence: a speaker who is less sure than this, from 0 to 1, is given as unknown.

    Returns:
        A `Quote` for each stretch of speech, in the order of the text.

    Raises:
        InputError: if an item is no text or document, or the confidence is out of range.

    Example:
        >>> [quote.speaker for quote in padan.quotes('"Saya lelah," kata Rina.')]
        ['Rina']
    """
    check_confidence(min_confidence)
    found: ShownList[Quote] = ShownList()
    for naming in each_naming(documents):
        found.extend(quotes_of(naming, min_confidence))
    return found


def quotes_of(naming: Naming, least: float) -> Iterator[Quote]:
    """The quotations of one document. A speaker must be `least` sure."""
    document = naming.document
    tags = Tags(document, naming.passage)
    number_of = chain_numbers(document)
    given_names = dict(named_turns(document))
    stretches = [tags.stretch_at(speech.span) for speech in naming.speech]
    for speech, tag in zip(naming.speech, tags.each(stretches), strict=True):
        quote = Quote(document, speech.span, document[speech.span])
        called = _speaker(speech, naming, least)
        if speech.span in given_names:
            mention = called.mention.span if called else speech.speaker_mention
            quote = _spoken_by(quote, given_names[speech.span], mention, 1.0)
        else:
            if tag and _agrees(tag, called, naming):
                quote = replace(quote, attribution=tags.span_of(tag))
            if called:
                name = _spelled(called, document.text)
                quote = _spoken_by(quote, name, called.mention.span, called.confidence)
            elif tag and least <= _BY_TAG and (phrase := tags.unlinked_speaker(tag)):
                name = " ".join(document[phrase].split())
                quote = _spoken_by(quote, name, phrase, _BY_TAG)
        if quote.speaker_mention:
            quote = replace(quote, chain=number_of.get(quote.speaker_mention))
        yield quote


def _spoken_by(quote: Quote, name: str, mention: Span | None, confidence: float) -> Quote:
    return replace(quote, speaker=name, speaker_mention=mention, confidence=confidence)


def _speaker(speech: Speech, naming: Naming, least: float) -> Called | None:
    """The speaker is as sure as the weaker of two steps: to the mention, and on to its name."""
    if speech.speaker_mention is None:
        return None
    mention = naming.at.get(speech.speaker_mention)
    confidence = 1.0 if speech.confidence is None else speech.confidence
    if mention not in naming.chain_of or confidence < least:
        return None
    called = naming.name_of(mention, least) or _described(mention, naming, least)
    if called is None:
        return None
    return called._replace(confidence=min(confidence, called.confidence))


def _described(mention: Mention, naming: Naming, least: float) -> Called | None:
    """The first noun phrase for a speaker with no name, since that introduces them."""
    phrases = list(naming.phrases_before(mention, least))
    if phrases:
        return phrases[-1]
    if not _is_narrator(mention):
        return None
    # A narrator may have no noun phrase at all. Then `aku` reads better than the `ku` of `kataku`.
    for other in naming.chain_of[mention].mentions:
        if _is_narrator(other) and other.tokens and not other.tokens[0].clitic:
            confidence = naming.certainty.between(mention.span, other.span)
            if confidence >= least:
                return Called(other, None, confidence)
            break
    return Called(mention, None, 1.0)


def _is_narrator(mention: Mention) -> bool:
    return CLASS_OF.get(mention.text.lower()) in _NARRATORS


def _spelled(called: Called, text: str) -> str:
    if called.name:
        return called.name.text
    return one_line(text, without_strays(called.mention.tokens)) or called.mention.text


def _agrees(tag: Tag, called: Called | None, naming: Naming) -> bool:
    """Whether the tag may be shown as the attribution of a speech by this speaker."""
    if tag.first >= tag.end:
        return False
    # These attribute the speech, whomever they mean.
    if tag.kind in ("after", "label"):
        return True
    if called is None:
        return tag.kind == "before"
    # Words before the speech must not mean someone else.
    if tag.speaker is None:
        return False
    return naming.chain_of.get(tag.speaker) is naming.chain_of[called.mention]
