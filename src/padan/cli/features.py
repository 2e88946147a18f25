"""`padan features`: each opposition of a corpus or a cluster file, once."""

from typing import Annotated, TextIO

from typer import Option

import padan
from padan import limits
from padan.analogy.sources.reader import Reader
from padan.cli import options
from padan.cli.streams import broken_records, choose_format, open_output
from padan.errors import check_choice
from padan.files.jsonl import json_lines
from padan.report.tsv import tsv_lines
from padan.runtime.progress import progress_bar

_FORMATS = ("jsonl", "tsv", "html", "table")
_ROLES = ("grammar", "slot")


def features(
    files: options.Sources,
    output: options.Output = None,
    output_format: Annotated[str | None, options.formats("table|jsonl|tsv|html")] = None,
    kind: Annotated[
        str | None,
        Option(metavar="KIND", help="Keep one kind, such as affix or insertion."),
    ] = None,
    role: Annotated[str | None, Option(metavar="grammar|slot", help="Keep one role.")] = None,
    repeats: options.Repeats = False,
    extensions: Annotated[
        bool,
        Option(
            "--extensions",
            help="List allomorphs with their environments, and full reduplication.",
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
    max_length: options.MaxLength = limits.MAX_STRING_LENGTH,
    max_group: options.MaxGroup = limits.MAX_GROUP,
) -> None:
    """List each opposition once, the most productive first, with its kind and a slot's fillers."""
    chosen_format = choose_format(output_format, output, _FORMATS)
    if role:
        check_choice("role", role, _ROLES)
    with broken_records(keep_going) as on_error, open_output(output) as file:
        from padan.analogy.oppositions.kinds import KINDS

        source = padan.read_source(
            files,
            split=split,
            input_format=input_format,
            column=column,
            encoding=encoding,
            max_bytes=max_bytes,
            on_error=on_error,
            max_length=max_length,
        )
        if kind:
            check_choice("kind", kind, KINDS)
        with progress_bar("Searching") as progress:
            clusters = source.clusters(
                min_size=min_size,
                top=top,
                unit=unit,
                lowercase=lowercase,
                jobs=jobs,
                progress=progress,
                max_length=max_length,
                max_group=max_group,
            )
        corpus = set(source.strings)
        if extensions:
            beyond = padan.extensions(clusters, corpus=corpus)
            _write_extensions(beyond, file, chosen_format, rows)
            return
        found = padan.features(clusters, corpus=corpus, repeats=repeats)
        if kind is not None:
            found = [feature for feature in found if feature.cluster.kind == kind]
        if role is not None:
            found = [feature for feature in found if feature.role == role]
        if chosen_format != "html":
            _write_features(found, file, chosen_format, rows)
            return

        # The page shows where each string is, if the files are a corpus that can be read again.
        places = None
        if not source.saved and all(path.is_file() or path.is_dir() for path in files):
            reader = Reader(
                split, input_format, column, encoding, max_bytes, lambda error: None, max_length
            )
            places = padan.read_places(files, **reader._asdict())
        file.write(padan.to_html(found, places=places))


def _write_features(
    found: "list[padan.Feature]", file: TextIO, chosen_format: str, rows: int
) -> None:
    from padan.report.feature_tables import feature_rows, print_features

    if chosen_format == "jsonl":
        file.writelines(json_lines(feature.to_dict() for feature in found))
    elif chosen_format == "tsv":
        file.writelines(tsv_lines(feature_rows(found)))
    else:
        print_features(found, file, rows)


def _write_extensions(
    found: "list[padan.Extension]", file: TextIO, chosen_format: str, rows: int
) -> None:
    from padan.report.feature_tables import extension_rows, print_extensions
    from padan.report.html.page import page
    from padan.report.html.views.extensions import extensions_view

    if chosen_format == "jsonl":
        file.writelines(json_lines(extension.to_dict() for extension in found))
    elif chosen_format == "tsv":
        file.writelines(tsv_lines(extension_rows(found)))
    elif chosen_format == "html":
        file.write(page(extensions_view(found)))
    else:
        print_extensions(found, file, rows)
