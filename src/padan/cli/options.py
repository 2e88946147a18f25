"""Options that several commands share.

Each is a type with Typer's description of it attached. A command writes `jobs: options.Jobs = None`
and gets `--jobs N`: the flag comes from the parameter's name, unless one is given here.

A choice such as `char|word` is only shown here. The public functions check the value, so that the
command and Python give one message.
"""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from padan.coref.formats.table import FORMATS


def formats(choices: str, default: str = "a table for a terminal, else JSONL") -> Any:
    """The option `--format`, for a command with formats of its own."""
    return Option("--format", metavar=choices, help=f"Default: by the extension of -o; {default}.")


def either(*names: str) -> str:
    """The names as words of a help text: `csv, tsv or jsonl`."""
    *others, last = names
    return f"{', '.join(others)} or {last}"


# Output

Output = Annotated[
    Path | None,
    Option(
        "-o",
        "--output",
        metavar="FILE",
        help="Write here, not to standard output.",
        readable=False,
    ),
]
Format = Annotated[str | None, formats("table|jsonl|tsv")]
Rows = Annotated[
    int,
    Option(metavar="N", min=1, help="How many entries the readable table shows."),
]

# Where the work runs

Jobs = Annotated[
    int | None,
    Option(metavar="N", help="Cores to use. Default: all."),
]
Checkpoint = Annotated[
    Path | None,
    Option(metavar="DIR", help="Save the work here as it goes. The same command then resumes it."),
]
Scheduler = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers."),
]

# Reading any file

Files = Annotated[
    list[Path],
    Argument(metavar="FILE...", help="Files, folders, or - for standard input.", readable=False),
]
Column = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="The column or field with the text; a number if there is no header.",
    ),
]
Encoding = Annotated[
    str | None,
    Option(metavar="NAME", help="Overrides the detected encoding."),
]
KeepGoing = Annotated[
    bool,
    Option("--keep-going", help="Skip broken records and files, and exit with 2 at the end."),
]
MaxBytes = Annotated[
    int,
    Option(metavar="N", help="Refuse a file that is larger after decompression."),
]
MaxLength = Annotated[
    int,
    Option(metavar="N", help="Refuse a string or document with more characters."),
]

# Searching a corpus

CorpusFormat = Annotated[
    str | None,
    Option(
        metavar="FORMAT",
        help=either("text", "counts", "csv", "tsv", "jsonl", *FORMATS)
        + ". Default: by the extension. counts reads lines like 'rumah 5120'.",
    ),
]
Unit = Annotated[
    str,
    Option(metavar="char|word", help="The symbols that strings are made of."),
]
Split = Annotated[
    str,
    Option(metavar="lines|sentences|words|phrases", help="What one string of the corpus is."),
]
Lowercase = Annotated[
    bool,
    Option("--lowercase", help="Fold case first."),
]
MaxGroup = Annotated[
    int,
    Option(metavar="N", help="Refuse more pairs than this with one count difference."),
]

# Working on a corpus or on saved clusters

Sources = Annotated[
    list[Path],
    Argument(
        metavar="FILE...",
        help="A corpus, or clusters from `padan clusters` or from nlg.",
        readable=False,
    ),
]
SourceFormat = Annotated[
    str | None,
    Option(
        metavar="FORMAT",
        help=either("text", "counts", "csv", "tsv", "jsonl", "nlg", *FORMATS)
        + ". Default: by the extension and the first lines.",
    ),
]
MinSize = Annotated[
    int,
    Option(metavar="N", help="Use clusters with at least this many pairs."),
]
Top = Annotated[
    int | None,
    Option(metavar="N", help="Use this many of the largest clusters."),
]
Repeats = Annotated[
    bool,
    Option("--all", help="Include transpositions, and the parts of a split opposition."),
]

# Applying saved clusters to strings

ClusterFile = Annotated[
    Path,
    Argument(metavar="CLUSTERS", help="Clusters from `padan clusters` or from nlg."),
]
Strings = Annotated[
    list[Path] | None,
    Argument(metavar="FILE...", help="Strings, one a line; - for standard input.", readable=False),
]
Text = Annotated[
    list[str] | None,
    Option("--text", metavar="STRING", help="A string, instead of a file."),
]
MoreText = Annotated[
    list[Path] | None,
    Option("--corpus", metavar="FILE", help="More text by which to judge what is plausible."),
]
Named = Annotated[
    list[str] | None,
    Option("--cluster", metavar="ID", help="Use this cluster, by id or label. May be repeated."),
]

# Reading and resolving documents

DocumentFormat = Annotated[
    str | None,
    Option(
        metavar="FORMAT",
        help=either("text", "jsonl", "csv", "tsv", *FORMATS) + ". Default: by the extension.",
    ),
]
IdColumn = Annotated[
    str | None,
    Option(metavar="NAME", help="The column or field with each document's id."),
]
Resolver = Annotated[
    str | None,
    Option(
        "--model",
        metavar="NAME|FILE",
        help="compact, neural, ranker, sieve, or a file from padan train. "
        "Default: a document's own chains if it has any, else compact.",
    ),
]
Encoder = Annotated[
    str | None,
    Option(
        metavar="NAME|DIR",
        help="A neural model's encoder: its name at Hugging Face, or its folder.",
    ),
]
