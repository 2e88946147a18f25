"""The ranker's passes, in order."""

from functools import partial

from padan.coref.chains import Pass
from padan.coref.ranker.apposition import apposition
from padan.coref.ranker.choice import Chooser
from padan.coref.ranker.definites import definite
from padan.coref.ranker.groups import coordination, split_antecedent
from padan.coref.ranker.names import acronym, nickname, same_name
from padan.coref.ranker.phrases import phrases
from padan.coref.ranker.pronouns import pronouns
from padan.coref.ranker.speakers import speaker


def ranker_passes(choose: Chooser) -> dict[str, Pass]:
    return {
        "same_name": same_name,
        "acronym": acronym,
        "apposition": partial(apposition, choose),
        "name": partial(phrases, "name", choose),
        "nickname": nickname,
        "coordination": coordination,
        "pronoun": partial(pronouns, choose),
        "nominal": partial(phrases, "nominal", choose),
        "definite": definite,
        "split_antecedent": split_antecedent,
        "speaker": speaker,
    }
