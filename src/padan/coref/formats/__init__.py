"""The field's file formats for coreference. To add one, see `table.py`.

    table.py                the list of formats, and what the module of a format must offer
    conll.py                CoNLL-2012
    conllu.py               CoNLL-U, with the coreference attributes of CorefUD
    sacr.py                 SACR

Any format can use these:

    writable_mentions.py    the mentions that brackets can show
    written_words.py        a text cut into sentences and words, whatever its mentions
    whole_words.py          the mentions that those words do not fit
    brackets.py             a column of brackets, read and written

The others serve one format: `conllu_*.py` and `treebank.py` are for CoNLL-U, and
`stacked_labels.py` is for SACR. Padan's own format, JSONL, is in `coref/records.py`.
"""
