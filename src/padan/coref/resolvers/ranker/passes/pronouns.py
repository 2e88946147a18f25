"""The learned `pronoun` pass: third-person pronouns, from left to right.

    Sari tiba. Ia duduk.    Sari arrived. She sat down.

For each pronoun, `Scene` gathers the candidate chains and drops those that `agreement` rules out.
The model then ranks the rest by their `pronoun_features`.
"""

from collections.abc import Iterator

from padan.coref.chains import Proposal
from padan.coref.resolvers.ranker.choice import Chooser, Question
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.profiles import THIRD_PERSON
from padan.coref.resolvers.ranker.pronoun_features import own_features, pair_features
from padan.coref.resolvers.ranker.pronoun_scene import Scene
from padan.coref.resolvers.ranker.reasons import pronoun_reason
from padan.coref.resolvers.ranker.referents import Referents
from padan.indonesian.function_words import THIRD_PERSON_CLITIC

# In raw text the model doubts too much, having met many pronouns whose antecedent nobody marked.
# So it is made to lean towards a link, by so much in log-odds.
_STRONG_LEAN = 1.5
_WEAK_LEAN = 0.5


def link_pronouns(
    choose: Chooser, discourse: Discourse, referents: Referents
) -> Iterator[Proposal]:
    """Link each third-person pronoun that no earlier pass has given an antecedent."""
    for own in discourse.profiles:
        mention = own.mention
        if own.kind != "pronoun" or own.person != THIRD_PERSON:
            continue
        if referents[mention].before(mention.index):
            continue
        scene = Scene(own, discourse, referents)
        if not scene.candidates:
            continue

        rows = [pair_features(scene, rank) for rank in range(len(scene.candidates))]
        question = Question(
            forest="pronoun",
            given=discourse.given,
            mention=mention,
            own=own_features(scene),
            antecedents=[other.mention for other in scene.candidates],
            candidates=rows,
            lean=_lean(scene),
        )
        chosen = choose(question)
        if chosen:
            number, confidence = chosen
            other = scene.candidates[number]
            chain = referents[other.mention]
            reason = pronoun_reason(rows[number], own, other, chain, discourse.words)
            yield Proposal(mention, other.mention, reason, confidence)


def _lean(scene: Scene) -> float:
    """The surer it is that this pronoun has an antecedent, the more the model leans."""
    pronoun = scene.pronoun
    # A `mereka` (they) whose members are known needs no antecedent.
    has_members = scene.referents[pronoun.mention].members
    if scene.discourse.given or has_members:
        return 0
    if pronoun.role in ("object", "agent"):
        return _STRONG_LEAN
    # Elsewhere `-nya` may be a mere article: `airnya dingin` (the water is cold).
    if pronoun.noun != THIRD_PERSON_CLITIC and any(scene.fits):
        return _STRONG_LEAN
    return _WEAK_LEAN
