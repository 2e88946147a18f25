"""The paper's sieve as a model."""

from padan.coref.chains import Chains, Pass
from padan.coref.document import Span
from padan.coref.mentions import Passage
from padan.coref.resolvers.sieve import PAPER_SIEVES
from padan.coref.resolvers.sieve.detection import find_spans
from padan.indonesian.tokens import Token


class PaperSieve:
    def prepare(
        self, text: str, sentences: list[list[Token]], given: list[Span] | None
    ) -> tuple[Passage, Chains]:
        spans = (
            [span for sentence in sentences for span in find_spans(sentence)]
            if given is None
            else given
        )
        passage = Passage(text, sentences, spans)
        return passage, Chains(passage.mentions)

    def passes(self) -> dict[str, Pass]:
        return PAPER_SIEVES
