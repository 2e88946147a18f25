"""Splitting pronominal clitics (`-nya`, `-ku`, `-mu`, `ku-`, `kau-`) from their hosts.

Whether a split `-nya` is a pronoun or an article is the tagger's decision.
"""

import re

from padan.indonesian.lexicon import UNKNOWN, Lexicon
from padan.indonesian.tokens import Token
from padan.indonesian.wordlists import word_list

ENCLITICS = ("nya", "ku", "mu")

_PARTICLE = re.compile(r"(.+?)-?(lah|kah|pun)", re.IGNORECASE)
ENCLITIC = re.compile(r"(.{2,}?)(-?)(nya|ku|mu)", re.IGNORECASE)
_PROCLITIC = re.compile(r"(kau|ku)-?(.{3,})", re.IGNORECASE)
_NASALS = {"k": "ng", "p": "m", "s": "ny", "t": "n"}


def split_clitics(text: str, sentence: list[Token], lexicon: Lexicon) -> list[Token]:
    """The sentence with each clitic as a token. A hyphen before one (`KTP-nya`) belongs to no token."""
    tokens = []
    for token in sentence:
        front, back = _find_clitics(token.text, lexicon)
        if not front and not back:
            tokens.append(token)
            continue
        # Clitics are ASCII, so counting from the two ends is right even where NFC shortened the host.
        start, end, host = token.start, token.end, token.text
        after: list[Token] = []
        for clitic in back:
            after.insert(0, Token(clitic, end - len(clitic), end, clitic=True))
            end -= len(clitic) + (text[end - len(clitic) - 1] == "-")
            host = host[: -len(clitic)].removesuffix("-")
        if front:
            tokens.append(Token(front, start, start + len(front), clitic=True))
            start += len(front) + (text[start + len(front)] == "-")
            host = host[len(front) :].removeprefix("-")
        tokens += [Token(host, start, end), *after]
    return tokens


def _find_clitics(word: str, lexicon: Lexicon) -> tuple[str, list[str]]:
    """The proclitic, and the enclitics from the last to the first."""
    back = []
    particle = _PARTICLE.fullmatch(word)
    if particle and (
        particle[1].lower() in word_list("particle_hosts")
        or word.lower() == "iapun"
        or _enclitic(particle[1], lexicon)
    ):
        word = particle[1]
        back.append(particle[2])
    if enclitic := _enclitic(word, lexicon):
        word = word[: -len(enclitic)].removesuffix("-")
        back.append(enclitic)
    return _proclitic(word, lexicon), back


def _enclitic(word: str, lexicon: Lexicon) -> str:
    match = ENCLITIC.fullmatch(word)
    if not match or word.lower().rpartition("-")[2] in word_list("whole_words"):
        return ""
    host, hyphen, clitic = match.groups()
    entry = lexicon.get(word.lower(), UNKNOWN)
    if hyphen or entry.clitic == "split":
        return clitic
    if entry.clitic == "whole" or entry.case == "name" or entry.named == "given":
        return ""
    first, _, last = host.lower().rpartition("-")
    known_host = len(last) > 2 and lexicon.get(last, UNKNOWN).case in ("lower", "mixed")
    if clitic.lower() == "nya":  # Hardly any word but a name ends in -nya by chance.
        return clitic if known_host or not word.istitle() or _is_listed(last, lexicon) else ""
    if entry.classes or first == last + clitic.lower():  # pelaku, buku-buku
        return ""
    return clitic if known_host or _is_listed(last, lexicon) else ""


def _proclitic(word: str, lexicon: Lexicon) -> str:
    """`ku-` or `kau-`, when the rest is the bare stem of an active verb: `kuambil` beside `mengambil`."""
    match = _PROCLITIC.fullmatch(word)
    entry = lexicon.get(word.lower(), UNKNOWN)
    if not match or entry.classes or entry.case == "name" or entry.clitic == "whole":
        return ""
    stem = match[2].lower()
    actives = [prefix + stem for prefix in ("me", "mem", "men", "meng")]
    if stem[0] in _NASALS:
        actives.append("me" + _NASALS[stem[0]] + stem[1:])
    verbal = any("v" in lexicon.get(form, UNKNOWN).classes for form in (stem, *actives))
    return match[1] if verbal else ""


def _is_listed(word: str, lexicon: Lexicon) -> bool:
    return len(word) > 2 and bool(lexicon.get(word, UNKNOWN).classes)
