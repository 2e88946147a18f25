"""What the whole document says about each of its tokens.

`Words` holds parallel lists, which are indexed by a token's *position* in the document. For
`Sari membaca bukunya.` (Sari reads her book) some of them are:

    lower      sari   membaca  buku   nya    .
    nominal    True   False    True   False  False
    pronoun    False  False    False  True   False
    place      0      1        2      3      4
    left       5      4        3      2      1

Each list ends in a few blanks. So a rule may look a little past the last token, and also before
the first, where a negative index wraps round to the same blanks.
"""

from collections import Counter, defaultdict
from itertools import accumulate

from padan.coref.resolvers.ranker.forest import category
from padan.coref.resolvers.ranker.nouns import noun_class
from padan.indonesian import tags
from padan.indonesian.frontend import front_end
from padan.indonesian.function_words import ACTIVE_VOICE_PREFIX, THIRD_PERSON_CLITIC
from padan.indonesian.lexicon import entry_of
from padan.indonesian.phrases import DEMONSTRATIVES
from padan.indonesian.pronouns import is_pronoun
from padan.indonesian.proper_nouns import find_proper
from padan.indonesian.tokens import Token
from padan.indonesian.wordlists import word_list

# The number of blanks at the end of each list.
PADDING = 3

# The front end's labels in `Token.name`. `Budi Santoso` is `B-person I-person`.
NO_NAME = "O"
STARTS_NAME = "B-"
CONTINUES_NAME = "I-"
STARTS_PERSON = "B-person"
CONTINUES_PERSON = "I-person"

# A word is looked up in these with `in`. They are strings, so the blank before the first token
# is found in them too. Trained models have learned with that.
OPENING_QUOTES = '"“'
QUOTES = '"“”'

# `di` (at) and `ke` (to).
PLACE_PREPOSITIONS = word_list("place_prepositions")

# Words with these tags are too many for the trees to tell apart, except for the listed cues.
_CONTENT_VERBS = tags.VERBS - {tags.COPULA}
_OPEN_CLASSES = tags.NOMINAL | _CONTENT_VERBS | {tags.ADJECTIVE, tags.NUMERAL}
_CUE_WORDS = word_list("ranker_cue_words")

# What follows a subject that does something.
_OPENS_ACTION = (tags.ACTIVE_VERB, tags.INTRANSITIVE_VERB, tags.AUXILIARY, tags.ADVERB)

_NUMERAL_CLASSIFIERS = word_list("numeral_classifiers")
_FALSE_HEADS = word_list("false_heads")

# Wordnet's letters for word classes, in `Entry.classes`.
WORDNET_NOUN = "n"
_WORDNET_VERB = "v"

_NEVER_POINTED = -1


def name_type(token: Token) -> str:
    """`person`, `place` or `organisation` for a token in a name, else the empty string."""
    return token.name[len(STARTS_NAME) :]


class Words:
    """Parallel lists over the tokens of a document.

    Attributes:
        tokens: the tokens themselves. This list alone has no blanks at its end.
        lower: the token's text in lower case.
        tag: its part of speech.
        entry: what the lexicon knows about it.
        pronoun: whether it is a personal pronoun, or any `-nya`.
        proper: whether it is a part of a name.
        nominal: whether it is a noun or a part of a name.
        place: how many tokens of its sentence come before it.
        left: how many tokens of its sentence are left, itself included.
        quoted: 1 from an opening quotation mark until the closing one, else 0.
        tag_id: the `category` of its tag.
        cue_id: the `category` of a function word itself, and of any other word's tag.
        pointed: for a noun, the number of tokens until the same noun comes with a demonstrative,
            as `buku` does in `buku itu` (that book). It is -1 if it never does.
        counts: for each word, how often it occurs.
        name_votes: for each word, how often it stands in a name of each type.
    """

    def __init__(self, sentences: list[list[Token]]) -> None:
        lexicon = front_end().lexicon
        tokens = [token for sentence in sentences for token in sentence]
        blanks = [""] * PADDING
        noes = [False] * PADDING

        self.tokens = tokens
        self.lower = [token.text.lower() for token in tokens] + blanks
        self.entry = [entry_of(word, lexicon) for word in self.lower]
        self.counts = Counter(self.lower)
        self.place, self.left = _places_in_sentences(sentences)

        self.tag = [token.tag for token in tokens] + blanks
        self._retag_verbs_before_clitics()
        self.tag_id = list(map(category, self.tag))
        self.cue_id = self._cue_ids()

        self.pronoun = [
            is_pronoun(token) or token.text.lower() == THIRD_PERSON_CLITIC for token in tokens
        ]
        self.pronoun += noes
        self.proper = find_proper(sentences, lexicon) + noes
        self.nominal = [
            (proper or tag in tags.NOMINAL) and not pronoun
            for proper, tag, pronoun in zip(self.proper, self.tag, self.pronoun, strict=True)
        ]

        marks_so_far = accumulate(word in ('"', "“", "”") for word in self.lower)
        self.quoted = [marks % 2 for marks in marks_so_far]
        self.pointed = self._find_pointed()
        self.name_votes = self._count_name_votes()

    def opens_sentence(self, position: int) -> bool:
        """Whether the token is the first of its sentence."""
        return self.place[position] == 0

    def find_head(self, first: int, end: int) -> int:
        """The position of a phrase's head: its first noun, name or pronoun after any determiners.

        The head of `dua orang guru baru` (two new teachers) is `guru`, for `orang` only counts.
        """
        for position in range(first, end):
            if not (self.nominal[position] or self.pronoun[position]):
                continue
            if position == end - 1:
                return position
            word = self.lower[position]
            could_count = position > first and word in _NUMERAL_CLASSIFIERS
            is_classifier = could_count and self.nominal[position + 1]
            if not is_classifier and word not in _FALSE_HEADS:
                return position

        # With no noun at all, the head is the last token that is no punctuation.
        for position in range(end - 1, first, -1):
            if self.lower[position][:1].isalnum():
                return position
        return first

    def _retag_verbs_before_clitics(self) -> None:
        """Before `-nya` the tagger often takes a verb for a noun: `memanggilnya` (calls her)."""
        for position in range(len(self.tokens)):
            if self.lower[position + 1] != THIRD_PERSON_CLITIC:
                continue
            classes = self.entry[position].classes
            is_only_a_verb = _WORDNET_VERB in classes and WORDNET_NOUN not in classes
            if is_only_a_verb and self.lower[position].startswith(ACTIVE_VOICE_PREFIX):
                self.tag[position] = tags.ACTIVE_VERB

    def _cue_ids(self) -> list[int]:
        return [
            category(tag if tag in _OPEN_CLASSES and word not in _CUE_WORDS else word)
            for word, tag in zip(self.lower, self.tag, strict=True)
        ]

    def _find_pointed(self) -> list[int]:
        distances = [_NEVER_POINTED] * len(self.lower)
        next_pointed: dict[str, int] = {}
        for position in reversed(range(len(self.tokens))):
            if not self.nominal[position]:
                continue
            noun = self.lower[position]
            if noun in next_pointed:
                distances[position] = next_pointed[noun] - position

            # A second noun may come between: `buku sejarah itu` (that history book).
            after = position + 1
            points = self.lower[after] in DEMONSTRATIVES
            if not points and self.nominal[after]:
                points = self.lower[after + 1] in DEMONSTRATIVES
            if points:
                next_pointed[noun] = position
        return distances

    def _count_name_votes(self) -> dict[str, Counter[str]]:
        """The front end's types for each word of a name, with one common mistake mended.

        It takes many unknown people for places. A name that acts, and that nobody is at or goes
        to, is a person's.
        """
        votes: dict[str, Counter[str]] = defaultdict(Counter)
        actors = set()
        places = set()
        for position, token in enumerate(self.tokens):
            if not self.proper[position]:
                continue
            word = self.lower[position]
            votes[word][name_type(token)] += 1
            is_located = self.lower[position - 1] in PLACE_PREPOSITIONS
            if is_located or self.entry[position].named == "location":
                places.add(word)
            if self.tag[position + 1] in _OPENS_ACTION and self._is_lone_name(position):
                actors.add(word)

        for word in actors - places:
            vote = votes[word]
            as_place = vote.pop("place", 0)
            untyped = vote.pop("", 0)
            vote["person"] += as_place + untyped
        return votes

    def _is_lone_name(self, position: int) -> bool:
        """Whether it is a capitalised name that belongs to no noun or preposition before it."""
        before = position - 1
        is_governed = self.nominal[before] or self.tag[before] == tags.PREPOSITION
        if is_governed and not self.opens_sentence(position):
            return False
        is_capitalised = self.tokens[position].text.istitle()
        return is_capitalised and not noun_class(self.lower[position])


def _places_in_sentences(sentences: list[list[Token]]) -> tuple[list[int], list[int]]:
    """`Words.place` and `Words.left`. Each blank counts as a sentence of one token."""
    place: list[int] = []
    left: list[int] = []
    for sentence in sentences:
        place += range(len(sentence))
        left += range(len(sentence), 0, -1)
    place += [0] * PADDING
    left += [1] * PADDING
    return place, left
