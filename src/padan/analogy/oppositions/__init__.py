"""Reading a cluster's opposition from its form: where its pairs differ, its label and its kind.

The search only tells that `buku : bukunya` (book : their book) and `teh : tehnya` (tea : their tea)
belong together. This package finds that both add `nya` at the end. Read it in this order.

One pair:
    characters    the integers that stand for characters in the kernels
    edits         what an edit is, and how it is carried from one pair to another
    proposing     the edits of a pair that is taken alone

One cluster:
    samples       the few pairs that speak for a cluster
    patterns      the edits that most of those pairs share
    widening      stretching the edits to whole words
    labels        the pattern written out, as `… : …nya`
    kinds         whether it is an affix, a substitution, and so on
    sides         the two sides of the opposition, for code that reasons about them
    differences   where the pattern falls in each pair

Many clusters:
    repeats       the clusters that only repeat a larger one
    slots         the clusters that exchange content words, and so are no grammar
    chance        how often two shuffled stems are the same
    shuffling     how many pairs a cluster would have in a shuffled corpus
    productivity  how many of a cluster's pairs are more than that
    feature_list  `padan.features`
    allomorphs    the affixes that complete each other
    environments  when each of them is used, in words
    extensions    `padan.extensions`
"""
