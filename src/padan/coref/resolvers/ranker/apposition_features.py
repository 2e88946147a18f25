"""What the `apposition` forest sees of a phrase and one neighbour in its sentence.

Most of it is about the words between the two. In `Sari, seorang guru` (Sari, a teacher) that is
one comma, and in `Sari adalah guru` (Sari is a teacher) it is one copula.

The names of the features are stored in models, and their order affects what training gives.
"""

from padan.coref.resolvers.ranker.chain_features import (
    chain_features,
    mention_features,
    shared_words,
    type_agreement,
)
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.forest import Row, category
from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.referents import Referents
from padan.coref.resolvers.ranker.words import Words
from padan.indonesian import tags
from padan.indonesian.function_words import AND

# Up to so many tokens between the two phrases are shown to the trees as one pattern.
_LONGEST_PATTERN = 3
# An "and" within so many tokens after the phrase suggests a list, and not an apposition.
_LIST_WITHIN = 5
_MOST_CHAIN_SIZE = 5


def own_features(own: Profile, discourse: Discourse, referents: Referents) -> Row:
    """The features that are the same for every candidate."""
    return {
        **mention_features("own", own, discourse),
        **chain_features("own", referents[own.mention], discourse),
    }


def pair_features(own: Profile, other: Profile, discourse: Discourse, referents: Referents) -> Row:
    """The features of `other` as the phrase that `own` explains."""
    words = discourse.words
    mention = own.mention
    own_chain = referents[mention]
    chain = referents[other.mention]

    # The tokens between the two, whichever of them comes first.
    start = min(mention.end, other.mention.end)
    end = max(mention.first, other.mention.first)
    ends_in_comma = words.lower[end - 1] == ","
    frame = f"{own.kind}{other.kind}{own.role}{other.role}{ends_in_comma}"

    sentence = discourse.by_sentence[mention.sentence]
    skipped = sentence[other.place + 1 : own.place]
    chain_opener = discourse.mentions[chain.indices[0]]
    tokens_after = words.lower[mention.end : mention.end + _LIST_WITHIN]
    same_type, other_type = type_agreement(own_chain, chain)
    return {
        **mention_features("other", other, discourse),
        **chain_features("other", chain, discourse),
        # What lies between them.
        "gap": mention.first - other.mention.end,
        "mentions_between": own.place - other.place,
        "outer_between": sum(each.depth == 0 for each in skipped),
        "subjects_between": sum(each.role == "subject" for each in skipped),
        "same_chain_between": sum(referents[each.mention] is chain for each in skipped),
        **_features_of_tokens(words, start, end),
        "frame_id": category(frame),
        # An apposition mostly brings in something new.
        "own_is_old": own_chain.before(mention.index) > 0,
        "other_is_old": chain_opener.sentence < mention.sentence,
        "smaller_chain": min(len(own_chain), len(chain), _MOST_CHAIN_SIZE),
        # What stands around them.
        "other_ends_phrase": not words.nominal[start],
        "same_quoting": words.quoted[own.head] == words.quoted[other.head],
        "kinds_id": category(own.kind + other.kind),
        "after2_id": words.cue_id[mention.end + 1],
        "list_follows": AND in tokens_after,
        # How alike they are.
        "same_type": same_type,
        "other_type": other_type,
        "same_number": own.plural == other.plural,
        "both_named": bool(own_chain.names and chain.names),
        "shared_words": shared_words(own, chain),
        # An article often opens by saying what its topic is.
        "first_sentence": mention.sentence == 0,
        "opens_text": chain_opener.index == 0,
        "is_possessor": own.possessor is not None and referents[own.possessor] is chain,
    }


def _features_of_tokens(words: Words, start: int, end: int) -> Row:
    between = words.lower[start:end]
    tags_between = words.tag[start:end]
    is_short = end - start <= _LONGEST_PATTERN
    pattern = str(words.cue_id[start:end]) if is_short else ""
    return {
        "commas": between.count(","),
        "brackets": between.count("(") - between.count(")"),
        "copulas": tags_between.count(tags.COPULA),
        "verbs": sum(tag in tags.VERBS for tag in tags_between),
        "prepositions": tags_between.count(tags.PREPOSITION),
        "relatives": tags_between.count(tags.RELATIVE),
        "coordinators": tags_between.count(tags.COORDINATOR),
        "between_id": category(pattern),
    }
