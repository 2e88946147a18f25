"""What the `pronoun` forest sees of a pronoun and one candidate chain.

An Indonesian pronoun says little about its referent, so most features measure how prominent the
chain is: how near, how often mentioned, and how often the subject. `Scene` has worked out what
all the candidates share.

The names of the features are stored in models, and their order affects what training gives.
"""

from bisect import bisect_left

from padan.coref.mentions import Mention
from padan.coref.resolvers.ranker.agreement import SPEECH_TAG_HOSTS
from padan.coref.resolvers.ranker.chain_features import chain_features, mention_features
from padan.coref.resolvers.ranker.forest import MISSING, Row, category
from padan.coref.resolvers.ranker.nouns import noun_class
from padan.coref.resolvers.ranker.pronoun_scene import RECENT_MENTIONS, Scene
from padan.coref.resolvers.ranker.referents import Referent
from padan.indonesian import tags
from padan.indonesian.wordlists import word_list

# Counts and distances are capped, so that a long document looks like the short ones of training.
_MOST_SENTENCES = 12
_MOST_TOKENS_BACK = 200
_MOST_TOKENS_AHEAD = 100
_MOST_MENTIONS_BEFORE = 10

# `coming` counts the chain's mentions among so many from the pronoun on.
_COMING_MENTIONS = 15

# For a candidate in another sentence. The order must be that of `_features_between`.
_IN_ANOTHER_SENTENCE = {
    "verbs": MISSING,
    "subordinators": MISSING,
    "coordinators": MISSING,
    "relatives": MISSING,
    "punctuation": MISSING,
}


def own_features(scene: Scene) -> Row:
    """The features that are the same for every candidate.

    The *host* is the word before the pronoun, such as `ibu` in `ibunya` (her mother).
    """
    pronoun = scene.pronoun
    mention = pronoun.mention
    words = scene.discourse.words
    host = mention.first - 1
    host_word = words.lower[host]
    word_after = words.lower[mention.first + 1]
    return {
        **mention_features("own", pronoun, scene.discourse),
        "article": words.tag[mention.first] == tags.DETERMINER,
        "host_class_id": category(noun_class(host_word)),
        "host_kind_id": category(words.entry[host].kind),
        "host_relation": host_word in word_list("relations"),
        "says": host_word in SPEECH_TAG_HOSTS or word_after in word_list("speech_verbs"),
        "host_is_mention": pronoun.depth > 0,
        "has_members": bool(scene.referents[mention].members),
        "fitting": sum(scene.fits),
        "top_salience": scene.top_salience,
        "has_subject": any(
            other.role == "subject" and other.mention.sentence == mention.sentence
            for other in scene.recent
        ),
    }


def pair_features(scene: Scene, rank: int) -> Row:
    """The features of the candidate that has this number in the scene."""
    discourse = scene.discourse
    words = discourse.words
    pronoun = scene.pronoun
    mention = pronoun.mention
    other = scene.candidates[rank]
    antecedent = other.mention
    chain = scene.referents[antecedent]

    same_sentence = mention.sentence == antecedent.sentence
    between: Row = _IN_ANOTHER_SENTENCE
    if same_sentence:
        between = _features_between(words.tag[antecedent.end : mention.first])

    salience = scene.salience.get(chain, 0)
    count_before = chain.before(mention.index)
    count_recent = count_before - chain.before(mention.index - RECENT_MENTIONS)
    count_coming = chain.before(mention.index + _COMING_MENTIONS) - count_before

    host = words.lower[mention.first - 1]
    other_host = words.lower[antecedent.first - 1]
    roles = f"{pronoun.role}|{other.role}|{same_sentence}"
    return {
        **mention_features("other", other, discourse),
        **chain_features("other", chain, discourse),
        # Hidden, for annotators mark a phrase because a pronoun takes it up, not the reverse.
        "other_chance": 0,
        # How near it is.
        "rank": rank,
        "fits": scene.fits[rank],
        "fitting_rank": sum(scene.fits[:rank]),
        "sentences": min(mention.sentence - antecedent.sentence, _MOST_SENTENCES),
        "tokens": min(mention.first - antecedent.end, _MOST_TOKENS_BACK),
        **between,
        **_features_of_other_mentions(scene, chain, count_before),
        # How prominent it is.
        "salience": salience,
        "salience_gap": salience - scene.top_salience,
        "subject_here": scene.subject_here is chain,
        "subject_before": scene.subject_before is chain,
        "subject_before2": scene.subject_two_before is chain,
        "has_last_pronoun": scene.last_pronoun is chain,
        "has_last_same": scene.last_same_form is chain,
        "recent_pronouns": scene.recent_pronouns[chain],
        "recent_share": count_recent / max(1, len(scene.recent)),
        "coming": count_coming,
        "opens_text": chain.indices[0] == 0,
        # Whether the two stand in like places.
        "across_quote": words.quoted[mention.first] - words.quoted[antecedent.first],
        "same_role": pronoun.role == other.role,
        "roles_id": category(roles),
        "same_host": host == other_host,
        "same_verb": words.lower[mention.end] == words.lower[antecedent.end],
    }


def _features_between(tags_between: list[str]) -> Row:
    """Signs of how many clauses lie between a candidate and the pronoun, in one sentence."""
    return {
        "verbs": sum(tag in tags.VERBS for tag in tags_between),
        "subordinators": tags_between.count(tags.SUBORDINATOR),
        "coordinators": tags_between.count(tags.COORDINATOR),
        "relatives": tags_between.count(tags.RELATIVE),
        "punctuation": tags_between.count(tags.PUNCTUATION),
    }


def _features_of_other_mentions(scene: Scene, chain: Referent, count_before: int) -> Row:
    """Where else the chain is mentioned. `count_before` of its mentions precede the pronoun."""
    mention = scene.pronoun.mention
    mentions = scene.discourse.mentions
    features = {
        "mentions_before": min(count_before, _MOST_MENTIONS_BEFORE),
        "second_last": MISSING,
        "last_as_subject": MISSING,
        "subject_rank": MISSING,
        "next_sentences": MISSING,
        "next_tokens": MISSING,
        "next_role_id": MISSING,
    }
    if count_before > 1:
        second_last = mentions[chain.indices[count_before - 2]]
        features["second_last"] = _sentences_from(second_last, mention)

    subjects_before = bisect_left(chain.subjects, mention.index)
    if subjects_before:
        last_subject = mentions[chain.subjects[subjects_before - 1]]
        features["last_as_subject"] = _sentences_from(last_subject, mention)
    if chain in scene.subjects:
        features["subject_rank"] = scene.subjects.index(chain)

    # Earlier passes have linked names throughout the text, so a chain may go on after the pronoun.
    if count_before < len(chain):
        following = scene.discourse.profiles[chain.indices[count_before]]
        tokens_ahead = following.mention.first - mention.end
        features["next_sentences"] = _sentences_from(mention, following.mention)
        features["next_tokens"] = min(tokens_ahead, _MOST_TOKENS_AHEAD)
        features["next_role_id"] = category(following.role)
    return features


def _sentences_from(earlier: Mention, later: Mention) -> int:
    return min(later.sentence - earlier.sentence, _MOST_SENTENCES)
