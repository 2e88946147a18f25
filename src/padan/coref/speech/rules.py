"""Direct speech by rule, for the models that do not find it and for annotated documents."""

from itertools import pairwise
from typing import NamedTuple

from padan.coref.document import Document, Span, Speech
from padan.coref.speech.attribution import Tag, Tags
from padan.indonesian.quotations import SENTENCE_ENDS, Stretch, quoted_stretches
from padan.indonesian.turns import find_turns

RIGHT_SHARES = {
    "label": 0.99,
    "after": 0.95,
    "next paragraph": 0.9,
    "sentence before": 0.85,
    "before": 0.8,
    "alternating": 0.75,
}
"""About how often each rule finds the speaker, in the training data with its labelled chains."""

_LONG = 12
"""Tokens. Without a tag, a shorter stretch within a sentence is taken for a title or a quoted term."""


class _Said(NamedTuple):
    stretch: Stretch
    line: int
    speaker: Span | None = None
    confidence: float = 0


def speech_by_rule(document: Document, tags: Tags) -> list[Speech]:
    stretches = _stretches(document.text, tags)
    chain_of = {span: number for number, chain in enumerate(document.clusters) for span in chain}
    said: list[_Said] = []
    for stretch, tag in zip(stretches, tags.each(stretches), strict=True):
        if not _is_speech(stretch, tag, tags):
            continue
        own = _Said(stretch, tags.line_of(stretch.first))
        if tag and tag.speaker:
            own = own._replace(speaker=tag.speaker.span, confidence=RIGHT_SHARES[tag.kind])
        elif not tag and said:
            own = _after_others(own, said, chain_of, tags)
        said.append(own)
    return [
        Speech(tags.span_of(each.stretch), each.speaker, each.confidence or None) for each in said
    ]


def _stretches(text: str, tags: Tags) -> list[Stretch]:
    """Each line of a turn, and outside the turns what is in quotation marks."""
    turns, in_turns = [], set[int]()
    line_starts = set(tags.line_starts)
    for turn in find_turns(text, tags.tokens):
        words = range(turn.colon + 1, turn.end)
        cuts = [words.start, *(number for number in words[1:] if number in line_starts), words.stop]
        turns += [
            Stretch(first, end, end == turn.end) for first, end in pairwise(cuts) if first < end
        ]
        in_turns.update(range(turn.first, turn.end))
    quoted = quoted_stretches(text, tags.tokens, tags.line_starts)
    return sorted(turns + [stretch for stretch in quoted if stretch.first not in in_turns])


def _is_speech(stretch: Stretch, tag: Tag | None, tags: Tags) -> bool:
    """`"Pergi!"` is speech, but not the title in `Ia membaca "Laskar Pelangi".`"""
    is_introduced = tags.tokens[stretch.first - 1].text in (",", ":")
    if tag and (tag.kind in ("label", "after") or is_introduced):
        return True
    last = tags.tokens[stretch.end - 1 - stretch.is_closed].text
    opens_line = tags.line_starts[tags.line_of(stretch.first)] == stretch.first
    opens_sentence = opens_line or not tags.tokens[stretch.first - 1].text[-1].isalnum()
    is_whole = last in SENTENCE_ENDS or last == "," or not stretch.is_closed
    is_long = stretch.end - stretch.first >= _LONG
    return is_whole and (opens_sentence or is_long or tag is not None)


def _after_others(own: _Said, said: list[_Said], chain_of: dict[Span, int], tags: Tags) -> _Said:
    """With the speaker of a speech that was left open, or of the line before last in a dialogue of two."""
    last = said[-1]
    if not last.stretch.is_closed and last.stretch.end == own.stretch.first:
        return _like(own, last, "next paragraph")
    before_last = next((each for each in reversed(said) if each.line < last.line), None)
    opens_line = tags.line_starts[own.line] == own.stretch.first
    if not (
        opens_line
        and before_last
        and before_last.speaker
        and before_last.line + 2 == own.line > last.line
    ):
        return own
    is_one_speaker = (
        last.speaker is not None and chain_of[last.speaker] == chain_of[before_last.speaker]
    )
    return own if is_one_speaker else _like(own, before_last, "alternating")


def _like(own: _Said, earlier: _Said, rule: str) -> _Said:
    return own._replace(
        speaker=earlier.speaker, confidence=min(earlier.confidence, RIGHT_SHARES[rule])
    )
