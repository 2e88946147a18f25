"""What an annotated document teaches, whichever format or tool it came from."""

from typing import Any

from padan.coref.document import Document, Span
from padan.coref.resolvers.encoder.heads import TYPES
from padan.coref.resolvers.ranker.teacher import weight_of
from padan.errors import InputError


class Labels:
    """Chains are known by their place in `clusters`."""

    def __init__(self, document: Document) -> None:
        extra = document.extra
        self.chain_of = {
            span: number for number, chain in enumerate(document.clusters) for span in chain
        }
        self.weight = weight_of(document)
        self.is_local = extra.get("style") == "local"
        """Each repeat of a name starts a new chain, so only pronouns teach links."""
        self.has_own_boundaries = extra.get("boundaries") == "own"
        """Its mentions train a head of their own, which resolving does not use."""
        self.types: dict[int, int] = {}
        self.members: dict[int, set[int]] = {}
        self.speakers: dict[Span, int | None] | None = None
        """The chain that speaks each stretch of speech. None if speech is not marked."""
        has_types = isinstance(extra.get("types"), list) and not document.entities
        self.is_complete = bool(extra.get("complete", has_types or bool(document.links)))
        """What is unmarked is known to be no mention."""
        if has_types:
            self._read_fields(document)
        else:
            self._read_entities(document)

    def summary(self) -> list[object]:
        """All but the chains, as JSON can hold it."""
        members = [(group, sorted(chains)) for group, chains in self.members.items()]
        speakers = None if self.speakers is None else list(self.speakers.items())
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
        """`types`, `groups` and `speech`, which point into `clusters`."""
        extra: dict[str, Any] = document.extra
        chains = range(len(document.clusters))
        try:
            self.types = dict(zip(chains, map(TYPES.index, extra["types"]), strict=True))
            for group in extra.get("groups", ()):
                self.members[chains[group["cluster"]]] = {
                    chains[member] for member in group["members"]
                }
            if "speech" in extra:
                self.speakers = {}
                for speech in extra["speech"]:
                    (start, end), speaker = speech["span"], speech["speaker"]
                    self.speakers[int(start), int(end)] = (
                        None if speaker is None else chains[speaker]
                    )
        except (LookupError, TypeError, ValueError):
            raise InputError(
                f"Document {document.id!r}: `types` needs one of {', '.join(TYPES)} for each chain, and `groups` and "
                "`speech` must point into `clusters`. Mend or rename these fields."
            ) from None

    def _read_entities(self, document: Document) -> None:
        """A resolver's output, which the user may have corrected. `other` is also the type of any chain they added."""
        for number, entity in enumerate(document.entities):
            kind = "group" if entity.members else entity.type
            if kind in TYPES and kind != "other":
                self.types[number] = TYPES.index(kind)
            if members := {self.chain_of[span] for span in entity.members if span in self.chain_of}:
                self.members[number] = members
