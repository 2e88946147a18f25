"""The requests and replies of `form_routes.py`."""

from pydantic import BaseModel, Field

from padan.server.schemas import Request, Short, Upload

# Characters in a text that is cut into words while the client waits.
_LONGEST_TEXT = 200_000


class ColumnsRequest(Request):
    """A file, or a pasted text. Its first rows are enough."""

    file: Upload | None = None
    text: str | None = Field(None, description="Instead of a file. Tabs make it a table.")
    input_format: Short | None = Field(None, description="By default the extension decides.")
    encoding: Short | None = Field(None, description="Overrides the detected encoding.")


class Column(BaseModel):
    """One column of a table, or one field of JSONL."""

    name: str = Field(description="What a request gives as its `column`.")
    is_numbered: bool = Field(description="Whether the name is a number, for want of a header.")
    example: str


class Columns(BaseModel):
    """What a file offers to read."""

    input_format: str
    columns: list[Column] = Field(description="The likeliest to hold the text comes first.")
    inflections: bool = Field(description="Whether the rows are UniMorph's.")


class WordsRequest(Request):
    """A text to cut into words."""

    text: str = Field(max_length=_LONGEST_TEXT)


class Words(BaseModel):
    """Spans, in the order of the text."""

    words: list[tuple[int, int]] = Field(description="Words, clitics and punctuation marks.")
    pieces: list[tuple[int, int]] = Field(description="The same, also cut at possible clitics.")
