"""How wrong the heads are about one window's links, groups and types.

Labels give chains and not links, so any earlier mention of its chain is a right antecedent for an
item. In `Sari datang. Sari duduk. Ia lelah.` (Sari came. Sari sat down. She was tired), the loss
for `Ia` is minus the logarithm of the summed probability of both mentions of `Sari`.

Some corpora leave things unsaid, and the heads must not learn a "no" from that. So an item is
*taught* only if its right answer can be told, and a pair is *known* only if it is surely right or
surely wrong.
"""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from padan.coref.resolvers.encoder.arrays import Flags
from padan.coref.resolvers.encoder.candidates import Candidates
from padan.coref.resolvers.encoder.heads import LINK, MEMBER, SAME, TYPES
from padan.coref.resolvers.encoder.items import Item
from padan.coref.resolvers.encoder.learning.labels import Labels
from padan.coref.resolvers.encoder.learning.operations import binary_loss
from padan.coref.resolvers.encoder.scores import Answers
from padan.indonesian.pronoun_classes import CLASSES

# The weights of the losses, beside 1 for an item's antecedent.
_PHRASE_WEIGHT = 0.5  # For a pronoun's choice among the noun phrases alone.
_SAME_WEIGHT = 0.08
_MEMBER_WEIGHT = 0.15
_TYPE_WEIGHT = 0.25

# The chain of a false mention, and of speech whose speaker is not known.
_NO_CHAIN = -1

_NO_TYPE = -1
_GROUP = TYPES.index("group")

# A score so low that its choice has no probability.
_NEVER = -1e4


class Key:
    """The right answers to one window's questions."""

    def __init__(self, labels: Labels, candidates: Candidates, answers: Answers) -> None:
        self._labels = labels
        self._answers = answers
        questions = answers.questions
        items = [candidates.items[number] for number in questions.pool]
        forms = [candidates.descriptions[number].form for number in questions.pool]
        self._first_new = len(items) - questions.new

        # These have a value for each item of the pool.
        self._chain = np.array([self._chain_of(item) for item in items])
        self._is_speech = np.array([item.is_speech for item in items])
        self._is_pronoun = np.array([form in CLASSES for form in forms])
        self._is_taught = np.ones(len(items), bool)

        # These have a value for each pair.
        self._own = questions.own
        self._other = questions.other
        own_chain = self._chain[self._own]
        other_chain = self._chain[self._other]
        self._is_same = (own_chain == other_chain) & (own_chain != _NO_CHAIN)
        self._is_known = np.ones(len(self._own), bool)

        if labels.speakers is None:
            self._leave_out_speech()
        if labels.is_local:
            self._keep_to_local_pronouns()

    def losses(self) -> list[Tensor]:
        """The weighted losses for antecedents, noun phrases, sameness, members and types."""
        scores = self._answers.pairs.float()
        is_counted = self._is_known & self._is_taught[self._own]
        return [
            self._choice_loss(scores[:, LINK], self._is_known, self._is_taught),
            _PHRASE_WEIGHT * self._phrase_loss(scores[:, LINK]),
            _SAME_WEIGHT * binary_loss(scores[:, SAME], self._is_same, is_counted),
            _MEMBER_WEIGHT * self._member_loss(scores[:, MEMBER]),
            _TYPE_WEIGHT * self._type_loss(),
        ]

    def _chain_of(self, item: Item) -> int:
        if item.is_speech:
            speakers = self._labels.speakers or {}
            chain = speakers.get(item.span)
        else:
            chain = self._labels.chain_of.get(item.span)
        return _NO_CHAIN if chain is None else chain

    def _leave_out_speech(self) -> None:
        """Where no speech is marked, nothing is known of who speaks."""
        self._is_taught &= ~self._is_speech
        self._is_known &= ~self._is_speech[self._other]

    def _keep_to_local_pronouns(self) -> None:
        """Where each repeat of a name starts a new chain, only a pronoun's link is sure."""
        self._is_taught &= self._is_pronoun

        # What comes before a chain's start may be the same entity.
        share_a_chain = self._chain[:, None] == self._chain
        chain_start = share_a_chain.argmax(axis=1)
        places = np.arange(len(self._chain))
        self._is_taught &= chain_start < places
        self._is_known &= self._other >= chain_start[self._own]

    def _phrase_loss(self, scores: Tensor) -> Tensor:
        """The loss of pronouns and speech, when only the noun phrases are offered to them.

        A pronoun must tell its noun phrase from the others, and not only follow the last pronoun.
        """
        is_phrase = ~(self._is_pronoun | self._is_speech)
        offers_phrase = is_phrase[self._other]
        right_phrases = np.bincount(
            self._own,
            weights=self._is_same & offers_phrase,
            minlength=len(is_phrase),
        )
        is_asked = (right_phrases > 0) & ~is_phrase & self._is_taught
        is_offered = self._is_known & offers_phrase
        return self._choice_loss(scores, is_offered, is_asked)

    def _choice_loss(self, scores: Tensor, is_offered: Flags, is_asked: Flags) -> Tensor:
        """Minus the log of the summed probability of each item's right choices.

        Args:
            scores: one for each pair.
            is_offered: for each pair, whether the item may choose that candidate.
            is_asked: for each item of the pool, whether its loss counts.
        """
        # A row for each of the window's own items. It has a column for each item of the pool, and
        # a last one for having no antecedent.
        alone = self._answers.alone.float()
        rows = self._own[is_offered] - self._first_new
        columns = self._other[is_offered]
        shape = (len(alone), len(self._chain))
        table = alone.new_full(shape, _NEVER)
        table[rows, columns] = scores[np.flatnonzero(is_offered)]
        table = torch.cat([table, alone[:, None]], dim=1)

        is_right = np.zeros(table.shape, bool)
        is_right[rows, columns] = self._is_same[is_offered]
        # Having no antecedent is right if no candidate is.
        is_right[:, -1] = ~is_right.any(axis=1)
        is_wrong = torch.as_tensor(~is_right, device=table.device)
        right_only = table.masked_fill(is_wrong, _NEVER)

        losses = table.logsumexp(1) - right_only.logsumexp(1)
        asked_rows = np.flatnonzero(is_asked[self._first_new :])
        return losses[asked_rows].sum()

    def _member_loss(self, scores: Tensor) -> Tensor:
        """The loss for whether each candidate is a member, which counts only for a group."""
        labels = self._labels
        count = len(self._chain)
        is_group = np.zeros(count, bool)
        has_member = np.zeros((count, count), bool)
        for place, chain in enumerate(self._chain.tolist()):
            if chain in labels.members:
                members = list(labels.members[chain])
                has_member[place] = np.isin(self._chain, members)
                is_group[place] = True
            elif labels.types.get(chain) == _GROUP:
                is_group[place] = True
        return binary_loss(
            scores,
            wanted=has_member[self._own, self._other],
            weights=is_group[self._own],
        )

    def _type_loss(self) -> Tensor:
        scores = self._answers.types.float()
        own_chains = self._chain[self._first_new :].tolist()
        wanted = [self._labels.types.get(chain, _NO_TYPE) for chain in own_chains]
        return cross_entropy(
            scores,
            torch.tensor(wanted, device=scores.device),
            ignore_index=_NO_TYPE,
            reduction="sum",
        )
