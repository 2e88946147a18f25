"""A neural or compact model beside the ranker, on the test part of `genres` and on IndoCoref's
folds 0 and 1.

python -m benchmarks.neural_accuracy DATA/indocoref/gold.jsonl FOLDER
"""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean
from typing import Any

import padan
from benchmarks.coref_accuracy import SETTINGS
from benchmarks.uses_accuracy import forgiving_chain_numbers
from padan.coref.models import path_of
from padan.coref.resolvers.encoder.model import EncoderResolver
from padan.coref.resolvers.encoder.stored import read_model, version_of
from padan.coref.speech.rules import chain_numbers
from training import ranker
from training.genres.corpus import TEST_FOLDS, is_real, shared_genres

Pair = tuple[padan.Document, padan.Document]
SURE = 0.9


def subsets(key: list[padan.Document]) -> Iterator[tuple[str, list[int]]]:
    tests: dict[str, Callable[[padan.Document], bool]] = {
        "real text": is_real,
        "written text": lambda d: not is_real(d),
    }
    for genre in dict.fromkeys(document.extra["genre"] for document in key):
        tests[genre] = lambda document, genre=genre: document.extra["genre"] == genre
    for name, belongs in tests.items():
        yield name, [place for place, document in enumerate(key) if belongs(document)]


def cells_of(pairs: list[Pair], **settings: Any) -> list[str]:
    scores = padan.score(*zip(*pairs, strict=True), **settings)
    pronouns = [
        f"{100 * each['f1']:.1f}" if each["in_key"] >= 20 else "–"
        for each in scores["pronouns"].values()
    ]
    return [*pronouns, f"{100 * scores['conll']:.1f}"]


def sure_links(pairs: list[Pair]) -> str:
    """A link is right if both its spans are exactly in one chain of the key."""
    sure, count = [], 0
    for key, response in pairs:
        chain_of, count = chain_numbers(key), count + len(response.links)
        for link in response.links:
            if (link.confidence or 0) > SURE:
                sure.append(
                    link.mention in chain_of
                    and chain_of[link.mention] == chain_of.get(link.antecedent)
                )
    return f"{len(sure) / count:.0%} | {mean(sure):.1%}"


def print_other_tasks(pairs: list[Pair]) -> None:
    types, speakers, groups, speech_count, group_count = [], [], [], 0, 0
    for key, response in pairs:
        chain_of = forgiving_chain_numbers(key, response)
        members_of = {group["cluster"]: set(group["members"]) for group in key.extra["groups"]}
        speaker_of = {
            tuple(each["span"]): each["speaker"]
            for each in key.extra["speech"]
            if each["speaker"] is not None
        }
        speech_count, group_count = speech_count + len(speaker_of), group_count + len(members_of)
        for entity in response.entities:
            if (chain := chain_of.get(entity.representative)) is not None:
                types.append(entity.type == key.extra["types"][chain])
            # The key need not list the members of a coordination.
            is_named_apart = any(member[0] < entity.representative[0] for member in entity.members)
            if entity.members and (is_named_apart or chain in members_of):
                groups.append(members_of.get(chain) == set(map(chain_of.get, entity.members)))
        for speech in response.speech:
            if speech.speaker_mention:
                speakers.append(
                    speaker_of.get(speech.span, -1) == chain_of.get(speech.speaker_mention)
                )
    print(f"\nTypes of the entities that the key has: {mean(types):.1%} right.")
    for name, judged, count in (
        ("Speech with its speaker", speakers, speech_count),
        ("Groups", groups, group_count),
    ):
        print(
            f"{name}: precision {sum(judged) / max(1, len(judged)):.1%}, "
            f"recall {sum(judged) / count:.1%}."
        )


def resolved(key: list[padan.Document], model: Any, **options: Any) -> list[Pair]:
    jobs = None if isinstance(model, str | Path) else 1
    return list(zip(key, padan.resolve_many(key, model=model, jobs=jobs, **options), strict=True))


def print_genres(data: Path, model: Any) -> None:
    key = shared_genres(data, "test")
    own, other = resolved(key, model), resolved(key, "ranker")
    print(
        "| Text | Third person | First and second | CoNLL "
        "| Links above 0.9 | Of those, right | Ranker's three |"
    )
    for name, places in subsets(key):
        pairs, rivals = ([found[place] for place in places] for found in (own, other))
        cells, ranked = (cells_of(each, singletons="drop") for each in (pairs, rivals))
        print(f"| {name} | {' | '.join(cells)} | {sure_links(pairs)} | {', '.join(ranked)} |")
    print_other_tasks(own)


def print_indocoref(gold: Path, model: Any, folder: Path) -> None:
    documents, held_out = padan.read_documents(gold), folder / "ranker.json.gz"
    if not held_out.exists():
        ranker.train(
            [document for document in documents if document.extra["fold"] not in TEST_FOLDS],
            held_out,
        )
    key = [d for d in documents if d.extra["fold"] in TEST_FOLDS and d.extra["style"] == "linked"]
    print("\n| IndoCoref | Third person | First and second | CoNLL | Ranker's three |")
    for given, scoring in SETTINGS.items():
        cells, ranked = (
            cells_of(resolved(key, each, given_mentions=given), **scoring)
            for each in (model, held_out)
        )
        print(f"| {'given' if given else 'raw text'} | {' | '.join(cells)} | {', '.join(ranked)} |")


def in_float32(path: Path) -> Any:
    data = read_model(path)
    if version_of(data, path) == 1:
        from padan.coref.resolvers.blended.storage import trainable_from_bytes

        return trainable_from_bytes(data, path, None)
    return EncoderResolver(data, path, integers=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path)
    parser.add_argument(
        "folder", type=Path, help="keeps the models and the checkpoint, so that a run can go on"
    )
    parser.add_argument("--model", default="neural", help="neural, compact or a model's file")
    parser.add_argument("--encoder", help="train a neural model on this one, and measure that")
    parser.add_argument("--float32", action="store_true", help="score without the 8-bit layers")
    options = parser.parse_args()
    options.folder.mkdir(exist_ok=True)
    gold, path = options.gold.resolve(), options.folder / "neural.safetensors"
    if options.encoder and not path.exists():
        from training import neural

        neural.train(
            gold, path, options.folder, neural.RECIPES["base"]._replace(encoder=options.encoder)
        )
    chosen = path if options.encoder else options.model
    model = in_float32(path_of(chosen)) if options.float32 else chosen
    print_genres(gold.parents[1], model)
    print_indocoref(gold, model, options.folder)


if __name__ == "__main__":
    main()
