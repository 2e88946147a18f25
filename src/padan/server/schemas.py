"""The API's requests and replies. FastAPI checks requests by them, and `/docs` shows them.

A field has the name of the Python argument that it becomes, so a message of the library that names
a setting also names the field. The names of classes and fields are part of the released interface.
Every list and string has a bound, or falls under the limit on a request's size.
"""

import re
import sys
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, field_validator, model_validator

from padan import limits
from padan.coref.formats.table import FORMATS

# Characters in a text that is resolved while the client waits. `chains_tool.js` has it too.
QUICK_LENGTH = 20_000
SHORT_TEXT_ONLY = f"At most {QUICK_LENGTH:,} characters. A longer text is a job."

# Characters in an option, in a term of an equation, or in a string to project.
_SHORT_LENGTH = 1_000

# Characters in the name of an upload.
_LONGEST_FILE_NAME = 200

# Uploads in one list.
_MOST_FILES = 10_000

# Given mentions in a text that is resolved while the client waits.
_MOST_MENTIONS = 5_000

# Solutions of one equation.
_MOST_SOLUTIONS = 100

# No cluster is this large, and the number still fits in 32 bits.
_LARGEST_MIN_SIZE = 10**9

# An upload is saved under its own name, so that name must not lead out of the job's folder. It has
# no control character, slash or drive. It also needs one character other than a dot, a space or a
# hyphen: `..` is a folder, and `-` is standard input.
_UNSAFE_NAME = re.compile(r"[\x00-\x1f/\\]|^[A-Za-z]:|^[. -]*$")
# Windows has no names with these, so there they are saved in their full-width forms.
_FOR_WINDOWS = str.maketrans(':*?"<>|', "：＊？＂＜＞｜")

Unit = Annotated[
    Literal["char", "word"],
    Field(description="The symbols that strings are made of."),
]
Short = Annotated[str, Field(max_length=_SHORT_LENGTH)]
Share = Annotated[float, Field(ge=0, le=1)]

# One line of a JSONL file.
Record = dict[str, Any]

# A type checker cannot follow choices that come from a table.
if TYPE_CHECKING:
    OutputFormat = str
else:
    OutputFormat = Literal["jsonl", *FORMATS, "tsv", "html"]


# Parts of requests


class Request(BaseModel):
    """Any request. An unknown field is refused, since it is probably a misspelled one."""

    model_config = ConfigDict(extra="forbid")


class Upload(Request):
    """One file."""

    name: str = Field(
        max_length=_LONGEST_FILE_NAME,
        description="A file's name without its folder. "
        "Its extension gives its format and compression.",
    )
    content: Base64Bytes = Field(description="The file's bytes in Base64.")

    @field_validator("name")
    @classmethod
    def _is_safe(cls, name: str) -> str:
        if _UNSAFE_NAME.search(name):
            raise ValueError(f"the name {name!r} could be taken for a path. Rename the file")
        return name

    @property
    def stored_name(self) -> str:
        return self.name.translate(_FOR_WINDOWS) if sys.platform == "win32" else self.name


class Reading(Request):
    """How a job reads its files."""

    input_format: Short | None = Field(
        None,
        description="By default the extension decides.",
    )
    column: Short | None = Field(
        None,
        description="The column or field with the text.",
    )
    encoding: Short | None = Field(
        None,
        description="Overrides the detected encoding of files.",
    )


class Source(Reading):
    """A job's input: a text, or files."""

    text: str | None = Field(
        None,
        description="The input itself, instead of files.",
    )
    files: list[Upload] = Field([], max_length=_MOST_FILES)

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        has_text = self.text is not None
        if has_text == bool(self.files):
            raise ValueError("give either `text` or `files`")
        return self


class Corpus(Source):
    """A corpus, and how to search it."""

    split: Literal["lines", "sentences", "words", "phrases"] = Field(
        "lines",
        description="What one string is.",
    )
    unit: Unit = "char"
    lowercase: bool = False
    min_size: int = Field(2, ge=2, le=_LARGEST_MIN_SIZE)
    top: int = Field(
        limits.DIMENSIONS,
        ge=1,
        le=limits.IN_A_PAGE,
        description="How many of the largest clusters.",
    )


class DocumentSource(Source):
    """Documents to read."""

    id_column: Short | None = Field(
        None,
        description="The column or field with each document's id.",
    )


class Modelled(Request):
    """A choice of model. It is never a path, so that a client cannot open the server's files."""

    model: Literal["default", "compact", "ranker", "sieve"] = Field(
        "default",
        description="The default is the server's `--model`; "
        "else `compact`, or `ranker` with `passes`.",
    )

    @property
    def names_no_model(self) -> bool:
        """If so, the uses of chains let a document keep its own, as their commands do."""
        return self.model == "default"

    def model_on(self, served: str | None) -> str | None:
        """The model to run on a server that was started with the model `served`, or with none."""
        if self.names_no_model:
            return served
        if served and self.model == "ranker":
            return served
        return self.model


class Resolving(Modelled):
    """How to resolve."""

    passes: Short | None = Field(
        None,
        description="Numbers, ranges or names, such as `1-3`.",
    )
    min_confidence: Share = Field(
        0,
        description="Leave out learned links below this.",
    )


# Requests that start a job


class ClustersJob(Corpus):
    """Find the clusters of a corpus."""

    quality: Share = Field(
        0.9,
        description="The least analogy rate of a cluster.",
    )


class GridsJob(Corpus):
    """Build the grids of a corpus."""

    saturation: Share = Field(
        0.5,
        description="The least share of filled cells.",
    )


class ResolveJob(DocumentSource, Resolving):
    """Resolve a long text or many documents."""

    given_mentions: bool = Field(
        False,
        description="Link each document's own mentions.",
    )
    keep_chains: bool = Field(
        False,
        description="Only open annotated documents, to read or correct them.",
    )
    open_annotated: bool = Field(
        False,
        description="Leave a document that has chains as it is, and resolve only the others.",
    )


class ScoreJob(Reading):
    """Score a response against a key."""

    key: list[Upload] = Field(min_length=1, max_length=_MOST_FILES)
    response: list[Upload] = Field(min_length=1, max_length=_MOST_FILES)
    singletons: Literal["keep", "drop"] = "keep"
    partial_key: bool = Field(
        False,
        description="Ignore response chains that hold no mention of the key.",
    )
    match: Literal["exact", "head"] = "exact"


# Requests that are answered at once


class Text(Resolving):
    """A short text to resolve."""

    text: str = Field(description=SHORT_TEXT_ONLY)
    id: Short = ""
    mentions: list[tuple[int, int]] | None = Field(
        None,
        max_length=_MOST_MENTIONS,
        description="Link these spans only.",
    )


class Equation(Request):
    """The equation `a : b :: c : x`."""

    a: Short
    b: Short
    c: Short
    unit: Unit = "char"
    top: int = Field(10, ge=1, le=_MOST_SOLUTIONS)


class Sentence(Request):
    """A string to project."""

    text: Short


class Documents(Request):
    """Documents to write in a format."""

    documents: list[Record] = Field(description="Records as in a JSONL file of documents.")
    format: OutputFormat = "jsonl"


# Replies


class Solutions(BaseModel):
    """The solutions of an equation."""

    solutions: list[str] = Field(description="Best first.")
    notes: list[str] = Field(default=[], description="Whether the search had to stop short.")


class Evidence(BaseModel):
    """Why a string is on one side of a cluster."""

    cluster: str
    label: str
    side: int = Field(description="-1 for left, +1 for right.")
    counterpart: str
    member: bool
    pairs: int = Field(description="The size of the cluster.")
    witness: tuple[str, str] = Field(description="A pair of the cluster that bears it out.")


class Vector(BaseModel):
    """A string's projection."""

    text: str
    features: dict[str, int] = Field(description="The non-zero values, by the clusters' ids.")
    evidence: list[Evidence] = Field(description="What it has comes before what it could take.")


class LeftOut(BaseModel):
    """A mention that a file lacks."""

    document: int = Field(description="Its document's place in the request, from 0.")
    span: tuple[int, int]


class Converted(BaseModel):
    """Documents as the content of a file."""

    content: str
    notes: list[str] = Field(description="What the format cannot hold.")
    left_out: list[LeftOut] = Field(description="The mentions among that.")


class Status(BaseModel):
    """How far a job has come."""

    id: str
    kind: str
    state: Literal["waiting", "running", "done", "failed"] = "waiting"
    progress: float = Field(default=0, description="From 0 to 1.")
    read: list[str] = Field(default=[], description="How much was read, and from where.")
    notes: list[str] = []
    error: str | None = None
    results: list[str] = Field(
        default=[],
        description="The names under `/api/jobs/{id}/results/`.",
    )
