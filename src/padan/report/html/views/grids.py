"""The data of the view of grids, which `grids.js` draws."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from padan import limits
from padan.report.html.views.data import View, left_out

if TYPE_CHECKING:
    from padan import Grid

# Each empty cell is an equation to solve, so the cells are bounded too: by this share of the limit,
# but never by fewer than the second figure.
_CELLS_FOR_A_GRID = 0.5
_LEAST_ROOM_FOR_CELLS = 5_000


def grids_view(grids: Sequence["Grid"], limit: int = limits.IN_A_PAGE) -> View:
    records = []
    room_for_cells = max(_LEAST_ROOM_FOR_CELLS, _CELLS_FOR_A_GRID * limit)
    for grid in grids[:limit]:
        if room_for_cells <= 0:
            break
        records.append(grid.to_dict())
        room_for_cells -= len(grid.cells) * len(grid.columns)
    return {"view": "grids", "grids": records, "notes": left_out(records, grids, "grids")}
