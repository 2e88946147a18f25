"""Grids: paradigm tables in which every rectangle of filled cells is an analogy.

    base              … : di…    … : …an
    makan (eat)       dimakan    makanan
    minum (drink)     diminum    minuman
    beli (buy)        dibeli

`grid.py` has the table itself. `api.py` turns clusters or inflections into the columns
of `columns.py`, and `builder.py` joins those into grids. `reading.py` reads the files.
"""
