"""How results show in a notebook: as their report, in a frame that keeps its scripts and styles apart."""

from html import escape
from typing import TypeVar

import padan

Item = TypeVar("Item")

_IN_A_CELL = 1_000
"""Clusters, grids or documents. A notebook stores all that it shows."""


class Shown:
    __slots__ = ()

    def _repr_html_(self) -> str | None:
        if isinstance(self, list) and not self:
            return None
        page = escape(padan.to_html(self, limit=_IN_A_CELL))
        style = "width: 100%; height: 34rem; border: 0; resize: vertical"
        return f'<iframe title="Padan" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'


class ShownList(Shown, list[Item]):
    """A list of clusters, grids or documents."""
