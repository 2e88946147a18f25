"""The recurrent phrases of running text, for the setting `split="phrases"`.

No two sentences of an encyclopaedia are nearly the same, so they form no analogies. Their parts do:

    di kota : ke kota :: di pulau : ke pulau        (in the town : to the town)

A phrase is two to five words that the text has at least twice. It crosses no punctuation, number or
line end. It must also be fairly whole. So it does not end in a word that hardly ever stands before
punctuation, as `di` (in) does not, nor start with one that hardly ever stands after it. Each word
is written in its commonest spelling, so the capital that opens a sentence makes no other phrase.
"""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from heapq import nlargest

import regex

from padan.indonesian.tokens import WORD

log = logging.getLogger("padan")

_FEWEST_WORDS = 2
_MOST_WORDS = 5
_FEWEST_TIMES = 2
# It bounds the time of a search. A larger text keeps its commonest phrases.
_MOST_PHRASES = 50_000
# A word cannot be at an edge if it is there this many times less often than the average word.
_EDGE_RATIO = 5
# That can be told only of a word that would be at so many edges if it were average.
_LEAST_EXPECTED = 4
# Names and the starts of sentences give capitals to many ordinary words.
_WEIGHT_OF_LOWER_CASE = 4
# The characters that are shown on each side of a phrase.
_CONTEXT = 60

# Words with only spaces between them.
_RUN = regex.compile(rf"{WORD.pattern}(?:[^\S\r\n]+{WORD.pattern})*")
_NOT_SPACE = regex.compile(r"\S+")
_DIGIT = regex.compile(r"\p{N}")


def runs_of(piece: str) -> Iterator[tuple[int, str]]:
    """The stretches of a text between punctuation and line ends, each after its offset."""
    return ((run.start(), run[0]) for run in _RUN.finditer(piece))


class Phrases:
    """The recurrent phrases of a whole corpus, which is given as its runs."""

    def __init__(self, runs: Iterable[str]) -> None:
        as_written = [run.split() for run in runs]
        self._spelling_of = _commonest_spellings(as_written)
        all_words = [[self._spelling_of[word] for word in words] for words in as_written]
        self._openers = _possible_edges(all_words, 0)
        self._closers = _possible_edges(all_words, -1)
        counts = Counter(
            " ".join(words[start:end]) for words in all_words for start, end in self._spans(words)
        )
        fewest_times = _FEWEST_TIMES
        if len(counts) > _MOST_PHRASES:
            [*_, first_too_many] = nlargest(_MOST_PHRASES + 1, counts.values())
            fewest_times = max(fewest_times, first_too_many + 1)
        if fewest_times > _FEWEST_TIMES:
            log.warning("The text is long, so a phrase must occur %d times.", fewest_times)
        self._recurrent = {phrase for phrase, count in counts.items() if count >= fewest_times}

    def within(self, run: str) -> Iterator[tuple[int, int, str]]:
        """Each recurrent phrase of one run, after its start and its end in that."""
        matches = list(_NOT_SPACE.finditer(run))
        words = [self._spelling_of[match[0]] for match in matches]
        for start, end in self._spans(words):
            phrase = " ".join(words[start:end])
            if phrase in self._recurrent:
                yield matches[start].start(), matches[end - 1].end(), phrase

    def of(self, runs: Iterable[str]) -> list[str]:
        """Each occurrence of a recurrent phrase in these runs."""
        return [phrase for run in runs for _, _, phrase in self.within(run)]

    def _spans(self, words: list[str]) -> Iterator[tuple[int, int]]:
        for start, first in enumerate(words):
            if first not in self._openers:
                continue
            for end in range(start + _FEWEST_WORDS, min(start + _MOST_WORDS, len(words)) + 1):
                last = words[end - 1]
                if last in self._closers:
                    yield start, end
                elif _DIGIT.search(last):
                    break


def _commonest_spellings(all_words: list[list[str]]) -> dict[str, str]:
    """For each word, the commonest one that differs from it only in case."""
    counts = Counter(word for words in all_words for word in words)

    def weight(word: str) -> tuple[int, str]:
        return counts[word] * (_WEIGHT_OF_LOWER_CASE if word.islower() else 1), word

    rarest_first = sorted(counts, key=weight)
    commonest = {word.lower(): word for word in rarest_first}
    return {word: commonest[word.lower()] for word in counts}


def _possible_edges(all_words: list[list[str]], edge: int) -> set[str]:
    """The words that may open a phrase (with the edge 0), or close one (with -1)."""
    anywhere = Counter(word for words in all_words for word in words)
    at_edge = Counter(words[edge] for words in all_words)
    average_share = at_edge.total() / max(anywhere.total(), 1)

    def is_possible(word: str) -> bool:
        expected = average_share * anywhere[word]
        return expected < _LEAST_EXPECTED or _EDGE_RATIO * at_edge[word] >= expected

    return {word for word in anywhere if is_possible(word) and not _DIGIT.search(word)}


class PhrasePlace(tuple[str, int]):
    """A file and a line, as for any string, and the phrase's surroundings there."""

    context: tuple[str, str, str]


def places_of_phrases(
    runs: list[tuple[str, str, int, str, int]],
) -> dict[str, list[tuple[str, int]]]:
    """Each run is given with its file, its line, the text that it is from and its start in that."""
    phrases = Phrases(run for run, *_ in runs)
    places: dict[str, list[tuple[str, int]]] = {}
    for run, name, line, text, offset in runs:
        for start, end, phrase in phrases.within(run):
            place = PhrasePlace((name, line))
            place.context = _context(text, offset + start, offset + end)
            places.setdefault(phrase, []).append(place)
    return places


def _context(text: str, start: int, end: int) -> tuple[str, str, str]:
    """A stretch, and the whole words of its line that are near it."""
    before = text[max(start - _CONTEXT, 0) : start]
    after = text[end : end + _CONTEXT]
    if "\n" in before:
        before = before.rpartition("\n")[2]
    elif start > _CONTEXT:
        before = "… " + before.partition(" ")[2]
    if "\n" in after:
        after = after.partition("\n")[0].rstrip()
    elif end + _CONTEXT < len(text):
        after = after.rpartition(" ")[0] + " …"
    return before, text[start:end], after
