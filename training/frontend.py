"""Train the Indonesian front end and measure it: `python -m training.frontend DATA/indonesian`."""

import argparse
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import pycrfsuite

from padan.indonesian.clitics import ENCLITICS, split_clitics
from padan.indonesian.frontend import MODEL_FOLDER, FrontEnd, Labeller, name_spans
from padan.indonesian.lexicon import Lexicon, load_lexicon, save_lexicon
from padan.indonesian.tagger_features import Features
from padan.indonesian.tokens import Token, split_words
from training import corpora
from training.lexicon import build_lexicon


def fit(
    examples: Iterable[tuple[list[list[str]], list[str]]], path: Path, c1: float, c2: float
) -> None:
    trainer = pycrfsuite.Trainer(verbose=False)
    for features, labels in examples:
        trainer.append(features, labels)
    trainer.set_params(
        {"c1": c1, "c2": c2, "max_iterations": 150, "feature.possible_transitions": True}
    )
    trainer.train(str(path))


def train(data: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    save_lexicon(build_lexicon(data), folder / "lexicon.tsv.gz")
    train_tags(data, folder)
    train_names(data, folder)


def train_tags(data: Path, folder: Path) -> None:
    features = Features(load_lexicon(folder / "lexicon.tsv.gz"))
    examples = (
        (features.for_tags(s), [token.tag for token in s])
        for s in corpora.icon_sentences(data, "train")
    )
    fit(examples, folder / "tags.crfsuite", c1=0.1, c2=0.5)


def train_names(data: Path, folder: Path) -> None:
    lexicon = load_lexicon(folder / "lexicon.tsv.gz")
    features, tagger = Features(lexicon), Labeller(folder / "tags.crfsuite")

    def example(sentence: list[Token]) -> tuple[list[list[str]], list[str]]:
        tag_features = features.for_tags(sentence)
        for token, tag in zip(sentence, tagger(tag_features), strict=True):
            token.tag = tag
        return features.for_names(sentence, tag_features), [token.name for token in sentence]

    files = [data / corpus["train"] for corpus in corpora.NAME_CORPORA.values()]
    sentences = (sentence for file in files for sentence in corpora.name_sentences(file, lexicon))
    fit(map(example, sentences), folder / "names.crfsuite", c1=0.02, c2=0.5)


def measure(data: Path, folder: Path, part: str) -> dict[str, float]:
    """Percentages on the `dev` or `test` parts."""
    model = FrontEnd(folder)

    def predicted(sentence: list[Token]) -> list[Token]:
        copy = [replace(token) for token in sentence]
        model.annotate(copy)
        return copy

    sentences = corpora.icon_sentences(data, part)
    right = [a.tag == b.tag for s in sentences for a, b in zip(s, predicted(s), strict=True)]
    names: dict[str, tuple[set[object], set[object]]] = {}
    for corpus, files in corpora.NAME_CORPORA.items():
        gold, found = names[corpus] = set(), set()
        for number, sentence in enumerate(
            corpora.name_sentences(data / files[part], model.lexicon)
        ):
            for spans, tokens in ((gold, sentence), (found, predicted(sentence))):
                spans.update(
                    (number, span) for span in name_spans([token.name for token in tokens])
                )
    return {
        "tag accuracy, icon": 100 * sum(right) / len(right),
        **_f1s("name", names),
        **measure_clitics(data, model.lexicon, part),
    }


def measure_clitics(data: Path, lexicon: Lexicon, part: str) -> dict[str, float]:
    def is_split(word: str) -> bool:
        tokens = split_clitics(word, split_words(word), lexicon)
        return any(token.clitic and token.text.lower() in ENCLITICS for token in tokens[1:])

    clitics: dict[str, tuple[set[object], set[object]]] = {
        treebank: (
            {number for number, (_, split) in enumerate(words) if split},
            {number for number, (word, _) in enumerate(words) if is_split(word)},
        )
        for treebank, words in corpora.written_words(data, part).items()
    }
    return _f1s("clitic", clitics)


def _f1s(task: str, results: dict[str, tuple[set[object], set[object]]]) -> dict[str, float]:
    """F1 for each corpus and for all together, from the gold and the predicted items."""
    counts = {
        corpus: (len(gold & found), len(gold) + len(found))
        for corpus, (gold, found) in results.items()
    }
    counts["all"] = (
        sum(shared for shared, _ in counts.values()),
        sum(total for _, total in counts.values()),
    )
    return {
        f"{task} F1, {corpus}": 200 * shared / total for corpus, (shared, total) in counts.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="the folder of Indonesian corpora that the model card lists"
    )
    parser.add_argument(
        "--output", type=Path, default=MODEL_FOLDER, help="default: the shipped model"
    )
    parser.add_argument(
        "--part", choices=["dev", "test"], default="test", help="what to measure on"
    )
    parser.add_argument("--measure-only", action="store_true")
    options = parser.parse_args()
    if not options.measure_only:
        train(options.data, options.output)
    for name, value in measure(options.data, options.output, options.part).items():
        print(f"{name:26}{value:6.1f}")


if __name__ == "__main__":
    main()
