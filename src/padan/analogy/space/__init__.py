"""Clusters as the dimensions of a space, in which any string has a position.

`He is a pilot.` is in no cluster, but it fits the left side of `He … : She …`, so its value on
that dimension is -1. Start with `space.py`, which has the public class. The other files are:

    The corpus      bigrams.py, on tokens.py, hash_table.py and word_classes.py; sentence_starts.py
    One edit        edit_judging.py: what kind of place it is at, and whether it reads well
    The rules       rules.py, made by rule_learning.py with pair_table.py, variants.py,
                    attested_places.py and insertion_thresholds.py
    One string      matching.py, which calls rule_index.py, site_choosing.py and witnesses.py
    The results     vectors.py for a projection; evidence.py for an explanation
    Generating      word_forms.py chooses among allomorphs; ngram_filter.py drops what is unseen
    Built on it     comparison.py for corpora; transformer.py for scikit-learn
"""
