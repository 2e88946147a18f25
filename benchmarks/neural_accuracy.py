"""The neural model beside the ranker, both trained without IndoCoref's folds 0 and 1 and measured on them.

python -m benchmarks.neural_accuracy gold.jsonl FOLDER
"""

import argparse
from pathlib import Path

import padan
from benchmarks.coref_accuracy import SETTINGS, print_calibration
from padan.coref.neural.storage import trainable_from_bytes
from training.ranker import train


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path)
    parser.add_argument("folder", type=Path, help="keeps the models and the checkpoint, so that a run can go on")
    parser.add_argument("--encoder", help="default: that of the shipped model")
    parser.add_argument("--float32", action="store_true", help="score without the 8-bit layers")
    options = parser.parse_args()
    documents = padan.read_documents(options.gold)
    key, taught = ([d for d in documents if (d.extra["fold"] < 2) == held_out] for held_out in (True, False))
    options.folder.mkdir(exist_ok=True)
    neural, ranker = options.folder / "neural.safetensors", options.folder / "ranker.json.gz"
    if not neural.exists():
        train(taught, neural, neural=True, encoder=options.encoder, checkpoint=options.folder)
    if not ranker.exists():
        train(taught, ranker)
    model = trainable_from_bytes(neural.read_bytes(), neural, None) if options.float32 else neural
    print("| Mentions | Documents | MUC | B³ | CEAF-e | LEA | CoNLL | Ranker | Gain (95% interval) |")
    for given, scoring in SETTINGS.items():
        own, other = (
            {d.id: d for d in padan.resolve_many(key, model=m, given_mentions=given)} for m in (model, ranker)
        )
        for name, gold in (("`linked`", [d for d in key if d.extra["style"] == "linked"]), ("all", key)):
            scores = padan.score(gold, [own[d.id] for d in gold], compare=[other[d.id] for d in gold], **scoring)
            paired = scores["comparison"]
            values = [*(scores[m]["f1"] for m in ("muc", "b3", "ceafe", "lea")), scores["conll"], paired["other"]]
            gain = "{:+.1f} ({:+.1f} to {:+.1f})".format(
                *(100 * x for x in (paired["difference"], *paired["interval"]))
            )
            cells = " | ".join(f"{100 * value:.1f}" for value in values)
            print(f"| {'given' if given else 'raw text'} | {name} ({len(gold)}) | {cells} | {gain} |")
    print("\n| Least confidence, raw text | Links kept | Right |")
    print_calibration(key, own)


if __name__ == "__main__":
    main()
