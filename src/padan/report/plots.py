"""The paper's three figures, for any corpus."""

import logging
import textwrap
import warnings
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, BinaryIO

from matplotlib import font_manager, rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from padan.analogy.space.space import FeatureSpace
from padan.errors import InputError
from padan.report.summary import headline
from padan.report.terminal import counted, plain

log = logging.getLogger("padan")

_BLUE, _ORANGE, _GREY = "#0072b2", "#d55e00", "#555555"
_EXAMPLES = 4
_WIDTH = 36
_SIGNS = {-1: "−1", 0: "0", 1: "+1"}


def plot_summary(summary: dict[str, Any]) -> Figure:
    """The paper's Figures 2 and 3, from the result of `summarise`."""
    figure = Figure((11, 4.2), layout="constrained")
    figure.suptitle(headline(summary))
    sizes, counts = figure.subplots(1, 2)
    rows = summary["by_distance"]
    sizes.bar([row["distance"] for row in rows], [row["largest"] for row in rows], color=_BLUE)
    sizes.set(title="Size of the largest cluster", ylabel="Pairs")
    sizes.yaxis.set_major_locator(MaxNLocator(integer=True))
    for name, label, colour, marker in (
        ("small", "Two pairs", _BLUE, "o"),
        ("large", "Larger", _ORANGE, "s"),
    ):
        points = [row for row in rows if row[name]]
        counts.scatter(
            [p["distance"] for p in points],
            [p[name] for p in points],
            14,
            colour,
            marker=marker,
            label=label,
        )
    counts.set(
        title="Number of clusters",
        ylabel="Clusters",
        ylim=(0.7, 2 * max([5, *(r["small"] + r["large"] for r in rows)])),
        yscale="log",
    )
    counts.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    counts.tick_params(axis="y", which="minor", labelleft=False)
    counts.legend(frameon=False)
    for axes in (sizes, counts):
        axes.set(xlabel="Distance", xlim=(0, None))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.spines[["top", "right"]].set_visible(False)
    return figure


def plot_map(space: FeatureSpace, strings: Iterable[str]) -> Figure:
    """The paper's Figure 1: the strings in a space of one to three dimensions. Each cell shows how many fall in it,
    and the shortest. The first dimension runs across, the second up, and the third from panel to panel."""
    if not 1 <= len(space.clusters) <= 3:
        raise InputError(
            f"A map takes one to three clusters, not {len(space.clusters)}. Choose them with --cluster."
        )
    given = [string.strip() for string in dict.fromkeys(strings) if string.strip()]
    cells = defaultdict(list)
    for string, vector in zip(given, space.project(given).toarray().tolist(), strict=True):
        cells[tuple([*vector, 0, 0][:3])].append(string)
    labels = [cluster.label for cluster in space.clusters]
    layers = (1, 0, -1) if len(labels) == 3 else (0,)
    heights = (-1, 0, 1) if len(labels) > 1 else (0,)
    with rc_context({"text.parse_math": False, "font.family": _fonts_for("".join(given + labels))}):
        figure = Figure((11, (1.3 * len(heights) + 0.9) * len(layers)), layout="constrained")
        for axes, layer in zip(
            figure.subplots(len(layers), squeeze=False)[:, 0], layers, strict=True
        ):
            for across in (-1, 0, 1):
                for up in heights:
                    _draw_cell(axes, across, up, cells[across, up, layer], len(given))
            axes.set(xlim=(-1.5, 1.5), ylim=(heights[0] - 0.5, heights[-1] + 0.5))
            axes.set_xticks((-1, 0, 1), _ticks(labels[0], 40))
            axes.set_yticks(*((heights, _ticks(labels[1], 16)) if len(labels) > 1 else ((),)))
            axes.set_title(
                _ticks(labels[2], 80)[layer + 1].replace("\n", "   ") if len(labels) == 3 else ""
            )
            axes.spines[:].set_visible(False)
            axes.tick_params(length=0)
    return figure


def save(figure: Figure, file: BinaryIO, kind: str) -> None:
    """In SVG text stays text, which the viewer's own fonts draw."""
    with (
        rc_context({"svg.fonttype": "none", "svg.hashsalt": "padan"}),
        warnings.catch_warnings(record=True) as caught,
    ):
        warnings.simplefilter("always")
        figure.savefig(
            file, format=kind, dpi=150, metadata={"Date": None} if kind == "svg" else None
        )
    if kind == "png" and any("missing from" in str(warning.message) for warning in caught):
        log.warning(
            "No installed font has all of these characters. Write SVG, or install a Noto font for the script."
        )


def _draw_cell(axes: Axes, across: int, up: int, strings: list[str], total: int) -> None:
    shade = 0.02 + 0.3 * (len(strings) / max(1, total)) ** 0.5
    axes.add_patch(
        Rectangle(
            (across - 0.49, up - 0.48),
            0.98,
            0.96,
            color=_BLUE if strings else _GREY,
            alpha=shade,
            lw=0,
        )
    )
    if strings:
        axes.text(
            across - 0.45,
            up + 0.4,
            counted(len(strings), "string"),
            va="top",
            fontsize=8,
            color=_GREY,
        )
        shortest = sorted(strings, key=lambda string: (len(string), string))[:_EXAMPLES]
        lines = (plain(s if len(s) <= _WIDTH else s[: _WIDTH - 1] + "…").plain for s in shortest)
        axes.text(across - 0.45, up + 0.23, "\n".join(lines), va="top", fontsize=9.5, clip_on=True)


def _ticks(label: str, width: int) -> list[str]:
    left, _, right = plain(label).plain.partition(" : ")
    sides = {-1: left if left.strip("… .") else "without", 0: "neither", 1: right}
    return [
        f"{sign}\n{textwrap.fill(sides[value], width, max_lines=3, placeholder=' …')}"
        for value, sign in _SIGNS.items()
    ]


def _fonts_for(text: str) -> list[str]:
    """Matplotlib's own font, and such installed ones as have the characters that it lacks."""
    missing, families = set(map(ord, text)), []
    for entry in sorted(
        font_manager.fontManager.ttflist,
        key=lambda e: (e.name != "DejaVu Sans", "Sans" not in e.name, e.name),
    ):
        if missing and entry.name not in families and not entry.name.startswith("Last Resort"):
            held = missing.intersection(font_manager.get_font(entry.fname).get_charmap())
            families += [entry.name] * bool(held)
            missing -= held
    return [*families, "sans-serif"]
