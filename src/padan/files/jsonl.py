"""Reading and writing JSONL, which is JSON with one record a line."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from padan.errors import ErrorHandler, InputError
from padan.files.reading import each_line

# JSON allows these Unicode line ends raw in a string, but a reader that splits on every Unicode
# line end would cut the record there.
_LINE_END_ESCAPES = {
    "\x85": "\\u0085",
    "\u2028": "\\u2028",
    "\u2029": "\\u2029",
}

_ENCODER = json.JSONEncoder(ensure_ascii=False)
_PIECES_AT_A_TIME = 10_000


def json_objects(
    text: str,
    name: str,
    on_error: ErrorHandler,
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each record of the file called `name`, after its line number. Blank lines are skipped."""
    for number, line in enumerate(each_line(text), start=1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            # Only an error of syntax has a `msg`. The others are too many digits or brackets.
            cause = getattr(error, "msg", "too large")
            problem = f"not valid JSON ({cause}). Write one JSON object a line."
        else:
            if isinstance(record, dict):
                yield number, record
                continue
            problem = "not a JSON object. Write one object a line."
        on_error(InputError(f"{name}, line {number}: {problem}"))


def json_lines(records: Iterable[object]) -> Iterator[str]:
    """Each record as a line of JSON, with its line end."""
    for record in records:
        json_text = json.dumps(record, ensure_ascii=False)
        yield escape_line_ends(json_text) + "\n"


def json_pieces(record: dict[str, Any]) -> Iterator[str]:
    """The line of `json_lines` for one record, in pieces.

    One emoji makes Python keep a whole string in four bytes a character. The line of a resolved
    novel, with its copies, would then take 80 MB.
    """
    pieces = _ENCODER.iterencode(record)
    while batch := "".join(islice(pieces, _PIECES_AT_A_TIME)):
        yield escape_line_ends(batch)
    yield "\n"


def escape_line_ends(json_text: str) -> str:
    """The same JSON, with no character in its strings that any reader takes for a line end."""
    for line_end, escape in _LINE_END_ESCAPES.items():
        json_text = json_text.replace(line_end, escape)
    return json_text
