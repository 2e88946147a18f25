"""The labels of the two taggers that rules refer to: parts of speech, and the parts of names."""

# The parts of speech in `Token.tag`, by their labels in the ICON treebank.
NOUN = "NNO"
PROPER_NOUN = "NNP"
PRONOUN = "PRN"
DETERMINER = "ART"  # Demonstratives, `para`, `sang`, and `-nya` as an article.
NUMERAL = "NUM"
QUANTIFIER = "KUA"
ADJECTIVE = "ADJ"
ADVERB = "ADV"
AUXILIARY = "TAME"
PREPOSITION = "PPO"
ACTIVE_VERB = "VBT"
PASSIVE_VERB = "VBP"
INTRANSITIVE_VERB = "VBI"
COPULA = "VBL"
NEGATION = "NEG"
COORDINATOR = "CCN"
SUBORDINATOR = "CSN"
RELATIVE = "PRR"
PARTICLE = "PAR"
PUNCTUATION = "PUN"

NOMINAL = frozenset({NOUN, PROPER_NOUN})
VERBS = frozenset({ACTIVE_VERB, PASSIVE_VERB, INTRANSITIVE_VERB, COPULA})

# The labels in `Token.name`. `Joko Santoso tiba` (Joko Santoso arrived) has `B-person`,
# `I-person` and `O`.
NAME_BEGINS = "B-"
NAME_GOES_ON = "I-"
NO_NAME = "O"

# `label[NAME_TYPE]` is what follows such a prefix: `person`. For `NO_NAME` it is empty.
NAME_TYPE = slice(len(NAME_BEGINS), None)
