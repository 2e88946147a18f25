"""`padan solve`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import padan
from padan import limits
from padan.cli import options
from padan.cli.startup import load_numba_without_blas
from padan.cli.streams import broken_records, choose_format, log, open_output
from padan.errors import InputError
from padan.files.jsonl import json_lines
from padan.files.reading import display_name, lines_of, read_text

_SHOWN = 10


def solve(
    terms: Annotated[
        list[str] | None, Argument(metavar="A B C", help="Put -- first if one starts with -.")
    ] = None,
    batch: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="Three TSV columns in; each best solution, or an empty line, out."
        ),
    ] = None,
    top: Annotated[
        int | None, Option(metavar="N", help="Stop at N solutions. Default: all; 10 in a table.")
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
    if len(terms or ()) != (0 if batch else 3):
        raise InputError(
            "Give three strings, as in `padan solve buku bukunya teh`, or else --batch FILE. Quote sentences."
        )
    load_numba_without_blas()
    with broken_records(keep_going) as on_error, open_output(output) as file:
        if batch:
            for number, line in enumerate(lines_of(read_text(batch, encoding, max_bytes)), 1):
                try:
                    found = padan.solve(*_equation(line), top=1, unit=unit, max_length=max_length)
                except InputError as error:
                    on_error(InputError(f"{display_name(batch)}, line {number}: {error}"))
                    found = []
                file.write("".join(found) + "\n")
            return
        kind = choose_format(output_format, output, ("jsonl", "txt", "table"))
        a, b, c = terms or []
        limit = _SHOWN + 1 if kind == "table" and top is None else top
        found = padan.solve(a, b, c, top=limit, unit=unit, max_length=max_length)
        if kind == "table":
            from padan.report.generated import print_solutions

            print_solutions(found, file, top or _SHOWN)
        elif kind == "txt":
            file.writelines(solution + "\n" for solution in found)
        else:
            file.writelines(
                json_lines(
                    {"solution": solution, "rank": rank} for rank, solution in enumerate(found, 1)
                )
            )
        if not found:
            log.warning("No solution.")


def _equation(line: str) -> tuple[str, str, str]:
    """A fourth column is allowed, since `padan analogies` writes one."""
    cells = line.split("\t") if line.strip() else [""] * 3
    if len(cells) < 3 or any(map(str.strip, cells[4:])):
        raise InputError(f"expected three columns, not {len(cells)}. Part A, B and C with tabs.")
    if all(len(cell) > 1 and cell[0] == cell[-1] == '"' for cell in cells[:3]):
        log.warning(
            "Quotes around A, B and C are read as part of them. Save the file without quoting."
        )
    return cells[0], cells[1], cells[2]
