"""A document's direct speech, from its named turns, its model and the rules.

The turns that a document names are trusted most, and then the model. The rules fill in where the
model is doubtful or silent.
"""

from bisect import bisect_left
from operator import attrgetter

from padan.coref.document import Document, Span, Speech
from padan.coref.mentions import Passage
from padan.coref.speech.attribution import Tags
from padan.coref.speech.named_turns import NamedTurn, named_turns, parties
from padan.coref.speech.rules import RIGHT_SHARES, speech_by_rule

# Below this confidence, a model's speaker gives way to that of a tag.
_DOUBTFUL = 0.6

_SPAN = attrgetter("span")


def find_speech(document: Document, passage: Passage, learned: list[Speech] | None) -> list[Speech]:
    """The speech of a document that has its chains.

    `learned` is what the model found, or None if the model does not look for speech.
    """
    speech = speech_by_rule(document, Tags(document, passage))
    if learned is not None:
        speech = _checked(learned, speech)
    turns = named_turns(document)
    if turns:
        speech = _added(_of_turns(turns, document, passage), speech)
    return speech


def _checked(learned: list[Speech], by_rule: list[Speech]) -> list[Speech]:
    """A tag is surer than a doubtful model, and it also shows speech that the model missed."""
    tagged = {each.span: each for each in by_rule if _is_as_sure(each, RIGHT_SHARES["before"])}
    checked = []
    for own in learned:
        if own.span in tagged and not _is_as_sure(own, _DOUBTFUL):
            checked.append(tagged[own.span])
        else:
            checked.append(own)
    certain = [each for each in tagged.values() if _is_as_sure(each, RIGHT_SHARES["after"])]
    return _added(checked, certain)


def _is_as_sure(speech: Speech, least: float) -> bool:
    return speech.confidence is not None and speech.confidence >= least


def _of_turns(turns: list[NamedTurn], document: Document, passage: Passage) -> list[Speech]:
    """A speaker whom the text never mentions has no mention, and only `quotes` gives the name."""
    in_chains = {span for chain in document.clusters for span in chain}
    first_mentions: dict[str, Span] = {}
    for mention, name in parties(turns, passage).items():
        if mention.span in in_chains:
            first_mentions.setdefault(name.casefold(), mention.span)
    speech = []
    for turn in turns:
        speaker = first_mentions.get(turn.name.casefold())
        speech.append(Speech(turn.span, speaker, 1.0 if speaker else None))
    return speech


def _added(speech: list[Speech], more: list[Speech]) -> list[Speech]:
    """`speech`, with those of `more` that overlap none of it. Both are in the order of the text."""
    starts = [each.span[0] for each in speech]

    def is_new(other: Speech) -> bool:
        start, end = other.span
        begun = bisect_left(starts, end)
        if not begun:
            return True
        _, earlier_end = speech[begun - 1].span
        return earlier_end <= start

    return sorted([*speech, *filter(is_new, more)], key=_SPAN)


def stated_speech(document: Document) -> list[Speech] | None:
    """The speech of a record from elsewhere, whose `speaker` is only an index into `clusters`."""
    records = document.extra.get("speech")
    if not isinstance(records, list):
        return None
    found = []
    for record in records:
        match record:
            case {"span": [int(start), int(end)], "speaker": int() | None as speaker}:
                if not 0 <= start < end <= len(document.text):
                    continue
                confidence = record.get("confidence")
                if not isinstance(confidence, float):
                    confidence = None
                mention = _nearest_mention(document, speaker, start)
                found.append(Speech((start, end), mention, confidence))
    return sorted(found, key=_SPAN) or None


def _nearest_mention(document: Document, chain: int | None, offset: int) -> Span | None:
    if chain is None or not 0 <= chain < len(document.clusters):
        return None
    return min(document.clusters[chain], key=lambda span: abs(span[0] - offset), default=None)
