"""One job, in a process of its own: `python -m padan.server.job_process KIND FOLDER`.

It does the work that `job_kinds.py` has for its kind, and reports as `job_protocol.py` describes.
"""

import json
import logging
import os
import shutil
import signal
import sys
from contextlib import chdir
from functools import partial
from pathlib import Path

from padan.errors import InputError
from padan.runtime.lifetime import end_after, wait_for_closed_input
from padan.runtime.output import replacing
from padan.server.job_kinds import WORK
from padan.server.job_protocol import OPTIONS_FILE, RESULTS_FOLDER, tell_server
from padan.settings import FRONT_END_VARIABLE, OFFERED_VARIABLE

# The options that are no fields of a request.
_SERVERS_OWN = {"jobs", "max_bytes"}


class _Notes(logging.Handler):
    """Passes the library's notes on to the server."""

    def emit(self, record: logging.LogRecord) -> None:
        tell_server(notes=[record.getMessage()])


def main(kind: str, folder: str) -> None:
    # Ctrl-C reaches every process of a terminal, and it is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_after(partial(_clear_up_after_server, Path(folder)))
    # This is `spelled_for("server")` for the whole process, the search's threads included.
    os.environ[FRONT_END_VARIABLE] = "server"
    logging.getLogger("padan").addHandler(_Notes())
    try:
        with chdir(folder):
            names = _write_results(kind)
    except InputError as error:
        tell_server(error=str(error))
    else:
        tell_server(progress=1, results=names)


def _clear_up_after_server(folder: Path) -> None:
    """Wait until the server is gone. If it was killed, it has left this job's texts on the disk."""
    wait_for_closed_input()
    shutil.rmtree(folder, ignore_errors=True)


def _write_results(kind: str) -> list[str]:
    """Do the work in the current folder, and give the names of the files that it made."""
    options = json.loads(Path(OPTIONS_FILE).read_bytes())
    os.environ[OFFERED_VARIABLE] = " ".join(options.keys() - _SERVERS_OWN)
    work = WORK[kind]
    names = []
    for name, lines in work(options):
        with replacing(Path(RESULTS_FOLDER, name)) as file:
            file.writelines(lines)
        names.append(name)
    return names


if __name__ == "__main__":
    _, kind_of_job, folder_of_job = sys.argv
    main(kind_of_job, folder_of_job)
