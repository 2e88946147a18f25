"""Grouping the words of a corpus by lexeme, with no labels: `padan.paradigms`.

Listing every analogy would be slow, and most of them are chance. So the steps are:

    frames.py         cut each word into a stem and a frame, in every way: `di…kan` around `tulis`
    alternations.py   find the pairs of frames that share more stems than chance, and link the words
    grouping.py       merge the words that are linked most strongly
    segmenting.py     choose each group's stem, and cut its forms into that and affixes
    api.py            the public functions and their results
"""
