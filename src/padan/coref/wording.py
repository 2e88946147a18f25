"""Good Indonesian for a spelled-out reference: where one may stand, and in what words."""

from collections.abc import Mapping

from padan.coref.document import Span
from padan.coref.mentions import Mention, Passage
from padan.text import tags
from padan.text.phrases import DEMONSTRATIVES, INDEFINITE, is_nominal, is_proper
from padan.text.tokens import Token
from padan.text.wordlists import word_list

_THIRD_PERSON = (("ia",), ("dia",), ("beliau",), ("nya",), ("mereka",))
_BOUND = frozenset({"diri", "kedua", "ketiga", "keempat", "antara", "masing-masing", "sesama"})
"""`dirinya` and `keduanya` have no form with a name."""
_NOTHING = Token(" ", 0, 0)


def can_be_spelled_out(mention: Mention, referent: Mention, passage: Passage) -> bool:
    if not mention.tokens or not referent.tokens or mention.overlaps(referent) or mention.text != mention.text.strip():
        return False
    if referent.kind != "name" and referent.index > mention.index:
        return False
    earlier, before, after = (_token(passage, i) for i in (mention.first - 2, mention.first - 1, mention.end))
    if after.tag == tags.COPULA and referent.first == mention.end + 1:  # Ia adalah Budi.
        return False
    if mention.words not in _THIRD_PERSON:
        points = mention.tokens[-1].text.lower() in DEMONSTRATIVES and len(mention.tokens) == 2
        return points and referent.kind == "name" and before.tag != tags.COPULA and before.text != ","
    host = before.text.lower()
    if host in _BOUND or not mention.text[-1].isalpha() or (mention.words == ("mereka",) and after.text == "yang"):
        return False
    if mention.words != ("nya",):
        return True
    # `rahmat-Nya` keeps its reverence, and `ayah Sari Budi` for `ayahnya Budi` would be one name.
    if mention.text.endswith("Nya") or host in word_list("adverb_hosts") or (is_nominal(before) and is_proper(after)):
        return False
    if before.tag in (tags.ADJECTIVE, tags.INTRANSITIVE_VERB, tags.ADVERB) and not host.startswith(("me", "di")):
        return is_nominal(earlier)  # masa kecilnya, but not lahirnya
    return True


def wording(referent: Mention, passage: Passage, best: Mapping[Span, Mention]) -> str:
    """`Sri Wulandari` for `Menteri Keuangan Sri Wulandari`, `rumah itu` for `sebuah rumah`, `ibu Sari` for `ibunya`."""
    tokens = list(referent.tokens)
    while len(tokens) > 1 and tokens[-1].text in (",", "."):
        tokens.pop()
    persons = [i for i, token in enumerate(tokens) if token.name == "B-person"]
    if len(persons) == 1 and persons[0] > 1 and tokens[-1].name.endswith("person") and all(map(is_nominal, tokens)):
        return _text(tokens[persons[0] :], passage)
    if referent.kind == "name":
        return _text(tokens, passage)
    while len(tokens) > 1 and tokens[0].text.lower() in INDEFINITE:
        del tokens[0]
    stop = next((i for i, t in enumerate(tokens) if i and t.tag in (tags.RELATIVE, tags.PREPOSITION)), len(tokens))
    tokens = tokens[:stop]
    if is_proper(tokens[0]):
        return _text(tokens, passage)
    last = tokens[-1]
    owner = best.get((last.start, last.end)) if last.text == "nya" and len(tokens) > 1 else None
    if owner and owner.kind == "name":
        words = f"{_text(tokens[:-1], passage)} {wording(owner, passage, {})}"
    else:
        definite = last.clitic or is_proper(last) or last.text.lower() in DEMONSTRATIVES or last.tag == tags.PRONOUN
        words = _text(tokens, passage) + ("" if definite or tokens[0].text.lower() in ("si", "sang") else " itu")
    return words[0].lower() + words[1:]


def _text(tokens: list[Token], passage: Passage) -> str:
    return " ".join(passage.text[tokens[0].start : tokens[-1].end].split())


def _token(passage: Passage, number: int) -> Token:
    return passage.tokens[number] if 0 <= number < len(passage.tokens) else _NOTHING
