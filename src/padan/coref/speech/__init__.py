"""Direct speech and who speaks it.

finding.py       puts together what the three sources below know
named_turns.py   turns that a document names itself, in its `speakers` field
rules.py         speech found by rule, for the models that do not find it themselves
attribution.py   the tag of a stretch of speech, such as `kata Rina` (said Rina)
"""
