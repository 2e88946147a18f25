"""20 clients at once on loopback, while a long job runs.

Each reply is compared with the library's own result.

python -m benchmarks.server_load DATA
"""

import argparse
import re
import subprocess
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import quantiles
from typing import Any, NamedTuple

import httpx

import padan

CLIENTS, ROUNDS = 20, 25


class Call(NamedTuple):
    route: str
    request: dict[str, Any]
    expected: Any


def script(paragraphs: list[str], words: list[str]) -> list[Call]:
    """No two clients ask the same."""
    calls = []
    for text, word in zip(paragraphs, words, strict=False):
        calls.append(Call("resolve", {"text": text}, padan.resolve(text).to_dict()))
        solutions = padan.solve("buku", "bukunya", word, top=10)
        calls.append(
            Call("solve", {"a": "buku", "b": "bukunya", "c": word}, {"solutions": solutions})
        )
    corpus = [word + ending for word in words for ending in ("", "nya", "ku")]
    return [
        *calls,
        Call("jobs/clusters", {"text": "\n".join(corpus)}, "".join(padan.clusters(corpus).jsonl())),
    ]


def ask(client: httpx.Client, call: Call) -> Any:
    reply = client.post(call.route, json=call.request).raise_for_status().json()
    if not call.route.startswith("jobs"):
        return reply
    while client.get(f"jobs/{reply['id']}").raise_for_status().json()["state"] in (
        "waiting",
        "running",
    ):
        time.sleep(0.2)
    return client.get(f"jobs/{reply['id']}/results/clusters.jsonl").raise_for_status().text


def play(address: str, calls: list[Call]) -> list[tuple[str, float, str]]:
    outcomes = []
    with httpx.Client(base_url=address, trust_env=False, timeout=300) as client:
        for call in calls:
            start = time.perf_counter()
            try:
                outcome = "right" if ask(client, call) == call.expected else "mixed up"
            except httpx.HTTPError:
                outcome = "failed"
            outcomes.append((call.route, time.perf_counter() - start, outcome))
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    paragraphs = padan.read_corpus(data / "indonesian" / "wikipedia_paragraphs.txt")[
        : CLIENTS * ROUNDS
    ]
    words = padan.read_corpus(data / "words" / "id_10k.txt")[: CLIENTS * ROUNDS]
    scripts = [script(paragraphs[n::CLIENTS], words[n::CLIENTS]) for n in range(CLIENTS)]
    long = {
        "text": "\n".join(padan.read_corpus(data / "sentences" / "en_mixed_708k.txt.gz")),
        "min_size": 5,
    }
    command = [sys.executable, "-m", "padan", "serve", "--port", "0"]
    with (
        subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server,
        ThreadPoolExecutor(CLIENTS) as pool,
    ):
        try:
            address = re.findall(r"http://[\d.]+:\d+", next(iter(server.stderr or ())))[0] + "/api/"
            job = httpx.post(
                f"{address}jobs/clusters", json=long, trust_env=False, timeout=60
            ).json()
            by_route = defaultdict(list)
            for outcomes in pool.map(lambda calls: play(address, calls), scripts):
                for route, *outcome in outcomes:
                    by_route[route].append(outcome)
            print(
                "The long job is",
                httpx.get(f"{address}jobs/{job['id']}", trust_env=False).json()["state"],
            )
        finally:
            server.terminate()
    for route, calls in by_route.items():
        seconds, outcomes = zip(*calls, strict=True)
        cuts, counts = (
            quantiles(seconds, n=20),
            {o: outcomes.count(o) for o in ("right", "mixed up", "failed")},
        )
        print(f"{route:14}{counts}  median {cuts[9]:.2f} s, 95% within {cuts[18]:.2f} s")


if __name__ == "__main__":
    main()
