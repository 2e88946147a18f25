"""Text that stands alone: a resolved document with its references spelled out.

    Sari membaca bukunya.   becomes   Sari membaca buku Sari.      Sari reads Sari's book.

`editing.py` chooses the edits. This file applies them, and keeps the way back to the source.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from padan.coref.document import Document, Span, given_id
from padan.coref.uses.editing import FORMS, UNITS, USUAL_FORMS, Edit, edits_of
from padan.coref.uses.naming import Naming, naming_of
from padan.coref.uses.thresholds import SURE_EDIT
from padan.display import Shown
from padan.errors import check_choice, check_confidence
from padan.indonesian.function_words import THIRD_PERSON_CLITIC
from padan.settings import setting

__all__ = ["Edit", "Rewritten", "rewrite", "rewritten"]

# A user's fields that had to make way for a document's own when it was read.
_SET_ASIDE = re.compile(r"input_(links|entities|mentions|tokens|speech)")


@dataclass(frozen=True, slots=True)
class Rewritten(Shown):
    """A text with names in place of its references.

    Attributes:
        text: the new text.
        edits: for each replacement, its span in `text` and the span that it replaced.
        details: the evidence for each of `edits`, as an `Edit`.
        document: the source.

    Example:
        >>> document = padan.Document("Sari membaca bukunya.", clusters=[[(0, 4), (17, 20)]])
        >>> rewritten = padan.rewrite(document)
        >>> rewritten.text, rewritten.edits
        ('Sari membaca buku Sari.', (((17, 22), (17, 20)),))
    """

    text: str
    edits: tuple[tuple[Span, Span], ...]
    details: tuple[Edit, ...] = field(default=(), kw_only=True, compare=False, repr=False)
    document: Document = field(
        default_factory=lambda: Document(""), kw_only=True, compare=False, repr=False
    )

    def source(self, start: int, end: int) -> Span:
        """The span of the source for `text[start:end]`.

        A part of a replacement gives all that it replaced.

        Example:
            >>> document = padan.Document("Sari membaca bukunya.", clusters=[[(0, 4), (17, 20)]])
            >>> document[padan.rewrite(document).source(13, 22)]
            'bukunya'
        """
        begun = bisect_right(self.edits, start, key=_new_start)
        if begun:
            (_, new_end), (old_start, old_end) = self.edits[begun - 1]
            start = old_start if start < new_end else old_end + start - new_end
        begun = bisect_left(self.edits, end, key=_new_start)
        if begun:
            (_, new_end), (_, old_end) = self.edits[begun - 1]
            end = old_end + max(0, end - new_end)
        return start, end

    def to_dict(self) -> dict[str, Any]:
        """The JSONL record, with the other fields of the source's record."""
        record = {
            "id": given_id(self.document),
            "text": self.text,
            "edits": list(map(_record_of, self.details)),
        }
        extra = self.document.extra
        for name, value in extra.items():
            # This record has no `links`, so the user's own field can have its name back.
            set_aside = _SET_ASIDE.fullmatch(name)
            own_name = set_aside[1] if set_aside and set_aside[1] not in extra else name
            if own_name in record:
                own_name = f"input_{name}"
            record[own_name] = value
        return record


def _new_start(edit: tuple[Span, Span]) -> int:
    (start, _), _ = edit
    return start


def _record_of(edit: Edit) -> dict[str, Any]:
    return {
        "mention": list(edit.mention),
        "antecedent": list(edit.antecedent),
        "replacement": edit.replacement,
        "confidence": edit.confidence,
    }


def rewrite(
    document: str | Document,
    *,
    min_confidence: float = SURE_EDIT,
    forms: str | Iterable[str] = USUAL_FORMS,
    per: str = "mention",
) -> Rewritten:
    """Spell out third-person pronouns, and phrases like `lembaga itu` (that agency).

    Args:
        document: a resolved document. A string is first resolved with the default model.
        min_confidence: leave a mention alone if a learned link between it and its name is less
            sure than this, from 0 to 1.
        forms: what to replace, as a list or with commas. `pronouns` are `ia`, `dia`, `beliau` and
            `mereka`, which can also be named singly; `clitics` is `nya`; `descriptions` are phrases
            like `lembaga itu`; and `names` makes a short name full.
        per: with `sentence` or `paragraph`, name an entity only at its first mention in each.

    Returns:
        The new text with its edits.

    Raises:
        InputError: if the document is no text, or an option has an unknown value.

    Example:
        >>> padan.rewrite("Sari mencuci bajunya.").text
        'Sari mencuci baju Sari.'
    """
    return rewritten(naming_of(document), min_confidence, forms, per)


def rewritten(
    naming: Naming,
    least: float = SURE_EDIT,
    forms: str | Iterable[str] = USUAL_FORMS,
    per: str = "mention",
) -> Rewritten:
    """`rewrite`, for a document whose names have been read already."""
    check_confidence(least)
    check_choice(setting("per"), per, UNITS)
    if isinstance(forms, str):
        forms = forms.split(",")
    wanted = [form.strip() for form in forms]
    for form in wanted:
        check_choice("form", form, FORMS)
    details = tuple(edits_of(naming, least, set(wanted), per))
    return _applied(details, naming.document)


def _applied(details: tuple[Edit, ...], document: Document) -> Rewritten:
    pieces = []
    spans = []
    copied_to = 0
    new_end = 0
    for edit in details:
        (start, end), words = _fitted(edit, document.text)
        unchanged = document.text[copied_to:start]
        pieces += [unchanged, words]
        new_start = new_end + len(unchanged)
        new_end = new_start + len(words)
        spans.append(((new_start, new_end), (start, end)))
        copied_to = end
    pieces.append(document.text[copied_to:])
    return Rewritten("".join(pieces), tuple(spans), details=details, document=document)


def _fitted(edit: Edit, text: str) -> tuple[Span, str]:
    """What to take out and what to put in. A clitic gives way to a space and a word."""
    start, end = edit.mention
    is_clitic = text[start:end].lower().lstrip("-") == THIRD_PERSON_CLITIC
    before = text[max(0, start - 1) : start]
    if not is_clitic or not before.strip():
        return edit.mention, edit.replacement
    if before == "-":
        # The clitic of `KTP-nya` takes its hyphen with it.
        start -= 1
    return (start, end), " " + edit.replacement
