"""`padan.inflect` and its results. It checks the input, and `inflector.py` does the work."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from threadpoolctl import threadpool_limits

from padan.analogy.morphology.inflection.bundles import bundle_of
from padan.analogy.morphology.inflection.evidence import Witnesses
from padan.analogy.morphology.inflection.inflector import Inflector, Row
from padan.analogy.morphology.letters import LONGEST_WORD
from padan.display import Shown, ShownList
from padan.errors import InputError
from padan.runtime.workers import Progress
from padan.settings import setting

log = logging.getLogger("padan")

# The queries that are spelled together. It bounds the memory.
_CHUNK = 1000
_CONFIDENCE_DIGITS = 3
_FEATURES_NAMED = 10
_QUOTED_LENGTH = 60


@dataclass(frozen=True, slots=True)
class Candidate:
    """One possible form of a lemma, with its evidence. An `Inflection` holds them.

    Attributes:
        form: the inflected word.
        confidence: the chance that it is right, from 0 to 1.
        basis: `given` if an example is this very form. `analogy` if examples with the same features
            make the same change. `features` if it follows from the forms of other bundles.
            `spelling` if it was put together letter by letter, from what all the examples show.
        examples: up to three rows that show it. For `spelling` they are the most similar ones.

    Example:
        >>> [found] = padan.inflect([("sulat", "sumulat", "V;PST")], [("basa", "V;PST")])
        >>> best = found.candidates[0]
        >>> best.form, best.basis, best.examples
        ('bumasa', 'analogy', (('sulat', 'sumulat', 'V;PST'),))
    """

    form: str
    confidence: float
    basis: str
    examples: tuple[tuple[str, str, str], ...]


@dataclass(frozen=True, slots=True)
class Inflection(Shown):
    """The answer to one query. `padan.inflect` makes it.

    Attributes:
        lemma: that of the query.
        features: those of the query.
        candidates: the possible forms, the likeliest first. There is at least one.

    Example:
        >>> [found] = padan.inflect([("buku", "buku-buku", "N;PL")], [("rumah", "N;PL")])
        >>> found.lemma, found.features, found.form
        ('rumah', 'N;PL', 'rumah-rumah')
    """

    lemma: str
    features: str
    candidates: tuple[Candidate, ...]

    @property
    def form(self) -> str:
        """The likeliest form."""
        return self.candidates[0].form

    def to_dict(self) -> dict[str, Any]:
        """The inflection's JSONL record.

        Returns:
            Its `lemma`, `features` and `form`, and its `candidates` with all their fields.

        Example:
            >>> [found] = padan.inflect([("walk", "walked", "V;PST")], [("jump", "V;PST")])
            >>> found.to_dict()["candidates"][0]["examples"]
            [['walk', 'walked', 'V;PST']]
        """
        candidates = [
            {
                "form": candidate.form,
                "confidence": candidate.confidence,
                "basis": candidate.basis,
                "examples": list(map(list, candidate.examples)),
            }
            for candidate in self.candidates
        ]
        return {
            "lemma": self.lemma,
            "features": self.features,
            "form": self.form,
            "candidates": candidates,
        }


def inflect(
    examples: Iterable[Sequence[str]],
    queries: Iterable[Sequence[str]],
    *,
    top: int = 3,
    progress: Progress | None = None,
) -> list[Inflection]:
    """Inflect lemmas by analogy with examples, in any language.

    Words are compared as they are written, with no normalisation. The order of the examples does
    not change the result.

    Args:
        examples: UniMorph's rows, each a lemma, a form and its features parted by `;`.
        queries: each a lemma and the features that its form is to have.
        top: the most forms to give for one query.
        progress: a function that is called with the share of the queries that are answered.

    Returns:
        An `Inflection` for each query, in their order.

    Raises:
        InputError: if there is no example, a row has the wrong cells, a word has over 200
            characters, or `top` is below 1.

    Example:
        >>> examples = padan.read_inflections("examples/inflections.tsv")
        >>> [each.form for each in padan.inflect(examples, [("tarik", "V;ACT"), ("bagi", "V;ACT")])]
        ['menarik', 'membagi']
    """
    if top < 1:
        raise InputError(f"{setting('top')} must be 1 or more, not {top}.")
    example_cells = _checked(examples, "example", ("a lemma", "a form", "features"))
    rows = sorted({(lemma, form, features) for lemma, form, features in example_cells})
    wanted = _checked(queries, "query", ("a lemma", "features"))
    if not rows:
        raise InputError("There is no example. Give rows of a lemma, a form and its features.")
    if not wanted:
        return ShownList()
    _note_unknown_features(rows, [features for _, features in wanted])
    # The matrices are small. More threads gain nothing, and on a busy machine they lose much.
    with threadpool_limits(1, "blas"):
        return _answer(rows, wanted, top, progress)


def _answer(
    rows: list[Row], wanted: list[list[str]], top: int, progress: Progress | None
) -> list[Inflection]:
    inflector = Inflector(rows)
    witnesses = Witnesses(inflector, rows)
    answers: list[Inflection] = ShownList()
    for start in range(0, len(wanted), _CHUNK):
        chunk = wanted[start : start + _CHUNK]
        asked = [(lemma, bundle_of(features)) for lemma, features in chunk]
        for (lemma, features), suggestions in zip(chunk, inflector.suggest(asked), strict=True):
            candidates = []
            for suggestion in suggestions[:top]:
                basis, behind = witnesses.behind(lemma, bundle_of(features), suggestion)
                confidence = round(suggestion.confidence, _CONFIDENCE_DIGITS)
                candidates.append(Candidate(suggestion.form, confidence, basis, tuple(behind)))
            answers.append(Inflection(lemma, features, tuple(candidates)))
        if progress:
            progress(len(answers) / len(wanted))
    return answers


def _checked(
    rows: Iterable[Sequence[str]], noun: str, cell_names: tuple[str, ...]
) -> list[list[str]]:
    """The cells of each row, without white space around them. The last cell has the features."""
    expected = f"{', '.join(cell_names[:-1])} and {cell_names[-1]}"
    if isinstance(rows, str | bytes) or not isinstance(rows, Iterable):
        reader = "padan.read_inflections" if noun == "example" else "padan.read_queries"
        raise InputError(f"Expected a list of rows, each {expected}. Read a file with {reader}.")

    checked = []
    for number, row in enumerate(rows, 1):
        cells = list(row) if isinstance(row, Iterable) and not isinstance(row, str) else []
        is_text = all(isinstance(cell, str) and cell.strip() for cell in cells)
        if len(cells) != len(cell_names) or not is_text or not bundle_of(cells[-1]):
            quoted = repr(row)[:_QUOTED_LENGTH]
            raise InputError(f"The {noun} number {number} is {quoted}. It must be {expected}.")
        if max(map(len, cells[:-1])) > LONGEST_WORD:
            raise InputError(
                f"The {noun} number {number} has a word of over {LONGEST_WORD} characters. "
                "Inflection is for words and short phrases, so leave it out."
            )
        checked.append([cell.strip() for cell in cells])
    return checked


def _note_unknown_features(rows: list[Row], wanted: list[str]) -> None:
    known = set().union(*(bundle_of(features) for *_, features in rows))
    unknown = sorted(set().union(*map(bundle_of, wanted)) - known)
    if unknown:
        log.warning(
            "No example has these features, so nothing can express them: %r%s.",
            ", ".join(unknown[:_FEATURES_NAMED]),
            " and more" if len(unknown) > _FEATURES_NAMED else "",
        )
