"""Reading saved clusters, from Padan's JSONL or from nlg's text.

These two lines give the same cluster:

    {"pairs": [["buku", "bukunya"], ["teh", "tehnya"]]}
    buku : bukunya :: teh : tehnya

Users edit such files by hand, so every field is checked. A record with all its fields is taken as
it stands. One that lacks any is worked out from its pairs, and keeps only its own id and label.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from operator import itemgetter
from sys import intern
from typing import Any

from padan import limits
from padan.analogy.derived_fields import Pairs, clusters_from_pairs
from padan.analogy.nlg_text import CELLS_IN_A_PAIR, ROW_SEPARATOR, is_nlg, read_tables
from padan.analogy.records import FORMAT_VERSION
from padan.analogy.results import Cluster, size_order
from padan.analogy.strings import UNITS, count_difference, normalise
from padan.display import ShownList
from padan.errors import ErrorHandler, InputError, reject
from padan.files.jsonl import json_objects
from padan.files.reading import PathLike, display_name, read_texts

Record = dict[str, Any]

# The fields that can be worked out from the pairs, and what each must hold if it is given.
_DERIVED_FIELDS: dict[str, type | tuple[type, ...]] = {
    "id": str,
    "key": str,
    "analogies": list,
    "rate": (int, float),
    "distance": int,
    "label": str,
    "kind": str,
}
# The fields as Padan writes them, in the order of `Cluster`, and the type of each.
_SAVED_FIELDS = itemgetter(*(field.name for field in fields(Cluster)), "version")
_SAVED_TYPES = (str, str, list, list, float, int, str, str, bool, str, int)
# Users name clusters by these, so they survive when the rest is worked out again.
_KEPT_FIELDS = ("id", "label")

# Far above any real distance, and small enough for the kernels' integers.
_DISTANCE_LIMIT = 2**31

_FIRST_OBJECT = re.compile(r"\s*\[?\s*\{")
_LINE_THAT_IS_NO_COMMENT = re.compile(r"^\s*[^#\s]", re.MULTILINE)


def read_clusters(
    paths: PathLike | Iterable[PathLike],
    *,
    encoding: str | None = None,
    max_bytes: int = limits.MAX_BYTES,
    on_error: ErrorHandler = reject,
) -> list[Cluster]:
    """Read the JSONL that `padan clusters` writes, or nlg's text.

    A record needs only `pairs`: what it lacks is worked out. A label that you have changed is kept.

    Args:
        paths: a file or a folder, or several.
        encoding: that of the files, as in `read_corpus`.
        max_bytes: refuse a file that is larger after decompression.
        on_error: called with the error of each broken record, which is then skipped. By default
            the error is raised.

    Returns:
        The clusters, file after file. JSONL keeps its order, and nlg's text comes largest first.

    Raises:
        InputError: if a file cannot be read, is no cluster file, or has a broken record.

    Example:
        >>> with open("mine.jsonl", "w") as file:
        ...     print('{"pairs": [["buku", "bukunya"], ["teh", "tehnya"]]}', file=file)
        >>> [cluster] = padan.read_clusters("mine.jsonl")
        >>> cluster.label, cluster.distance
        ('… : …nya', 3)
    """
    clusters: list[Cluster] = ShownList()
    for path, text in read_texts(paths, encoding, max_bytes, on_error):
        clusters += parse_clusters(text, display_name(path), on_error)
    return clusters


def holds_records(text: str) -> bool:
    """Whether the first record is a cluster's."""
    if not _FIRST_OBJECT.match(text):
        return False
    try:
        _, first = next(json_objects(text, "", reject))
    except InputError:
        return False
    return "pairs" in first


def parse_clusters(text: str, name: str, on_error: ErrorHandler) -> list[Cluster]:
    """The clusters in the text of a file, whose `name` goes into the errors."""
    # A line of nlg's text may start with a brace too.
    if _FIRST_OBJECT.match(text) and (holds_records(text) or not is_nlg(text)):
        return _from_records(text, name, on_error)
    if _LINE_THAT_IS_NO_COMMENT.search(text) and ROW_SEPARATOR not in text:
        remedy = "Make one with `padan clusters CORPUS -o clusters.jsonl`."
        on_error(InputError(f"{name}: not a cluster file. {remedy}"))
        return []
    all_pairs = list(_pairs_from_nlg(text, name, on_error))
    clusters = clusters_from_pairs(all_pairs, "char", lowercase=False)
    return sorted(clusters, key=size_order)


def _from_records(text: str, name: str, on_error: ErrorHandler) -> list[Cluster]:
    clusters: list[Cluster] = []
    # By unit and `lowercase`, the records that must be completed, each under its place in the list.
    incomplete: dict[tuple[str, bool], dict[int, Record]] = defaultdict(dict)
    for origin, given in json_objects(text, name, on_error):
        if as_saved := _as_saved(given):
            clusters.append(as_saved)
            continue
        record = {field: value for field, value in given.items() if value is not None}
        try:
            _check_record(record)
        except InputError as error:
            on_error(InputError(f"{name}, {origin}: {error}"))
            continue

        cluster = _as_cluster(record)
        has_all_fields = _DERIVED_FIELDS.keys() <= record.keys()
        # Pairs that were added or removed by hand leave the counts behind.
        if not has_all_fields or len(cluster.analogies) != len(cluster):
            incomplete[cluster.unit, cluster.lowercase][len(clusters)] = record
        clusters.append(cluster)

    for (unit, lowercase), records in incomplete.items():
        all_pairs: list[Pairs] = [clusters[place].pairs for place in records]
        completed = clusters_from_pairs(all_pairs, unit, lowercase)
        for (place, record), cluster in zip(records.items(), completed, strict=True):
            kept = {field: record[field] for field in _KEPT_FIELDS if field in record}
            clusters[place] = replace(cluster, **kept)
    return clusters


def _as_saved(record: Record) -> Cluster | None:
    """The cluster of a record that is just as Padan writes it, which takes few checks; or None."""
    try:
        values = _SAVED_FIELDS(record)
        id_, key, pairs, analogies, rate, distance, label, unit, lowercase, kind, version = values
        is_usual = (
            tuple(map(type, values)) == _SAVED_TYPES
            and version == FORMAT_VERSION
            and unit in UNITS
            and 0 <= rate <= 1
            and 0 <= distance < _DISTANCE_LIMIT
            and len(analogies) == len(pairs) > 0
            and type(sum(analogies)) is int
        )
        kept = []
        for pair in pairs:
            left, right = pair
            is_usual = is_usual and type(pair) is list and "" != left.strip() != right.strip() != ""
            kept.append((intern(left), intern(right)))
    except (KeyError, TypeError, ValueError, AttributeError):
        return None
    if not is_usual:
        return None
    unit, kind = intern(unit), intern(kind)
    return Cluster(
        id_, key, tuple(kept), tuple(analogies), rate, distance, label, unit, lowercase, kind
    )


def _check_record(record: Record) -> None:
    version = record.get("version", FORMAT_VERSION)
    if version != FORMAT_VERSION:
        raise InputError(f"format version {version!r} is unknown. Open it with a newer Padan.")

    pairs = record.get("pairs")
    if not isinstance(pairs, list) or not pairs or not all(map(_is_pair, pairs)):
        raise InputError(
            "a cluster needs `pairs`, each of two different strings. "
            "Make one with `padan clusters`."
        )

    for field, expected_type in _DERIVED_FIELDS.items():
        if field in record and not isinstance(record[field], expected_type):
            found_type = type(record[field]).__name__
            raise InputError(f"the field {field!r} holds {found_type}. Mend it or remove it.")

    counts = record.get("analogies", ())
    if not all(isinstance(count, int) for count in counts):
        raise InputError("the field 'analogies' holds more than numbers. Mend it or remove it.")

    rate = record.get("rate", 0)
    distance = record.get("distance", 0)
    if not (0 <= rate <= 1 and 0 <= distance < _DISTANCE_LIMIT):
        raise InputError("the field 'rate' or 'distance' is out of range. Mend it or remove it.")

    unit = record.get("unit", "char")
    if unit not in UNITS:
        raise InputError(f"unknown unit {unit!r}. Write one of: {', '.join(UNITS)}.")


def _is_pair(pair: object) -> bool:
    """Whether it is two different strings, of which neither is blank."""
    match pair:
        case [str(left), str(right)]:
            left = left.strip()
            right = right.strip()
            return bool(left and right) and left != right
    return False


def _as_cluster(record: Record) -> Cluster:
    """The checked record as it stands, with blanks for the fields that it lacks."""
    # A string is in many clusters, and is kept in memory only once.
    pairs = tuple((intern(left), intern(right)) for left, right in record["pairs"])
    return Cluster(
        id=record.get("id", ""),
        key=record.get("key", ""),
        pairs=pairs,
        analogies=tuple(record.get("analogies", ())),
        rate=record.get("rate", 0),
        distance=record.get("distance", 0),
        label=record.get("label", ""),
        unit=record.get("unit", "char"),
        lowercase=bool(record.get("lowercase")),
        kind=record.get("kind", ""),
    )


def _pairs_from_nlg(text: str, name: str, on_error: ErrorHandler) -> Iterator[Pairs]:
    """The pairs of each line, sorted and turned as a search would give them."""
    for number, rows in read_tables(text, name, on_error):
        where = f"{name}, line {number}"
        if len(rows[0]) > CELLS_IN_A_PAIR:
            on_error(InputError(f"{where}: this is a grid, not a cluster. `padan grids` reads it."))
            continue

        pairs = [normalise(row, "char", lowercase=False) for row in rows]
        differences = {count_difference(left, right) for left, right in pairs}
        if len(differences) > 1 or any(left == right for left, right in pairs):
            problem = "its pairs are no formal analogies, since they differ in other letters."
            on_error(InputError(f"{where}: {problem} Remove the line."))
            continue

        if _is_backwards(*pairs[0]):
            yield sorted({(right, left) for left, right in pairs})
        else:
            yield sorted({(left, right) for left, right in pairs})


def _is_backwards(left: str, right: str) -> bool:
    """Whether a search would give this pair the other way round, as for `tehnya : teh`."""
    if len(left) != len(right):
        return len(left) > len(right)
    difference = count_difference(left, right)
    if not difference:
        return False
    # At equal length, the left string has more of the first letter in whose count the two differ.
    _, surplus_on_left = difference[0]
    return surplus_on_left < 0
