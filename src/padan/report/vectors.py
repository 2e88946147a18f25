"""Projections as JSONL, as a sparse matrix file, or as a readable list of features."""

import json
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import BinaryIO, TextIO

import numpy as np
from rapidfuzz.distance import Indel

from padan.analogy.space.space import Evidence, FeatureSpace
from padan.files.jsonl import escape_line_ends, json_lines
from padan.report.terminal import console_for, new_table, plain, print_remainder

_CHUNK = 4096


def vector_lines(space: FeatureSpace, strings: Sequence[str]) -> Iterator[str]:
    entries = np.array(
        [f"{json.dumps(c.id)}: {value}" for c in space.clusters for value in (-1, 1)], object
    )
    for start in range(0, len(strings), _CHUNK):
        chunk = strings[start : start + _CHUNK]
        vectors = space.project(chunk)
        values = entries[2 * vectors.indices + (vectors.data > 0)].tolist()
        for string, (first, last) in zip(chunk, pairwise(vectors.indptr.tolist()), strict=True):
            text = escape_line_ends(json.dumps(string, ensure_ascii=False))
            yield f'{{"text": {text}, "features": {{{", ".join(values[first:last])}}}}}\n'


def explained_lines(space: FeatureSpace, strings: Sequence[str]) -> Iterator[str]:
    for string in strings:
        found = space.explain(string)
        features = {evidence.cluster.id: evidence.side for evidence in found}
        evidence = {
            each.cluster.id: {
                "label": each.cluster.label,
                "counterpart": each.counterpart,
                "witness": each.witness,
            }
            for each in found
        }
        yield from json_lines([{"text": string, "features": features, "evidence": evidence}])


def save_npz(space: FeatureSpace, strings: Sequence[str], file: BinaryIO) -> None:
    """What `scipy.sparse.save_npz` writes, with the columns' `ids` and `labels` as two more arrays."""
    vectors = space.project(strings)
    matrix = {
        "data": vectors.data,
        "indices": vectors.indices,
        "indptr": vectors.indptr,
        "shape": vectors.shape,
    }
    ids = np.array([cluster.id for cluster in space.clusters], str)
    labels = np.array(
        [cluster.label[:200] for cluster in space.clusters], str
    )  # Each takes the longest one's room.
    np.savez_compressed(file, format=b"csr", ids=ids, labels=labels, **matrix)


def _only_lacks(evidence: Evidence) -> bool:
    lacks = Indel.similarity(evidence.text, evidence.counterpart) == 2 * len(evidence.text)
    return lacks and not evidence.member and evidence.cluster.kind != "substitution"


def print_evidence(space: FeatureSpace, strings: Sequence[str], file: TextIO, rows: int) -> None:
    """What a string has comes before what it could take."""
    console = console_for(file)
    for string in filter(str.strip, strings):
        found = sorted(space.explain(string), key=_only_lacks)
        table = new_table(">Side", "Feature", "Counterpart", ">Pairs")
        for evidence in found[:rows]:
            counterpart = plain(evidence.counterpart).append(
                " (in the corpus)" * evidence.member, "dim"
            )
            table.add_row(
                f"{evidence.side:+}",
                plain(evidence.cluster.label),
                counterpart,
                f"{len(evidence.cluster):,}",
            )
        console.print(plain(string, "bold"))
        console.print(table if found else "It joins no cluster.")
        print_remainder(file, rows, len(found), "feature")
        console.print()
