"""The queue of long jobs. Each runs in a process of its own, so it holds up no request and can be stopped at once."""

import json
import secrets
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fastapi import HTTPException

from padan.server.schemas import Status, Upload

_AT_ONCE = 2
"""So that a small job need not wait for one that takes an hour."""
_KEPT = 64
"""Jobs that have ended. Then the oldest goes."""


@dataclass
class Job:
    status: Status
    folder: Path
    process: "subprocess.Popen[bytes] | None" = None

    @property
    def ended(self) -> bool:
        return self.status.state in ("done", "failed")


class Queue:
    def __init__(self, max_jobs: int) -> None:
        self._max_jobs, self._jobs = max_jobs, dict[str, Job]()
        self._root = TemporaryDirectory(prefix="padan-", ignore_cleanup_errors=True)
        self._pool, self._lock = ThreadPoolExecutor(_AT_ONCE), threading.Lock()

    def add(self, kind: str, options: dict[str, Any], uploads: dict[str, list[Upload]]) -> Status:
        """Each list of `uploads` becomes a folder."""
        id_ = secrets.token_hex(12)
        job = Job(Status(id=id_, kind=kind), Path(self._root.name, id_))
        with self._lock:
            ended = [other.status.id for other in self._jobs.values() if other.ended]
            if len(self._jobs) - len(ended) >= self._max_jobs:
                detail = f"The queue is full, with {self._max_jobs} jobs. Try later, or raise --max-jobs."
                raise HTTPException(429, detail, {"Retry-After": "5"})
            self._jobs[id_] = job
        for old in ended[:-_KEPT]:
            self.remove(old)
        try:
            _write_input(job.folder, options, uploads)
        except OSError as error:
            self.remove(id_)
            if isinstance(error, FileExistsError):
                raise HTTPException(
                    422, f"Two files are named {Path(error.filename).name}. Rename one."
                ) from None
            raise HTTPException(
                507, f"The server cannot store the input ({error.strerror})."
            ) from None
        self._pool.submit(self._run, job)
        return job.status

    def __getitem__(self, id_: str) -> Job:
        if job := self._jobs.get(id_):
            return job
        raise HTTPException(
            404, "No such job. It was cancelled, or is too old, or the server has restarted."
        )

    def remove(self, id_: str) -> None:
        with self._lock:
            job = self._jobs.pop(id_, None)
        if job:
            if job.process:
                job.process.kill()
                job.process.wait()
            shutil.rmtree(job.folder, ignore_errors=True)

    def close(self) -> None:
        for id_ in list(self._jobs):
            self.remove(id_)
        self._pool.shutdown()
        self._root.cleanup()

    def _run(self, job: Job) -> None:
        status = job.status
        # With -P, no upload can be taken for a module.
        command = [
            sys.executable,
            "-P",
            "-m",
            "padan.server.job_process",
            status.kind,
            str(job.folder),
        ]
        try:
            with self._lock:
                if status.id not in self._jobs:
                    return
                job.process = subprocess.Popen(
                    command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
                )
            status.state = "running"
            with job.process as process:
                for event in map(json.loads, process.stdout or ()):
                    status.progress = event.get("progress", status.progress)
                    status.notes = list(dict.fromkeys(status.notes + event.get("notes", [])))
                    status.error, status.results = event.get("error"), event.get("results", [])
        finally:
            if not status.results:
                status.error = (
                    status.error
                    or "The job stopped short, perhaps for lack of memory. Ask for less."
                )
            status.state = "failed" if status.error else "done"


def _write_input(folder: Path, options: dict[str, Any], uploads: dict[str, list[Upload]]) -> None:
    (folder / "results").mkdir(parents=True)
    (folder / "options.json").write_text(json.dumps(options), "ascii")
    for name, files in uploads.items():
        (folder / name).mkdir()
        for file in files:
            with (folder / name / file.name).open("xb") as target:
                target.write(file.content)
