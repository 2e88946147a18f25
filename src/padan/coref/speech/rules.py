"""Direct speech by rule, for the models that do not find it and for annotated documents.

A stretch takes its speaker from its tag (see `attribution.py`). One with no tag may take it from
the speech before:

    "Mau ke mana?" tanya Lastri.      "Where to?" asked Lastri.
    "Ke pasar," jawab Bondan.         "To the market," answered Bondan.
    "Sendiri?"                        "Alone?"      This is Lastri again.
"""

from itertools import pairwise
from typing import NamedTuple

from padan.coref.document import Document, Span, Speech
from padan.coref.speech.attribution import Tag, Tags
from padan.indonesian.phrases import is_nominal
from padan.indonesian.quotations import SENTENCE_ENDS, Stretch, quoted_stretches
from padan.indonesian.turns import find_turns

# About how often each rule finds the speaker, in the training data with its labelled chains.
RIGHT_SHARES = {
    "label": 0.99,
    "after": 0.95,
    "next paragraph": 0.9,
    "sentence before": 0.85,
    "before": 0.8,
    "alternating": 0.75,
}

# Within a sentence, an untagged stretch of fewer tokens is taken for a title or a quoted term.
_LONG = 12


class _Said(NamedTuple):
    stretch: Stretch
    line: int
    speaker: Span | None = None
    confidence: float = 0


def speech_by_rule(document: Document, tags: Tags) -> list[Speech]:
    """Each stretch of speech, with its speaker where a rule can tell."""
    chain_of = chain_numbers(document)
    stretches = _stretches(document.text, tags)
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

    speech = []
    for stretch, _, speaker, confidence in said:
        speech.append(Speech(tags.span_of(stretch), speaker, confidence or None))
    return speech


def chain_numbers(document: Document) -> dict[Span, int]:
    """For each mention, the place of its chain in `document.clusters`."""
    numbers = {}
    for number, chain in enumerate(document.clusters):
        numbers.update(dict.fromkeys(chain, number))
    return numbers


def _stretches(text: str, tags: Tags) -> list[Stretch]:
    """Each line of a turn, and outside the turns what is in quotation marks."""
    stretches = []
    in_turns: set[int] = set()
    line_starts = set(tags.line_starts)
    for turn in find_turns(text, tags.tokens):
        words = range(turn.colon + 1, turn.end)
        line_breaks = [number for number in words[1:] if number in line_starts]
        for first, end in pairwise([words.start, *line_breaks, words.stop]):
            if first < end:
                stretches.append(Stretch(first, end, is_closed=end == turn.end))
        in_turns.update(range(turn.first, turn.end))
    for stretch in quoted_stretches(text, tags.tokens, tags.line_starts):
        if stretch.first not in in_turns:
            stretches.append(stretch)
    return sorted(stretches)


def _is_speech(stretch: Stretch, tag: Tag | None, tags: Tags) -> bool:
    """`"Pergi!"` (Go!) is speech, but not the title in `Ia membaca "Laskar Pelangi".`"""
    before = tags.tokens[stretch.first - 1].text
    if tag and tag.kind in ("label", "after"):
        return True
    if tag and before in (",", ":"):
        return not _is_title(stretch, tags)

    # Otherwise it must end as a clause does, or go on in the next paragraph.
    if stretch.is_closed:
        inside_the_mark = tags.tokens[stretch.end - 2].text
        if inside_the_mark not in SENTENCE_ENDS and inside_the_mark != ",":
            return False
    opens_sentence = _opens_line(stretch, tags) or not before[-1].isalnum()
    is_long = stretch.end - stretch.first >= _LONG
    follows_noun = is_nominal(tags.tokens[stretch.first - 1])
    return opens_sentence or is_long or (tag is not None and not follows_noun)


def _is_title(stretch: Stretch, tags: Tags) -> bool:
    """`"Laskar Pelangi"` has several words, a capital on each, and no sign at its end."""
    words = [token.text for token in tags.tokens[stretch.first + 1 : stretch.end - 1]]
    has_capitals = not any(word[0].islower() for word in words)
    return len(words) > 1 and has_capitals and words[-1][-1].isalnum()


def _opens_line(stretch: Stretch, tags: Tags) -> bool:
    return tags.line_starts[tags.line_of(stretch.first)] == stretch.first


def _after_others(own: _Said, said: list[_Said], chain_of: dict[Span, int], tags: Tags) -> _Said:
    """`own` with the speaker of a speech that was left open, or of the line before last."""
    last = said[-1]
    if not last.stretch.is_closed and last.stretch.end == own.stretch.first:
        return _like(own, last, "next paragraph")

    earlier_lines = (each for each in reversed(said) if each.line < last.line)
    before_last = next(earlier_lines, None)
    if before_last is None or before_last.speaker is None:
        return own
    are_three_lines_in_a_row = before_last.line + 1 == last.line == own.line - 1
    if not are_three_lines_in_a_row or not _opens_line(own.stretch, tags):
        return own
    # If one person spoke both lines, then the speakers do not take turns.
    if last.speaker is not None and chain_of[last.speaker] == chain_of[before_last.speaker]:
        return own
    return _like(own, before_last, "alternating")


def _like(own: _Said, earlier: _Said, rule: str) -> _Said:
    confidence = min(earlier.confidence, RIGHT_SHARES[rule])
    return own._replace(speaker=earlier.speaker, confidence=confidence)
