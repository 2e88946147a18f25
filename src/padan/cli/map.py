"""`padan map`: a picture of where strings lie along a few saved clusters."""

from typing import Annotated

import padan
from padan import limits
from padan.analogy.sources.reader import Reader
from padan.cli import options
from padan.cli.streams import binary_output, broken_records, choose_format, open_output
from padan.cli.strings import given_strings

_FORMATS = ("svg", "png")

# With no cluster named, this many of the largest are the axes.
_AXES = 2


def map_strings(
    clusters: options.ClusterFile,
    files: options.Strings = None,
    text: options.Text = None,
    cluster: options.Named = None,
    output: options.Output = None,
    output_format: Annotated[str | None, options.formats("svg|png", "else SVG")] = None,
    corpus: options.MoreText = None,
    split: options.Split = "lines",
    jobs: options.Jobs = None,
    input_format: options.CorpusFormat = None,
    column: options.Column = None,
    encoding: options.Encoding = None,
    keep_going: options.KeepGoing = False,
    max_bytes: options.MaxBytes = limits.MAX_BYTES,
    max_length: options.MaxLength = limits.MAX_STRING_LENGTH,
) -> None:
    """Draw strings along one to three clusters (by default the two largest), as in the paper's
    Figure 1."""
    kind = choose_format(output_format, output, _FORMATS, table=False)
    with broken_records(keep_going) as on_error, open_output(output) as file:
        picture = binary_output(file)
        reader = Reader(split, input_format, column, encoding, max_bytes, on_error, max_length)
        strings = given_strings(files, text, reader)
        space = padan.read_space(
            clusters,
            top=_AXES,
            names=cluster or (),
            corpus=padan.read_corpus(corpus or (), **reader._asdict()),
            jobs=jobs,
            max_length=max_length,
            max_bytes=max_bytes,
            on_error=on_error,
        )
        from padan.report.plots import save

        save(padan.plot_map(space, strings), picture, kind)
