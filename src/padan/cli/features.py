"""`padan features`"""

from typing import Annotated

from typer import Option

import padan
from padan import limits
from padan.cli import options
from padan.cli.sources import Reader, Source
from padan.cli.streams import broken_records, choose_format, open_output
from padan.errors import check_choice
from padan.files.jsonl import json_lines


def features(
    files: options.Sources,
    output: options.Output = None,
    output_format: options.Format = None,
    kind: Annotated[
        str | None, Option(metavar="KIND", help="Keep one kind, such as affix or insertion.")
    ] = None,
    role: Annotated[str | None, Option(metavar="grammar|slot", help="Keep one role.")] = None,
    repeats: options.Repeats = False,
    extensions: Annotated[
        bool,
        Option(
            "--extensions",
            help="List allomorphs and full reduplication, which are not formal analogies.",
        ),
    ] = False,
    rows: options.Rows = 30,
    min_size: options.MinSize = 2,
    top: options.Top = limits.DIMENSIONS,
    unit: options.Unit = "char",
    split: options.Split = "lines",
    lowercase: options.Lowercase = False,
    jobs: options.Jobs = None,
    input_format: options.SourceFormat = None,
    column: options.Column = None,
    encoding: options.Encoding = None,
    keep_going: options.KeepGoing = False,
    max_bytes: options.MaxBytes = limits.MAX_BYTES,
) -> None:
    """List each opposition once, with its kind, and a slot's fillers."""
    written = choose_format(output_format, output, ("jsonl", "tsv", "table"))
    check_choice("role", role or "slot", ("grammar", "slot"))
    with broken_records(keep_going) as on_error, open_output(output) as file:
        source = Source.read(
            files, Reader(split, input_format, column, encoding, max_bytes, on_error)
        )
        from padan.analogy.oppositions.kinds import KINDS
        from padan.analogy.results import members_of
        from padan.report import feature_tables as report
        from padan.report.tsv import tsv_lines

        check_choice("kind", kind or KINDS[0], KINDS)
        clusters = source.clusters(min_size, top, unit, lowercase, jobs)
        corpus = members_of(source.saved).union(source.strings)
        if extensions:
            beyond = padan.extensions(clusters, corpus=corpus)
            records, table = (each.to_dict() for each in beyond), report.extension_rows(beyond)
        else:
            found = padan.features(clusters, corpus=corpus, repeats=repeats)
            found = [
                each
                for each in found
                if kind in (None, each.cluster.kind) and role in (None, each.role)
            ]
            records, table = (each.to_dict() for each in found), report.feature_rows(found)
        if written != "table":
            file.writelines(json_lines(records) if written == "jsonl" else tsv_lines(table))
        elif extensions:
            report.print_extensions(beyond, file, rows)
        else:
            report.print_features(found, file, rows)
