"""An item with the heads' scores for it, in little memory.

A novel has 80,000 items, each with some 60 candidates and three scores for each candidate. An
array for each would take more memory than its values. So the scores are kept as bytes, in 16 bits,
and of the nearest candidates, whose numbers run on without a gap, only the end is kept.
"""

import numpy as np
from numpy.typing import NDArray

from padan.coref.resolvers.encoder.arrays import Floats, Numbers
from padan.coref.resolvers.encoder.candidates import NEAREST
from padan.coref.resolvers.encoder.descriptions import Description
from padan.coref.resolvers.encoder.heads import PAIR_SCORES, TYPES
from padan.coref.resolvers.encoder.items import Item

# The scores of the types come first, and then those of the pairs.
_TYPE_SCORES = len(TYPES)


class Scored:
    """An item with what the network thinks of it.

    Attributes:
        item: the mention or the stretch of speech.
        alone: its score for having no antecedent.
        form, identity, speech: as in its `Description`, of which no more is kept.
    """

    __slots__ = (
        "_far",
        "_near",
        "_scores",
        "alone",
        "form",
        "identity",
        "item",
        "speech",
    )

    def __init__(
        self,
        item: Item,
        description: Description,
        types: Floats,
        alone: float,
        candidates: Numbers,
        pairs: Floats,
    ) -> None:
        self.item = item
        self.alone = alone
        self.form = description.form
        self.identity = description.identity()
        self.speech = description.speech

        scores = np.concatenate([types, pairs.ravel()], dtype=np.float16)
        self._scores = scores.tobytes()
        far = candidates[:-NEAREST]
        self._far = far.astype(np.int32).tobytes()
        # The nearest candidates end just before this number.
        self._near = 0
        if len(candidates):
            self._near = int(candidates[-1]) + 1

    @property
    def types(self) -> NDArray[np.float16]:
        """A probability for each of `TYPES`."""
        return np.frombuffer(self._scores, np.float16, _TYPE_SCORES)

    @property
    def candidates(self) -> Numbers:
        """The numbers of earlier items: a few far ones, and all the nearest."""
        far = np.frombuffer(self._far, np.int32)
        near_start = max(0, self._near - NEAREST)
        near = np.arange(near_start, self._near)
        return np.concatenate([far, near])

    @property
    def pairs(self) -> NDArray[np.float16]:
        """A row for each candidate, with the columns `LINK`, `MEMBER` and `SAME`."""
        scores = np.frombuffer(self._scores, np.float16)
        return scores[_TYPE_SCORES:].reshape(-1, PAIR_SCORES)
