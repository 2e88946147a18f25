"""What the terminal reports share."""

from typing import TextIO

from rich.console import Console
from rich.text import Text

# One visible character for each control character, so that offsets hold and no escape sequence runs.
_VISIBLE = {
    **{point: 0x2400 + point for point in range(32)},
    **dict.fromkeys(range(0x7F, 0xA0), 0xFFFD),
    **dict.fromkeys(map(ord, "\t\n\r\f\x85\u2028\u2029"), ord(" ")),
}


def console_for(file: TextIO) -> Console:
    return Console(file=file, markup=False, emoji=False, highlight=False, width=None if file.isatty() else 120)


def plain(text: str, style: str = "") -> Text:
    """A user's text, as text."""
    return Text(text.translate(_VISIBLE), style)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
