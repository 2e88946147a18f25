"""A real server on loopback."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest


@contextmanager
def server(*options, temporary=None, port=0):
    """Its address. It must end quietly."""
    pytest.importorskip("fastapi", reason="needs the extra `serve`")
    command = [sys.executable, "-m", "padan", "serve", "--port", str(port), *options]
    environment = os.environ | ({"TMPDIR": str(temporary)} if temporary else {})
    # As for users, a small job then need not load the compiler.
    environment.pop("PADAN_ALWAYS_COMPILE", None)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield re.search(r"http://[\d.]+:\d+", process.stderr.readline())[0]
        finally:
            process.send_signal(signal.SIGTERM)
        assert "Traceback" not in process.stderr.read()
