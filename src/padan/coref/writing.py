"""Documents to files."""

import logging
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from padan.coref.document import Document
from padan.coref.reading import ANNOTATED_FORMATS, annotated_format
from padan.errors import check_choice
from padan.files.jsonl import json_lines
from padan.files.reading import PathLike
from padan.runtime.output import replacing

log = logging.getLogger("padan")


def write_documents(
    documents: Iterable[Document], target: PathLike | TextIO, *, format: str | None = None
) -> None:
    """Write to a path or an open file as `jsonl`, `conll`, `conllu` or `sacr`; by default as the extension says.

    Only JSONL holds everything. What another format cannot hold is logged as a warning.
    """
    if isinstance(target, str | os.PathLike):
        with replacing(Path(target)) as file:
            return write_documents(documents, file, format=format or annotated_format(Path(target)))
    check_choice("format", format or "jsonl", ("jsonl", *ANNOTATED_FORMATS))
    if format in (None, "jsonl"):
        target.writelines(json_lines(document.to_dict() for document in documents))
    else:
        target.writelines(_annotated(documents, str(format)))


def _annotated(documents: Iterable[Document], kind: str) -> Iterator[str]:
    from padan.coref.formats.conll import write_conll
    from padan.coref.formats.conllu import write_conllu
    from padan.coref.formats.sacr import write_sacr

    losses: Counter[str] = Counter()
    for number, document in enumerate(documents, 1):
        losses["the reasons for links"] += len(document.links)
        losses["speech and its speakers"] += len(document.speech)
        losses["given `mentions`"] += len(document.mentions or ())
        losses.update(f"the field `{name}`" for name in document.extra if name != kind)
        if kind == "conllu":
            yield from write_conllu(document, losses, number)
        else:
            losses["the types of entities"] += len(document.entities)
            losses["tokens"] += kind == "sacr" and document.tokens is not None
            yield from (write_sacr if kind == "sacr" else write_conll)(document, losses)
    if lost := "; ".join(f"{what} ({count:,})" for what, count in losses.items() if count):
        log.warning("%s cannot hold: %s. JSONL holds everything.", kind, lost)
