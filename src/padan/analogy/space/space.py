"""`padan.FeatureSpace`"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from padan import limits
from padan.analogy.jit import Array
from padan.analogy.oppositions.characters import POINT
from padan.analogy.results import Cluster, members_of, settings_of
from padan.analogy.space.bigrams import Bigrams
from padan.analogy.space.matching import MATCH, Settings, find_matches
from padan.analogy.space.rule_index import index_rules
from padan.analogy.space.rules import learn_rules
from padan.analogy.space.sentence_starts import Openings
from padan.analogy.strings import check_length, normalise, symbols_of
from padan.errors import InputError
from padan.runtime.workers import count_jobs, map_in_threads

_CHUNK = 256


@dataclass(frozen=True, slots=True)
class Evidence:
    """Why a string is on one side of a cluster: its counterpart on the other."""

    text: str
    cluster: Cluster
    side: int
    """-1 for left, +1 for right."""
    counterpart: str
    witness: tuple[str, str]
    """The string's own pair if it is a member, else a pair with which it and its counterpart form an analogy."""

    @property
    def member(self) -> bool:
        return self.witness[self.side < 0] == self.counterpart


class FeatureSpace:
    """A string is -1 on a cluster if it can join on the left, +1 if on the right or on both sides, else 0.

    Members keep their side. Any other string joins if the cluster's edit fits it at a kind of place that members
    attest, the counterpart is plausible by bigrams, and the two form an analogy with a member.

    Args:
        clusters: the dimensions.
        corpus: text whose bigrams count beside those of the clusters' own strings.
        jobs: threads; all usable cores by default.
    """

    def __init__(
        self,
        clusters: Iterable[Cluster],
        *,
        corpus: Iterable[str] = (),
        jobs: int | None = None,
        max_length: int = limits.MAX_STRING_LENGTH,
    ) -> None:
        self.clusters: Sequence[Cluster] = list(
            {cluster.id: cluster for cluster in clusters}.values()
        )
        """Column `i` of a projection is `clusters[i]`."""
        self._unit, self._lowercase = settings_of(self.clusters)
        self._jobs, self._max_length = count_jobs(jobs), max_length
        self._known = members_of(self.clusters).union(
            normalise(corpus, self._unit, self._lowercase)
        ) - {""}
        known = sorted(self._known)
        bigrams = self._bigrams = Bigrams(known, self._unit)
        self._openings = Openings(bigrams, known)
        self._rules, self._texts, self._pairs = learn_rules(
            self.clusters, self._unit, bigrams, self._openings
        )
        self._index = index_rules(self._rules, insertions=True)
        self._longest = int(np.diff(self._rules.starts).max(initial=0))
        self._symbols = max(
            len(bigrams.tables.tokens), int((self._rules.characters & POINT).max(initial=0)) + 1
        )
        self._memberships: dict[str, list[tuple[int, int, tuple[str, str]]]] = {}
        for column, cluster in enumerate(self.clusters):
            for pair in cluster.pairs:
                self._memberships.setdefault(pair[0], []).append((column, 0, pair))
                self._memberships.setdefault(pair[1], []).append((column, 1, pair))

    def _drop_insertions(self) -> None:
        """For a caller that counts only what strings have, and not what they could take."""
        self._index = index_rules(self._rules, insertions=False)

    def __repr__(self) -> str:
        return f"<feature space of {len(self.clusters):,} dimensions>"

    def project(self, strings: Iterable[str]) -> sparse.csr_matrix:
        """A row of -1, 0 and +1 for each string."""
        chunks = list(self._project_in_chunks(strings))
        return (
            sparse.vstack(chunks, "csr")
            if chunks
            else sparse.csr_matrix((0, len(self.clusters)), dtype=np.int8)
        )

    def explain(self, string: str) -> list[Evidence]:
        """The evidence for each of a string's non-zero values, in the order of the clusters."""
        strings = self._normalise([string])
        found = dict(sorted(self._evidence(strings, True), key=lambda entry: entry[1].side))
        found |= {
            column: Evidence(strings[0], self.clusters[column], 2 * side - 1, pair[1 - side], pair)
            for column, side, pair in sorted(self._memberships.get(strings[0], ()))
        }
        return [found[column] for column in sorted(found)]

    def generate(
        self, strings: Iterable[str], *, ngram: int | None = None, filtered: bool = True
    ) -> Iterator[Evidence]:
        """New strings: the counterparts of `strings` that are neither among them nor in the corpus, each once.

        Args:
            ngram: keep a string only if each run of this many symbols, its edges counted, is in one of those.
            filtered: keep a string only if it is plausible by bigrams, as in a projection.
        """
        if ngram is not None and ngram < 1:
            raise InputError(
                f"--ngram must be 1 or more, not {ngram}. Leave it out for no such filter."
            )
        return self._generate(list(dict.fromkeys(self._normalise(strings))), ngram, filtered)

    def _generate(
        self, strings: list[str], ngram: int | None, filtered: bool
    ) -> Iterator[Evidence]:
        seen = self._known.union(strings)
        attested = (
            {run for string in seen for run in _runs(string, self._unit, ngram)} if ngram else set()
        )
        for start in range(0, len(strings), _CHUNK):
            for _, evidence in self._evidence(strings[start : start + _CHUNK], filtered):
                new = evidence.counterpart
                if new not in seen and (
                    not ngram or attested.issuperset(_runs(new, self._unit, ngram))
                ):
                    seen.add(new)
                    yield evidence

    def _project_in_chunks(self, strings: Iterable[str]) -> Iterator[sparse.csr_matrix]:
        given = self._normalise(strings)
        return map_in_threads(
            self._project,
            (given[at : at + _CHUNK] for at in range(0, len(given), _CHUNK)),
            self._jobs,
        )

    def _project(self, strings: list[str]) -> sparse.csr_matrix:
        width, (row, rule) = len(self.clusters), self._match(strings, True).T[:2]
        # Of the claims on one cell the last in this order wins: left, right, left member, right member.
        claims = 4 * (row * width + self._rules.cluster[rule // 2]) + rule % 2
        memberships = [
            4 * (row * width + column) + 2 + side
            for row, string in enumerate(strings)
            for column, side, _ in self._memberships.get(string, ())
        ]
        claims = np.sort(np.concatenate([claims, np.array(memberships, np.int64)]))
        claims = claims[np.diff(claims // 4, append=-1) != 0]
        bounds = np.searchsorted(claims, 4 * width * np.arange(len(strings) + 1))
        values = (2 * (claims % 2) - 1).astype(np.int8)
        return sparse.csr_matrix(
            (values, claims // 4 % max(1, width), bounds), (len(strings), width)
        )

    def _evidence(self, strings: list[str], filtered: bool) -> Iterator[tuple[int, Evidence]]:
        matches = self._match(strings, filtered)
        for number, rule, witness, *sites in matches[np.lexsort(matches.T[1::-1])].tolist():
            column, string = self._rules.cluster.item(rule // 2), strings[number]
            pieces, done = [], 0
            for site, old, new in zip(
                sites, self._texts[rule], self._texts[rule ^ 1], strict=False
            ):
                pieces += [string[done:site], new]
                done = site + len(old)
            counterpart = "".join(pieces) + string[done:]
            yield (
                column,
                Evidence(
                    string,
                    self.clusters[column],
                    2 * (rule % 2) - 1,
                    counterpart,
                    self._pairs[witness],
                ),
            )

    def _match(self, strings: list[str], filtered: bool) -> Array:
        text, openings = tuple(self._bigrams.text(strings)), self._openings.of(strings)
        symbols = max(self._symbols, int((text[0] & POINT).max(initial=0)) + 1)
        settings = Settings(
            self._unit == "word", filtered, self._longest + max(map(len, strings)), symbols
        )
        return find_matches(
            self._rules, self._index, self._bigrams.tables, text, openings, settings
        ).reshape(-1, MATCH)

    def _normalise(self, strings: Iterable[str]) -> list[str]:
        given = normalise(strings, self._unit, self._lowercase)
        check_length(given, self._max_length)
        return given


def _runs(string: str, unit: str, length: int) -> Iterator[Sequence[str]]:
    symbols = f"\0{string}\0" if unit == "char" else ("", *symbols_of(string, unit), "")
    return (symbols[start : start + length] for start in range(max(1, len(symbols) - length + 1)))
