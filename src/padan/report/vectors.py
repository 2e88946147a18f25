"""The result of `padan project`: as JSONL, as a sparse matrix file, or as tables of features."""

import io
import json
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import BinaryIO, TextIO

import numpy as np
from rapidfuzz.distance import Indel

from padan.analogy.space.evidence import Evidence
from padan.analogy.space.space import FeatureSpace
from padan.files.jsonl import escape_line_ends, json_lines
from padan.report.terminal import console_for, new_table, plain, print_remainder

# The strings that are projected at a time.
_CHUNK = 4096
# In a NumPy array every label takes the room of the longest.
_LONGEST_LABEL = 200


def vector_lines(space: FeatureSpace, strings: Sequence[str]) -> Iterator[str]:
    """A line such as `{"text": "bukunya", "features": {"3fa9…": 1}}` for each string.

    A string may have thousands of features, and `json.dumps` would then take longer than the
    projection. So each possible entry is written once, and the lines are put together from those.
    """
    entries = np.empty((len(space.clusters), 2), object)
    for column, cluster in enumerate(space.clusters):
        key = json.dumps(cluster.id)
        entries[column] = f"{key}: -1", f"{key}: 1"

    for chunk_start in range(0, len(strings), _CHUNK):
        chunk = strings[chunk_start : chunk_start + _CHUNK]
        vectors = space.project(chunk)
        is_right = (vectors.data > 0).astype(np.int8)
        chosen = entries[vectors.indices, is_right].tolist()
        bounds = pairwise(vectors.indptr.tolist())
        for string, (start, end) in zip(chunk, bounds, strict=True):
            text = escape_line_ends(json.dumps(string, ensure_ascii=False))
            features = ", ".join(chosen[start:end])
            yield f'{{"text": {text}, "features": {{{features}}}}}\n'


def explained_lines(space: FeatureSpace, strings: Sequence[str]) -> Iterator[str]:
    """The lines of `vector_lines`, each with the evidence for its features."""
    for string in strings:
        features = {}
        evidence = {}
        for each in space.explain(string):
            features[each.cluster.id] = each.side
            evidence[each.cluster.id] = {
                "label": each.cluster.label,
                "counterpart": each.counterpart,
                "witness": each.witness,
            }
        yield from json_lines([{"text": string, "features": features, "evidence": evidence}])


def save_npz(space: FeatureSpace, strings: Sequence[str], file: BinaryIO) -> None:
    """What `scipy.sparse.save_npz` writes, with two more arrays: the columns' ids and labels."""
    vectors = space.project(strings)
    ids = [cluster.id for cluster in space.clusters]
    labels = [cluster.label[:_LONGEST_LABEL] for cluster in space.clusters]
    # An archive is written with steps back, which a compressed output cannot take.
    archive = io.BytesIO()
    np.savez_compressed(
        archive,
        format=b"csr",
        ids=np.array(ids, str),
        labels=np.array(labels, str),
        data=vectors.data,
        indices=vectors.indices,
        indptr=vectors.indptr,
        shape=vectors.shape,
    )
    file.write(archive.getbuffer())


def print_evidence(space: FeatureSpace, strings: Sequence[str], file: TextIO, rows: int) -> None:
    """A table for each string."""
    console = console_for(file)
    for string in filter(str.strip, strings):
        found = in_reading_order(space.explain(string))
        table = new_table(">Side", "Feature", "Counterpart", ">Pairs")
        for evidence in found[:rows]:
            counterpart = plain(evidence.counterpart)
            if evidence.member:
                counterpart.append(" (in the corpus)", "dim")
            label = plain(evidence.cluster.label)
            table.add_row(f"{evidence.side:+}", label, counterpart, f"{len(evidence.cluster):,}")

        console.print(plain(string, "bold"))
        console.print(table if found else "It joins no cluster.")
        print_remainder(file, rows, len(found), "feature")
        console.print()


def in_reading_order(evidence: list[Evidence]) -> list[Evidence]:
    """What the string has comes before what it could take."""
    return sorted(evidence, key=_only_lacks)


def _only_lacks(evidence: Evidence) -> bool:
    """Whether the string joins the cluster only since something could be added to it.

    Nearly any sentence could take `, please`, so that says little about it.
    """
    if evidence.member or evidence.cluster.kind == "substitution":
        return False
    added = len(evidence.counterpart) - len(evidence.text)
    return Indel.distance(evidence.text, evidence.counterpart) == added
