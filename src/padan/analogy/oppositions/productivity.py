"""Productivity: how many of a cluster's pairs are more than chance.

Short words form analogies by accident, so the size of a cluster says little. In an Indonesian word
list `… : ter…` has 152 pairs, and `…a… : …i…` has 290, such as `ja : ji`. The score tells them
apart in four steps.

1. Only the pairs that are in place count (`differences.py`). An edit inside a word must also stand
   equally far from one of its ends.
2. For each length of stem, the pairs that shuffled words would give are taken off (`shuffling.py`).
   That leaves few short stems, and nearly all long ones.
3. What is left is multiplied by the share of the cluster that is in place.
4. Rhymes survive all that, since each comes with its own endings: `bake : fake, baking : faking`.
   So an exchange of letters at the start, inside or at the end of words is marked down, unless the
   best exchanges there are nearly as productive as the language's best affixes.

Sentences are long, and so are no accidents. Their score is about their number of pairs.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from heapq import nlargest
from typing import NamedTuple

from padan.analogy.morphology.letters import is_letter
from padan.analogy.oppositions.differences import LEFT, RIGHT, Cut, cuts_of
from padan.analogy.oppositions.edits import LEFT_START
from padan.analogy.oppositions.shuffling import ShuffledLetters, ShuffledWords, is_bare_phrase
from padan.analogy.results import Cluster, settings_of

Pair = tuple[str, str]
CutPair = tuple[Pair, Cut]

# A pair is sure if chance explains at most this share of those with stems of its length.
_MOST_CHANCE_SHARE = 0.5

# For an example, being the form of one other word outweighs having so many forms.
_PRICE_OF_BEING_DERIVED = 5
# A productive cluster has at least this score, and this share of its pairs in place as its score.
_LEAST_SCORE = 1.5
_LEAST_SHARE_BEYOND_CHANCE = 0.1

# In a word list, `… : …-` and `…1 : …2` are regular, but they are no morphology.
_CREDIT_OF_SIGNS = 0.1

# Step 4 compares the sums of so many best scores. With this share of the best sum, a place is fine.
_BEST_COMPARED = 5
_SHARE_OF_A_REAL_PLACE = 0.25


class Productivity(NamedTuple):
    """How a cluster stands against chance.

    Attributes:
        score: about the number of its pairs that are no accidents.
        in_place: the pairs that count at all.
        sure: those of them whose stems are too long for chance.
        example: a pair that shows the opposition well.
        exchanges: where in a word it exchanges letters: at the `start`, `inside` or at the `end`.
    """

    score: float
    in_place: list[Pair]
    sure: list[Pair]
    example: Pair
    exchanges: frozenset[str] = frozenset()

    @property
    def is_productive(self) -> bool:
        """Whether it has about two pairs beyond chance, and not as a few among many."""
        return self.score >= max(_LEAST_SCORE, _LEAST_SHARE_BEYOND_CHANCE * len(self.in_place))

    def best_first(self, pairs: Sequence[Pair]) -> list[Pair]:
        """All the cluster's pairs. If some are accidents: the example, the sure ones, the rest."""
        sure = set(self.sure)
        if sure.issuperset(pairs):
            return list(pairs)
        return sorted(pairs, key=lambda pair: (pair != self.example, pair not in sure))


def productivities(clusters: Sequence[Cluster], strings: Collection[str]) -> list[Productivity]:
    """That of each cluster. `strings` is the corpus, which must hold the clusters' members."""
    unit, _ = settings_of(clusters)
    letters = ShuffledLetters(strings)
    words = ShuffledWords(strings)
    all_cuts = cuts_of([cluster.pairs for cluster in clusters], unit)
    found = [_judge(*each, letters, words) for each in zip(clusters, all_cuts, strict=True)]

    credit = _credit_of_places(found)
    for number, each in enumerate(found):
        least_credit = min((credit[place] for place in each.exchanges), default=1)
        found[number] = each._replace(score=each.score * least_credit)
    return _with_best_examples(found)


def _judge(
    cluster: Cluster, cuts: list[Cut], letters: ShuffledLetters, words: ShuffledWords
) -> Productivity:
    """Steps 1 to 3."""
    placed = [(pair, cut) for pair, cut in zip(cluster.pairs, cuts, strict=True) if cut.in_place]
    if not placed:
        example = cluster.typical_pair if cluster.pairs else ("", "")
        return Productivity(0.0, [], [], example)
    model, model_cut = placed[0]
    are_words = not any(" " in right for (_, right), _ in placed)
    places = _places_of_edits(model, model_cut) if are_words else []
    if "inside" in places:
        placed = _at_one_offset(placed, places.index("inside"))

    in_place = [pair for pair, _ in placed]
    chance_shares = _chance_shares(in_place, model, model_cut, letters, words)
    excess = len(in_place) - sum(chance_shares)
    consistency = len(in_place) / len(cluster)

    shares = zip(in_place, chance_shares, strict=True)
    sure = [pair for pair, share in shares if share <= _MOST_CHANCE_SHARE]
    example = cluster.typical_pair
    if example not in sure:
        example = _of_middling_length(sure or in_place)
    edits = zip(places, model_cut.parts(model, LEFT), model_cut.parts(model, RIGHT), strict=False)
    exchanges = {place for place, old, new in edits if place == "inside" or (old and new)}
    if not are_words and all(is_bare_phrase(right) for _, right in in_place):
        consistency *= _variety_of_neighbours(placed)
    texts = [*model_cut.parts(model, LEFT), *model_cut.parts(model, RIGHT)]
    if are_words and not all(any(map(is_letter, text)) for text in texts if text):
        consistency *= _CREDIT_OF_SIGNS
    return Productivity(excess * consistency, in_place, sure, example, frozenset(exchanges))


def _chance_shares(
    pairs: list[Pair], model: Pair, cut: Cut, letters: ShuffledLetters, words: ShuffledWords
) -> list[float]:
    """Step 2: for each pair, the share of those with such a stem that chance explains."""
    edited = sum(map(len, cut.parts(model, LEFT)))
    stem_lengths = [len(left) - edited for left, _ in pairs]
    share_of = {
        length: min(letters.pairs_like(model, cut, length) / count, 1)
        for length, count in Counter(stem_lengths).items()
    }
    shares = [share_of[length] for length in stem_lengths]

    short_phrases = [number for number, pair in enumerate(pairs) if words.exchanges_a_word(pair)]
    if short_phrases:
        expected = words.pairs_like(pairs[short_phrases[0]])
        for number in short_phrases:
            shares[number] = min(expected / len(short_phrases), 1)
    return shares


def _variety_of_neighbours(placed: list[CutPair]) -> float:
    """For phrases: the different words beside the edit, as a share of the pairs.

    `… : terletak …` (lies) is nearly always before `di` (in). That is one fact, however many
    phrases repeat it.
    """
    neighbours = set()
    for (left, _), cut in placed:
        start, end = cut.spans(LEFT)[0]
        neighbours.add((*left[:start].split()[-1:], *left[end:].split()[:1]))
    return len(neighbours) / len(placed)


def _places_of_edits(pair: Pair, cut: Cut) -> list[str]:
    word, _ = pair
    return [
        "start" if start == 0 else "end" if end == len(word) else "inside"
        for start, end in cut.spans(LEFT)
    ]


def _at_one_offset(placed: list[CutPair], edit: int) -> list[CutPair]:
    """The most pairs that have this edit equally far from the word's start, or from its end."""
    by_offset: dict[int, list[CutPair]] = defaultdict(list)
    for pair, cut in placed:
        from_start = cut.edits[edit][LEFT_START]
        from_end = from_start - len(pair[LEFT]) - 1
        by_offset[from_start].append((pair, cut))
        by_offset[from_end].append((pair, cut))
    return max(by_offset.values(), key=len)


def _of_middling_length(pairs: list[Pair]) -> Pair:
    return sorted(pairs, key=lambda pair: len(pair[LEFT]))[len(pairs) // 2]


def _with_best_examples(found: list[Productivity]) -> list[Productivity]:
    """Of words, the best example has a bare base that takes many affixes, as `tulis` (write) is."""
    worth: Counter[str] = Counter()
    for each in found:
        if each.is_productive:
            for base, form in each.sure:
                if base in form and " " not in form:
                    worth[base] += 1
                    worth[form] -= _PRICE_OF_BEING_DERIVED

    def best(each: Productivity) -> Pair:
        bare = [(base, form) for base, form in each.sure if worth[base] > 0]
        return max(bare, key=lambda pair: worth[pair[LEFT]], default=each.example)

    return [each._replace(example=best(each)) for each in found]


def _credit_of_places(found: list[Productivity]) -> dict[str, float]:
    """Step 4: the share of its score that an exchange keeps, at each place in a word."""
    scores_at = defaultdict(list)
    for each in found:
        for place in each.exchanges:
            scores_at[place].append(each.score)
    best_sum = sum(nlargest(_BEST_COMPARED, (each.score for each in found)))
    needed = _SHARE_OF_A_REAL_PLACE * best_sum
    sums = {place: sum(nlargest(_BEST_COMPARED, scores)) for place, scores in scores_at.items()}
    return {place: own / needed if own < needed else 1 for place, own in sums.items()}
