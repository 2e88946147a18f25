"""How long users wait for the analogy commands, beside an earlier version of Padan.

python -m benchmarks.waiting DATA --before SOURCE [--only NAME...]

SOURCE is the folder `src` of the other version, which runs in the same environment. Each time is
that of a whole process. The two versions take turns, and short jobs give the median of several
runs. All of it takes about 15 minutes, and the job `708k`, which is run only if named, 10 more.
"""

import argparse
import datetime
import filecmp
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.processes import Run, measure

ROOT = Path(__file__).parents[1]
DATES = 3650


class Job(NamedTuple):
    """A command's arguments, in which `{data}` and `{work}` are folders."""

    arguments: str
    runs: int = 1
    is_first_run: bool = False


JOBS = {
    "first-travel": Job("clusters {root}/examples/travel.txt", is_first_run=True),
    "first-40k": Job("clusters {data}/sentences/en_tanaka_40k.txt", is_first_run=True),
    "travel.txt": Job("clusters {root}/examples/travel.txt", runs=3),
    "tanaka": Job("clusters {data}/sentences/en_tanaka_40k.txt", runs=5),
    "travel": Job("clusters {data}/sentences/en_travel_40k.txt", runs=3),
    "words-3k": Job("clusters {work}/words.txt", runs=5),
    "words-50k": Job("clusters {data}/words/id_50k_counts.txt --input-format counts --top 1000"),
    "dates": Job("clusters {work}/dates.txt"),
    "grids-words": Job("grids {data}/words/id_10k.txt"),
    "grids-numbers": Job("grids {work}/numbers.txt"),
    "project": Job("project {work}/large.jsonl {data}/sentences/en_tanaka_40k.txt"),
    "project-551k": Job("project {work}/many.jsonl --text Hello."),
    "708k": Job("clusters {data}/sentences/en_mixed_708k.txt.gz --min-size 5"),
}

# They fill a version's cache of kernels, and write the cluster files.
PREPARATIONS = [
    "clusters {data}/sentences/en_tanaka_40k.txt --top 5000 -o {work}/large.jsonl",
    "clusters {data}/sentences/en_travel_40k.txt -o {work}/many.jsonl",
    "grids {work}/words.txt --top 300 --min-size 6",
    "project {work}/large.jsonl --text Hello.",
]


def write_inputs(data: Path, work: Path) -> None:
    words = (data / "words" / "id_10k.txt").read_text("utf-8").splitlines()[:3000]
    first_day = datetime.date(2010, 1, 1)
    inputs = {
        "words": words,
        "numbers": range(1, 1001),
        "dates": (first_day + datetime.timedelta(day) for day in range(DATES)),
    }
    for name, lines in inputs.items():
        (work / f"{name}.txt").write_text("".join(f"{line}\n" for line in lines), "utf-8")


def run(source: Path, arguments: str, folders: dict[str, Path], cache: Path | None = None) -> Run:
    settings = [f"PYTHONPATH={source}"] + [f"NUMBA_CACHE_DIR={cache}"] * bool(cache)
    filled = [argument.format(**folders) for argument in arguments.split()]
    return measure(["env", *settings, sys.executable, "-m", "padan", *filled])


def compare(name: str, sources: dict[str, Path], folders: dict[str, Path]) -> None:
    job = JOBS[name]
    work = folders["work"]
    runs: dict[str, list[Run]] = {version: [] for version in sources}
    for _ in range(job.runs):
        for version, source in sources.items():
            # Else the disk would be timed as it frees the last output.
            (work / f"{version}.jsonl").unlink(missing_ok=True)
            cache = work / f"{name}-{version}" if job.is_first_run else None
            arguments = f"{job.arguments} -o {{work}}/{version}.jsonl"
            runs[version].append(run(source, arguments, folders, cache))

    before, now = (Run(*map(median, zip(*each, strict=True))) for each in runs.values())
    is_same = filecmp.cmp(work / "before.jsonl", work / "now.jsonl", shallow=False)
    print(
        f"{name:14}{before.seconds:7.1f} s{before.megabytes:6.0f} MB   "
        f"{now.seconds:7.1f} s{now.megabytes:6.0f} MB   "
        f"time {now.seconds / before.seconds:.2f}, memory {now.megabytes / before.megabytes:.2f}, "
        f"{'the same' if is_same else 'other'} bytes",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--before", type=Path, required=True, metavar="SOURCE")
    parser.add_argument("--only", nargs="+", choices=JOBS, default=list(JOBS)[:-1], metavar="NAME")
    options = parser.parse_args()
    sources = {"before": options.before, "now": ROOT / "src"}
    with tempfile.TemporaryDirectory() as folder:
        folders = {"root": ROOT, "data": options.data, "work": Path(folder)}
        write_inputs(options.data, folders["work"])
        for source in sources.values():
            for arguments in PREPARATIONS:
                run(source, arguments, folders)
        for name in options.only:
            compare(name, sources, folders)


if __name__ == "__main__":
    main()
