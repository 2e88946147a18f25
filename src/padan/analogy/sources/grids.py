"""Grids from any file that can give them.

Beside a corpus and saved clusters, there are two more kinds of file:

    walk <tab> walked <tab> V;PST                     UniMorph's inflections, to build grids from
    buku : bukunya : None :: teh : tehnya : teh-teh   grids in nlg's text, taken as they stand

In Python, `inflection_grids`, `read_grids` and `grids` each take one kind.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from padan.analogy.morphology import reading, unimorph
from padan.analogy.morphology.api import grids, inflection_grids
from padan.analogy.morphology.grid import Grid
from padan.analogy.results import Cluster
from padan.analogy.sources.reader import Reader
from padan.analogy.sources.source import Gathered, Source, holds_clusters
from padan.files.reading import PathLike, display_name
from padan.runtime.workers import Progress


class Material(NamedTuple):
    """What the files held, by kind."""

    finished: list[Grid]
    inflections: list[tuple[str, str, str]]
    source: Source


def grids_of(
    material: Material,
    saturation: float | None,
    clusters_of: Callable[[Source], Sequence[Cluster]],
    bar: Callable[[str], AbstractContextManager[Progress | None]],
) -> list[Grid]:
    """The finished grids, then those of the inflections, then those of the source's clusters.

    With no `saturation`, every finished grid is kept, and new ones get the default of `grids`.
    `clusters_of` searches or selects. `bar` shows the progress of a named stage.
    """
    finished, inflections, source = material
    found = [grid for grid in finished if grid.saturation >= (saturation or 0)]
    settings = {} if saturation is None else {"saturation": saturation}
    found += inflection_grids(inflections, **settings)
    if source.strings or not (finished or inflections):
        clusters = clusters_of(source)
        with bar("Building grids") as progress:
            found += grids(clusters, corpus=source.strings, progress=progress, **settings)
    return found


def read_material(paths: Iterable[PathLike], reader: Reader) -> Material:
    reader.check(other_formats=["nlg", "unimorph"])
    finished: list[Grid] = []
    inflections: list[tuple[str, str, str]] = []
    gathered = Gathered(reader)
    for path, text in reader.texts(paths):
        name = display_name(path)
        if _holds_inflections(text, reader):
            inflections += unimorph.parse_inflections(text, name, reader.on_error)
        elif holds_clusters(path, text, reader) and reading.holds_grids(text):
            # nlg writes clusters and grids alike, and only the shape of a line tells them apart.
            finished += reading.parse_grids(text, name, reader.on_error)
        else:
            gathered.add_files(name, [(path, text)])
    return Material(finished, inflections, gathered.source())


def _holds_inflections(text: str, reader: Reader) -> bool:
    if reader.input_format:
        return reader.input_format == "unimorph"
    return not reader.column and unimorph.holds_inflections(text)
