"""Splitting pronouns that are written as a part of another word from that word, their host.

    bukunya       buku | nya           her book; an enclitic follows its host
    kuambil       ku | ambil           I take; a proclitic comes before it
    bukunyalah    buku | nya | lah     it is her book; a particle may follow a pronoun
    pelaku        pelaku               a perpetrator, which only looks as if it held `-ku`

The lexicon tells these apart: a word is split if its host is known and the whole is no word of
its own. Whether a split `-nya` is a pronoun or an article is the tagger's decision.
"""

import re

from padan.indonesian.function_words import HE_OR_SHE_TOO, THIRD_PERSON_CLITIC
from padan.indonesian.lexicon import COMMON_CASES, UNKNOWN, VERB_CLASS, Lexicon
from padan.indonesian.tokens import Token
from padan.indonesian.wordlists import labelled_words, word_list, word_pattern, words_in_order

ENCLITICS = words_in_order("enclitics")

ENCLITIC = re.compile(
    rf"(?P<host>.{{2,}}?)(?P<hyphen>-?)(?P<clitic>{word_pattern('enclitics')})",
    re.IGNORECASE,
)
_PROCLITIC = re.compile(
    rf"(?P<clitic>{word_pattern('proclitics')})-?(?P<stem>.{{3,}})",
    re.IGNORECASE,
)
_PARTICLE = re.compile(
    rf"(?P<host>.+?)-?(?P<particle>{word_pattern('bound_particles')})",
    re.IGNORECASE,
)

_ACTIVE_PREFIXES = words_in_order("active_prefixes")
_NASAL_PREFIXES = labelled_words("nasal_prefixes")

# That the lexicon has a shorter string than this is no evidence of a host.
_SHORTEST_KNOWN_HOST = 3


def split_clitics(text: str, sentence: list[Token], lexicon: Lexicon) -> list[Token]:
    """The sentence with each clitic as a token.

    A hyphen between a clitic and its host, as in `KTP-nya` (her identity card), is in no token.
    """
    tokens = []
    for token in sentence:
        proclitic, endings = _find_clitics(token.text, lexicon)
        if proclitic or endings:
            tokens += _split_token(text, token, proclitic, endings)
        else:
            tokens.append(token)
    return tokens


def _split_token(text: str, token: Token, proclitic: str, endings: list[str]) -> list[Token]:
    """The token as its proclitic, its host and its endings, in the order of the text."""
    # Clitics are ASCII, so counting from the two ends is right even where NFC shortened the host.
    host = token.text
    start, end = token.start, token.end

    after: list[Token] = []
    for ending in endings:
        length = len(ending)
        after.insert(0, Token(ending, end - length, end, clitic=True))
        host = host[:-length].removesuffix("-")
        end -= length
        if text[end - 1] == "-":
            end -= 1

    before = []
    if proclitic:
        length = len(proclitic)
        before.append(Token(proclitic, start, start + length, clitic=True))
        host = host[length:].removeprefix("-")
        start += length
        if text[start] == "-":
            start += 1

    return [*before, Token(host, start, end), *after]


def _find_clitics(word: str, lexicon: Lexicon) -> tuple[str, list[str]]:
    """The proclitic or "", and the endings from the last to the first: `lah`, then `nya`."""
    endings = []
    match = _PARTICLE.fullmatch(word)
    if match and _takes_particle(match["host"], word, lexicon):
        word = match["host"]
        endings.append(match["particle"])

    enclitic = _enclitic(word, lexicon)
    if enclitic:
        word = word[: -len(enclitic)].removesuffix("-")
        endings.append(enclitic)

    return _proclitic(word, lexicon), endings


def _takes_particle(host: str, word: str, lexicon: Lexicon) -> bool:
    """A particle is split only where it hides a mention: `dia|lah` (it is she), not `sekolah`."""
    if host.lower() in word_list("particle_hosts"):
        return True
    # `ia` is not in that list, because `ialah` is a copula.
    if word.lower() == HE_OR_SHE_TOO:
        return True
    return bool(_enclitic(host, lexicon))


def _enclitic(word: str, lexicon: Lexicon) -> str:
    """The pronoun at the end of a word, as it is written there, or ""."""
    match = ENCLITIC.fullmatch(word)
    if not match:
        return ""
    lower = word.lower()
    _, _, last_part = lower.rpartition("-")
    if last_part in word_list("whole_words"):  # hanya (only), buku-buku (books)
        return ""

    host, hyphen, clitic = match.groups()
    whole = lexicon.get(lower, UNKNOWN)
    if hyphen or whole.clitic == "split":
        return clitic
    is_name = whole.case == "name" or whole.named == "given"
    if whole.clitic == "whole" or is_name:
        return ""

    first_half, _, stem = host.lower().rpartition("-")
    if clitic.lower() == THIRD_PERSON_CLITIC:
        # Hardly any word but a name ends in -nya by chance.
        is_clitic = not word.istitle() or _is_known_host(stem, lexicon)
    else:
        # Many words end in -ku or -mu, and so do their plurals: pelaku, pelaku-pelaku.
        is_doubled = first_half == stem + clitic.lower()
        is_own_word = bool(whole.classes) or is_doubled
        is_clitic = not is_own_word and _is_known_host(stem, lexicon)
    return clitic if is_clitic else ""


def _is_known_host(stem: str, lexicon: Lexicon) -> bool:
    """Whether it has been seen in lower case, or is in Wordnet."""
    if len(stem) < _SHORTEST_KNOWN_HOST:
        return False
    entry = lexicon.get(stem, UNKNOWN)
    return entry.case in COMMON_CASES or bool(entry.classes)


def _proclitic(word: str, lexicon: Lexicon) -> str:
    """`ku-` or `kau-` as it is written, if the rest is the bare stem of an active verb, or "".

    `kuambil` (I take) has one, since the lexicon has the verb `mengambil`. `kucing` (cat) has none.
    """
    match = _PROCLITIC.fullmatch(word)
    if not match:
        return ""
    whole = lexicon.get(word.lower(), UNKNOWN)
    if whole.classes or whole.case == "name" or whole.clitic == "whole":
        return ""
    for form in _verb_forms(match["stem"].lower()):
        if VERB_CLASS in lexicon.get(form, UNKNOWN).classes:
            return match["clitic"]
    return ""


def _verb_forms(stem: str) -> list[str]:
    """The forms under which the lexicon might list a verb: for `tulis` (write), also `menulis`."""
    forms = [stem]
    forms += [prefix + stem for prefix in _ACTIVE_PREFIXES]
    initial, rest = stem[0], stem[1:]
    forms += [prefix + rest for prefix in _NASAL_PREFIXES.get(initial, ())]
    return forms
