"""Reading files of any language: paths to text, and text to records or to the strings of a corpus.

Each file builds on those above it:

    reading.py      paths to text: folders, standard input, compression and encodings
    jsonl.py        JSON with one record a line, read and written
    rows.py         the rows and cells of a table, and its delimiter
    records.py      the text in one column of a table, or in one field of JSONL
    pieces.py       a file's text to lines or cells, and those to sentences or words
    corpus.py       `read_corpus` and `read_places`

`columns.py` takes a data frame in the place of a list of strings. Annotated formats, such as CoNLL,
are in `padan.coref.formats`, which `pieces.py` asks for their sentences.
"""
