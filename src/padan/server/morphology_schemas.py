"""The requests that start the jobs of morphology. `schemas.py` has the parts that they share."""

from typing import Literal

from pydantic import Field

from padan.server.schemas import Corpus, Source

# Forms for one query.
_MOST_CANDIDATES = 20


class FeaturesJob(Corpus):
    """List the oppositions of a corpus, the most productive first."""

    extensions: bool = Field(
        False,
        description="List allomorphs with their environments, and reduplication, instead.",
    )


class ParadigmsJob(Source):
    """Group the words of a corpus by lexeme."""

    split: Literal["lines", "words"] = Field(
        "lines",
        description="`lines` for a word list, and `words` for running text.",
    )
    lowercase: bool = False


class InflectJob(Source):
    """Inflect lemmas. The text or the files are the examples: lemma, form and features."""

    input_format: None = Field(None, description="Not used: the examples are parted by tabs.")
    column: None = Field(None, description="Not used.")
    queries: str = Field(description="On each line a lemma, a tab and the features of its form.")
    top: int = Field(3, ge=1, le=_MOST_CANDIDATES, description="The most forms for one query.")
