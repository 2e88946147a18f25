"""Reading and writing JSONL, which is JSON with one record a line.

A file that is one JSON array of records, or one record over several lines, is read too.
"""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import Any, NamedTuple

from padan.errors import ErrorHandler, InputError
from padan.files.reading import LINE_END, each_line

# JSON allows these Unicode line ends raw in a string, but a reader that splits on every Unicode
# line end would cut the record there.
_LINE_END_ESCAPES = {
    "\x85": "\\u0085",
    "\u2028": "\\u2028",
    "\u2029": "\\u2029",
}

_ENCODER = json.JSONEncoder(ensure_ascii=False)
_DECODER = json.JSONDecoder()
_PIECES_AT_A_TIME = 10_000

# Each ends where the first record starts. A record over several lines has its brace alone.
_OPENING_OF_ARRAY = re.compile(r"\s*\[\s*(?=\{|\]\s*\Z)")
_OPENING_OF_INDENTED = re.compile(r'\s*(?=\{[ \t]*[\r\n]\s*")')
_BETWEEN_RECORDS = re.compile(r"[\s,\[\]]*")


class Origin(NamedTuple):
    """Where a record starts. All the records of an array may be on one line, so they are counted.

    As text it is `line 3`, or `line 1, record 3`.
    """

    line: int
    place_in_array: int | None = None

    def __str__(self) -> str:
        if self.place_in_array is None:
            return f"line {self.line}"
        return f"line {self.line}, record {self.place_in_array}"

    @property
    def number(self) -> int:
        """A number that no other record of the file has."""
        return self.place_in_array or self.line


def json_objects(
    text: str,
    name: str,
    on_error: ErrorHandler,
) -> Iterator[tuple[Origin, dict[str, Any]]]:
    """Each record of the file called `name`, after its origin. Blank lines are skipped."""
    opening = _OPENING_OF_ARRAY.match(text) or _OPENING_OF_INDENTED.match(text)
    if opening:
        values = _values_in_turn(text, opening.end(), name, on_error)
    else:
        values = _values_by_line(text, name, on_error)
    for origin, value in values:
        if isinstance(value, dict):
            yield origin, value
        else:
            problem = 'not a JSON object. Write each record as one, such as {"text": "…"}.'
            on_error(InputError(f"{name}, {origin}: {problem}"))


def _values_by_line(text: str, name: str, on_error: ErrorHandler) -> Iterator[tuple[Origin, Any]]:
    for number, line in enumerate(each_line(text), start=1):
        if not line.strip():
            continue
        try:
            value = json.loads(line)
        except (ValueError, RecursionError) as error:
            problem = f"{_not_valid(error)}. Write one JSON object a line."
            on_error(InputError(f"{name}, line {number}: {problem}"))
        else:
            yield Origin(number), value


def _values_in_turn(
    text: str, start: int, name: str, on_error: ErrorHandler
) -> Iterator[tuple[Origin, Any]]:
    """The values from an offset on, whatever their lines. A broken one hides where the next is."""
    line = 1
    counted_to = 0
    for place in count(1):
        between = _BETWEEN_RECORDS.match(text, start)
        start = between.end() if between else start
        if start == len(text):
            break
        line += len(LINE_END.findall(text, counted_to, start))
        counted_to = start
        origin = Origin(line, place)
        try:
            value, start = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            problem = f"{_not_valid(error)}. Mend it, since no later record can be read."
            on_error(InputError(f"{name}, {origin}: {problem}"))
            return
        yield origin, value

    was_cut_short = _OPENING_OF_ARRAY.match(text) and not text.rstrip().endswith("]")
    if was_cut_short:
        on_error(InputError(f"{name}: its array is never closed. Check that the file is whole."))


def _not_valid(error: Exception) -> str:
    # Only an error of syntax has a `msg`. The others are too many digits or brackets.
    cause = getattr(error, "msg", "too large")
    return f"not valid JSON ({cause})"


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
