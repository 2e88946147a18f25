"""The classes of pronouns, with their spellings in chat."""

CLASSES = {
    "I": "saya aku ku daku gue gua gw sy aq ak gwe ane hamba",
    "we, not you": "kami kmi",
    "we, with you": "kita",
    "you": "kamu engkau kau anda mu dikau lo lu elo elu loe km kmu ente",
    "you all": "kalian",
    "he or she": "ia dia beliau doi",
    "his, her or its": "nya ny",
    "they": "mereka mrk keduanya ketiganya",
}
CLASS_OF = {form: name for name, forms in CLASSES.items() for form in forms.split()}
PARTICIPANTS = frozenset({"I", "we, not you", "we, with you", "you", "you all"})
"""The first and second persons, whose referent depends on who speaks."""
