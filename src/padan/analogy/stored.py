"""Reading saved clusters: Padan's JSONL, and nlg's text."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from padan import limits
from padan.analogy.corpus import Corpus
from padan.analogy.nlg_text import is_nlg, read_tables
from padan.analogy.records import FORMAT_VERSION
from padan.analogy.results import Cluster, Clusters
from padan.analogy.strings import UNITS, count_difference, normalise, symbols_of
from padan.analogy.table import Table
from padan.display import ShownList
from padan.errors import ErrorHandler, InputError, reject
from padan.files.jsonl import json_objects
from padan.files.reading import PathLike, display_name, list_files, read_text

Pairs = Sequence[tuple[str, str]]

_FIELDS: dict[str, type | tuple[type, ...]] = {
    "id": str,
    "key": str,
    "analogies": list,
    "rate": (int, float),
    "distance": int,
    "label": str,
    "kind": str,
}


def read_clusters(
    paths: PathLike | Iterable[PathLike],
    *,
    encoding: str | None = None,
    max_bytes: int = limits.MAX_BYTES,
    on_error: ErrorHandler = reject,
) -> list[Cluster]:
    """Read the JSONL that `padan clusters` writes, or nlg's text. Options as in `read_corpus`.

    A record needs only `pairs`: what it lacks is worked out.
    """
    return ShownList(
        cluster
        for path in list_files(paths)
        for cluster in parse_clusters(
            read_text(path, encoding, max_bytes), display_name(path), on_error
        )
    )


def holds_records(text: str) -> bool:
    """Whether the first line is a cluster record."""
    first = re.match(r"\s*(\{.*)", text)
    try:
        return first is not None and "pairs" in json.loads(first[1].partition("\r")[0])
    except (ValueError, RecursionError):
        return False


def parse_clusters(text: str, name: str, on_error: ErrorHandler) -> list[Cluster]:
    if re.match(r"\s*\{", text) and (holds_records(text) or not is_nlg(text)):
        return _from_records(text, name, on_error)
    if re.search(r"^\s*[^#\s]", text, re.MULTILINE) and " :: " not in text:
        raise InputError(
            f"{name}: not a cluster file. Make one with `padan clusters CORPUS -o clusters.jsonl`."
        )
    found = _completed(list(_from_nlg(text, name, on_error)), "char", lowercase=False)
    return sorted(found, key=lambda cluster: (-len(cluster), cluster.distance))


def _from_records(text: str, name: str, on_error: ErrorHandler) -> list[Cluster]:
    clusters: list[Cluster] = []
    bare: dict[tuple[str, bool], list[tuple[int, dict[str, Any]]]] = {}
    for number, fields in json_objects(text, name, on_error):
        record = {field: value for field, value in fields.items() if value is not None}
        try:
            cluster = _from_record(record)
        except InputError as error:
            on_error(InputError(f"{name}, line {number}: {error}"))
            continue
        # Pairs that were added or removed by hand leave the counts behind.
        if not _FIELDS.keys() <= record.keys() or len(cluster.analogies) != len(cluster):
            bare.setdefault((cluster.unit, cluster.lowercase), []).append((len(clusters), record))
        clusters.append(cluster)
    for settings, records in bare.items():
        found = _completed([clusters[place].pairs for place, _ in records], *settings)
        for (place, record), cluster in zip(records, found, strict=True):
            clusters[place] = replace(
                cluster, **{field: record[field] for field in ("id", "label") if field in record}
            )
    return clusters


def _from_record(record: dict[str, Any]) -> Cluster:
    if record.get("version", FORMAT_VERSION) != FORMAT_VERSION:
        raise InputError(
            f"format version {record['version']!r} is unknown. Open it with a newer Padan."
        )
    pairs = record.get("pairs")
    if not isinstance(pairs, list) or not pairs or not all(map(_is_pair, pairs)):
        raise InputError(
            "a cluster needs `pairs`, each of two different strings. Make one with `padan clusters`."
        )
    for field, kind in _FIELDS.items():
        if field in record and not isinstance(record[field], kind):
            raise InputError(
                f"the field {field!r} holds {type(record[field]).__name__}. Mend it or remove it."
            )
    if not all(isinstance(count, int) for count in record.get("analogies", ())):
        raise InputError("the field 'analogies' holds more than numbers. Mend it or remove it.")
    if not (0 <= record.get("rate", 0) <= 1 and 0 <= record.get("distance", 0) < 2**31):
        raise InputError("the field 'rate' or 'distance' is out of range. Mend it or remove it.")
    if (unit := record.get("unit", "char")) not in UNITS:
        raise InputError(f"unknown unit {unit!r}. Write one of: {', '.join(UNITS)}.")
    return Cluster(
        record.get("id", ""),
        record.get("key", ""),
        tuple((sys.intern(left), sys.intern(right)) for left, right in pairs),
        tuple(record.get("analogies", ())),
        record.get("rate", 0),
        record.get("distance", 0),
        record.get("label", ""),
        unit,
        bool(record.get("lowercase")),
        record.get("kind", ""),
    )


def _is_pair(pair: object) -> bool:
    match pair:
        case [str(left), str(right)]:
            return "" != left.strip() != right.strip() != ""
    return False


def _from_nlg(text: str, name: str, on_error: ErrorHandler) -> Iterator[Pairs]:
    for number, rows in read_tables(text, name, on_error):
        pairs = [normalise(row, "char", lowercase=False) for row in rows]
        differences = [count_difference(*pair[:2]) for pair in pairs]
        if len(rows[0]) > 2:
            on_error(
                InputError(
                    f"{name}, line {number}: this is a grid, not a cluster. `padan grids` reads it."
                )
            )
        elif any(a == b for a, b in pairs) or any(other != differences[0] for other in differences):
            problem = "its pairs are no formal analogies, since they differ in other letters. Remove the line."
            on_error(InputError(f"{name}, line {number}: {problem}"))
        else:
            surplus = len(pairs[0][0]) - len(pairs[0][1]) or -sum(
                count for _, count in differences[0][:1]
            )
            yield sorted({(b, a) if surplus > 0 else (a, b) for a, b in pairs})


def _completed(clusters: list[Pairs], unit: str, lowercase: bool) -> list[Cluster]:
    """Clusters with all their fields, from their pairs."""
    strings = normalise(
        [string for pairs in clusters for pair in pairs for string in pair], unit, lowercase
    )
    corpus = Corpus(strings, unit, lowercase, sys.maxsize)
    numbers = np.searchsorted(np.array(corpus.strings, object), np.array(strings, object))
    symbols = [symbols_of(string, unit) for string in strings]
    sizes = np.array(list(map(len, clusters)), np.int64)
    firsts = np.cumsum(sizes) - sizes
    analogies, distances = np.zeros(sizes.sum(), np.int64), np.zeros(len(sizes), np.int64)
    for cluster, (first, last) in enumerate(zip(firsts, firsts + sizes, strict=True)):
        left, right = symbols[2 * first : 2 * last : 2], symbols[2 * first + 1 : 2 * last : 2]
        within = np.array(list(map(Indel.distance, left, right)))
        across = cdist(left, left, scorer=Indel.distance) == cdist(
            right, right, scorer=Indel.distance
        )
        analogies[first:last] = (across & (within == within[:, None])).sum(axis=1)
        distances[cluster] = np.bincount(within).argmax()
    return list(
        Clusters(
            corpus, Table(firsts, sizes, distances, numbers[0::2], numbers[1::2], analogies), 1
        )
    )
