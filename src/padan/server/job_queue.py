"""The queue of long jobs.

Each job runs in a process of its own, so it holds up no request and can be stopped at once. A
thread of the server starts that process, and copies what it reports into the job's status:

    waiting -> running -> done, or failed

A job's input and results are in a temporary folder until it is removed. That happens when a client
cancels it, when enough newer jobs have ended, or when the server stops.
"""

import json
import secrets
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fastapi import HTTPException

from padan.server.job_protocol import OPTIONS_FILE, RESULTS_FOLDER, Options
from padan.server.messages import BAD_INPUT
from padan.server.schemas import Status, Upload
from padan.settings import setting

# Jobs that run at one time. With two, a small job need not wait for one that takes an hour.
_AT_ONCE = 2

# Jobs that are kept after they have ended. Then the oldest goes.
_KEPT = 64

# Random bytes in a job's id. Whoever knows the id can read the results, so it must not be guessed.
_ID_BYTES = 12

# With -P the working folder is not searched for modules, so no upload can be taken for one.
_JOB_COMMAND = (sys.executable, "-P", "-m", "padan.server.job_process")

_STOPPED_SHORT = "The job stopped short, perhaps for lack of memory. Ask for less."

# The files of each of a job's input folders, by the folder's name.
Uploads = dict[str, list[Upload]]


@dataclass
class Job:
    status: Status
    folder: Path
    process: "subprocess.Popen[bytes] | None" = None

    @property
    def ended(self) -> bool:
        return self.status.state in ("done", "failed")


class Queue:
    """The jobs by their ids, oldest first. Any thread may use it."""

    def __init__(self, max_jobs: int) -> None:
        self._max_jobs = max_jobs
        self._jobs: dict[str, Job] = {}
        self._root = TemporaryDirectory(prefix="padan-", ignore_cleanup_errors=True)
        self._pool = ThreadPoolExecutor(_AT_ONCE)
        self._lock = threading.Lock()
        # This is worded now, outside any request, since it is for whoever started the server.
        self._full_message = (
            f"The queue is full, with {max_jobs} jobs. Try later, or raise {setting('max_jobs')}."
        )

    def add(self, kind: str, options: Options, uploads: Uploads) -> Status:
        """Store a job's input, and run it when its turn comes."""
        job_id = secrets.token_hex(_ID_BYTES)
        job = Job(Status(id=job_id, kind=kind), Path(self._root.name, job_id))
        self._admit(job)
        try:
            _write_input(job.folder, options, uploads)
        except OSError as error:
            self.remove(job_id)
            raise _refusal_to_store(error) from None
        self._pool.submit(self._run, job)
        return job.status

    def __getitem__(self, job_id: str) -> Job:
        job = self._jobs.get(job_id)
        if job is None:
            raise HTTPException(
                HTTPStatus.NOT_FOUND,
                "No such job. It was cancelled, or is too old, or the server has restarted.",
            )
        return job

    def remove(self, job_id: str) -> None:
        """Stop a job if it runs, and delete its files."""
        with self._lock:
            job = self._jobs.pop(job_id, None)
        if job is None:
            return
        if job.process:
            job.process.kill()
            job.process.wait()
        shutil.rmtree(job.folder, ignore_errors=True)

    def close(self) -> None:
        for job_id in list(self._jobs):
            self.remove(job_id)
        self._pool.shutdown()
        self._root.cleanup()

    def _admit(self, job: Job) -> None:
        """Give the job a place if there is one, and drop the oldest of the ended jobs."""
        with self._lock:
            ended = [job_id for job_id, other in self._jobs.items() if other.ended]
            unfinished = len(self._jobs) - len(ended)
            if unfinished >= self._max_jobs:
                raise HTTPException(
                    HTTPStatus.TOO_MANY_REQUESTS,
                    self._full_message,
                    {"Retry-After": "5"},
                )
            self._jobs[job.status.id] = job
        for job_id in ended[:-_KEPT]:
            self.remove(job_id)

    def _run(self, job: Job) -> None:
        status = job.status
        try:
            # Under the lock, `remove` either finds the process or keeps it from starting.
            with self._lock:
                if status.id not in self._jobs:
                    return
                job.process = subprocess.Popen(
                    [*_JOB_COMMAND, status.kind, str(job.folder)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                )
            status.state = "running"
            with job.process as process:
                for line in process.stdout or ():
                    _update(status, json.loads(line))
        finally:
            if not status.results and not status.error:
                status.error = _STOPPED_SHORT
            status.state = "failed" if status.error else "done"


def _update(status: Status, event: dict[str, Any]) -> None:
    """Take in one line of the process's report."""
    status.progress = event.get("progress", status.progress)
    # Many files may give rise to one note, and it is kept once.
    notes = status.notes + event.get("notes", [])
    status.notes = list(dict.fromkeys(notes))
    status.read = status.read + event.get("read", [])
    status.error = event.get("error")
    status.results = event.get("results", [])


def _write_input(folder: Path, options: Options, uploads: Uploads) -> None:
    (folder / RESULTS_FOLDER).mkdir(parents=True)
    (folder / OPTIONS_FILE).write_text(json.dumps(options), "ascii")
    for name, files in uploads.items():
        subfolder = folder / name
        subfolder.mkdir()
        for upload in files:
            # The mode `x` fails if an earlier upload had the same name.
            with (subfolder / upload.stored_name).open("xb") as target:
                target.write(upload.content)


def _refusal_to_store(error: OSError) -> HTTPException:
    if isinstance(error, FileExistsError):
        name = Path(error.filename).name
        return HTTPException(BAD_INPUT, f"Two files are named {name}. Rename one.")
    return HTTPException(
        HTTPStatus.INSUFFICIENT_STORAGE,
        f"The server cannot store the input ({error.strerror}).",
    )
