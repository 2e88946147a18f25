"""The text that the teacher labels for the compact model."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import padan
from training.genres.corpus import HERE, TEST_FOLDS, is_for_tuning, own_labels, shared_genres
from training.genres.sources import icon_sentence, prose

PUBLIC = ("wikipedia", "icon", "indocoref", "sentences")

_PASSAGE = 8
"""Texts overlap if they share so many words in a row."""
_DOCUMENT_WORDS = 230
"""Loose sentences and paragraphs are joined until they nearly fill a window."""


def labelled(data: Path) -> list[padan.Document]:
    """What the teacher itself was trained on, apart from IndoCoref."""
    return [document for document in _with_labels(data) if not is_for_tuning(document)]


def public(data: Path, name: str) -> list[padan.Document]:
    """One of `PUBLIC`, without any line that a test, the tuning split or a labelled document has
    too.
    """
    folder = data / "indonesian"
    if name == "indocoref":
        texts = [
            document.text
            for document in _indocoref(data)
            if document.extra["fold"] not in TEST_FOLDS
        ]
    elif name == "wikipedia":
        texts = _joined(_unseen(data, _lines(folder / "wikipedia_paragraphs.txt")), "\n")
    elif name == "icon":
        trees = [tree for path in sorted(folder.glob("icon/*.txt")) for tree in _lines(path)]
        texts = [prose(text) for text in _joined(_unseen(data, map(icon_sentence, trees)), " ")]
    else:
        texts = _joined(_unseen(data, _loose_sentences(data)), "\n")
    return _documents(name, _unseen(data, texts))


def written(data: Path, pattern: str = "*") -> list[padan.Document]:
    """Padan's own text that has no labels."""
    documents = []
    for path in sorted(HERE.glob(f"plain/{pattern}.txt")):
        texts = [text.strip() for text in path.read_text(encoding="utf-8").split("#doc\n")[1:]]
        documents += _documents(path.stem, _unseen(data, texts))
    return documents


def _loose_sentences(data: Path) -> Iterator[str]:
    folder = data / "indonesian"
    for path in sorted(folder.glob("ud_*/*.conllu")):
        yield from (
            line.removeprefix("# text = ") for line in _lines(path) if line.startswith("# text = ")
        )
    for path in sorted([*folder.glob("idner_news_2k/*.txt"), *folder.glob("nergrit/*.txt")]):
        for block in path.read_text(encoding="utf-8").split("\n\n"):
            yield prose(" ".join(row.split()[0] for row in block.split("\n") if row.strip()))
    yield from _lines(data / "sentences" / "id_tatoeba_11k.txt")


def _documents(name: str, texts: Iterable[str]) -> list[padan.Document]:
    extra = {"genre": name, "types": [], "speech": []}
    return [
        padan.Document(text, f"{name}-{number}", extra=extra) for number, text in enumerate(texts)
    ]


def _joined(parts: Iterable[str], between: str) -> list[str]:
    texts, current, words = [], [], 0
    for part in parts:
        current.append(part)
        words += len(part.split())
        if words >= _DOCUMENT_WORDS:
            texts.append(between.join(current))
            current, words = [], 0
    return texts


def _unseen(data: Path, texts: Iterable[str]) -> list[str]:
    return [
        text for text in texts if text.strip() and _taken_passages(data).isdisjoint(_passages(text))
    ]


@cache
def _taken_passages(data: Path) -> set[int]:
    tests = shared_genres(data, "test") + [
        each for each in _indocoref(data) if each.extra["fold"] in TEST_FOLDS
    ]
    return {
        passage for document in tests + _with_labels(data) for passage in _passages(document.text)
    }


def _passages(text: str) -> Iterator[int]:
    words = re.findall(r"\w+", text.lower())
    return (
        hash(tuple(words[first : first + _PASSAGE])) for first in range(len(words) - _PASSAGE + 1)
    )


@cache
def _with_labels(data: Path) -> list[padan.Document]:
    return shared_genres(data, "train") + own_labels(data)


def _indocoref(data: Path) -> list[padan.Document]:
    return padan.read_documents(data / "indocoref" / "gold.jsonl")


def _lines(path: Path) -> list[str]:
    return [line.strip() for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]
