"""How many clusters there are, of what sizes and at what distances.

These are the statistics of Lepage and Goh (2009), in section 5.2 and Figures 2 and 3.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from padan.analogy.jit import Array
from padan.analogy.results import Cluster, Clusters
from padan.analogy.table import SMALLEST_CLUSTER


def summarise(clusters: Iterable[Cluster]) -> dict[str, Any]:
    """Count clusters by their size and their distance.

    A cluster is small if it has only two pairs, and large if it has more.

    Args:
        clusters: The clusters, as `padan.clusters` or `padan.read_clusters` gives them.

    Returns:
        A dictionary. `clusters`, `small` and `large` are numbers of clusters. `largest` has the
        `size` and the `distance` of the largest, and is None if there are no clusters.
        `by_distance` has a row for each `distance`, with its numbers of `small` and `large`
        clusters and the size of its `largest`.

    Example:
        >>> words = ["buku", "bukunya", "kopi", "kopinya", "teh", "tehnya"]
        >>> summary = padan.summarise(padan.clusters(words))
        >>> summary["clusters"], summary["largest"]
        (4, {'size': 3, 'distance': 3})
        >>> summary["by_distance"][0]
        {'distance': 3, 'small': 0, 'large': 1, 'largest': 3}
    """
    sizes, distances = _sizes_and_distances(clusters)
    rows = []
    for distance in np.unique(distances).tolist():
        rows.append(_row(distance, sizes[distances == distance]))
    return {
        "clusters": len(sizes),
        "small": sum(row["small"] for row in rows),
        "large": sum(row["large"] for row in rows),
        "largest": _largest(rows),
        "by_distance": rows,
    }


def _sizes_and_distances(clusters: Iterable[Cluster]) -> tuple[Array, Array]:
    if isinstance(clusters, Clusters):
        # There may be millions, so no object is made for each.
        table = clusters._table
        return table.sizes, table.distance
    measures = [(len(cluster), cluster.distance) for cluster in clusters]
    # The shape is given, so that there are two columns even without any clusters.
    rows = np.array(measures, np.int64).reshape(-1, 2)
    sizes, distances = rows.T
    return sizes, distances


def _row(distance: int, sizes: Array) -> dict[str, int]:
    """The row of `by_distance` for the clusters of one distance, which have these sizes."""
    is_large = sizes > SMALLEST_CLUSTER
    large = int(is_large.sum())
    return {
        "distance": distance,
        "small": len(sizes) - large,
        "large": large,
        "largest": int(sizes.max()),
    }


def _largest(rows: list[dict[str, int]]) -> dict[str, int] | None:
    """The size and distance of the largest cluster. Of equals, the least distance is given."""
    if not rows:
        return None
    best = max(rows, key=lambda row: row["largest"])
    return {"size": best["largest"], "distance": best["distance"]}
