"""CoNLL-U with the coreference attributes of CorefUD: a file of documents, read and written.

Each `# newdoc` line starts a document. `treebank.py` makes a text of its rows, and
`conllu_coreference.py` makes chains of the attributes in their last column.

A document that is read keeps its lines, without the coreference, in `extra["conllu"]`, so that its
trees can be written back. Any other document gets new lines from `conllu_writing.py`.
"""

import logging
import re
from collections.abc import Iterator
from itertools import pairwise

from padan.coref.document import Document, Span
from padan.coref.formats.conllu_coreference import (
    CoreferenceReader,
    CoreferenceWriter,
    without_coreference,
)
from padan.coref.formats.conllu_rows import EMPTY, Row, attributes
from padan.coref.formats.conllu_writing import treebank_lines
from padan.coref.formats.table import Losses
from padan.coref.formats.treebank import Treebank
from padan.coref.formats.writable_mentions import Marked, writable_mentions
from padan.errors import ErrorHandler, InputError
from padan.files.reading import split_lines

log = logging.getLogger("padan")

# The field of `Document.extra` that keeps the lines.
_KEPT_LINES = "conllu"

_NEW_DOCUMENT = re.compile(r"#\s*newdoc(?:\s+id\s*=(?P<id>.*))?\s*")

# A file declares the fields of its opening brackets. The first two are the chain and its type.
_DECLARATION = re.compile(r"#\s*global\.Entity\s*=\s*(?P<fields>\S+)\s*")
_READ_FIELDS = ("eid", "etype")
_OWN_DECLARATION = "# global.Entity = eid-etype-head-other"
# Padan declares these itself, so it does not report them as unread.
_UNREPORTED_FIELDS = {"head", "other"}


def read(
    source: str, file_name: str, default_id: str, on_error: ErrorHandler
) -> Iterator[Document]:
    """Each document of a file. `table.py` explains the arguments."""
    lines = [line.rstrip(" ") for line in split_lines(source)]
    fields = _declared_fields(lines)
    _report_unread(fields, source)

    starts = [index for index, line in enumerate(lines) if _NEW_DOCUMENT.fullmatch(line)]
    # Lines before the first `# newdoc` are a document too, if they have words.
    edges = [0, *starts, len(lines)]
    for start, end in pairwise(edges):
        if start == end:
            continue
        first_line = start + 1
        heading = _NEW_DOCUMENT.fullmatch(lines[start])
        if heading and heading["id"] is not None:
            document_id = heading["id"].strip()
        elif len(starts) > 1:
            document_id = f"{default_id}:{first_line}"
        else:
            document_id = default_id
        try:
            treebank = Treebank(lines[start:end], first_line)
            if heading or treebank.text:
                yield _document(document_id, treebank, fields)
        except InputError as error:
            on_error(InputError(f"{file_name}, {error}"))


def _declared_fields(lines: list[str]) -> list[str]:
    for line in lines:
        declaration = _DECLARATION.fullmatch(line)
        if declaration:
            return declaration["fields"].split("-")
    return list(_READ_FIELDS)


def _report_unread(fields: list[str], source: str) -> None:
    unread = set(fields[len(_READ_FIELDS) :]) - _UNREPORTED_FIELDS
    if "Bridge=" in source:
        unread.add("Bridge")
    if unread:
        names = ", ".join(sorted(unread))
        log.info("From CoNLL-U, these attributes of mentions are not read: %s.", names)


def _document(document_id: str, treebank: Treebank, fields: list[str]) -> Document:
    coreference = CoreferenceReader(fields)
    lines = list(treebank.lines)
    for index, span in treebank.words.items():
        columns, _, misc = lines[index].rpartition("\t")
        line_number = treebank.first_line + index
        coreference.add_word(attributes(misc), span, line_number)
        other_attributes = without_coreference(misc)
        lines[index] = f"{columns}\t{other_attributes}"
    chains = coreference.chains(document_id)
    kept_lines = "\n".join(line for line in lines if not _is_heading(line))
    return Document(
        treebank.text,
        document_id,
        list(chains.values()),
        entities=coreference.entities(chains),
        tokens=treebank.tokens,
        extra={_KEPT_LINES: kept_lines.strip("\n")},
    )


def _is_heading(line: str) -> bool:
    """Whether it is one of the two comments that `write` puts above each document."""
    return bool(_NEW_DOCUMENT.fullmatch(line) or _DECLARATION.fullmatch(line))


def write(document: Document, losses: Losses, number: int) -> Iterator[str]:
    """The lines of one document. `table.py` explains the arguments."""
    # The ids of sentences and chains must be unique in the whole file.
    prefix = f"d{number}"
    mentions = writable_mentions(document, losses, may_cross=True)
    treebank = _treebank_of(document, mentions, prefix)
    fitting = [each for each in mentions if treebank.holds(each.start, each.end)]
    losses["mentions that cut a word or sentence of the treebank"] += len(mentions) - len(fitting)

    words = _written_words(treebank)
    if not words:
        losses["documents with no words"] += 1
        return

    lines = list(treebank.lines)
    line_indices = list(words)
    spans = list(words.values())
    rows = [Row.of(lines[index]) for index in line_indices]
    writer = CoreferenceWriter(document, fitting, spans, rows, prefix)
    for word, items in writer.attributes_by_word().items():
        row = _with_attributes(rows[word], items)
        index = line_indices[word]
        lines[index] = row.line()

    on_one_line = " ".join(document.id.split())
    yield f"# newdoc id = {on_one_line}\n{_OWN_DECLARATION}\n"
    yield "\n".join(lines).strip("\n") + "\n\n"


def _treebank_of(document: Document, mentions: list[Marked], prefix: str) -> Treebank:
    """The lines that the document was read from, if they still spell its text, or else new ones."""
    kept_lines = document.extra.get(_KEPT_LINES)
    if isinstance(kept_lines, str):
        treebank = Treebank(kept_lines.split("\n"), first_line=1)
        if treebank.text == document.text:
            return treebank
    new_lines = treebank_lines(document, mentions, prefix)
    return Treebank(list(new_lines), first_line=1)


def _written_words(treebank: Treebank) -> dict[int, Span]:
    """Its `words` without the empty nodes, which get no brackets."""
    written = {}
    for index, span in treebank.words.items():
        start, end = span
        if start < end:
            written[index] = span
    return written


def _with_attributes(row: Row, items: list[str]) -> Row:
    if row.misc != EMPTY:
        items = items + row.misc.split("|")
    return row._replace(misc="|".join(sorted(items)))
