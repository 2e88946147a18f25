"""The pronouns by meaning, with their spellings in chat: `saya`, `gue` and `gw` are all `I`.

The words are in `wordlists/pronoun_classes.txt`. Stored neural and compact models know a class by
its place in that file, so the order must not change.
"""

from padan.indonesian.wordlists import labelled_words

# From the name of each class to its forms, and from each form to that name.
CLASSES = labelled_words("pronoun_classes")
CLASS_OF = {form: name for name, forms in CLASSES.items() for form in forms}

# The first and second persons, whose referent depends on who speaks.
PARTICIPANTS = frozenset(
    {
        "I",
        "we, not you",
        "we, with you",
        "you",
        "you all",
    }
)
