"""Writes a text as plain CoNLL-U lines, from which `treebank.py` can rebuild it exactly.

Padan has no parser, but readers of the format expect a tree. So each sentence gets a flat
placeholder: its first word is the root, and all the others depend on that. `conllu.py` adds the
tags. A word with clitics is a multiword token. `Ia membacanya.` (she reads it) gives these rows:

    ID    FORM         HEAD   RELATION   MISC
    1     Ia           0      root       _
    2-3   membacanya   _      _          SpaceAfter=No
    2     membaca      1      dep        _
    3     nya          1      dep        _
    4     .            1      dep        _
"""

from collections.abc import Iterator
from unicodedata import normalize

from padan.coref.document import Document
from padan.coref.formats.conllu_rows import AS_WRITTEN, EMPTY, Row, escape
from padan.coref.formats.written_words import WrittenWord, lay_out

_ROOT = "root"
_ANY_DEPENDENT = "dep"

# A treebank with no other relations than these was never parsed.
PLACEHOLDER_RELATIONS = (_ROOT, _ANY_DEPENDENT, EMPTY)

_FIRST_WORD = "1"
# What the format gives as the head of the root.
_NO_HEAD = "0"


def treebank_lines(document: Document, name: str) -> Iterator[str]:
    """The lines of a document. Its sentences get the ids `name-1`, `name-2` and so on."""
    text = document.text
    sentences = lay_out(document)
    spacings = _spacings(text, sentences)
    for number, sentence in enumerate(sentences, 1):
        start = sentence[0].start
        end = sentence[-1].end
        on_one_line = " ".join(text[start:end].split())
        yield f"# sent_id = {name}-{number}"
        yield f"# text = {normalize('NFC', on_one_line)}"
        for row in _rows(text, sentence, spacings):
            yield _composed(row).line()
        yield ""


def _rows(text: str, sentence: list[WrittenWord], spacings: Iterator[str]) -> Iterator[Row]:
    """The rows of one sentence. Each of its tokens takes the next of `spacings`."""
    number = 1
    for token in sentence:
        form = text[token.start : token.end]
        misc = next(spacings)
        if len(token.parts) == 1:
            yield _word_row(str(number), form, misc)
            number += 1
            continue
        last_word = number + len(token.parts) - 1
        yield Row(f"{number}-{last_word}", form, misc=misc)
        for start, end in token.parts:
            yield _word_row(str(number), text[start:end], EMPTY)
            number += 1


def _word_row(word_id: str, form: str, misc: str) -> Row:
    row = Row(word_id, form, misc=misc)
    if word_id == _FIRST_WORD:
        return row._replace(head=_NO_HEAD, relation=_ROOT)
    return row._replace(head=_FIRST_WORD, relation=_ANY_DEPENDENT)


def _composed(row: Row) -> Row:
    """The row with its form in NFC."""
    form = normalize("NFC", row.form)
    if form == row.form:
        return row
    as_written = f"{AS_WRITTEN}={escape(row.form)}"
    misc = as_written if row.misc == EMPTY else f"{as_written}|{row.misc}"
    return row._replace(form=form, misc=misc)


def _spacings(text: str, sentences: list[list[WrittenWord]]) -> Iterator[str]:
    """For each token of the text, the MISC column that tells what white space is around it."""
    tokens = [token for sentence in sentences for token in sentence]
    for following, token in enumerate(tokens, 1):
        # A reader takes it that one space follows each token, and none the last.
        if following < len(tokens):
            gap = text[token.end : tokens[following].start]
            usual_gap = " "
        else:
            gap = text[token.end :]
            usual_gap = ""

        items = []
        if gap != usual_gap:
            items.append(_gap_attribute(gap))
        if token is tokens[0] and token.start > 0:
            opening_spaces = text[: token.start]
            items.append(f"SpacesBefore={escape(opening_spaces)}")
        yield "|".join(items) or EMPTY


def _gap_attribute(gap: str) -> str:
    if not gap:
        return "SpaceAfter=No"
    return f"SpacesAfter={escape(gap)}"
