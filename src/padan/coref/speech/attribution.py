"""The words that attribute a stretch of speech, such as `kata Rina`, and the mention that they name."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from typing import NamedTuple

from padan.coref.document import Document, Span
from padan.coref.mentions import Mention, Passage
from padan.indonesian import tags
from padan.indonesian.lines import line_starts
from padan.indonesian.phrases import is_nominal
from padan.indonesian.quotations import MARKS, SENTENCE_ENDS, Stretch
from padan.indonesian.wordlists import word_list

_BEFORE_A_TAG = frozenset({",", "-", "–", "—", "demikian", "begitu"})
_BETWEEN_SUBJECT_AND_VERB = frozenset({tags.ADVERB, tags.AUXILIARY, tags.PARTICLE, tags.ADJECTIVE})
_NEVER_A_TAG = frozenset(
    {tags.PREPOSITION, tags.COORDINATOR, tags.SUBORDINATOR, tags.RELATIVE, tags.COPULA}
)
_CAN_SPEAK = frozenset({"person", "group", "organisation", "animal"})
_LONGEST_LABEL = 16
"""Tokens before the colon of `[12/03/24 10.15] Bu Dita:`."""


class Tag(NamedTuple):
    kind: str
    """Where it stands: `label`, `after`, `before`, or `sentence before`."""
    first: int
    end: int
    """Numbers of tokens."""
    speaker: Mention | None


class Tags:
    """Finds the tag of any stretch of one document."""

    def __init__(self, document: Document, passage: Passage) -> None:
        self._document, self._passage, self.tokens = document, passage, passage.tokens
        self.line_starts = line_starts(passage.text, passage.tokens)

    def stretch_at(self, span: Span) -> Stretch:
        first, end = self._passage.tokens_in(span)
        is_closed = first == end or self._word(first) not in MARKS or self._word(end - 1) in MARKS
        return Stretch(first, end, is_closed)

    def span_of(self, words: Stretch | Tag) -> Span:
        return self.tokens[words.first].start, self.tokens[words.end - 1].end

    def line_of(self, token: int) -> int:
        return bisect_right(self.line_starts, token) - 1

    def each(self, stretches: list[Stretch]) -> list[Tag | None]:
        """The tag of each stretch. Words between two stretches may attribute both."""
        found: list[Tag | None] = []
        for number, stretch in enumerate(stretches):
            line = self.line_of(stretch.first)
            start, end = [*self.line_starts[line : line + 2], len(self.tokens)][:2]
            floor = stretches[number - 1].end if number else 0
            ceiling = stretches[number + 1].first if number + 1 < len(stretches) else end
            before = range(max(start, floor), stretch.first)
            if (
                stretch.first == start and self._word(start - 1) == ":"
            ):  # It was introduced a line above.
                before = range(max(self.line_starts[line - 1], floor), start)
            tag = self._label(range(start, stretch.first)) if floor <= start else None
            tag = tag or self._after(stretch, min(end, ceiling))
            if not tag and found and floor > start:
                tag = self._shared(found[-1], before)
            found.append(tag or self._before(before))
        return found

    def _label(self, before: range) -> Tag | None:
        """`Wulan:` or `12/03/24 10.15 - Wulan:`, at the start of the line."""
        if not 1 < len(before) <= _LONGEST_LABEL or self._word(before[-1]) != ":":
            return None
        if any(self._is_speech_verb(number) for number in before):
            return None
        ends_label = [
            each for each in self._mentions_in(before) if self._word(each.end) in (":", "(")
        ]
        is_clause = any(self.tokens[number].tag in tags.VERBS for number in before[1:-2])
        return (
            Tag("label", before.start, before.stop, ends_label[0])
            if ends_label and not is_clause
            else None
        )

    def _after(self, stretch: Stretch, end: int) -> Tag | None:
        """`"…," kata Rina` or `"…," Rina berkata`."""
        first = stretch.end
        while first < end and self._word(first) in _BEFORE_A_TAG:
            first += 1
        if first >= end or not stretch.is_closed:
            return None
        subject, named = self._starting_at(first), self._starting_at(first + 1)
        is_new_sentence = (
            self.tokens[first].text[0].isupper() and self._word(stretch.end - 2) == "."
        )
        if self._precedes_speaker(first) and not (
            is_new_sentence and self._word(first) == "menurut"
        ):
            speaker = self._after_office(named or subject)
            return Tag(
                "after", first, speaker.end if speaker else self._end_of_nouns(first + 1), speaker
            )
        if subject and (verb := self._verb_after(subject)) is not None:
            goes_on = self._word(verb + 1).isalpha() or self._word(verb + 1) in (":", ",")
            if not (
                goes_on
                and self.tokens[first].text[0].isupper()
                and self._word(stretch.end - 2) != ","
            ):
                return Tag("after", first, verb + 1, subject)
        # Fiction has more such verbs than any list: `"…," rengek Sari`, `"…!" potongnya`.
        word = self.tokens[first]
        could_be_verb = (
            word.text.islower() and word.tag not in _NEVER_A_TAG and not self._is_speech_verb(first)
        )
        if named and could_be_verb and self._word(stretch.end - 2) in (",", "!", "?"):
            return Tag("after", first, named.end, named)
        return None

    def _shared(self, previous: Tag | None, between: range) -> Tag | None:
        """`"…," kata Rina. "…"`: the speech goes on after the sentence of its tag."""
        is_one_sentence = not any(self._word(number) in SENTENCE_ENDS for number in between[:-1])
        if previous is None or not is_one_sentence:
            return None
        if previous.first in between:
            answers = any(map(self._is_speech_verb, range(previous.end, between.stop)))
            return None if answers else previous
        return previous if len(between) <= 1 else None

    def _before(self, before: range) -> Tag | None:
        """`Rina berkata, "…"`, or a sentence about her that stands just before the speech."""
        if not before:
            return None
        ends = [number + 1 for number in before[:-1] if self._word(number) in SENTENCE_ENDS]
        sentence = range(ends[-1] if ends else before.start, before.stop)
        kind = "sentence before" if self._word(before[-1]) in SENTENCE_ENDS else "before"
        verbs = [number for number in sentence if self._is_speech_verb(number)]
        for verb in filter(self._precedes_speaker, verbs):
            speaker = self._after_office(self._starting_at(verb + 1))
            if speaker and self._can_speak(speaker) and self._word(verb) != "bilang":
                return Tag(kind, verb, speaker.end, speaker)
        if not verbs and kind == "before" and self._word(before[-1]) not in (",", ":"):
            return None
        subjects = filter(self._may_be_subject, self._mentions_in(sentence))
        subject = self._after_office(next(subjects, None))
        if subject is None:
            return None
        later_verbs = [verb for verb in verbs if verb >= subject.end]
        return Tag(
            kind, subject.first, later_verbs[-1] + 1 if later_verbs else sentence.stop - 1, subject
        )

    def _verb_after(self, subject: Mention) -> int | None:
        for number in range(subject.end, min(subject.end + 3, len(self.tokens))):
            if self._is_speech_verb(number):
                return number
            if self.tokens[number].tag not in _BETWEEN_SUBJECT_AND_VERB:
                break
        return None

    def _after_office(self, mention: Mention | None) -> Mention | None:
        """In `Ketua KPK Agus Rahardjo` the speaker is the name, if that is a mention of its own."""
        if mention is None or mention.kind == "pronoun":
            return mention
        following = self._mentions_in(range(mention.end, self._end_of_nouns(mention.end)))
        people = [
            each
            for each in following
            if each.kind == "name" and self._types.get(each.span) == "person"
        ]
        return people[0] if people else mention

    def _end_of_nouns(self, first: int) -> int:
        end = first
        while end < len(self.tokens) and is_nominal(self.tokens[end]):
            end += 1
        return end

    def _may_be_subject(self, mention: Mention) -> bool:
        before = self.tokens[mention.first - 1] if mention.first else None
        is_governed = before is not None and (
            before.tag in (tags.PREPOSITION, tags.ACTIVE_VERB) or is_nominal(before)
        )
        return self._can_speak(mention) and not is_governed and not mention.tokens[0].clitic

    def _can_speak(self, mention: Mention) -> bool:
        """A resolver may not know a name's type, so that of `Sari` in `Sari berkata` counts for nothing."""
        kind = self._types[mention.span]
        is_untyped = kind == "other" and (
            mention.kind == "name" or self._is_speech_verb(mention.end)
        )
        return mention.kind == "pronoun" or kind in _CAN_SPEAK or is_untyped

    def _is_speech_verb(self, number: int) -> bool:
        return self._word(number) in word_list("speech_verbs")

    def _precedes_speaker(self, number: int) -> bool:
        """`kata` and `menurut` do, but `berkata` and `mengatakan` follow theirs."""
        word = self._word(number)
        return self._is_speech_verb(number) and (
            word == "menurut" or not word.startswith(("me", "ber"))
        )

    def _starting_at(self, first: int) -> Mention | None:
        """The longest mention that starts at this token."""
        return next(iter(self._mentions_in(range(first, first + 1))), None)

    def _mentions_in(self, starts: range) -> list[Mention]:
        mentions = self._passage.mentions
        edges = starts.start, starts.stop
        first, end = (bisect_left(mentions, edge, key=lambda each: each.first) for edge in edges)
        return [each for each in mentions[first:end] if each.tokens and each.span in self._types]

    def _word(self, number: int) -> str:
        return self.tokens[number].text.lower() if 0 <= number < len(self.tokens) else ""

    @cached_property
    def _types(self) -> dict[Span, str]:
        """The type of each mention's entity. An annotated corpus may have none, so anyone can speak."""
        document = self._document
        types = [entity.type for entity in document.entities] or ["person"] * len(document.clusters)
        return {
            span: kind
            for kind, chain in zip(types, document.clusters, strict=True)
            for span in chain
        }
