"""Measures of a response against a key. Begin with `scoring.py`, which puts them together.

matching.py     pairs each document of the key with its response, on the same offsets
metrics.py      counts what is right in one document: MUC, B³, CEAF, LEA and BLANC
averages.py     turns the counts of all documents into precision, recall and F1
bootstrap.py    tells how far a score, or a difference of two, may be chance
pronouns.py     pronoun F1: how often a pronoun leads to the right entity
mistakes.py     the error report, by kind of mention and by pass
"""
