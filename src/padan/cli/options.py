"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option


def _choice(choices: str, text: str, *names: str) -> Any:
    """The public functions check the value, so that both interfaces give one message."""
    return Option(*names, metavar=choices, help=text)


Files = Annotated[
    list[Path], Argument(metavar="FILE...", help="Files, folders, or - for standard input.")
]
Output = Annotated[
    Path | None,
    Option(
        "-o", "--output", metavar="FILE", help="Write here, not to standard output.", readable=False
    ),
]
Format = Annotated[
    str | None,
    _choice(
        "table|jsonl|tsv",
        "Default: by the extension of -o; a table for a terminal, else JSONL.",
        "--format",
    ),
]
Jobs = Annotated[int | None, Option(metavar="N", help="Cores to use. Default: all.")]
Checkpoint = Annotated[
    Path | None,
    Option(metavar="DIR", help="Save the work here as it goes. The same command then resumes it."),
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
]
Encoder = Annotated[
    str | None,
    Option(
        metavar="NAME|DIR",
        help="A neural model's encoder: its name at Hugging Face, or its folder.",
    ),
]
Column = Annotated[
    str | None,
    Option(
        metavar="NAME", help="The column or field with the text; a number if there is no header."
    ),
]
IdColumn = Annotated[
    str | None, Option(metavar="NAME", help="The column or field with each document's id.")
]
Encoding = Annotated[str | None, Option(metavar="NAME", help="Overrides the detected encoding.")]
KeepGoing = Annotated[
    bool, Option("--keep-going", help="Skip broken records, and exit with 2 at the end.")
]
MaxBytes = Annotated[
    int, Option(metavar="N", help="Refuse a file that is larger after decompression.")
]
MaxLength = Annotated[
    int, Option(metavar="N", help="Refuse a string or document with more characters.")
]

CorpusFormat = Annotated[
    str | None,
    _choice(
        "text|counts|csv|tsv|jsonl",
        "Default: by the extension. counts reads lines like 'rumah 5120'.",
    ),
]
Unit = Annotated[str, _choice("char|word", "The symbols that strings are made of.")]
Split = Annotated[str, _choice("lines|sentences|words", "What one string of the corpus is.")]
Lowercase = Annotated[bool, Option("--lowercase", help="Fold case first.")]
MaxGroup = Annotated[
    int, Option(metavar="N", help="Refuse more pairs than this with one count difference.")
]

DocumentFormat = Annotated[
    str | None,
    _choice("FORMAT", "text, jsonl, csv, tsv, conll, conllu or sacr. Default: by the extension."),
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

Sources = Annotated[
    list[Path],
    Argument(metavar="FILE...", help="A corpus, or clusters from `padan clusters` or from nlg."),
]
SourceFormat = Annotated[
    str | None,
    _choice("text|counts|csv|tsv|jsonl|nlg", "Default: by the extension and the first lines."),
]
ClusterFile = Annotated[
    Path, Argument(metavar="CLUSTERS", help="Clusters from `padan clusters` or from nlg.")
]
Strings = Annotated[
    list[Path] | None,
    Argument(metavar="FILE...", help="Strings, one a line; - for standard input."),
]
Text = Annotated[
    list[str] | None, Option("--text", metavar="STRING", help="A string, instead of a file.")
]
MoreText = Annotated[
    list[Path] | None,
    Option("--corpus", metavar="FILE", help="More text by which to judge what is plausible."),
]
Named = Annotated[
    list[str] | None,
    Option("--cluster", metavar="ID", help="Use this cluster, by id or label. May be repeated."),
]
MinSize = Annotated[int, Option(metavar="N", help="Use clusters with at least this many pairs.")]
Top = Annotated[int | None, Option(metavar="N", help="Use this many of the largest clusters.")]
Rows = Annotated[int, Option(metavar="N", min=1, help="How many entries the readable table shows.")]
Repeats = Annotated[
    bool, Option("--all", help="Include transpositions, and the parts of a split opposition.")
]


def formats(choices: str, default: str = "a table for a terminal, else JSONL") -> Any:
    return _choice(choices, f"Default: by the extension of -o; {default}.", "--format")
