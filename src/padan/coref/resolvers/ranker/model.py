"""A trained ranker, and its file.

The file is gzipped JSON. Each forest is a list of LightGBM models in their text format:

    {"padan_ranker_version": 1, "coverage": 0.2, "forests": {"mention": ["tree…"], …}}
"""

import gzip
import json
import zlib
from dataclasses import dataclass
from math import nan
from pathlib import Path

from padan.coref.chains import Pass
from padan.coref.document import Span
from padan.coref.resolvers.ranker.choice import Question
from padan.coref.resolvers.ranker.detection import detect
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.forest import Array, Forest, lightgbm
from padan.coref.resolvers.ranker.passes import ranker_passes
from padan.coref.resolvers.ranker.referents import Referents
from padan.coref.resolvers.ranker.words import Words
from padan.errors import InputError
from padan.indonesian.tokens import Token

_VERSION_FIELD = "padan_ranker_version"
_VERSION = 1

# On detected mentions the later trees gain nothing, and would cost a tenth of the time.
_TREES_FOR_RAW_TEXT = 110

# What a file that is cut short, or that is something else, can raise while it is read.
_READING_ERRORS = (
    OSError,
    EOFError,
    zlib.error,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    lightgbm.basic.LightGBMError,
)


@dataclass(frozen=True)
class Ranker:
    """The trained part of the ranker.

    Attributes:
        forests: `mention`, which detects mentions, and one for each kind of `Question` that the
            training corpus gave examples of.
        coverage: the mentions for each token in a thoroughly annotated document of that corpus.
    """

    forests: dict[str, Forest]
    coverage: float

    def prepare(
        self, text: str, sentences: list[list[Token]], given: list[Span] | None
    ) -> tuple[Discourse, Referents]:
        """What the passes work on: the mentions, `given` or detected, and a chain for each."""
        words = Words(sentences)
        if given is None:
            spans = detect(words, self.forests["mention"], self.coverage)
        else:
            spans = dict.fromkeys(given, nan)
        discourse = Discourse(text, sentences, words, spans, given=given is not None)
        return discourse, Referents(discourse)

    def passes(self) -> dict[str, Pass]:
        """The passes by name, in order, with this model to answer their questions."""
        return ranker_passes(self._choose)

    def _choose(self, question: Question) -> tuple[int, float] | None:
        return question.decide(self.scores(question))

    def scores(self, question: Question) -> Array | None:
        """One for each of the question's rows. None if the training corpus had no such question."""
        forest = self.forests.get(question.forest)
        if forest is None:
            return None
        trees = None if question.given else _TREES_FOR_RAW_TEXT
        return forest.score_rows(question.rows(), trees)

    def to_bytes(self) -> bytes:
        """The content of its file."""
        record = {
            _VERSION_FIELD: _VERSION,
            "coverage": self.coverage,
            "forests": {name: forest.stages for name, forest in self.forests.items()},
        }
        # With no time stamp, the same model is always the same bytes.
        return gzip.compress(json.dumps(record).encode(), mtime=0)

    @classmethod
    def from_bytes(cls, data: bytes, path: Path) -> "Ranker":
        """Read the content of a file. `path` is only for the error messages."""
        try:
            record = json.loads(gzip.decompress(data))
            version = record[_VERSION_FIELD]
            if version == _VERSION:
                stored = record["forests"]
                forests = {name: Forest(stages) for name, stages in stored.items()}
                return cls(forests, record["coverage"])
        except _READING_ERRORS:
            raise InputError(
                f"{path}: not a whole model file. Make one with padan train."
            ) from None
        raise InputError(
            f"{path}: its format version is {version}, and this Padan reads {_VERSION}. "
            "Upgrade Padan."
        )
