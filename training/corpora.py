"""The labelled Indonesian corpora, read into Padan's tokens."""

import re
from collections.abc import Iterator
from pathlib import Path

from padan.indonesian.clitics import ENCLITICS, split_clitics
from padan.indonesian.lexicon import Lexicon
from padan.indonesian.tokens import Token, split_words

NAME_CORPORA = {
    "NERGrit": {
        part: f"nergrit/{part.replace('dev', 'valid')}_preprocess.txt"
        for part in ("train", "dev", "test")
    },
    "idner-news-2k": {part: f"idner_news_2k/{part}.txt" for part in ("train", "dev", "test")},
}
UD_TREEBANKS = {
    "train": ["ud_gsd/id_gsd-ud-dev.conllu", "ud_csui/id_csui-ud-train.conllu"],
    "dev": [],
    "test": [
        "ud_gsd/id_gsd-ud-test.conllu",
        "ud_csui/id_csui-ud-test.conllu",
        "ud_pud/id_pud-ud-test.conllu",
    ],
}

_LEAF = re.compile(r"\(([A-Z]+) ([^() ]+)\)")
_BRACKETS = {"-LRB-": "(", "-RRB-": ")"}
_NAME_TYPES = {"PER": "person", "LOC": "place", "PLA": "place", "ORG": "organisation"}


def icon_sentences(data: Path, part: str) -> list[list[Token]]:
    """ICON's leaves with their tags.

    A hyphenated word is one token, with the tag of its first part.
    """
    sentences = []
    for line in (data / "icon" / f"{part}.txt").read_text(encoding="utf-8").splitlines():
        leaves = [(_BRACKETS.get(word, word), tag) for tag, word in _LEAF.findall(line)]
        sentences.append([Token(word, 0, 0, tag) for word, tag in _join_hyphens(leaves)])
    return sentences


def name_sentences(path: Path, lexicon: Lexicon) -> list[list[Token]]:
    """A name corpus in the front end's tokens, with the gold label in each token's `name`."""
    sentences = []
    for rows in _blocks(path):
        sentence = []
        for word, label in _join_hyphens([(row.split()[0], row.split()[-1]) for row in rows]):
            kind, begins = _NAME_TYPES.get(label[2:5]), label[0] == "B"
            pieces = split_clitics(word, split_words(word), lexicon)
            for token in pieces:
                punctuation_at_an_edge = (
                    token.text in "()" and len(pieces) > 1 and (begins or word[0] != "(")
                )
                if kind and not token.clitic and not punctuation_at_an_edge:
                    token.name = ("B-" if begins else "I-") + kind
                    begins = False
            sentence += pieces
        sentences.append(sentence)
    return sentences


def written_words(data: Path, part: str) -> dict[str, list[tuple[str, bool]]]:
    """For each treebank, its words as written, and whether it splits -nya, -ku or -mu from them."""
    icon: list[tuple[str, bool]] = []
    for sentence in icon_sentences(data, part):
        for token in sentence:
            if token.text.lower() in ENCLITICS and icon and icon[-1][0][-1].isalnum():
                host = icon.pop()[0]
                icon.append((host + token.text, True))
            else:
                icon.append((token.text, False))
    return {"icon": icon} | {
        file.split("/")[0]: list(_ud_words(data / file)) for file in UD_TREEBANKS[part]
    }


def _ud_words(path: Path) -> Iterator[tuple[str, bool]]:
    for block in _blocks(path):
        rows = iter([line.split("\t") for line in block if not line.startswith("#")])
        for number, form, *_ in rows:
            first, _, last = number.partition("-")
            parts = [next(rows)[1] for _ in range(int(first), int(last) + 1)] if last else []
            yield form, any(part.lower().strip("-") in ENCLITICS for part in parts[1:])


def _blocks(path: Path) -> list[list[str]]:
    blocks = re.split(r"\n\s*\n", path.read_text(encoding="utf-8").strip())
    return [block.split("\n") for block in blocks]


def _join_hyphens(words: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Rejoin `anak - anak`, unless the hyphen is between two names or at the edge of one."""
    joined: list[tuple[str, str]] = []
    for word, label in words:
        if (
            len(joined) > 1
            and joined[-1][0] == "-"
            and word[0].isalnum()
            and joined[-2][0][-1].isalnum()
        ):
            if word.lower() in ENCLITICS:
                joined.pop()
            elif not label.startswith("B-") and (label == "O") == (joined[-2][1] == "O"):
                joined[-2:] = [(f"{joined[-2][0]}-{word}", joined[-2][1])]
                continue
        joined.append((word, label))
    return joined
