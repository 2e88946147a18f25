"""The table of views. `padan.to_html` goes by it, and the explorer can draw all that it lists.

To add a view, write `NAME.py` and its script `NAME.js` in this folder, and give it a line here.
`grids` is a short one to start from.

    NAME.py   defines `NAME_view(results, limit)`, which returns `{"view": "NAME", …}` to draw
    NAME.js   defines `NAMEView(data)`, which returns an element

`padan.to_html` then shows that class of results, and so does Jupyter if the class is a `Shown` of
`padan/display.py`. A command or a job of the server that makes such results writes `to_html` of
them.
"""

from typing import NamedTuple


class Listing(NamedTuple):
    """The name of the class whose results a view shows, and the title of its page."""

    kind: str
    title: str


# An empty list of results gets the first view.
VIEWS = {
    "clusters": Listing("Cluster", "Analogy clusters"),
    "features": Listing("Feature", "Features"),
    "extensions": Listing("Extension", "Allomorphs and reduplication"),
    "grids": Listing("Grid", "Grids"),
    "paradigms": Listing("Paradigm", "Paradigms"),
    "inflections": Listing("Inflection", "Inflected forms"),
    "chains": Listing("Document", "Coreference chains"),
    "scores": Listing("Scores", "Scores"),
    "quotes": Listing("Quote", "Who said what"),
    "rewritten": Listing("Rewritten", "Rewritten text"),
    "entities": Listing("NamedEntity", "Entities"),
}
