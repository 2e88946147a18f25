"""Cutting the teacher's 250,000 subwords to those that Indonesian text needs."""

import json
import string
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

_SIZE = 26_000
_SPECIAL = 4
"""The first subwords open and close a window, pad it, and stand for any letter that the vocabulary
lacks.
"""
_WORD_LISTS = {"id_50k_counts.txt": 50_000, "en_50k_counts.txt": 5_000}
_LISTED_WORD = 0.4
"""What a word of a list counts, beside 1 for each time that the texts have a word."""
_SPELLINGS = (*string.printable.strip(), "▁", "nya", "ku", "mu", "lah", "kah", "pun")


class Vocabulary(NamedTuple):
    tokenizer: str
    kept: np.ndarray
    """Each subword's number in the teacher's vocabulary."""


def cut(tokenizer_json: str, texts: list[str], data: Path) -> Vocabulary:
    """The most frequent subwords.

    A word is spelt as before if all its subwords are kept, and else in shorter ones.
    """
    whole = Tokenizer.from_str(tokenizer_json)
    words: Counter[str] = Counter(word for text in texts for word in text.split())
    for name, count in _WORD_LISTS.items():
        for line in (data / "words" / name).read_text(encoding="utf-8").split("\n")[:count]:
            word = line.partition(" ")[0]
            words.update({word: _LISTED_WORD, word.capitalize(): _LISTED_WORD / 2})
    counts = np.zeros(whole.get_vocab_size())
    for word, count in words.items():
        counts[whole.encode(word, add_special_tokens=False).ids] += count
    counts[[*range(_SPECIAL), *filter(None, map(whole.token_to_id, _SPELLINGS))]] = np.inf
    kept = np.sort(np.argsort(-counts, kind="stable")[:_SIZE])
    settings = json.loads(tokenizer_json)
    settings["model"]["vocab"] = [settings["model"]["vocab"][number] for number in kept]
    settings["added_tokens"] = settings["added_tokens"][:_SPECIAL]
    return Vocabulary(json.dumps(settings, ensure_ascii=False), kept)
