"""The tag of a stretch of speech: the words that say who speaks, and the mention that they name.

A tag is of one of four kinds:

    label             Wulan: Saya telat.                      Wulan: I am late.
    after             "Saya lelah," kata Rina.                "I am tired," said Rina.
    before            Rina berkata, "Saya lelah."             Rina said, "I am tired."
    sentence before   Rina menutup pintu. "Saya lelah."       Rina shut the door. "I am tired."

All positions in this file are numbers of tokens.
"""

from bisect import bisect_left, bisect_right
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from padan.coref.document import Document, Span
from padan.coref.mentions import Mention, Passage
from padan.indonesian import tags
from padan.indonesian.function_words import ACCORDING_TO, INFORMAL_SAY, THIRD_PERSON_CLITIC
from padan.indonesian.lines import line_starts
from padan.indonesian.phrases import DEMONSTRATIVES, is_nominal
from padan.indonesian.quotations import MARKS, SENTENCE_ENDS, Stretch
from padan.indonesian.wordlists import word_list

_BEFORE_A_TAG = word_list("tag_lead_ins") | {",", "-", "–", "—"}
_SUBJECT_VERB_PREFIXES = tuple(word_list("subject_verb_prefixes"))
_BETWEEN_SUBJECT_AND_VERB = {tags.ADVERB, tags.AUXILIARY, tags.PARTICLE, tags.ADJECTIVE}
_NEVER_A_TAG = {tags.PREPOSITION, tags.COORDINATOR, tags.SUBORDINATOR, tags.RELATIVE, tags.COPULA}
_BEFORE_A_NOUN = {tags.NUMERAL, tags.QUANTIFIER, tags.DETERMINER}
_CAN_SPEAK = {"person", "group", "organisation", "animal"}

# A label has room for a timestamp: `[12/03/24 10.15] Bu Dita:`.
_LONGEST_LABEL = 16
# The verb is one of so many tokens after its subject: `Rina pun lalu berkata`.
_VERB_REACH = 3

_FIRST_TOKEN = attrgetter("first")


class Tag(NamedTuple):
    """The words that attribute a stretch of speech. `kind` is one of the four above."""

    kind: str
    first: int
    end: int
    speaker: Mention | None


class Tags:
    """Finds the tag of any stretch of one document."""

    def __init__(self, document: Document, passage: Passage) -> None:
        self._document = document
        self._passage = passage
        self.tokens = passage.tokens
        self.line_starts = line_starts(passage.text, passage.tokens)

    def stretch_at(self, span: Span) -> Stretch:
        """The stretch with these offsets. It is open if it starts with a mark and ends in none."""
        first, end = self._passage.tokens_in(span)
        has_opening_mark = first != end and self._word(first) in MARKS
        is_closed = not has_opening_mark or self._word(end - 1) in MARKS
        return Stretch(first, end, is_closed)

    def span_of(self, words: Stretch | Tag) -> Span:
        return self.tokens[words.first].start, self.tokens[words.end - 1].end

    def line_of(self, token: int) -> int:
        return bisect_right(self.line_starts, token) - 1

    def unlinked_speaker(self, tag: Tag) -> Span | None:
        """The speaker in `"…," kata seorang sumber` (said a source), if that is no mention.

        A model may leave out a phrase that nothing else refers to.
        """
        after_the_verb = tag.first + 1
        if tag.kind != "after" or tag.speaker or after_the_verb >= tag.end:
            return None
        return self.span_of(tag._replace(first=after_the_verb))

    def each(self, stretches: list[Stretch]) -> list[Tag | None]:
        """The tag of each stretch. Words between two stretches may attribute both."""
        found: list[Tag | None] = []
        for number, stretch in enumerate(stretches):
            # A tag cannot reach into the speech before or after.
            floor = stretches[number - 1].end if number else 0
            is_last = number + 1 == len(stretches)
            ceiling = len(self.tokens) if is_last else stretches[number + 1].first
            previous = found[-1] if found else None
            found.append(self._tag_of(stretch, floor, ceiling, previous))
        return found

    def _tag_of(
        self, stretch: Stretch, floor: int, ceiling: int, previous: Tag | None
    ) -> Tag | None:
        """Tries the kinds of tag, the surest first."""
        line_number = self.line_of(stretch.first)
        line = self._line(line_number)
        is_first_in_line = floor <= line.start

        before = range(max(line.start, floor), stretch.first)
        if stretch.first == line.start and self._word(line.start - 1) == ":":
            # The speech was introduced a line above.
            line_above = self.line_starts[line_number - 1]
            before = range(max(line_above, floor), line.start)

        tag = None
        if is_first_in_line:
            tag = self._label(range(line.start, stretch.first))
        if tag is None:
            tag = self._after(stretch, min(line.stop, ceiling))
        if tag is None and not is_first_in_line:
            tag = self._shared(previous, before)
        return tag or self._before(before)

    def _line(self, number: int) -> range:
        is_last = number + 1 == len(self.line_starts)
        end = len(self.tokens) if is_last else self.line_starts[number + 1]
        return range(self.line_starts[number], end)

    def _label(self, before: range) -> Tag | None:
        """`Wulan:` or `12/03/24 10.15 - Wulan:`, at the start of the line."""
        if not 1 < len(before) <= _LONGEST_LABEL or self._word(before[-1]) != ":":
            return None
        if any(map(self._is_speech_verb, before)):
            return None
        # The first and the last word are left out, since a name can be mistaken for a verb.
        middle = before[1:-2]
        if any(self.tokens[number].tag in tags.VERBS for number in middle):
            return None
        for mention in self._mentions_in(before):
            # A bracket may follow the name: `Wulan (moderator):`.
            if self._word(mention.end) in (":", "("):
                return Tag("label", before.start, before.stop, mention)
        return None

    def _after(self, stretch: Stretch, end: int) -> Tag | None:
        first = stretch.end
        while first < end and self._word(first) in _BEFORE_A_TAG:
            first += 1
        if first >= end or not stretch.is_closed:
            return None
        # This is what stands just inside the closing mark.
        punctuation = self._word(stretch.end - 2)
        return (
            self._verb_then_speaker(first, punctuation)
            or self._speaker_then_verb(first, punctuation)
            or self._unlisted_verb_then_speaker(first, punctuation)
        )

    def _verb_then_speaker(self, first: int, punctuation: str) -> Tag | None:
        """`"…," kata Rina` (said Rina)."""
        if not self._precedes_speaker(first):
            return None
        # In `"…." Menurut Rina, …` (According to Rina) a new statement begins.
        opens_sentence = self._has_capital(first) and punctuation == "."
        if opens_sentence and self._word(first) == ACCORDING_TO:
            return None
        speaker = self._after_office(self._starting_at(first + 1) or self._starting_at(first))
        end = speaker.end if speaker else self._end_of_phrase(first + 1)
        return Tag("after", first, end, speaker)

    def _speaker_then_verb(self, first: int, punctuation: str) -> Tag | None:
        """`"…," Rina berkata` (Rina said)."""
        subject = self._starting_at(first)
        if subject is None:
            return None
        verb = self._verb_after(subject)
        if verb is None:
            return None
        # In `"…." Budi berkata bahwa …` (Budi said that) the verb introduces something else.
        following = self._word(verb + 1)
        goes_on = following.isalpha() or following in (":", ",")
        if goes_on and self._has_capital(first) and punctuation != ",":
            return None
        return Tag("after", first, verb + 1, subject)

    def _unlisted_verb_then_speaker(self, first: int, punctuation: str) -> Tag | None:
        """`"…," rengek Sari` (whined Sari). Fiction has more such verbs than any list."""
        speaker = self._starting_at(first + 1)
        if speaker is None or punctuation not in (",", "!", "?"):
            return None
        word = self.tokens[first]
        could_be_verb = word.text.islower() and word.tag not in _NEVER_A_TAG
        if not could_be_verb or self._is_speech_verb(first):
            return None
        return Tag("after", first, speaker.end, speaker)

    def _shared(self, previous: Tag | None, between: range) -> Tag | None:
        """`"…," kata Rina. "…"`: the speech goes on after the sentence of its tag."""
        if previous is None or self._sentence_starts(between):
            return None
        if previous.first in between:
            # A second verb of speech brings in someone who answers.
            rest = range(previous.end, between.stop)
            if any(map(self._is_speech_verb, rest)):
                return None
            # In `kata Rina, penulis "Senja,"` (said Rina, the author of) a noun takes a title.
            is_title = bool(rest) and is_nominal(self.tokens[rest[-1]])
            return None if is_title else previous
        return previous if len(between) <= 1 else None

    def _before(self, before: range) -> Tag | None:
        """`Rina berkata, "…"`, or a sentence about her that stands just before the speech."""
        if not before:
            return None
        start = max(self._sentence_starts(before), default=before.start)
        sentence = range(start, before.stop)
        last_word = self._word(before[-1])
        kind = "sentence before" if last_word in SENTENCE_ENDS else "before"

        verbs = list(filter(self._is_speech_verb, sentence))
        for verb in filter(self._precedes_speaker, verbs):
            # What follows `bilang` is mostly what was said, and not who said it.
            if self._word(verb) == INFORMAL_SAY:
                continue
            speaker = self._after_office(self._starting_at(verb + 1))
            if speaker and self._can_speak(speaker):
                return Tag(kind, verb, speaker.end, speaker)

        is_introduced = verbs or last_word in (",", ":")
        if kind == "before" and not is_introduced:
            return None
        subjects = filter(self._may_be_subject, self._mentions_in(sentence))
        subject = self._after_office(next(subjects, None))
        if subject is None:
            return None
        later_verbs = [verb for verb in verbs if verb >= subject.end]
        end = later_verbs[-1] + 1 if later_verbs else sentence.stop - 1
        return Tag(kind, subject.first, end, subject)

    def _sentence_starts(self, words: range) -> list[int]:
        """Where a sentence starts among these words, other than at the first."""
        return [number for number in words[1:] if self._word(number - 1) in SENTENCE_ENDS]

    def _verb_after(self, subject: Mention) -> int | None:
        end = min(subject.end + _VERB_REACH, len(self.tokens))
        for number in range(subject.end, end):
            if self._is_speech_verb(number):
                return number
            if self.tokens[number].tag not in _BETWEEN_SUBJECT_AND_VERB:
                break
        return None

    def _after_office(self, mention: Mention | None) -> Mention | None:
        """In `Ketua KPK Agus Rahardjo` the speaker is the name, if that is a mention of its own."""
        if mention is None or mention.kind == "pronoun":
            return mention
        nouns = range(mention.end, self._end_of_nouns(mention.end))
        for following in self._mentions_in(nouns):
            if following.kind == "name" and self._types[following.span] == "person":
                return following
        return mention

    def _end_of_phrase(self, first: int) -> int:
        """The end of `seorang sumber` (a source) or `pemilik toko itu` (the shop's owner).

        It is `first` if no noun phrase starts there.
        """
        head = first
        while self._precedes_noun(head):
            head += 1
        end = self._end_of_nouns(head)
        if end == head:
            return first
        closes_phrase = self._word(end) in (*DEMONSTRATIVES, THIRD_PERSON_CLITIC)
        return end + 1 if closes_phrase else end

    def _precedes_noun(self, number: int) -> bool:
        if number >= len(self.tokens):
            return False
        token = self.tokens[number]
        return token.tag in _BEFORE_A_NOUN and not token.clitic

    def _end_of_nouns(self, first: int) -> int:
        end = first
        while end < len(self.tokens) and is_nominal(self.tokens[end]):
            end += 1
        return end

    def _may_be_subject(self, mention: Mention) -> bool:
        """A subject is no object of a verb or a preposition, and no owner of a noun."""
        if mention.first:
            before = self.tokens[mention.first - 1]
            if before.tag in (tags.PREPOSITION, tags.ACTIVE_VERB) or is_nominal(before):
                return False
        return self._can_speak(mention) and not mention.tokens[0].clitic

    def _can_speak(self, mention: Mention) -> bool:
        entity_type = self._types[mention.span]
        if mention.kind == "pronoun" or entity_type in _CAN_SPEAK:
            return True
        # A resolver may not know the type of `Sari` in `Sari berkata`.
        seems_to_speak = mention.kind == "name" or self._is_speech_verb(mention.end)
        return entity_type == "other" and seems_to_speak

    def _is_speech_verb(self, number: int) -> bool:
        return self._word(number) in word_list("speech_verbs")

    def _precedes_speaker(self, number: int) -> bool:
        """`kata` and `menurut` do, but `berkata` and `mengatakan` follow their speaker."""
        if not self._is_speech_verb(number):
            return False
        word = self._word(number)
        return word == ACCORDING_TO or not word.startswith(_SUBJECT_VERB_PREFIXES)

    def _starting_at(self, first: int) -> Mention | None:
        """The longest mention that starts at this token."""
        mentions = self._mentions_in(range(first, first + 1))
        return mentions[0] if mentions else None

    def _mentions_in(self, starts: range) -> list[Mention]:
        """The mentions of the document's chains that start at one of these tokens."""
        mentions = self._passage.mentions
        first = bisect_left(mentions, starts.start, key=_FIRST_TOKEN)
        end = bisect_left(mentions, starts.stop, key=_FIRST_TOKEN)
        return [each for each in mentions[first:end] if each.tokens and each.span in self._types]

    def _has_capital(self, number: int) -> bool:
        return self.tokens[number].text[0].isupper()

    def _word(self, number: int) -> str:
        """The token in lower case. Beyond the text it is empty."""
        if 0 <= number < len(self.tokens):
            return self.tokens[number].text.lower()
        return ""

    @cached_property
    def _types(self) -> dict[Span, str]:
        """The type of each mention's entity."""
        document = self._document
        types = [entity.type for entity in document.entities]
        if not types:
            # An annotated corpus may have no types, and then anyone can speak.
            types = ["person"] * len(document.clusters)
        type_at = {}
        for entity_type, chain in zip(types, document.clusters, strict=True):
            type_at.update(dict.fromkeys(chain, entity_type))
        return type_at
