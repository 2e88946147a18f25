"""CoNLL-U with the coreference attributes of CorefUD: a file of documents, read and written.

Each `# newdoc` line starts a document. `treebank.py` makes a text of its rows, and
`conllu_coreference.py` makes chains of the attributes in their last column.

A document that is read keeps its lines, without the coreference, in `extra["conllu"]`, so that its
trees can be written back. Any other document gets new lines from `conllu_writing.py`.
"""

import logging
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise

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
from padan.coref.formats.whole_words import FittedMentions
from padan.coref.formats.writable_mentions import writable_mentions
from padan.errors import ErrorHandler, InputError
from padan.files.reading import split_lines

log = logging.getLogger("padan")

# The universal tag of a word that cannot be given a real one.
_ANY_TAG = "X"

# The field of `Document.extra` that keeps the lines.
_KEPT_LINES = "conllu"

_NEW_DOCUMENT = re.compile(r"#\s*newdoc(?:\s+id\s*=(?P<id>.*))?\s*")

# A file declares the fields of its opening brackets. The first two are the chain and its type.
_DECLARATION = re.compile(r"#\s*global\.Entity\s*=\s*(?P<fields>\S+)\s*")
_READ_FIELDS = ("eid", "etype")
_OWN_DECLARATION = "# global.Entity = eid-etype-head-other"
# Padan declares these itself, so it does not report them as unread.
_UNREPORTED_FIELDS = {"head", "other"}

# The id that `conllu_writing.py` gave to a sentence, up to the name of its document.
_OWN_SENTENCE_ID = re.compile(r"^# sent_id = d\d+(?=-\d+$)", re.MULTILINE)


def read(
    source: str, file_name: str, default_id: str, on_error: ErrorHandler
) -> Iterator[Document]:
    """Each document of a file. `table.py` explains the arguments."""
    lines = _lines_of(source)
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


def sentences(source: str, file_name: str, on_error: ErrorHandler) -> Iterator[tuple[int, str]]:
    """The text of each sentence, as its rows spell it. `table.py` explains the arguments."""
    numbered = enumerate(_lines_of(source), 1)
    for _, group in groupby(numbered, lambda pair: bool(pair[1].strip())):
        numbers, lines = zip(*group, strict=True)
        try:
            text = Treebank(list(lines), numbers[0]).text
        except InputError as error:
            on_error(InputError(f"{file_name}, {error}"))
        else:
            if text:
                yield numbers[0], " ".join(text.split())


def _lines_of(source: str) -> list[str]:
    return [line.rstrip(" ") for line in split_lines(source)]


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
    restored = coreference.restore_exact(treebank.text, chains)
    kept_lines = "\n".join(line for line in lines if not _is_heading(line))
    return Document(
        treebank.text,
        document_id,
        list(chains.values()),
        entities=coreference.entities(chains),
        tokens=treebank.tokens,
        extra={_KEPT_LINES: kept_lines.strip("\n"), **restored},
    )


def _is_heading(line: str) -> bool:
    """Whether it is one of the two comments that `write` puts above each document."""
    return bool(_NEW_DOCUMENT.fullmatch(line) or _DECLARATION.fullmatch(line))


def write(document: Document, losses: Losses, number: int) -> Iterator[str]:
    """The lines of one document. `table.py` explains the arguments."""
    # The ids of sentences and chains must be unique in the whole file.
    prefix = f"d{number}"
    mentions = writable_mentions(document, losses, may_cross=True)
    treebank = _treebank_of(document, prefix)
    words = _written_words(treebank)
    if not words:
        losses["documents with no words"] += 1
        return

    lines = list(treebank.lines)
    line_indices = list(words)
    spans = list(words.values())
    rows = [_tagged(Row.of(lines[index])) for index in line_indices]
    fitted = FittedMentions(document.text, mentions, _by_sentence(spans, treebank), losses)
    added = CoreferenceWriter(document, fitted, spans, rows, prefix).attributes_by_word()
    for word, index in enumerate(line_indices):
        lines[index] = _with_attributes(rows[word], added.get(word)).line()

    on_one_line = " ".join(document.id.split())
    yield f"# newdoc id = {on_one_line}\n{_OWN_DECLARATION}\n"
    yield "\n".join(lines).strip("\n") + "\n\n"


def _treebank_of(document: Document, prefix: str) -> Treebank:
    """The lines that the document was read from, if they still spell its text, or else new ones."""
    kept_lines = document.extra.get(_KEPT_LINES)
    if isinstance(kept_lines, str):
        renumbered = _OWN_SENTENCE_ID.sub(f"# sent_id = {prefix}", kept_lines)
        treebank = Treebank(renumbered.split("\n"), first_line=1)
        if treebank.text == document.text:
            return treebank
    new_lines = treebank_lines(document, prefix)
    return Treebank(list(new_lines), first_line=1)


def _written_words(treebank: Treebank) -> dict[int, Span]:
    """Its `words` without the empty nodes, which get no brackets."""
    written = {}
    for index, span in treebank.words.items():
        start, end = span
        if start < end:
            written[index] = span
    return written


def _by_sentence(spans: list[Span], treebank: Treebank) -> list[list[Span]]:
    """The spans of the rows. Unlike in the treebank's `tokens`, two rows may have the same."""
    ends = [sentence[-1][1] for sentence in treebank.tokens if sentence]
    return [list(group) for _, group in groupby(spans, lambda span: bisect_right(ends, span[0]))]


def _tagged(row: Row) -> Row:
    return row._replace(universal_tag=_ANY_TAG) if row.universal_tag == EMPTY else row


def _with_attributes(row: Row, items: list[str] | None) -> Row:
    if not items:
        return row
    if row.misc != EMPTY:
        items = items + row.misc.split("|")
    return row._replace(misc="|".join(sorted(items)))
