"""Choosing among clusters that were found earlier: by size, or by name.

A cluster's name is its id, its key or its label. The gaps of a label are hard to type, so
`He : She` and `He ... : She ...` both name the cluster `He … : She …`.
"""

from collections.abc import Iterable, Sequence

from padan.analogy.api import check_selection
from padan.analogy.results import Cluster, largest_first
from padan.errors import InputError


def select_clusters(
    clusters: Iterable[Cluster],
    *,
    min_size: int = 2,
    top: int | None = None,
    names: str | Iterable[str] = (),
) -> list[Cluster]:
    """Choose clusters by their size, or else by their ids or labels.

    Args:
        clusters: the clusters to choose from, in any order.
        min_size: keep clusters with at least this many pairs.
        top: keep this many of the largest clusters.
        names: ids, keys or labels. A label's `…` may be left out. If several clusters have a
            name, the largest is chosen. With any name, `min_size` and `top` have no effect.

    Returns:
        The named clusters in the order of `names`. Without names, the clusters largest first.

    Raises:
        InputError: no cluster has one of the names, `min_size` is below 2, or `top` is below 1.

    Example:
        >>> found = padan.clusters(padan.read_corpus("examples/travel.txt"))
        >>> [cluster.label for cluster in padan.select_clusters(found, names=["He : She"])]
        ['He … : She …']
        >>> len(padan.select_clusters(found, top=3))
        3
    """
    check_selection(min_size, None, 1, top)
    ordered = largest_first(clusters)
    wanted = [names] if isinstance(names, str) else list(names)
    if wanted:
        return [_cluster_named(name, ordered) for name in wanted]
    large_enough = [cluster for cluster in ordered if len(cluster) >= min_size]
    return large_enough[:top]


def _cluster_named(name: str, clusters: Sequence[Cluster]) -> Cluster:
    # An exact name comes first, since two labels may differ only in their gaps.
    for cluster in clusters:
        if name in (cluster.id, cluster.key, cluster.label):
            return cluster
    words = _without_gaps(name)
    for cluster in clusters:
        if _without_gaps(cluster.label) == words:
            return cluster
    raise InputError(
        f"No cluster has the id or label {name!r}. `padan features CLUSTERS` lists them."
    )


def _without_gaps(label: str) -> list[str]:
    """`He … : She …` gives `["He", ":", "She"]`."""
    return label.replace("...", " ").replace("…", " ").split()
