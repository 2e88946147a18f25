"""What an annotated document teaches, whichever format or tool it came from.

Every document has chains. A JSONL record may say more, in fields that point into `clusters`:

    "types":  ["person", "person", "group"]          one for each chain
    "groups": [{"cluster": 2, "members": [0, 1]}]
    "speech": [{"span": [0, 13], "speaker": 0}]

A resolver's output, which a user may have corrected, has its types and groups in its entities,
and its speakers in its speech.
"""

from typing import Any

from padan.coref.document import Document, Span
from padan.coref.resolvers.encoder.heads import TYPES
from padan.coref.resolvers.ranker.training_examples import weight_of
from padan.errors import InputError


class Labels:
    """One document's annotation. A chain is known by its place in `clusters`.

    Attributes:
        chain_of: the chain of each marked span.
        weight: how much the document counts in training.
        is_local: each repeat of a name starts a new chain, so only pronouns teach links.
        has_own_boundaries: its mentions train a score of their own, which resolving does not use.
        is_complete: what is unmarked is known to be no mention.
        types: for each chain whose type is known, that type's place in `TYPES`.
        members: for each group, the chains of its members.
        speakers: the chain that speaks each stretch of speech. None if speech is not marked.
    """

    def __init__(self, document: Document) -> None:
        self.chain_of: dict[Span, int] = {}
        for number, chain in enumerate(document.clusters):
            for span in chain:
                self.chain_of[span] = number

        extra = document.extra
        self.weight = weight_of(document)
        self.is_local = extra.get("style") == "local"
        self.has_own_boundaries = extra.get("boundaries") == "own"

        # Unless it says otherwise, a document with types, or with a resolver's links, is complete.
        has_types = isinstance(extra.get("types"), list) and not document.entities
        seems_complete = has_types or bool(document.links)
        self.is_complete = bool(extra.get("complete", seems_complete))

        self.types: dict[int, int] = {}
        self.members: dict[int, set[int]] = {}
        self.speakers: dict[Span, int | None] | None = None
        if has_types:
            self._read_fields(document)
        else:
            self._read_entities(document)

    def summary(self) -> list[object]:
        """All but the chains, as JSON can hold it. A checkpoint's identity depends on its form."""
        members = []
        for group, chains in self.members.items():
            members.append((group, sorted(chains)))
        speakers = None
        if self.speakers is not None:
            speakers = list(self.speakers.items())
        return [
            self.weight,
            self.is_local,
            self.has_own_boundaries,
            self.is_complete,
            self.types,
            members,
            speakers,
        ]

    def _read_fields(self, document: Document) -> None:
        extra: dict[str, Any] = document.extra
        # Looking a number up in this range checks that there is such a chain.
        chains = range(len(document.clusters))
        try:
            for chain, name in zip(chains, extra["types"], strict=True):
                self.types[chain] = TYPES.index(name)
            for group in extra.get("groups", ()):
                chain = chains[group["cluster"]]
                self.members[chain] = {chains[member] for member in group["members"]}
            if "speech" in extra:
                self.speakers = _speakers_of(extra["speech"], chains)
        except (LookupError, TypeError, ValueError):
            types = ", ".join(TYPES)
            raise InputError(
                f"Document {document.id!r}: `types` needs one of {types} for each chain, "
                "and `groups` and `speech` must point into `clusters`. "
                "Mend or rename these fields."
            ) from None

    def _read_entities(self, document: Document) -> None:
        chain_of = self.chain_of
        for number, entity in enumerate(document.entities):
            kind = "group" if entity.members else entity.type
            # `other` teaches nothing, since it is also the type of any chain that a user added.
            if kind in TYPES and kind != "other":
                self.types[number] = TYPES.index(kind)
            members = {chain_of[span] for span in entity.members if span in chain_of}
            if members:
                self.members[number] = members
        if document.speech and self.is_complete:
            self.speakers = {}
            for speech in document.speech:
                mention = speech.speaker_mention
                self.speakers[speech.span] = chain_of.get(mention) if mention else None


def _speakers_of(records: list[Any], chains: range) -> dict[Span, int | None]:
    speakers: dict[Span, int | None] = {}
    for record in records:
        start, end = record["span"]
        span = (int(start), int(end))
        speaker = record["speaker"]
        speakers[span] = None if speaker is None else chains[speaker]
    return speakers
