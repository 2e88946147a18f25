"""A document's direct speech, from its named turns, its model and the rules."""

from bisect import bisect_left

from padan.coref.document import Document, Span, Speech
from padan.coref.mentions import Passage
from padan.coref.speech.attribution import Tags
from padan.coref.speech.named_turns import NamedTurn, named_turns, parties
from padan.coref.speech.rules import RIGHT_SHARES, speech_by_rule

_DOUBTFUL = 0.6


def find_speech(document: Document, passage: Passage, learned: list[Speech] | None) -> list[Speech]:
    """`document` has its chains. `learned` is what the model found, or None if it does not look for speech."""
    by_rule = speech_by_rule(document, Tags(document, passage))
    speech = by_rule if learned is None else _checked(learned, by_rule)
    turns = named_turns(document)
    if turns:
        speech = _added(_of_turns(turns, document, passage), speech)
    return speech


def _checked(learned: list[Speech], by_rule: list[Speech]) -> list[Speech]:
    """A tag is surer than a doubtful model, and it also shows speech that the model missed."""
    tagged = {
        each.span: each for each in by_rule if (each.confidence or 0) >= RIGHT_SHARES["before"]
    }
    checked = []
    for own in learned:
        rule = tagged.get(own.span)
        checked.append(rule if rule and (own.confidence or 0) < _DOUBTFUL else own)
    return _added(
        checked,
        [each for each in tagged.values() if (each.confidence or 0) >= RIGHT_SHARES["after"]],
    )


def _of_turns(turns: list[NamedTurn], document: Document, passage: Passage) -> list[Speech]:
    """A speaker whom the text never mentions has no mention, and only `quotes` gives the name."""
    in_chains = {span for chain in document.clusters for span in chain}
    mention_of: dict[str, Span] = {}
    for mention, name in parties(turns, passage).items():
        if mention.span in in_chains:
            mention_of.setdefault(name.casefold(), mention.span)
    speakers = [mention_of.get(turn.name.casefold()) for turn in turns]
    return [
        Speech(turn.span, own, 1.0 if own else None)
        for turn, own in zip(turns, speakers, strict=True)
    ]


def _added(speech: list[Speech], more: list[Speech]) -> list[Speech]:
    """With those of `more` that overlap none of `speech`. Both are in the order of the text."""
    starts = [each.span[0] for each in speech]

    def is_new(span: Span) -> bool:
        begun = bisect_left(starts, span[1])
        return not begun or speech[begun - 1].span[1] <= span[0]

    return sorted(speech + [each for each in more if is_new(each.span)], key=lambda each: each.span)


def stated_speech(document: Document) -> list[Speech] | None:
    """The speech of a record from elsewhere, which gives each `speaker` only as an index into `clusters`."""
    records, found = document.extra.get("speech"), []
    for record in records if isinstance(records, list) else ():
        match record:
            case {"span": [int(start), int(end)], "speaker": int() | None as speaker} if (
                0 <= start < end <= len(document.text)
            ):
                is_known = speaker is not None and 0 <= speaker < len(document.clusters)
                chain = document.clusters[speaker or 0] if is_known else []
                nearest = min(chain, key=lambda span: abs(span[0] - start), default=None)
                confidence = record.get("confidence")
                found.append(
                    Speech(
                        (start, end), nearest, confidence if isinstance(confidence, float) else None
                    )
                )
    return sorted(found, key=lambda each: each.span) or None
