"""Results as people and spreadsheets read them.

Each kind of result has a module that prints it in a terminal and lays it out as rows, such as
`clusters.py` and `quotes.py`. `html` has the pages, `plots.py` the paper's figures, and `frames.py`
the pandas data frames. Nothing here finds or decides anything.
"""
