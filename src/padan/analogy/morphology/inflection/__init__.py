"""Inflecting a lemma by analogy with examples: `padan.inflect`.

Three sources suggest forms, and `inflector.py` weighs them. Start there.

    the examples with the same features     ../voting.py, on ../changes.py
    an analogy between bundles of features  bundles.py
    a model that spells letter by letter    speller.py, on steps.py and network.py

`evidence.py` names the examples behind a form, and `api.py` has the public function and results.
"""
