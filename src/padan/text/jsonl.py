"""Writing JSON, one record a line."""

import json
from collections.abc import Iterable, Iterator


def json_lines(records: Iterable[object]) -> Iterator[str]:
    return (escape_line_ends(json.dumps(record, ensure_ascii=False)) + "\n" for record in records)


def escape_line_ends(json_text: str) -> str:
    """JSON allows these raw, but a reader that splits on every Unicode line end would cut the record."""
    for end in "\x85\u2028\u2029":
        json_text = json_text.replace(end, f"\\u{ord(end):04x}")
    return json_text
