"""How often the first solution is the right one, on equations that are formal analogies.

python -m benchmarks.solver_accuracy DATA [--seed 1] [--nlg 'PYTHON -c ...']
"""

import argparse
import logging
import random
import shlex
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, permutations
from pathlib import Path

import padan

Equation = tuple[str, str, str, str]
COUNT = 2000


def formal(equations: Iterable[Equation]) -> list[Equation]:
    return list(islice((equation for equation in equations if padan.is_analogy(*equation)), COUNT))


def inflections(path: Path, rng: random.Random, from_lemma: bool) -> Iterator[Equation]:
    """Two words in the same two cells of their paradigms."""
    words: dict[str, dict[str, str]] = defaultdict(dict)
    for line in path.read_text("utf-8").splitlines():
        if line:
            lemma, form, features = line.split("\t")
            words[lemma].setdefault(features, form)
    paradigms = [forms | {"": lemma} for lemma, forms in words.items()]
    while True:
        one, other = rng.sample(paradigms, 2)
        cells = sorted(one.keys() & other.keys() - {""})
        if len(cells) > 1:
            source, target = ("", rng.choice(cells)) if from_lemma else rng.sample(cells, 2)
            yield one[source], one[target], other[source], other[target]


def sentences(path: Path, rng: random.Random) -> Iterator[Equation]:
    """Two pairs of a cluster of five or more, in either direction."""
    clusters = list(padan.clusters(padan.read_corpus(path), min_size=5))
    while True:
        (a, b), (c, d) = rng.sample(rng.choice(clusters).pairs, 2)
        yield rng.choice([(a, b, c, d), (b, a, d, c)])


def paradigms(rng: random.Random) -> list[Equation]:
    rows = [
        line.split("\t")
        for line in Path(__file__).with_name("paradigms.tsv").read_text("utf-8").splitlines()
    ]
    equations = [
        (one[i], one[j], other[i], other[j])
        for one, other in permutations(rows, 2)
        if one[0] == other[0]
        for i, j in permutations(range(1, len(one)), 2)
    ]
    return rng.sample(equations, len(equations))


def equation_sets(data: Path, seed: int) -> Iterator[tuple[str, list[Equation]]]:
    rng = random.Random(seed)
    for language in ("eng", "ind"):
        path = data / "morphology" / f"unimorph_{language}.tsv"
        yield f"{language}, lemma to form", formal(inflections(path, rng, from_lemma=True))
        yield f"{language}, form to form", formal(inflections(path, rng, from_lemma=False))
    for name in ("en_tanaka_40k", "en_travel_40k", "ja_tanaka_40k", "id_tatoeba_11k"):
        yield name, formal(sentences(data / "sentences" / f"{name}.txt", rng))
    yield "paradigms.tsv (tuning)", formal(paradigms(rng))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seed", type=int, default=1, help="the weights were set with seed 0")
    parser.add_argument(
        "--nlg", metavar="COMMAND", help="reads three TSV columns and prints one solution a line"
    )
    options = parser.parse_args()
    logging.disable()
    for name, equations in equation_sets(options.data, options.seed):
        start = time.perf_counter()
        right = sum(padan.solve(a, b, c, top=1) == [d] for a, b, c, d in equations)
        each = (time.perf_counter() - start) / len(equations)
        line = f"{name:24}{len(equations):6}{right / len(equations):8.1%}{1000 * each:6.1f} ms"
        if options.nlg:
            batch = "".join("\t".join(equation[:3]) + "\n" for equation in equations)
            answers = subprocess.check_output(
                shlex.split(options.nlg), input=batch, encoding="utf-8"
            ).split("\n")
            right = sum(
                answer == equation[3] for answer, equation in zip(answers, equations, strict=False)
            )
            line += f"   nlg {right / len(equations):6.1%}"
        print(line)


if __name__ == "__main__":
    main()
