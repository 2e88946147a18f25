"""A trained ranker, and its file."""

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

_FORMAT, _VERSION = "padan_ranker_version", 1
_RAW_TREES = 110
"""On detected mentions the later trees gain nothing, and would cost a tenth of the time."""


@dataclass(frozen=True)
class Ranker:
    forests: dict[str, Forest]
    """`mention`, and one for each kind of `Question` that the training corpus gave examples of."""
    coverage: float
    """Mentions for each token in a thoroughly annotated document of the training corpus."""

    def prepare(
        self, text: str, sentences: list[list[Token]], given: list[Span] | None
    ) -> tuple[Discourse, Referents]:
        words = Words(sentences)
        spans = (
            detect(words, self.forests["mention"], self.coverage)
            if given is None
            else dict.fromkeys(given, nan)
        )
        discourse = Discourse(text, sentences, words, spans, given is not None)
        return discourse, Referents(discourse)

    def passes(self) -> dict[str, Pass]:
        return ranker_passes(lambda question: question.decide(self.scores(question)))

    def scores(self, question: Question) -> Array | None:
        """One for each of the question's rows. None if the training corpus had no such question."""
        forest = self.forests.get(question.forest)
        return (
            forest.score_rows(question.rows(), None if question.given else _RAW_TREES)
            if forest
            else None
        )

    def to_bytes(self) -> bytes:
        forests = {name: forest.stages for name, forest in self.forests.items()}
        record = {_FORMAT: _VERSION, "coverage": self.coverage, "forests": forests}
        return gzip.compress(json.dumps(record).encode(), mtime=0)

    @classmethod
    def from_bytes(cls, data: bytes, path: Path) -> "Ranker":
        try:
            record = json.loads(gzip.decompress(data))
            version = record[_FORMAT]
            if version == _VERSION:
                return cls(
                    {name: Forest(stages) for name, stages in record["forests"].items()},
                    record["coverage"],
                )
        except (
            OSError,
            EOFError,
            zlib.error,
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            lightgbm.basic.LightGBMError,
        ):
            raise InputError(
                f"{path}: not a whole model file. Make one with padan train."
            ) from None
        raise InputError(
            f"{path}: its format version is {version}, and this Padan reads {_VERSION}. Upgrade Padan."
        )
