"""`padan solve`: the solutions of one equation, or the best solution of each line of a file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, TextIO

from typer import Argument, Option

import padan
from padan import limits
from padan.cli import options
from padan.cli.streams import broken_records, choose_format, log, open_output
from padan.errors import ErrorHandler, InputError
from padan.files.jsonl import json_lines
from padan.files.reading import display_name, lines_of, read_text

# `padan.solve`, with the user's options filled in.
Solver = Callable[..., list[str]]

_FORMATS = ("jsonl", "txt", "table")

# A, B and C.
_TERMS = 3

# A line of a batch may have a fourth column, since `padan analogies` writes one.
_MOST_COLUMNS = 4

# Solutions in a table, unless the user asks for a number.
_SHOWN = 10


def solve(
    terms: Annotated[
        list[str] | None,
        Argument(metavar="A B C", help="Put -- first if one starts with -."),
    ] = None,
    batch: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Three TSV columns in; each best solution, or an empty line, out.",
        ),
    ] = None,
    top: Annotated[
        int | None,
        Option(metavar="N", help="Stop at N solutions. Default: all; 10 in a table."),
    ] = None,
    output: options.Output = None,
    output_format: Annotated[str | None, options.formats("table|jsonl|txt")] = None,
    unit: options.Unit = "char",
    encoding: options.Encoding = None,
    keep_going: options.KeepGoing = False,
    max_bytes: options.MaxBytes = limits.MAX_BYTES,
    max_length: options.MaxLength = limits.MAX_STRING_LENGTH,
) -> None:
    """Solve A : B :: C : x, best solution first."""
    expected_terms = 0 if batch else _TERMS
    terms = terms or []
    if len(terms) != expected_terms:
        raise InputError(
            "Give three strings, as in `padan solve buku bukunya teh`, or else --batch FILE. "
            "Quote sentences."
        )
    solver = partial(padan.solve, unit=unit, max_length=max_length)
    with broken_records(keep_going) as on_error, open_output(output) as file:
        if batch:
            text = read_text(batch, encoding, max_bytes)
            _solve_batch(solver, text, display_name(batch), file, on_error)
        else:
            kind = choose_format(output_format, output, _FORMATS)
            _solve_one(solver, terms, top, file, kind)


def _solve_one(solver: Solver, terms: list[str], top: int | None, file: TextIO, kind: str) -> None:
    wanted = top
    if kind == "table" and top is None:
        # One more than is shown, so that the table can say that there are more.
        wanted = _SHOWN + 1
    solutions = solver(*terms, top=wanted)
    if kind == "table":
        from padan.report.generated import print_solutions

        print_solutions(solutions, file, top or _SHOWN)
    elif kind == "txt":
        for solution in solutions:
            file.write(solution + "\n")
    else:
        ranked = enumerate(solutions, 1)
        records = ({"solution": solution, "rank": rank} for rank, solution in ranked)
        file.writelines(json_lines(records))
    if not solutions:
        log.warning("No solution.")


def _solve_batch(
    solver: Solver, text: str, file_name: str, file: TextIO, on_error: ErrorHandler
) -> None:
    """Write one line for each line of `text`, even a broken one, so that the two files line up."""
    for number, line in enumerate(lines_of(text), 1):
        try:
            solutions = solver(*_terms_in(line), top=1)
        except InputError as error:
            on_error(InputError(f"{file_name}, line {number}: {error}"))
            solutions = []
        best = solutions[0] if solutions else ""
        file.write(best + "\n")


def _terms_in(line: str) -> list[str]:
    if not line.strip():
        return [""] * _TERMS
    cells = line.split("\t")
    has_surplus = any(map(str.strip, cells[_MOST_COLUMNS:]))
    if len(cells) < _TERMS or has_surplus:
        raise InputError(f"expected three columns, not {len(cells)}. Part A, B and C with tabs.")
    terms = cells[:_TERMS]
    # A spreadsheet may have added the quotes, but they could also belong to the strings.
    if all(map(_is_quoted, terms)):
        log.warning(
            "Quotes around A, B and C are read as part of them. Save the file without quoting."
        )
    return terms


def _is_quoted(cell: str) -> bool:
    return len(cell) > 1 and cell.startswith('"') and cell.endswith('"')
