"""Building the front end's lexicon from Wordnet Bahasa, name lists, raw text and the treebanks."""

from bisect import bisect
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.cluster.vq import kmeans2
from scipy.sparse.linalg import svds

from padan.indonesian.clitics import ENCLITIC, split_clitics
from padan.indonesian.lexicon import UNKNOWN, Entry, Lexicon
from padan.indonesian.sentences import group_sentences
from padan.indonesian.tokens import Token, split_words
from training import corpora

# WordNet 3.0 numbers its noun senses by lexicographer file, so a range of offsets is a kind of
# thing.
_KINDS = [
    (0, "top"),
    (34479, "act"),
    (1313093, "animal"),
    (2665985, "artifact"),
    (4615866, "attribute"),
    (5216365, "body"),
    (5611302, "cognition"),
    (6251781, "communication"),
    (7283364, "event"),
    (7479926, "feeling"),
    (7555647, "food"),
    (7938773, "group"),
    (8489627, "location"),
    (9178727, "object"),
    (9483738, "person"),
    (11408559, "phenomenon"),
    (11529603, "plant"),
    (13240514, "abstract"),
    (14580597, "substance"),
    (15113229, "time"),
]
_GROUP_COUNTS = (48, 320)
_MIN_OCCURRENCES = 3


def build_lexicon(data: Path) -> Lexicon:
    """Uses no development or test part."""
    lexicon = _wordnet_entries(data / "wordnet_bahasa")
    for file in sorted((data / "faker_names").glob("*_names_*.txt")):
        _update(
            lexicon,
            "named",
            dict.fromkeys(file.read_text(encoding="utf-8").lower().split(), "given"),
        )
    _update(lexicon, "clitic", _attested_clitics(data))

    labelled = corpora.icon_sentences(data, "train")
    for files in corpora.NAME_CORPORA.values():
        labelled += corpora.name_sentences(data / files["train"], lexicon)
    text = (data / "wikipedia_paragraphs.txt").read_text(encoding="utf-8").replace("\n", "\n\n")
    raw = group_sentences(text, split_words(text))
    _update(lexicon, "case", _usual_case(labelled + raw))
    _update(
        lexicon,
        "groups",
        _distributional_groups(labelled + [split_clitics(text, s, lexicon) for s in raw]),
    )
    return {
        word: entry for word, entry in lexicon.items() if word[:1].isalpha() and entry != UNKNOWN
    }


def _update(lexicon: Lexicon, field: str, values: dict[str, str]) -> None:
    for word, value in values.items():
        lexicon[word] = lexicon.get(word, UNKNOWN)._replace(**{field: value})


def _commonest(tallies: dict[str, Counter[str]]) -> dict[str, str]:
    return {word: max(sorted(tally), key=tally.__getitem__) for word, tally in tallies.items()}


def _wordnet_entries(folder: Path) -> Lexicon:
    def rows(name: str) -> list[list[str]]:
        return [
            line.split("\t") for line in (folder / name).read_text(encoding="utf-8").splitlines()
        ]

    frequency = {(synset, lemma): int(count) for synset, lemma, count in rows("wn-freq-ind.tab")}
    classes: dict[str, set[str]] = defaultdict(set)
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    named: dict[str, Counter[str]] = defaultdict(Counter)
    for synset, field, lemma, *_ in rows("wn-data-ind.tab"):
        if field != "ind:lemma":
            continue
        offset, word_class = synset.split("-")
        kind = _KINDS[bisect(_KINDS, int(offset), key=lambda pair: pair[0]) - 1][1]
        if lemma.islower() and " " not in lemma:
            classes[lemma].add(word_class)
            if word_class == "n":
                kinds[lemma][kind] += 1 + 2 * frequency.get((synset, lemma), 0)
        elif word_class == "n":
            for word in filter(str.istitle, lemma.split()):
                named[word.lower()][kind] += 1
    lexicon = {word: Entry(classes="".join(sorted(found))) for word, found in classes.items()}
    _update(lexicon, "kind", _commonest(kinds))
    _update(lexicon, "named", _commonest(named))
    return lexicon


def _attested_clitics(data: Path) -> dict[str, str]:
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for words in corpora.written_words(data, "train").values():
        for word, split in words:
            if ENCLITIC.fullmatch(word) or word.lower().startswith(("ku", "kau")):
                votes[word.lower()]["split" if split else "whole"] += 1
    return _commonest(votes)


def _usual_case(sentences: list[list[Token]]) -> dict[str, str]:
    seen: Counter[str] = Counter()
    capitalised: Counter[str] = Counter()
    for sentence in sentences:
        for token in sentence[1:]:
            seen[token.text.lower()] += 1
            capitalised[token.text.lower()] += token.text[0].isupper()
    # A word seen once with a capital is left out: it must look to the taggers as an unseen name
    # will.
    shares = {
        word: capitalised[word] / n for word, n in seen.items() if n > 1 or not capitalised[word]
    }
    return {
        word: "name" if s > 0.9 else "mixed" if s > 0.2 else "lower" for word, s in shares.items()
    }


def _distributional_groups(sentences: list[list[Token]]) -> dict[str, str]:
    """K-means over the singular vectors of each word's positive mutual information with its
    neighbours.
    """
    stream = [word for sentence in sentences for word in (*(t.text.lower() for t in sentence), "")]
    counts = Counter(stream)
    words = sorted(word for word, count in counts.items() if count >= _MIN_OCCURRENCES)
    index = {word: number for number, word in enumerate(words)}
    size = len(words) + 1
    ids = np.array([index.get(word, len(words)) for word in stream])

    def neighbours(shift: int, weight: float) -> sparse.csr_array:
        return sparse.csr_array(
            (np.full(len(ids), weight), (ids, np.roll(ids, shift))), shape=(size, size)
        )

    together = sparse.hstack(
        [neighbours(1, 1), neighbours(-1, 1), neighbours(2, 0.5), neighbours(-2, 0.5)]
    ).tocoo()
    context = together.sum(axis=0) ** 0.75
    expected = together.sum(axis=1)[together.row] * context[together.col] / context.sum()
    together.data = np.log(together.data / expected).clip(min=0)
    left, values, _ = svds(together.tocsr(), k=80, random_state=0)
    vectors = (left * np.sqrt(values))[:-1]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    coarse, fine = (kmeans2(vectors, k, iter=30, minit="points", seed=0)[1] for k in _GROUP_COUNTS)
    return {word: f"c{coarse[number]} f{fine[number]}" for number, word in enumerate(words)}
