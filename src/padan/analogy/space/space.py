"""`padan.FeatureSpace`: describing any string by the clusters that it could join.

A space is built once. It counts the bigrams of the known strings (`bigrams.py`), and turns each
cluster into rules such as `He -> She` (`rule_learning.py`). Each public method then matches those
rules against strings (`matching.py`), and reports the matches in its own way. For `He is a pilot.`:

    project     -1 in the column of `He … : She …`
    explain     the same, with the counterpart `She is a pilot.` and a pair that bears it out
    generate    that counterpart, if it is a new string

Generating is the strictest. It makes an edit only where the cluster's label has it, and chooses
among the allomorphs of an affix (`word_forms.py`).
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
from scipy import sparse

from padan import limits
from padan.analogy.jit import Array
from padan.analogy.oppositions.characters import POINT
from padan.analogy.results import Cluster, members_of, settings_of
from padan.analogy.space.bigrams import Bigrams
from padan.analogy.space.evidence import Evidence
from padan.analogy.space.matching import MATCH_SIZE, RULE, STRING, Settings, find_matches
from padan.analogy.space.ngram_filter import NgramFilter
from padan.analogy.space.pair_table import PairTable
from padan.analogy.space.rule_index import Index, index_rules
from padan.analogy.space.rule_learning import learn_rules
from padan.analogy.space.rules import LEFT, RIGHT, SIDES, Rules
from padan.analogy.space.sentence_starts import Openings
from padan.analogy.space.vectors import SIDE_VALUES, make_vectors
from padan.analogy.space.word_forms import WordForms
from padan.analogy.strings import check_length, normalise
from padan.errors import InputError
from padan.runtime.workers import count_jobs, map_in_threads
from padan.settings import setting

# The strings that are matched at once. It is a thread's task, and bounds the matches in memory.
_CHUNK = 256

# Beside `_known`. These names are in users' pickles, so they must not change.
_PICKLED = ("clusters", "_related", "_jobs", "_max_length")


class FeatureSpace:
    """Clusters as dimensions, on each of which a string is -1, 0 or +1.

    A string is -1 on a cluster if it can join on the left, +1 if it can join on the right or on
    both sides, and otherwise 0. Members keep their side. Any other string joins if the cluster's
    edit fits it at a kind of place that members attest, the counterpart is plausible by bigrams,
    and the two form an analogy with a pair of the cluster.

    Args:
        clusters: the dimensions. A repeated cluster counts once.
        corpus: strings whose bigrams count beside those of the clusters' own strings.
        related: more clusters, among which `generate` looks for the dimensions' allomorphs.
        jobs: the number of threads for `project`; all usable cores by default.
        max_length: the most characters in a string that is given to a method.

    Attributes:
        clusters: the dimensions, in order. Column `i` of a projection is `clusters[i]`.

    Raises:
        InputError: if the clusters differ in `unit` or `lowercase`, if `corpus` is no list of
            strings, or if `jobs` is below 1.

    Example:
        >>> strings = padan.read_corpus("examples/travel.txt")
        >>> space = padan.FeatureSpace(padan.clusters(strings, min_size=5), corpus=strings)
        >>> space.explain("He is a pilot.")[0].counterpart
        'She is a pilot.'
    """

    def __init__(
        self,
        clusters: Iterable[Cluster],
        *,
        corpus: Iterable[str] = (),
        related: Iterable[Cluster] = (),
        jobs: int | None = None,
        max_length: int = limits.MAX_STRING_LENGTH,
    ) -> None:
        by_id = {cluster.id: cluster for cluster in clusters}
        self.clusters: Sequence[Cluster] = list(by_id.values())
        self._unit, self._lowercase = settings_of(self.clusters)
        self._jobs = count_jobs(jobs)
        self._max_length = max_length

        self._known = members_of(self.clusters)
        self._known.update(filter(None, normalise(corpus, self._unit, self._lowercase)))
        # In sorted order, so that the order of the input changes no result.
        known = sorted(self._known)
        self._bigrams = Bigrams(known, self._unit)
        self._openings = Openings(self._bigrams, known)

        self._table = PairTable(self.clusters, known)
        learned = learn_rules(
            self.clusters, self._table, self._unit, self._bigrams, self._openings, self._jobs
        )
        self._rules = learned.rules
        self._rules_as_labelled = learned.rules._replace(places=learned.label_places)
        self._related = list(related)
        self._pairs = learned.pairs
        self._index = self._index_rules(insertions=True)

        # The members' part in the sizes of the buffers for matching.
        self._longest = max(map(len, known), default=0)
        word_slots = len(self._bigrams.tables.tokens)
        self._symbols = max(word_slots, _code_point_limit(self._rules.characters))

    def __repr__(self) -> str:
        return f"<feature space of {len(self.clusters):,} dimensions>"

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds only what the space was made from, so it outlasts changes to the rest."""
        state = {name: getattr(self, name) for name in _PICKLED}
        return state | {"_known": sorted(self._known)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        FeatureSpace.__init__(
            self,
            state["clusters"],
            corpus=state["_known"],
            related=state.get("_related", ()),
            jobs=state["_jobs"],
            max_length=state["_max_length"],
        )

    def project(self, strings: Iterable[str]) -> sparse.csr_matrix:
        """The vector of each string.

        Args:
            strings: any strings. They need not be in the corpus.

        Returns:
            A sparse matrix of -1, 0 and +1, with a row for each string and a column for each
            cluster.

        Raises:
            InputError: if an item is no string, or is longer than `max_length`.

        Example:
            >>> found = padan.clusters(["He ran.", "She ran.", "He paid.", "She paid."], top=1)
            >>> vectors = padan.FeatureSpace(found).project(["He swam.", "Help!", "She swam."])
            >>> vectors.toarray().tolist()
            [[-1], [0], [1]]
        """
        chunks = _in_chunks(self._normalise(strings))
        matrices = list(map_in_threads(self._project, chunks, self._jobs))
        if not matrices:
            return sparse.csr_matrix((0, len(self.clusters)), dtype=np.int8)
        return sparse.vstack(matrices, "csr")

    def explain(self, string: str) -> list[Evidence]:
        """Why a string has the vector that it has.

        Args:
            string: any string.

        Returns:
            The evidence for each of its values that is not 0, in the order of the clusters.

        Raises:
            InputError: if it is no string, or is longer than `max_length`.

        Example:
            >>> found = padan.clusters(["He ran.", "She ran.", "He paid.", "She paid."], top=1)
            >>> [evidence] = padan.FeatureSpace(found).explain("He ran.")
            >>> evidence.side, evidence.counterpart, evidence.member
            (-1, 'She ran.', True)
        """
        [text] = self._normalise([string])
        matched = list(self._evidence([text], self._rules, filtered=True))

        # A later claim on a column replaces an earlier one. So as in `project`, the right side wins
        # over the left, and a membership over a match.
        by_column: dict[int, Evidence] = {}
        for value in SIDE_VALUES:
            for column, evidence in matched:
                if evidence.side == value:
                    by_column[column] = evidence
        for column, side, pair in sorted(self._memberships(text)):
            partner = pair[RIGHT if side == LEFT else LEFT]
            cluster = self.clusters[column]
            by_column[column] = Evidence(text, cluster, SIDE_VALUES[side], partner, pair)
        return [by_column[column] for column in sorted(by_column)]

    def generate(
        self, strings: Iterable[str], *, ngram: int | None = None, filtered: bool = True
    ) -> Iterator[Evidence]:
        """Make new strings by applying the clusters to these.

        An edit is made only where its label has it. An affix with allomorphs takes the one that the
        word's edge asks for, so the evidence may be of another cluster of that family.

        Args:
            strings: the strings to start from.
            ngram: keep a new string only if each run of this many symbols in it, its edges counted,
                is in `strings`, the clusters or the corpus.
            filtered: keep a new string only if it is plausible by bigrams, as in a projection.

        Returns:
            An iterator of evidence whose `counterpart` is new: it is not in `strings`, the clusters
            or the corpus. Each new string comes once.

        Raises:
            InputError: if `ngram` is below 1, or if an item is no string or is longer than
                `max_length`.

        Example:
            >>> found = padan.clusters(["He ran.", "She ran.", "He paid.", "She paid."], top=1)
            >>> made = padan.FeatureSpace(found).generate(["He ran.", "He swam."])
            >>> [evidence.counterpart for evidence in made]
            ['She swam.']
        """
        if ngram is not None and ngram < 1:
            raise InputError(
                f"{setting('ngram')} must be 1 or more, not {ngram}. "
                "Leave it out for no such filter."
            )
        # The generator is a method of its own, so that bad input is refused at the call.
        distinct = list(dict.fromkeys(self._normalise(strings)))
        return self._generate(distinct, ngram, filtered)

    def _drop_insertions(self) -> None:
        """For a caller that counts only what strings have, and not what they could take."""
        self._index = self._index_rules(insertions=False)

    def _index_rules(self, insertions: bool) -> Index:
        places = self._rules.places | self._rules_as_labelled.places
        return index_rules(self._rules, places, insertions)

    def _memberships(self, string: str) -> Iterator[tuple[int, int, tuple[str, str]]]:
        """For each pair that has the string: its cluster's column, the string's side, itself."""
        for member in self._table.memberships(string).tolist():
            pair, side = divmod(member, SIDES)
            yield self._table.cluster_of.item(pair), side, self._table.pair(pair)

    def _old_texts(self, rule: int) -> list[str]:
        """What a rule replaces at each of its edits."""
        rules = self._rules
        variant, side = divmod(rule, SIDES)
        number = rules.members.item(SIDES * rules.pair_bounds.item(variant) + side)
        spans = rules.spans[rule, : rules.edit_counts[variant]] - rules.starts[number]
        return [self._table.strings[number][start:end] for start, end in spans.tolist()]

    def _generate(
        self, strings: list[str], ngram: int | None, filtered: bool
    ) -> Iterator[Evidence]:
        seen = self._known.union(strings)
        ngram_filter = NgramFilter(seen, self._unit, ngram) if ngram else None
        word_forms = WordForms(self.clusters, self._related, self._known)
        for chunk in _in_chunks(strings):
            matched = defaultdict(list)
            for column, evidence in self._evidence(chunk, self._rules_as_labelled, filtered):
                matched[evidence.text].append((column, evidence))
            for string in chunk:
                for evidence in word_forms.conditioned(string, matched[string]):
                    new = evidence.counterpart
                    if new not in seen and (ngram_filter is None or ngram_filter.admits(new)):
                        seen.add(new)
                        yield evidence

    def _project(self, strings: list[str]) -> sparse.csr_matrix:
        matches = self._match(strings, self._rules, filtered=True)
        return make_vectors(strings, matches, self._rules, self._table, len(self.clusters))

    def _evidence(
        self, strings: list[str], rules: Rules, filtered: bool
    ) -> Iterator[tuple[int, Evidence]]:
        """The column and the evidence of each match, by string and then by rule."""
        matches = self._match(strings, rules, filtered)
        # The last key of `lexsort` counts first.
        order = np.lexsort((matches[:, RULE], matches[:, STRING]))
        old_texts_of = cache(self._old_texts)
        for number, rule, witness, *sites in matches[order].tolist():
            string = strings[number]
            reverse = rule ^ 1
            old_texts = old_texts_of(rule)
            new_texts = old_texts_of(reverse)
            pieces = []
            copied = 0
            # A match has room for more sites than most rules have edits.
            for site, old, new in zip(sites, old_texts, new_texts, strict=False):
                pieces += [string[copied:site], new]
                copied = site + len(old)
            counterpart = "".join(pieces) + string[copied:]

            column = self._rules.cluster.item(rule // SIDES)
            cluster = self.clusters[column]
            value = SIDE_VALUES[rule % SIDES]
            pair = self._table.pair(self._pairs[witness])
            yield column, Evidence(string, cluster, value, counterpart, pair)

    def _match(self, strings: list[str], rules: Rules, filtered: bool) -> Array:
        """A row for each match, with the columns that `matching.py` names."""
        characters, starts = self._bigrams.text(strings)
        settings = Settings(
            by_words=self._unit == "word",
            filtered=filtered,
            room=self._longest + max(map(len, strings)),
            symbols=max(self._symbols, _code_point_limit(characters)),
        )
        matches = find_matches(
            rules,
            self._index,
            self._bigrams.tables,
            (characters, starts),
            self._openings.of(strings),
            settings,
        )
        return matches.reshape(-1, MATCH_SIZE)

    def _normalise(self, strings: Iterable[str]) -> list[str]:
        given = normalise(strings, self._unit, self._lowercase)
        check_length(given, self._max_length)
        return given


def _code_point_limit(characters: Array) -> int:
    """One more than the highest code point."""
    code_points = characters & POINT
    return int(code_points.max(initial=0)) + 1


def _in_chunks(strings: list[str]) -> Iterator[list[str]]:
    for start in range(0, len(strings), _CHUNK):
        yield strings[start : start + _CHUNK]
