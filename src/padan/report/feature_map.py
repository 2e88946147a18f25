"""Drawing the map of `padan.plot_map`.

A string has the value −1, 0 or +1 on each cluster, so a map of two clusters is a board of nine
cells. A third cluster gives three such panels, one below the other. Each cell is one unit wide and
high, and its centre is at its two values.
"""

import textwrap
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from matplotlib import font_manager, rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from padan.analogy.oppositions.sides import Sides, sides_of
from padan.analogy.space.space import FeatureSpace
from padan.report.colours import BLUE, GREY
from padan.report.terminal import counted, plain

MOST_DIMENSIONS = 3

_VALUES = (-1, 0, 1)
_SIGNS = {-1: "−1", 0: "0", 1: "+1"}

# In inches.
_FIGURE_WIDTH = 11
_ROW_HEIGHT = 1.3
_ROOM_FOR_LABELS = 0.9

# From a cell's centre. The box is a little smaller than the cell, which leaves a white line.
_HALF_A_CELL = 0.5
_HALF_BOX_WIDTH = 0.49
_HALF_BOX_HEIGHT = 0.48
_TEXT_INDENT = -0.45
_COUNT_HEIGHT = 0.4
_EXAMPLES_HEIGHT = 0.23

# The opacity of an empty cell, and what is added for a cell that holds all strings.
_LEAST_SHADE = 0.02
_SHADE_RANGE = 0.3

_EXAMPLES = 4
# In characters.
_LONGEST_EXAMPLE = 36
_LABEL_WIDTH_ACROSS = 40
_LABEL_WIDTH_UP = 16
_TITLE_WIDTH = 80

_OWN_FONT = "DejaVu Sans"
# Matplotlib ships this font, which draws a box for every character.
_PLACEHOLDER_FONT = "Last Resort"

# A string's values across, up, and from panel to panel.
Place = tuple[int, ...]


def draw_map(space: FeatureSpace, strings: list[str]) -> Figure:
    cells = _cells(space, strings)
    dimensions = list(sides_of(space.clusters))
    rows = _VALUES if len(dimensions) > 1 else (0,)
    panels = _VALUES[::-1] if len(dimensions) == MOST_DIMENSIONS else (0,)

    all_text = "".join([*strings, *(cluster.label for cluster in space.clusters)])
    # Users' text is no formula, even between two dollar signs.
    settings: dict[Any, Any] = {"text.parse_math": False, "font.family": _fonts_for(all_text)}
    with rc_context(settings):
        panel_height = _ROW_HEIGHT * len(rows) + _ROOM_FOR_LABELS
        figure = Figure((_FIGURE_WIDTH, panel_height * len(panels)), layout="constrained")
        all_axes = figure.subplots(len(panels), squeeze=False).flat
        for axes, panel in zip(all_axes, panels, strict=True):
            for across in _VALUES:
                for up in rows:
                    _draw_cell(axes, across, up, cells[across, up, panel], len(strings))
            _frame(axes, rows)
            _label(axes, dimensions, panel)
        _show_own_names(figure, space, dimensions)
    return figure


def _cells(space: FeatureSpace, strings: list[str]) -> dict[Place, list[str]]:
    """The strings in each cell. On a dimension that the space lacks, all have the value 0."""
    vectors = space.project(strings).toarray().tolist()
    padding = [0] * (MOST_DIMENSIONS - len(space.clusters))
    cells = defaultdict(list)
    for string, vector in zip(strings, vectors, strict=True):
        cells[*vector, *padding].append(string)
    return cells


def _draw_cell(axes: Axes, across: int, up: int, strings: list[str], total: int) -> None:
    # The root keeps a cell with few strings visible beside the full middle one.
    share = len(strings) / max(1, total)
    shade = _LEAST_SHADE + _SHADE_RANGE * share**0.5
    box = Rectangle(
        (across - _HALF_BOX_WIDTH, up - _HALF_BOX_HEIGHT),
        2 * _HALF_BOX_WIDTH,
        2 * _HALF_BOX_HEIGHT,
        color=BLUE if strings else GREY,
        alpha=shade,
        linewidth=0,
    )
    axes.add_patch(box)
    if not strings:
        return

    left = across + _TEXT_INDENT
    count = counted(len(strings), "string")
    axes.text(left, up + _COUNT_HEIGHT, count, va="top", fontsize=8, color=GREY)

    shortest = sorted(strings, key=lambda string: (len(string), string))[:_EXAMPLES]
    examples = "\n".join(map(_shortened, shortest))
    axes.text(left, up + _EXAMPLES_HEIGHT, examples, va="top", fontsize=9.5, clip_on=True)


def _shortened(string: str) -> str:
    if len(string) > _LONGEST_EXAMPLE:
        string = string[: _LONGEST_EXAMPLE - 1] + "…"
    return plain(string).plain


def _frame(axes: Axes, rows: Sequence[int]) -> None:
    """Show just the cells, with no lines around them."""
    axes.set_xlim(min(_VALUES) - _HALF_A_CELL, max(_VALUES) + _HALF_A_CELL)
    axes.set_ylim(min(rows) - _HALF_A_CELL, max(rows) + _HALF_A_CELL)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)


def _label(axes: Axes, dimensions: list[Sides], panel: int) -> None:
    across, *others = dimensions
    axes.set_xticks(_VALUES, [_meaning(across, value, _LABEL_WIDTH_ACROSS) for value in _VALUES])
    if not others:
        axes.set_yticks(())
        return

    up, *by_panel = others
    axes.set_yticks(_VALUES, [_meaning(up, value, _LABEL_WIDTH_UP) for value in _VALUES])
    if by_panel:
        title = _meaning(by_panel[0], panel, _TITLE_WIDTH)
        axes.set_title(title.replace("\n", "   "))


def _show_own_names(figure: Figure, space: FeatureSpace, dimensions: list[Sides]) -> None:
    """A cluster that the user has renamed, say to `gender`, gives that name to its axis."""
    writers = (figure.supxlabel, figure.supylabel, figure.suptitle)
    for write, cluster, sides in zip(writers, space.clusters, dimensions, strict=False):
        if cluster.label != sides.label:
            write(plain(cluster.label).plain)


def _meaning(sides: Sides, value: int, width: int) -> str:
    """A value, and below it what a string with that value has: `+1` and `…nya`."""
    left_has_words = sides.left.strip("… .")
    meanings = {-1: sides.left if left_has_words else "without", 0: "neither", 1: sides.right}
    text = plain(meanings[value]).plain
    wrapped = textwrap.fill(text, width, max_lines=3, placeholder=" …")
    return f"{_SIGNS[value]}\n{wrapped}"


def _fonts_for(text: str) -> list[str]:
    """Matplotlib's own font, and such installed ones as have the characters that it lacks."""
    missing = set(map(ord, text))
    families = []
    for font in sorted(font_manager.fontManager.ttflist, key=_preference):
        if not missing:
            break
        if font.name in families or font.name.startswith(_PLACEHOLDER_FONT):
            continue
        characters = font_manager.get_font(font.fname).get_charmap()
        if found := missing.intersection(characters):
            families.append(font.name)
            missing -= found
    return [*families, "sans-serif"]


def _preference(font: font_manager.FontEntry) -> tuple[bool, bool, str]:
    """Sorts Matplotlib's own font first, and then those without serifs, which go well with it."""
    return font.name != _OWN_FONT, "Sans" not in font.name, font.name
