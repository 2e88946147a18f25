"""`padan grids`"""

from typing import Annotated

from typer import Option

import padan
from padan import limits
from padan.cli import options
from padan.cli.sources import Reader, Source
from padan.cli.startup import load_numba_without_blas
from padan.cli.streams import broken_records, choose_format, log, open_output
from padan.files.reading import display_name


def grids(
    files: options.Sources,
    output: options.Output = None,
    output_format: Annotated[str | None, options.formats("table|jsonl|tsv|nlg|html")] = None,
    saturation: Annotated[
        float | None, Option(metavar="SHARE", help="The least share of filled cells. Default: 0.5.")
    ] = None,
    rows: options.Rows = 8,
    min_size: options.MinSize = 2,
    top: options.Top = limits.DIMENSIONS,
    unit: options.Unit = "char",
    split: options.Split = "lines",
    lowercase: options.Lowercase = False,
    jobs: options.Jobs = None,
    input_format: Annotated[
        str | None,
        Option(
            metavar="FORMAT",
            help="text, counts, csv, tsv, jsonl, nlg or unimorph (lemma, form, features).",
        ),
    ] = None,
    column: options.Column = None,
    encoding: options.Encoding = None,
    keep_going: options.KeepGoing = False,
    max_bytes: options.MaxBytes = limits.MAX_BYTES,
) -> None:
    """Build paradigm tables, with predicted fillers for their empty cells."""
    kind = choose_format(output_format, output, ("jsonl", "tsv", "nlg", "html", "table"))
    with broken_records(keep_going) as on_error, open_output(output) as file:
        load_numba_without_blas()
        from padan.analogy.morphology import reading
        from padan.report.grids import write_grids

        reader = Reader(split, input_format, column, encoding, max_bytes, on_error)
        source, inflections, found = Source(), [], []
        for path, text in reader.texts(files, ["nlg", "unimorph"]):
            if input_format == "unimorph" or (
                not input_format and not column and reading.holds_inflections(text)
            ):
                inflections += list(reading.parse_inflections(text, display_name(path), on_error))
            elif reader.holds_clusters(path, text) and reading.holds_grids(text):
                given = reading.parse_grids(text, display_name(path), on_error)
                found += [grid for grid in given if grid.saturation >= (saturation or 0)]
            else:
                source.add(path, text, reader)
        share = {} if saturation is None else {"saturation": saturation}
        found += padan.inflection_grids(inflections, **share)
        if source.strings or source.saved:
            found += padan.grids(source.clusters(min_size, top, unit, lowercase, jobs), **share)
        write_grids(found, file, kind, rows)
        if not found:
            log.warning("No grids found.")
