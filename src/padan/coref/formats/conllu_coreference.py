"""The attributes with which CorefUD marks coreference in the last column of a CoNLL-U row.

`Entity` has the brackets of the mentions that open or close at a word. An opening bracket gives
the chain, its type, and the place of the mention's head. `SplitAnte` gives the members of a group.
In `Sari menemui adiknya. Mereka pergi.` (Sari met her sister. They left.) they are:

    Sari     Entity=(e1-person-1)
    adik     Entity=(e2-person-1
    nya      Entity=(e1-person-1)e2)
    Mereka   Entity=(e3-group-1)|SplitAnte=e1<e3,e2<e3

CorefUD has a closed list of types. Any other is written as the nearest of those, with its own name
after the head: `(e4-organization-1-type:organisation)`. `ExactEntity` has the marks of
`whole_words.py`.
"""

import logging
import re
from collections import defaultdict
from typing import Any

from padan.coref.document import Document, Entity, Span
from padan.coref.formats.brackets import Nesting, brackets, first_word_at
from padan.coref.formats.conllu_heads import head_places
from padan.coref.formats.conllu_rows import EMPTY, Row
from padan.coref.formats.whole_words import FittedMentions, restore_exact
from padan.coref.formats.writable_mentions import Marked

log = logging.getLogger("padan")

_MARKS = "ExactEntity"
_COREFERENCE_ATTRIBUTES = ("Entity", "SplitAnte", "Split", "Bridge", _MARKS)
# `(e1-person-1`, `(e1-person-1)` or `e1)`.
_BRACKET = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")
# `e1[2/3]` is the second of three parts of a mention with gaps.
_PART_OF_MENTION = re.compile(r"(?P<chain>.*)\[(?P<part>\d+)/(?P<parts>\d+)\]")
# `e1<e3` makes e1 a member of the group e3.
_MEMBERSHIP = re.compile(r"([^,<]+)<([^,]+)")
# Other characters in a type could be taken for the markup around it.
_UNSAFE_IN_TYPE = re.compile(r"[^A-Za-z0-9_]")
_OWN_TYPE = re.compile(r"(?:^|,)type:(?P<type>\w+)")

# As its validator lists them. A type may also be left empty.
_COREFUD_TYPES = {
    *"person place organization animal plant object substance".split(),
    *"time number abstract event other".split(),
    "",
}
_NEAREST_TYPE = {"organisation": "organization", "group": "person", "work": "abstract"}


def without_coreference(misc: str) -> str:
    """A MISC column with only its other attributes."""
    others = []
    for item in misc.split("|"):
        name, _, _ = item.partition("=")
        if name not in _COREFERENCE_ATTRIBUTES:
            others.append(item)
    return "|".join(others) or EMPTY


class CoreferenceReader:
    """Collects a document's chains, their types and their members, word by word.

    `fields` are the names that the file declares for the parts of an opening bracket.
    """

    def __init__(self, fields: list[str]) -> None:
        self._fields_after_chain = fields[1:]
        self._nesting = Nesting()
        self._types: dict[str, str | None] = {}
        self._members: dict[str, list[str]] = defaultdict(list)
        self._marks: list[tuple[int, str]] = []

    def add_word(self, misc: dict[str, str], span: Span, line_number: int) -> None:
        """Take in the attributes of the next word or empty node."""
        start, end = span
        for opened, closes_at_once, closed in _BRACKET.findall(misc.get("Entity", "")):
            chain, *values = (opened or closed).split("-")
            is_first_part = is_last_part = True
            # A mention with gaps is read from its first part to its last.
            in_parts = _PART_OF_MENTION.fullmatch(chain)
            if in_parts:
                chain = in_parts["chain"]
                is_first_part = in_parts["part"] == "1"
                is_last_part = in_parts["part"] == in_parts["parts"]
            if opened and is_first_part:
                self._nesting.open(chain, start, line_number)
                described = dict(zip(self._fields_after_chain, values, strict=False))
                own = _OWN_TYPE.search(described.get("other", ""))
                self._types.setdefault(chain, own["type"] if own else described.get("etype"))
            if (closes_at_once or closed) and is_last_part:
                self._nesting.close(chain, end, line_number)

        memberships = misc.get("SplitAnte") or misc.get("Split", "")
        for member, group in _MEMBERSHIP.findall(memberships):
            self._members[group].append(member)
        if _MARKS in misc:
            self._marks.append((start, misc[_MARKS]))

    def restore_exact(self, text: str, chains: dict[str, list[Span]]) -> dict[str, Any]:
        """As in `whole_words.py`, with the marks that were met."""
        return restore_exact(text, chains, self._marks)

    def chains(self, document_id: str) -> dict[str, list[Span]]:
        """The chains by name, without the mentions that are only empty nodes."""
        chains = {}
        left_out = 0
        for name, spans in self._nesting.chains().items():
            written = [(start, end) for start, end in spans if start < end]
            left_out += len(spans) - len(written)
            if written:
                chains[name] = written
        if left_out:
            log.warning(
                "Document %r: %d mentions have no words (dropped pronouns) and are left out.",
                document_id,
                left_out,
            )
        return chains

    def entities(self, chains: dict[str, list[Span]]) -> list[Entity]:
        """One for each chain. Its first mention stands for it, also as a member of a group."""
        first_mention = {name: spans[0] for name, spans in chains.items()}
        entities = []
        for name, representative in first_mention.items():
            members = []
            for member in self._members[name]:
                if member in first_mention:
                    members.append(first_mention[member])
            entity_type = self._types.get(name) or "other"
            entities.append(Entity(representative, entity_type, tuple(members)))
        return entities


class CoreferenceWriter:
    """Spells out a document's coreference as attributes of its words.

    `rows` has the row of each of `words`. `prefix` starts the name of each chain.
    """

    def __init__(
        self,
        document: Document,
        mentions: FittedMentions,
        words: list[Span],
        rows: list[Row],
        prefix: str,
    ) -> None:
        self._entities = document.entities
        self._fitted = mentions
        self._mentions = mentions.shown
        self._words = words
        self._prefix = prefix
        spans = [mention.span for mention in mentions.shown]
        self._head_places = head_places(document, spans, words, rows)

    def attributes_by_word(self) -> dict[int, list[str]]:
        """The attributes to add to each word that gets any, by its index."""
        column = brackets(self._mentions, self._words, self._chain_name, self._type_and_head)
        added = defaultdict(list)
        for word, marks in column.items():
            added[word].append("Entity=" + "".join(marks))
        for word, exact in self._fitted.marks(self._chain_name).items():
            added[word].append(f"{_MARKS}={exact}")
        if self._entities:
            for word, memberships in self._memberships_by_word().items():
                added[word].append("SplitAnte=" + ",".join(memberships))
        return added

    def _chain_name(self, mention: Marked) -> str:
        return f"{self._prefix}e{mention.chain + 1}"

    def _type_and_head(self, mention: Marked) -> str:
        entity_type = self._entities[mention.chain].type if self._entities else ""
        head = self._head_places[mention.span]
        if entity_type in _COREFUD_TYPES:
            return f"-{entity_type}-{head}"
        nearest = _NEAREST_TYPE.get(entity_type, "other")
        return f"-{nearest}-{head}-type:{_UNSAFE_IN_TYPE.sub('_', entity_type)}"

    def _memberships_by_word(self) -> dict[int, list[str]]:
        """Each group's `member<group` items, at the first word of its first mention."""
        shown_as = self._fitted.shown_as
        name_at = {span: self._chain_name(mention) for span, mention in shown_as.items()}
        # Going backwards, the mention of a chain that is met last is its first.
        first_mentions = {mention.chain: mention for mention in reversed(self._mentions)}

        first_word = first_word_at(self._words)
        memberships: dict[int, list[str]] = defaultdict(list)
        for chain, mention in first_mentions.items():
            group = self._chain_name(mention)
            member_spans = self._entities[chain].members
            members = {name_at[span] for span in member_spans if span in name_at}
            members.discard(group)
            # One member alone makes no group.
            if len(members) > 1:
                word = first_word[mention.start]
                for member in sorted(members):
                    memberships[word].append(f"{member}<{group}")
        return memberships
