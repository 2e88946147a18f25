"""Telling the clusters that only exchange content words from those that show grammar.

Both of these are substitutions, and by form alone they are alike:

    He is late. : She is late.                                    grammar
    Is the youth hostel open? : Is the subway station open?       a slot

The second only shows that two phrases fit the same place. Such a cluster is a *slot*. What its two
strings share, `Is the … open?`, is a *frame*, and the phrases that go into it are *fillers*.

`find_slots` answers two questions.

1. Which substitutions are slots? Grammar exchanges function words, and a slot exchanges content
   words. There is no dictionary, since the corpus may be in any language. But a function word gives
   itself away: it is short, and has many different neighbours on both sides. So the words are
   ranked by that, and the top ones count as function words until they cover 68% of the text. A
   substitution is a slot if over a third of the words on one of its sides are content words,
   unless a side is in several pieces, as `can I … here` is.
   In a list of single words, which have no neighbours, it is a slot if it exchanges stems.

2. What else fills the slot? The frames of all substitutions are gathered, each with its fillers:

       Is the … open?    youth hostel, subway station, post office
       I like the ….     youth hostel, subway station, post office, food

   The slot `youth hostel : subway station` has both frames. `post office` fills two of them, and so
   is listed with it. `food` fills only one, which may be chance.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
import regex

from padan.analogy.jit import Array
from padan.analogy.oppositions.differences import Cut, cuts_of
from padan.analogy.oppositions.edits import LEFT_END, LEFT_START
from padan.analogy.oppositions.labels import GAP
from padan.analogy.oppositions.sides import Sides, bare_sides_of
from padan.analogy.results import Cluster, members_of, settings_of
from padan.analogy.space.bigrams import Bigrams

# The share of running text that function words and punctuation make up.
_FUNCTION_SHARE = 0.68
# Function words are short. A word's variety of neighbours is divided by this power of its length.
_LENGTH_POWER = 3
# A word of one letter counts as this long, so that it gains nothing over `of` or `is`.
_LEAST_LENGTH = 2
# A side is a filler if more than this share of its words are content words.
_CONTENT_SHARE = 1 / 3
# In a word list, the fewest letters that are a stem.
_SHORTEST_STEM = 3

# Another filler is listed with a slot if it fills this many of the slot's frames.
_LEAST_SHARED_FRAMES = 2
_MOST_OTHER_FILLERS = 100

# In sentences, up to three letters beside a gap are taken for an affix. That is so only for letters
# before Thai (U+0E00), since the scripts without spaces come from there on. So do a few that have
# spaces, such as Korean, whose affixes are therefore counted as words.
_FEW_LETTERS = r"[^\W\u0e00-\U0010ffff]{1,3}"
# What is left out when the words of a side are counted.
_NOT_A_WORD = regex.compile(
    rf"{GAP}◌?{_FEW_LETTERS}\b"  # the end of a word, as in `…nya` (their)
    rf"|\b{_FEW_LETTERS}{GAP}"  # the start of a word, as in `di…` (passive)
    r"|[^\w']"  # punctuation, and any other gap
)
# A gap with words on both sides of it.
_INNER_GAP = regex.compile(rf"\w.*{GAP}.*\w")

# The text before a filler, and the text after it.
Frame = tuple[str, str]


def find_slots(
    clusters: Sequence[Cluster], strings: set[str], unlisted: set[str]
) -> dict[str, tuple[str, ...]]:
    """The fillers of each cluster that is a slot, by the cluster's id.

    Args:
        clusters: the clusters to judge.
        strings: text from which to learn the function words, besides the clusters' own strings.
        unlisted: the ids of clusters that may be slots, but neither get fillers nor lend any.
    """
    unit, _ = settings_of(clusters)
    substitutions = [cluster for cluster in clusters if cluster.kind == "substitution"]
    corpus = strings | members_of(clusters)
    are_slots = _exchange_content(substitutions, corpus, unit)

    listed = [cluster for cluster in substitutions if cluster.id not in unlisted]
    frames = _Frames(listed, unit)
    return {
        cluster.id: frames.fillers_of(cluster)
        for cluster, is_slot in zip(substitutions, are_slots, strict=True)
        if is_slot
    }


def _exchange_content(substitutions: list[Cluster], corpus: set[str], unit: str) -> list[bool]:
    """Question 1: for each substitution, whether it is a slot."""
    all_sides = list(bare_sides_of(substitutions))
    if Bigrams(sorted(corpus), unit).is_word_list:
        return [_is_stem(left) and _is_stem(right) for left, right in all_sides]

    # Bare sides are in lower case, so the corpus must be too.
    folded_corpus = {string.casefold() for string in corpus}
    bigrams = Bigrams(sorted(folded_corpus), unit)
    is_content = _content_words(bigrams)
    left_shares = _content_shares([sides.left for sides in all_sides], bigrams, is_content)
    right_shares = _content_shares([sides.right for sides in all_sides], bigrams, is_content)
    have_content = np.maximum(left_shares, right_shares) > _CONTENT_SHARE
    return [
        has_content and not _is_construction(sides)
        for sides, has_content in zip(all_sides, have_content.tolist(), strict=True)
    ]


def _is_stem(side: str) -> bool:
    """Whether it has a stretch as long as a stem: `…tulis` (write) has, `ke…an` (-ness) has not."""
    longest_stretch = max(map(len, side.split(GAP)))
    return longest_stretch >= _SHORTEST_STEM


def _is_construction(sides: Sides) -> bool:
    """Whether a side is in several pieces, as `can i … here` is. A filler is in one piece."""
    return any(_INNER_GAP.search(side) for side in sides)


def _content_words(bigrams: Bigrams) -> Array:
    """For each token of the corpus, by its number, whether it is a content word."""
    kinds_after, kinds_before = bigrams.neighbours
    variety = kinds_after * kinds_before
    lengths = np.maximum(_LEAST_LENGTH, bigrams.lengths)
    function_score = variety / lengths**_LENGTH_POWER
    # `the` and `is` come early in this order, and `hostel` late.
    ranked = np.argsort(-function_score, kind="stable")

    counts = bigrams.tables.counts
    text_covered = np.cumsum(counts[ranked])
    past_function_words = text_covered > _FUNCTION_SHARE * counts.sum()
    is_content = np.zeros(len(counts), bool)
    is_content[ranked[past_function_words]] = True
    # What the corpus never has as a word, such as the half of one, is no content word.
    is_content[counts == 0] = False
    return is_content


def _content_shares(sides: list[str], bigrams: Bigrams, is_content: Array) -> Array:
    """For each side, the share of its words that are content words. It is 0 if there are none."""
    texts = [_NOT_A_WORD.sub(" ", side) for side in sides]
    # The tokens come end to end, with a mark before, between and after the texts:
    #     tokens    |  youth  hostel  |  he  |
    #     starts       1                 4      6
    tokens, starts = bigrams.tokens_of(texts)
    marks = starts - 1
    is_counted = is_content[tokens]
    is_counted[marks] = False

    content_so_far = np.cumsum(is_counted)
    content_words = np.diff(content_so_far[marks])
    words = np.diff(marks) - 1
    shares: Array = content_words / np.maximum(1, words)
    return shares


class _Frames:
    """Question 2: the frames of some substitutions, and what fills each."""

    def __init__(self, substitutions: list[Cluster], unit: str) -> None:
        self._fillers_in: dict[Frame, set[str]] = defaultdict(set)
        # These two are by the id of a cluster.
        self._frames_of: dict[str, list[Frame]] = defaultdict(list)
        self._own_fillers: dict[str, list[str]] = {}

        all_cuts = cuts_of([cluster.pairs for cluster in substitutions], unit)
        for cluster, cuts in zip(substitutions, all_cuts, strict=True):
            for pair, cut in zip(cluster.pairs, cuts, strict=True):
                frame, fillers = _frame_and_fillers(pair, cut)
                self._fillers_in[frame].update(fillers)
                self._frames_of[cluster.id].append(frame)
                # A stray pair, which lacks the cluster's pattern, must not speak for it.
                if cut.regular:
                    self._own_fillers.setdefault(cluster.id, fillers)

    def fillers_of(self, slot: Cluster) -> tuple[str, ...]:
        """The slot's own two fillers, then others: first those that fill most of its frames."""
        frames_filled: Counter[str] = Counter()
        for frame in set(self._frames_of.get(slot.id, ())):
            frames_filled.update(self._fillers_in[frame])

        others = [
            filler for filler, frames in frames_filled.items() if frames >= _LEAST_SHARED_FRAMES
        ]
        others.sort(key=lambda filler: (-frames_filled[filler], filler))
        fillers = self._own_fillers.get(slot.id, []) + others[:_MOST_OTHER_FILLERS]
        # The slot's own fillers are among the others too. Drop their second occurrence.
        return tuple(dict.fromkeys(fillers))


def _frame_and_fillers(pair: tuple[str, str], cut: Cut) -> tuple[Frame, list[str]]:
    """What a pair has before its first edit and after its last, and what stands in between."""
    left, _ = pair
    start = cut.edits[0][LEFT_START]
    end = cut.edits[-1][LEFT_END]
    before = left[:start]
    after = left[end:]
    fillers = [string[start : len(string) - len(after)].strip() for string in pair]
    return (before, after), fillers
