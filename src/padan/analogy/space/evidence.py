"""`padan.Evidence`: what `FeatureSpace.explain` and `FeatureSpace.generate` give."""

from dataclasses import dataclass

from padan.analogy.results import Cluster
from padan.analogy.space.rules import LEFT, RIGHT


@dataclass(frozen=True, slots=True)
class Evidence:
    """Why a string is on one side of a cluster: it has a counterpart on the other.

    Attributes:
        text: the string, normalised as the clusters' strings are.
        cluster: the cluster that it is in, or can join.
        side: -1 for the left side, and +1 for the right.
        counterpart: what the string becomes on the other side.
        witness: the string's own pair if it is a member. Otherwise it is a pair of the cluster with
            which the string and its counterpart form an analogy.

    Example:
        >>> found = padan.clusters(["He ran.", "She ran.", "He paid.", "She paid."], top=1)
        >>> [evidence] = padan.FeatureSpace(found).explain("She swam.")
        >>> evidence.side, evidence.counterpart, evidence.witness
        (1, 'He swam.', ('He paid.', 'She paid.'))
    """

    text: str
    cluster: Cluster
    side: int
    counterpart: str
    witness: tuple[str, str]

    @property
    def member(self) -> bool:
        """Whether the string and its counterpart are a pair of the cluster already."""
        other_side = RIGHT if self.side < 0 else LEFT
        return self.witness[other_side] == self.counterpart
