"""The parts of speech that rules refer to, by their labels in the ICON treebank."""

NOUN = "NNO"
PROPER_NOUN = "NNP"
PRONOUN = "PRN"
CLITIC_PRONOUN = "PRK"
DETERMINER = "ART"
"""Demonstratives, `para`, `sang`, and `-nya` as an article."""
NUMERAL = "NUM"
QUANTIFIER = "KUA"
ADJECTIVE = "ADJ"
ADVERB = "ADV"
AUXILIARY = "TAME"
PREPOSITION = "PPO"
PARTICLE = "PAR"
PUNCTUATION = "PUN"

NOMINAL = frozenset({NOUN, PROPER_NOUN})
