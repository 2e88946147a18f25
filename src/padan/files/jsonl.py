"""JSON, one record a line."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from padan.errors import ErrorHandler, InputError
from padan.files.reading import split_lines


def json_objects(
    text: str, name: str, on_error: ErrorHandler
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each record with its line number."""
    for number, line in enumerate(split_lines(text), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            problem = f"not valid JSON ({getattr(error, 'msg', 'too large')}). Write one JSON object a line."
        else:
            if isinstance(record, dict):
                yield number, record
                continue
            problem = "not a JSON object. Write one object a line."
        on_error(InputError(f"{name}, line {number}: {problem}"))


def json_lines(records: Iterable[object]) -> Iterator[str]:
    return (escape_line_ends(json.dumps(record, ensure_ascii=False)) + "\n" for record in records)


def escape_line_ends(json_text: str) -> str:
    """JSON allows these raw, but a reader that splits on every Unicode line end would cut the record."""
    for end in "\x85\u2028\u2029":
        json_text = json_text.replace(end, f"\\u{ord(end):04x}")
    return json_text
