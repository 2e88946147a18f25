"""The statistics of the paper's section 5.2."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from padan.analogy.results import Cluster, Clusters


def summarise(clusters: Iterable[Cluster]) -> dict[str, Any]:
    """The numbers of `clusters`, of `small` ones (two pairs) and of `large` ones, the `largest` one's size and
    distance, and under `by_distance` the same for each distance: the paper's Figures 2 and 3."""
    if isinstance(clusters, Clusters):
        sizes, distances = clusters._table.sizes, clusters._table.distance
    else:
        sizes, distances = (
            np.array([(len(c), c.distance) for c in clusters], np.int64).reshape(-1, 2).T
        )
    rows = []
    for distance in np.unique(distances).tolist():
        own = sizes[distances == distance]
        large = int((own > 2).sum())
        rows.append(
            {
                "distance": distance,
                "small": len(own) - large,
                "large": large,
                "largest": int(own.max()),
            }
        )
    largest = max(rows, key=lambda row: row["largest"], default=None)
    return {
        "clusters": len(sizes),
        "small": sum(row["small"] for row in rows),
        "large": sum(row["large"] for row in rows),
        "largest": largest and {"size": largest["largest"], "distance": largest["distance"]},
        "by_distance": rows,
    }
