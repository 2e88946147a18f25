"""What a resolver must offer. `padan.resolve` uses one in three steps:

    passage, chains = model.prepare(text, sentences, given)
    run_passes(model.passes().items(), passage, chains)
    chains.clusters(), chains.links, chains.entities(), chains.speech()

`sieve/model.py` is the shortest example. A resolver that knows more about a text returns its own
subclasses of `Passage` and `Chains`, and its passes get those back. One model serves many
documents, on several threads too, so all that it learns of a text belongs in those two objects.
"""

from collections.abc import Mapping
from typing import Protocol, runtime_checkable

from padan.coref.chains import Chains, Pass
from padan.coref.document import Span
from padan.coref.mentions import Passage
from padan.indonesian.tokens import Token


@runtime_checkable
class Model(Protocol):
    """A resolver that is ready to run. Any class with these two methods is one."""

    def prepare(
        self, text: str, sentences: list[list[Token]], given: list[Span] | None
    ) -> tuple[Passage, Chains]:
        """Find the mentions of one text, and put each in a chain of its own.

        Args:
            text: the document's text.
            sentences: its tokens, as the front end has cut and tagged them.
            given: the user's own mentions. If it is not None, exactly these must be the mentions.
        """

    def passes(self) -> Mapping[str, Pass]:
        """The passes by name, in the order in which they run: the surest first."""
