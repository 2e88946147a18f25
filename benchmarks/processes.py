"""The time and peak memory of a whole process, on Linux or macOS."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    megabytes: float


def measure(command: list[str], stdin: Path = Path(os.devnull)) -> Run:
    start = time.perf_counter()
    with stdin.open("rb") as file:
        process = subprocess.Popen(command, stdin=file, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Run(
        time.perf_counter() - start,
        usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6,
    )
