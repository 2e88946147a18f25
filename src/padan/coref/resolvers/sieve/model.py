"""The paper's sieve as a resolver: what finds its mentions, and which passes it runs."""

from padan.coref.chains import Chains, Pass
from padan.coref.document import Span
from padan.coref.mentions import Passage
from padan.coref.resolvers.sieve import PAPER_SIEVES
from padan.coref.resolvers.sieve.detection import find_spans
from padan.indonesian.tokens import Token


class PaperSieve:
    """The resolver called `sieve`. It has only rules, and so no file to load."""

    def prepare(
        self,
        text: str,
        sentences: list[list[Token]],
        given: list[Span] | None,
    ) -> tuple[Passage, Chains]:
        """The passage with the given mentions, or else those found, each in a chain of its own."""
        spans = given
        if spans is None:
            spans = [span for sentence in sentences for span in find_spans(sentence)]
        passage = Passage(text, sentences, spans)
        return passage, Chains(passage.mentions)

    def passes(self) -> dict[str, Pass]:
        return PAPER_SIEVES
