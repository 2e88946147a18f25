"""The table of annotated file formats. Reading, writing, the commands and the server all use it.

To add a format called `xyz`, write the file `xyz.py` in this folder and add one line to `_ALL`.
The name is also the extension of its files, and what a user writes to choose it. The new module
needs these functions:

    def read(source: str, file_name: str, default_id: str, on_error: ErrorHandler)
        Yields each `Document` in `source`, the content of a file. A document without an id gets
        `default_id`. For a broken one it calls `on_error` with an `InputError` that gives
        `file_name` and the line, and then goes on with the next.

    def write(document: Document, losses: Losses, number: int)
        Yields the text of one document, in pieces. `number` is the document's place in the file,
        from 1. Whatever has to be left out or changed is counted in `losses`.

    def sentences(source: str, file_name: str, on_error: ErrorHandler)
        Yields the text of each sentence after the number of its line, for the analogy commands.

`conll.py` is the plainest example, and `__init__.py` lists the modules that any format can use.
This module must stay quick to import, so a format's own module is loaded only when it is used.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from padan.errors import ErrorHandler
from padan.files.reading import extension

if TYPE_CHECKING:
    from padan.coref.document import Document

# The field of `Document.extra` that says how a file's brackets differed from the exact mentions.
WHOLE_WORDS = "whole_words"

# A mention that is left out is quoted up to this length, and so many of them are.
_QUOTED_LENGTH = 40
_MOST_QUOTED = 3


class Losses(Counter[str]):
    """What a format could not hold, in words for the user, and how often it happened.

    Attributes:
        left_out: each mention that the file lacks, after its document.
    """

    def __init__(self) -> None:
        super().__init__()
        self.left_out: list[tuple[Document, tuple[int, int]]] = []
        self._examples: dict[str, list[str]] = {}

    def drop(self, what: str, document: "Document", span: tuple[int, int]) -> None:
        """Count a mention that is left out, so that the user can be told which it is."""
        self[what] += 1
        self.left_out.append((document, span))
        examples = self._examples.setdefault(what, [])
        if len(examples) < _MOST_QUOTED:
            examples.append(f"{document[span][:_QUOTED_LENGTH]!r} in {str(document.id)!r}")

    def described(self) -> Iterator[str]:
        for what, count in self.items():
            if what in self._examples:
                yield f"{what} ({count:,}), such as {', '.join(self._examples[what])}"
            elif count:
                yield f"{what} ({count:,})"


Reader = Callable[[str, str, str, ErrorHandler], Iterator["Document"]]
Writer = Callable[["Document", Losses, int], Iterator[str]]


class Part(NamedTuple):
    """A part of a document that a format may have no place for."""

    description: str
    count_in: Callable[["Document"], int]


LINKS = Part("the reasons for links", lambda document: len(document.links))
SPEECH = Part("speech and its speakers", lambda document: len(document.speech))
GIVEN_MENTIONS = Part("given `mentions`", lambda document: len(document.mentions or ()))
ENTITY_TYPES = Part("the types of entities", lambda document: len(document.entities))
TOKENS = Part("tokens", lambda document: int(document.tokens is not None))

# No annotated format has a place for these.
_ONLY_IN_JSONL = (LINKS, SPEECH, GIVEN_MENTIONS)


class Format(NamedTuple):
    """One annotated file format.

    Attributes:
        name: what a user calls it, the extension of its files, and its module in this folder.
        title: its name in a sentence or a menu.
        pattern: a regular expression that is found near the start of such a file, and hardly
            ever in plain text. `^` and `$` match at each line.
        cannot_hold: the parts that it drops, besides those that only JSONL holds.
    """

    name: str
    title: str
    pattern: str
    cannot_hold: tuple[Part, ...] = ()

    @property
    def reader(self) -> Reader:
        """The function `read` of its module."""
        read: Reader = self._module().read
        return read

    @property
    def writer(self) -> Writer:
        """The function `write` of its module."""
        write: Writer = self._module().write
        return write

    def sentences(
        self, source: str, file_name: str, on_error: ErrorHandler
    ) -> Iterator[tuple[int, str]]:
        """The function `sentences` of its module."""
        yield from self._module().sentences(source, file_name, on_error)

    def count_dropped_parts(self, document: "Document", losses: Losses) -> None:
        """Add to `losses` the parts of the document that this format has no place for."""
        for part in _ONLY_IN_JSONL:
            losses[part.description] += part.count_in(document)
        for field in document.extra:
            # Under its own name a format may keep what it needs to write a file back as it was.
            if field not in (self.name, WHOLE_WORDS):
                losses[f"the field `{field}`"] += 1
        for part in self.cannot_hold:
            losses[part.description] += part.count_in(document)

    def _module(self) -> ModuleType:
        return import_module(f"{__package__}.{self.name}")


# The patterns are tried in this order. They look for `#begin document`; for a row of ten columns
# that is numbered 1; and for `#textid:` or a mention such as `{M1 Sari}`.
_ALL = (
    Format("conll", "CoNLL-2012", r"^#begin document", (ENTITY_TYPES,)),
    Format("conllu", "CoNLL-U", r"^1(?:\t[^\t\n]+){9}$"),
    Format("sacr", "SACR", r'^#textid:|\{[-\w]+(?::\w+="| [^{}]{1,200}\})', (ENTITY_TYPES, TOKENS)),
)

FORMATS: dict[str, Format] = {each.name: each for each in _ALL}


def annotated_format(path: Path) -> str | None:
    """The annotated format that a file's extension names, if any."""
    # OntoNotes' files end in `v4_gold_conll` and the like.
    _, _, suffix = extension(path).rpartition("_")
    return suffix if suffix in FORMATS else None
