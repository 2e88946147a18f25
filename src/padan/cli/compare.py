"""`padan compare`"""

from collections import defaultdict
from typing import Annotated

from typer import Option

import padan
from padan import limits
from padan.cli import options
from padan.cli.sources import Reader, Source, select
from padan.cli.streams import broken_records, choose_format, log, open_output
from padan.errors import InputError
from padan.files.corpus import strings_by_field
from padan.files.reading import display_name


def compare(
    files: options.Sources,
    by: Annotated[
        str | None, Option(metavar="NAME", help="Compare the values of this column, not the files.")
    ] = None,
    output: options.Output = None,
    output_format: options.Format = None,
    rows: options.Rows = 20,
    min_size: options.MinSize = 3,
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
    """Show which oppositions corpora share, and which side each favours. A file or a folder is one corpus."""
    kind = choose_format(output_format, output, ("jsonl", "tsv", "table"))
    with broken_records(keep_going) as on_error, open_output(output) as file:
        reader = Reader(split, input_format, column, encoding, max_bytes, on_error)
        corpora: dict[str, list[str]] = defaultdict(list)
        saved = []
        if by:
            for path, text in reader.texts(files):
                for value, string in strings_by_field(
                    text, path, by, split, input_format, column, on_error
                ):
                    corpora[value].append(string)
        for path in () if by else files:
            source = Source.read([path], reader)
            saved += source.saved
            from padan.analogy.results import members_of

            corpora[display_name(path)] += source.strings + sorted(members_of(source.saved))
        if len(corpora) < 2:
            raise InputError(
                "There is only one corpus. Name two files or folders, or a column with two values in --by."
            )
        if saved:
            log.warning(
                "A cluster file holds only its members, so the frequencies are among those."
            )
            clusters = select(saved, min_size, top)
        else:
            pooled = Source([string for strings in corpora.values() for string in strings])
            clusters = list(pooled.clusters(min_size, top, unit, lowercase, jobs))
        from padan.report.comparison import write_comparisons

        write_comparisons(padan.compare(corpora, clusters, jobs=jobs), file, kind, rows)
