"""`padan.write_documents`: from documents to a file.

Only JSONL holds all of a document. The annotated formats of `formats/table.py` count what they
leave out or change, and one warning at the end names it all.
"""

import logging
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from padan.coref.document import Document
from padan.coref.formats.table import FORMATS, Format, Losses, annotated_format
from padan.errors import check_choice
from padan.files.jsonl import json_pieces
from padan.files.reading import PathLike
from padan.runtime.output import replacing

log = logging.getLogger("padan")

_JSONL = "jsonl"


def write_documents(
    documents: Iterable[Document], target: PathLike | TextIO, *, format: str | None = None
) -> None:
    """Write documents as JSONL or in an annotated format.

    Only JSONL holds everything. What another format cannot hold is logged as a warning.

    Args:
        documents: the documents, with or without chains.
        target: a path, or a file that is open for text. A path that ends in `.gz`, `.bz2` or `.xz`
            is compressed.
        format: `jsonl`, or an annotated format such as `conll`, `conllu` or `sacr`. By default it
            is the one that the path's extension names, or else `jsonl`.

    Returns:
        Nothing.

    Raises:
        InputError: if the format is unknown, or the path is read-only or cannot be written.

    Example:
        >>> import sys
        >>> document = padan.Document("Sari tiba. Ia duduk.", "story", [[(0, 4), (11, 13)]])
        >>> padan.write_documents([document], sys.stdout, format="sacr")
        #textid:story
        <BLANKLINE>
        {M1 Sari} tiba. {M1 Ia} duduk.
        <BLANKLINE>
    """
    if isinstance(target, str | os.PathLike):
        path = Path(target)
        with replacing(path) as file:
            write_documents(documents, file, format=format or annotated_format(path))
    else:
        write_to(target, documents, format or _JSONL)


def write_to(target: TextIO, documents: Iterable[Document], name: str) -> Losses:
    """Write documents in the format with this name, and give what that could not hold."""
    check_choice("format", name, (_JSONL, *FORMATS))
    losses = Losses()
    if name == _JSONL:
        for document in documents:
            target.writelines(json_pieces(document.to_dict()))
    else:
        target.writelines(_annotated(documents, FORMATS[name], losses))
    return losses


def _annotated(documents: Iterable[Document], chosen: Format, losses: Losses) -> Iterator[str]:
    """The text of the file, in pieces."""
    write = chosen.writer
    for number, document in enumerate(documents, 1):
        chosen.count_dropped_parts(document, losses)
        yield from write(document, losses, number)
    if lost := "; ".join(losses.described()):
        log.warning("%s cannot hold: %s. JSONL holds everything.", chosen.name, lost)
