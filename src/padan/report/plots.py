"""The three figures of the paper on analogy, for any corpus, and saving them as files."""

import logging
import warnings
from collections.abc import Iterable
from typing import Any, BinaryIO

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from padan.analogy.space.space import FeatureSpace
from padan.errors import InputError
from padan.report.colours import BLUE, ORANGE
from padan.report.feature_map import MOST_DIMENSIONS, draw_map
from padan.report.summary import headline
from padan.settings import setting

log = logging.getLogger("padan")

_SUMMARY_INCHES = (11, 4.2)
_DOTS_PER_INCH = 150
_MARKER_AREA = 14
# The scale of counts is logarithmic. It starts just below 1, and always reaches 10.
_LOWEST_COUNT = 0.7
_LEAST_HIGHEST_COUNT = 10
# The field of the summary, and its name, colour and marker in the legend.
_SERIES = (
    ("small", "Two pairs", BLUE, "o"),
    ("large", "Larger", ORANGE, "s"),
)
# Text stays text, which the viewer's own fonts draw. The salt makes every run give the same file.
_SVG_SETTINGS: dict[Any, str] = {"svg.fonttype": "none", "svg.hashsalt": "padan"}


def plot_summary(summary: dict[str, Any]) -> Figure:
    """The paper's Figures 2 and 3: the size and the number of clusters, at each distance.

    Args:
        summary: the result of `padan.summarise`.

    Returns:
        A Matplotlib figure. Its `savefig` writes it to a file.

    Example:
        >>> clusters = padan.clusters(padan.read_corpus("examples/kata.txt"))
        >>> figure = padan.plot_summary(padan.summarise(clusters))
        >>> [axes.get_title() for axes in figure.axes]
        ['Size of the largest cluster', 'Number of clusters']
    """
    figure = Figure(_SUMMARY_INCHES, layout="constrained")
    figure.suptitle(headline(summary))
    sizes, counts = figure.subplots(1, 2)
    _draw_sizes(sizes, summary["by_distance"])
    _draw_counts(counts, summary["by_distance"])
    for axes in (sizes, counts):
        axes.set(xlabel="Distance", xlim=(0, None))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.spines[["top", "right"]].set_visible(False)
    return figure


def plot_map(space: FeatureSpace, strings: Iterable[str]) -> Figure:
    """The paper's Figure 1: where strings lie along one, two or three clusters.

    The first cluster runs across, the second up, and the third from panel to panel. Each cell shows
    how many strings fall in it, and the shortest of them.

    Args:
        space: a space of one to three clusters.
        strings: the strings to place. Blank and repeated ones are left out.

    Returns:
        A Matplotlib figure. Its `savefig` writes it to a file.

    Raises:
        InputError: if the space has no cluster, or more than three.

    Example:
        >>> words = ["buku", "bukunya", "sepeda", "sepedanya"]
        >>> space = padan.FeatureSpace(padan.clusters(words)[:1])
        >>> figure = padan.plot_map(space, words)
        >>> [tick.get_text().split() for tick in figure.axes[0].get_xticklabels()]
        [['−1', 'without'], ['0', 'neither'], ['+1', '…nya']]
    """
    dimensions = len(space.clusters)
    if not 1 <= dimensions <= MOST_DIMENSIONS:
        raise InputError(
            f"A map takes one to three clusters, not {dimensions}. "
            f"Choose them with {setting('names')}."
        )
    given = [string.strip() for string in dict.fromkeys(strings) if string.strip()]
    return draw_map(space, given)


def save(figure: Figure, file: BinaryIO, kind: str) -> None:
    """Write the figure as `svg` or `png`."""
    metadata = {"Date": None} if kind == "svg" else None
    # Matplotlib warns once for each character that its fonts lack. One note is enough.
    with rc_context(_SVG_SETTINGS), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        figure.savefig(file, format=kind, dpi=_DOTS_PER_INCH, metadata=metadata)

    lacks_glyphs = any("missing from" in str(warning.message) for warning in caught)
    if kind == "png" and lacks_glyphs:
        log.warning(
            "No installed font has all of these characters. "
            "Write SVG, or install a Noto font for the script."
        )


def _draw_sizes(axes: Axes, rows: list[dict[str, int]]) -> None:
    distances = [row["distance"] for row in rows]
    largest = [row["largest"] for row in rows]
    axes.bar(distances, largest, color=BLUE)
    axes.set(title="Size of the largest cluster", ylabel="Pairs")
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))


def _draw_counts(axes: Axes, rows: list[dict[str, int]]) -> None:
    for field, label, colour, marker in _SERIES:
        # A logarithmic scale has no place for a zero.
        distances = [row["distance"] for row in rows if row[field]]
        counts = [row[field] for row in rows if row[field]]
        axes.scatter(distances, counts, _MARKER_AREA, colour, marker=marker, label=label)

    most = max((row["small"] + row["large"] for row in rows), default=0)
    limits = (_LOWEST_COUNT, max(_LEAST_HIGHEST_COUNT, 2 * most))
    axes.set(title="Number of clusters", ylabel="Clusters", ylim=limits, yscale="log")
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.tick_params(axis="y", which="minor", labelleft=False)
    axes.legend(frameon=False)
