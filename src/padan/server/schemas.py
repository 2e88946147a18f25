"""The API's requests and replies."""

from typing import Annotated, Any, Literal, Self

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, model_validator

from padan import limits

QUICK_LENGTH = 20_000
"""Characters in a text that is resolved while the client waits."""

Unit = Annotated[
    Literal["char", "word"], Field(description="The symbols that strings are made of.")
]
Short = Annotated[str, Field(max_length=1_000)]
Record = dict[str, Any]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Upload(Request):
    name: str = Field(
        pattern=r'^[^\x00-\x1f/\\:*?"<>|]*[^\x00-\x1f/\\:*?"<>|. -][^\x00-\x1f/\\:*?"<>|]*$',
        max_length=200,
        description="A file's name without its folder. Its extension gives its format and compression.",
    )
    content: Base64Bytes = Field(description="The file's bytes in Base64.")


class Reading(Request):
    input_format: Short | None = Field(None, description="By default the extension decides.")
    column: Short | None = Field(None, description="The column or field with the text.")
    encoding: Short | None = Field(None, description="Overrides the detected encoding of files.")


class Source(Reading):
    text: str | None = Field(None, description="The input itself, instead of files.")
    files: list[Upload] = Field([], max_length=10_000)

    @model_validator(mode="after")
    def _has_input(self) -> Self:
        if (self.text is None) == (not self.files):
            raise ValueError("give either `text` or `files`")
        return self


class Corpus(Source):
    split: Literal["lines", "sentences", "words"] = Field(
        "lines", description="What one string is."
    )
    unit: Unit = "char"
    lowercase: bool = False
    min_size: int = Field(2, ge=2, le=10**9)
    top: int = Field(
        limits.DIMENSIONS,
        ge=1,
        le=limits.IN_A_PAGE,
        description="How many of the largest clusters.",
    )


class ClustersJob(Corpus):
    quality: float = Field(0.9, ge=0, le=1, description="The least analogy rate of a cluster.")


class GridsJob(Corpus):
    saturation: float = Field(0.5, ge=0, le=1, description="The least share of filled cells.")


class Modelled(Request):
    model: Literal["default", "compact", "ranker", "sieve"] = Field(
        "default",
        description="The default is the server's `--model`; else `compact`, or `ranker` with `passes`.",
    )

    def model_on(self, served: str | None) -> str | None:
        """The model to run on a server that was started with this `--model`."""
        if self.model == "default":
            return served
        return served if served and self.model == "ranker" else self.model


class Resolving(Modelled):
    passes: Short | None = Field(None, description="Numbers, ranges or names, such as `1-3`.")
    min_confidence: float = Field(0, ge=0, le=1, description="Leave out learned links below this.")


class DocumentSource(Source):
    id_column: Short | None = Field(
        None, description="The column or field with each document's id."
    )


class ResolveJob(DocumentSource, Resolving):
    given_mentions: bool = Field(False, description="Link each document's own mentions.")
    keep_chains: bool = Field(
        False, description="Only open annotated documents, to read or correct them."
    )


class ScoreJob(Reading):
    key: list[Upload] = Field(min_length=1, max_length=10_000)
    response: list[Upload] = Field(min_length=1, max_length=10_000)
    singletons: Literal["keep", "drop"] = "keep"
    partial_key: bool = Field(
        False, description="Ignore response chains that hold no mention of the key."
    )
    match: Literal["exact", "head"] = "exact"


class Text(Resolving):
    text: str = Field(description=f"At most {QUICK_LENGTH:,} characters. A longer text is a job.")
    id: Short = ""
    mentions: list[tuple[int, int]] | None = Field(
        None, max_length=5_000, description="Link these spans only."
    )


class Equation(Request):
    a: Short
    b: Short
    c: Short
    unit: Unit = "char"
    top: int = Field(10, ge=1, le=100)


class Sentence(Request):
    text: Short


class Documents(Request):
    documents: list[Record] = Field(description="Records as in a JSONL file of documents.")
    format: Literal["jsonl", "conll", "conllu", "sacr", "tsv", "html"] = "jsonl"


class Solutions(BaseModel):
    solutions: list[str] = Field(description="Best first.")


class Evidence(BaseModel):
    cluster: str
    label: str
    side: int = Field(description="-1 for left, +1 for right.")
    counterpart: str
    member: bool


class Vector(BaseModel):
    text: str
    features: dict[str, int] = Field(description="The non-zero values, by the clusters' ids.")
    evidence: list[Evidence]


class Converted(BaseModel):
    content: str
    notes: list[str] = Field(description="What the format cannot hold.")


class Status(BaseModel):
    id: str
    kind: str
    state: Literal["waiting", "running", "done", "failed"] = "waiting"
    progress: float = Field(default=0, description="From 0 to 1.")
    notes: list[str] = []
    error: str | None = None
    results: list[str] = Field(default=[], description="The names under `/api/jobs/{id}/results/`.")
