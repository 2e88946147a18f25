"""How results show in a notebook: as their HTML report, in a frame of its own.

The frame keeps the report's scripts and styles apart from the notebook's.
"""

from html import escape
from typing import TypeVar

import padan

Item = TypeVar("Item")

# A notebook stores all that it shows, so a cell has only so many clusters, grids or documents.
_IN_A_CELL = 1_000
_FRAME_STYLE = "width: 100%; height: 34rem; border: 0; resize: vertical"


class Shown:
    """A result that a notebook shows as its report."""

    __slots__ = ()

    def _repr_html_(self) -> str | None:
        # An empty list has no report, and shows as `[]`.
        if isinstance(self, list) and not self:
            return None
        page = escape(padan.to_html(self, limit=_IN_A_CELL))
        attributes = f'title="Padan" sandbox="allow-scripts" style="{_FRAME_STYLE}"'
        return f'<iframe {attributes} srcdoc="{page}"></iframe>'


class ShownList(Shown, list[Item]):
    """A list of results that a notebook shows as one report."""
