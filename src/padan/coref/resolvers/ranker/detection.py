"""Choosing the mentions of raw text among the candidate spans."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from padan.coref.document import Span
from padan.coref.resolvers.ranker.forest import Array, Forest
from padan.coref.resolvers.ranker.nouns import is_title, noun_class
from padan.coref.resolvers.ranker.spans import Spans, candidate_spans, span_features
from padan.coref.resolvers.ranker.words import Words
from padan.indonesian import tags
from padan.indonesian.phrases import DEMONSTRATIVES
from padan.indonesian.wordlists import word_list

_ALWAYS, _LIKELY, _NEVER = 0.0, 0.08, 2.0
_RANKS = ("mantan", "wakil", "calon", "perdana", "pelaksana", "harian")


def detect(
    words: Words,
    forest: Forest,
    coverage: float,
    revise: Callable[[Spans, Array], Array] | None = None,
) -> dict[Span, float]:
    """Each mention with the chance that an annotator would mark it, who marks `coverage` mentions a token.

    `revise` may change the forest's log-odds.
    """
    spans = candidate_spans(words)
    if not len(spans.first):
        return {}
    scores = forest.score_columns(
        span_features(words, spans) | {"coverage": np.full(len(spans.first), coverage)}
    )
    return select(words, spans, 1 / (1 + np.exp(-(revise(spans, scores) if revise else scores))))


def select(words: Words, spans: Spans, chances: Array) -> dict[Span, float]:
    """The likeliest span of each head, unless it crosses a likelier mention or only rephrases one."""
    by_head = np.minimum(np.bincount(spans.head, chances), 1).tolist()
    order = np.argsort(-chances, kind="stable")
    heads: set[int] = set()
    covering: dict[int, list[tuple[int, int]]] = defaultdict(list)
    found = {}
    for first, last, head in zip(*(column[order].tolist() for column in spans), strict=True):
        if head in heads or by_head[head] < _least_chance(words, first, last, head):
            continue
        if _is_malformed(words, first, last, head):
            continue
        others = {other for i in range(first, last + 1) for other in covering.get(i, ())}
        if any(_clash(words, *sorted([(first, last), other])) for other in others):
            continue
        heads.add(head)
        for i in range(first, last + 1):
            covering[i].append((first, last))
        found[words.tokens[first].start, words.tokens[last].end] = by_head[head]
    return found


def _least_chance(words: Words, first: int, last: int, head: int) -> float:
    """Corpora leave many real mentions unmarked, so the kinds that readers expect are taken at any chance."""
    word, before = words.lower[head], words.lower[first - 1] if words.place[first] else ""
    if words.pronoun[head]:
        if word != "nya":
            return _ALWAYS
        return (
            _NEVER if before in word_list("adverb_hosts") or _makes_a_noun(words, head) else _LIKELY
        )
    listed = noun_class(word)
    if listed == "time" or (
        before == "," and "." in word[:-1]
    ):  # The second is a degree: Ahmad, S.H.
        return _NEVER if head == last else _LIKELY
    if words.lower[last + 1] == ":" and before in (
        "(",
        "bahasa",
        ";",
    ):  # (Inggris: …) names a language.
        return _NEVER
    if words.proper[head]:
        distinct = listed in ("organisation", "place") or words.entry[head].case in ("name", "")
        opens_name = not (before and words.proper[first - 1]) or (
            noun_class(before) == "person" and distinct
        )
        return _ALWAYS if opens_name or words.tokens[first].name[0] == "B" else _LIKELY
    if before and words.nominal[first - 1]:
        return _LIKELY
    animate = listed in ("person", "organisation") or words.lower[first] in (
        "para",
        "sang",
        "si",
        "seorang",
        "seekor",
    )
    subject = (not before or words.tag[first - 1] == tags.SUBORDINATOR) and words.tag[
        last + 1
    ] in tags.VERBS
    points = words.lower[last] in DEMONSTRATIVES and (listed or words.counts[word] > 1)
    handled = words.tag[first - 1] == tags.ACTIVE_VERB and any(
        words.lower[i] == "nya" and words.tag[i - 1] == tags.ACTIVE_VERB
        for i in range(last, min(last + 10, len(words.tokens)))
    )
    return (
        _ALWAYS
        if animate or subject or points or handled or 0 < words.pointed[head] < 60
        else _LIKELY
    )


def _makes_a_noun(words: Words, clitic: int) -> bool:
    """`berakhirnya perang` is `the end of the war`, and its -nya refers to nothing."""
    host = clitic - 1
    stative = words.tag[host] in (tags.INTRANSITIVE_VERB, tags.ADJECTIVE) or words.lower[
        host
    ].startswith(("ber", "ter"))
    noun = words.tag[host] == tags.NOUN and "n" in words.entry[host].classes
    free = not (words.place[host] and words.nominal[host - 1]) and not noun
    return stative and free and words.left[clitic] > 1 and words.nominal[clitic + 1]


def _is_malformed(words: Words, first: int, last: int, head: int) -> bool:
    """A name that runs on into a day, a demonstrative or, after an office, the one who holds it."""
    if not words.proper[head] or head == last or not words.place[head]:
        return False
    listed, rest = noun_class(words.lower[head]), range(head + 1, last + 1)
    if words.lower[last] in DEMONSTRATIVES:
        return not listed and words.entry[head].case != "lower"
    in_office = (
        words.nominal[first - 1] and listed != "person" and words.tokens[head].name[2:] != "person"
    )
    holder = any(words.tokens[i].name == "B-person" for i in rest)
    return (in_office and holder) or (
        noun_class(words.lower[last]) == "time" and words.tokens[last].name == "O"
    )


def _clash(words: Words, earlier: tuple[int, int], later: tuple[int, int]) -> bool:
    """Whether two overlapping spans cross, or name the same one: `Senator Long` and `Long`, `kota Solo` and `Solo`."""
    if earlier[0] == later[0]:
        return False
    if earlier[1] != later[1]:
        return earlier[1] < later[1]
    prefix = words.lower[earlier[0] : later[0]]
    if not all(
        words.nominal[i] or words.tag[i] == tags.ADJECTIVE for i in range(earlier[0], later[0])
    ):
        return False
    if len(prefix) == 1 and prefix[0] in word_list("classifiers"):
        return words.proper[later[0]]
    if prefix[-1] in word_list("relations"):
        # Ibu Sari is Mrs Sari, and ibu Sari her mother.
        return words.place[later[0] - 1] > 0 and words.proper[later[0] - 1] and is_title(prefix[-1])
    name = words.tokens[later[0]].name
    if name == "I-person" or (
        noun_class(prefix[0]) == "person" and words.tokens[later[1]].name.endswith("person")
    ):
        return True
    # Wakil Ketua DPR and Ketua DPR
    return (
        all(word in _RANKS or is_title(word) for word in prefix)
        and noun_class(words.lower[later[0]]) == "person"
    )
