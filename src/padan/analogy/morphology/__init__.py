"""From analogies to a description of a language's words.

    grids          tables in which every rectangle of filled cells is an analogy
    paradigms/     the words of a corpus, grouped by lexeme and cut into stems and affixes
    inflection/    the forms of new lemmas, from labelled examples

For grids, `grid.py` has the table itself and `fillers.py` its predictions. `api.py` turns clusters
or inflections into the columns of `columns.py`, with the pairs that `offering.py` chooses.
`builder.py` joins those into grids.

The rest is shared:

    letters        vowels and consonants, in any script
    alignment      what a word and its form have in common
    changes        an example as a change that can be carried to another word
    voting         predicting a form from the examples with the most similar edge
    conditions     the same for clusters: which allomorph a word takes, if any
    reading        the files of grids
    unimorph       the files of inflections and queries
"""
