"""Behaviour that only a real process shows."""

import json
import os
import random
import signal
import subprocess
import sys
import time
import urllib.request
from string import ascii_lowercase

import psutil
import pytest

PADAN = [sys.executable, "-m", "padan"]


def wait_until(is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_help_imports_nothing_heavy():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", *PADAN[1:], "--help"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "clusters" in result.stdout
    assert "typer" in imported
    assert imported.isdisjoint({"numpy", "numba", "scipy", "pycrfsuite", "chardet", "lightgbm"})


def test_standard_input():
    result = subprocess.run(
        [*PADAN, "analogies", "-"], input="é\nés\nb\nbs".encode(), capture_output=True
    )
    assert (result.returncode, result.stdout.decode()) == (0, "b\tbs\té\tés\n")


def test_bad_input_exits_with_2(tmp_path):
    result = subprocess.run(
        [*PADAN, "resolve", "missing.txt"], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.returncode == 2
    assert result.stderr.startswith("Error: missing.txt: no such file.")


def test_a_closed_pipe_is_quiet(write):
    corpus = write("a.txt", "\n".join(map(str, range(300))))
    with subprocess.Popen(
        [*PADAN, "analogies", corpus], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert process.stdout.readline().count(b"\t") == 3
        process.stdout.close()
        assert b"Error" not in process.stderr.read()


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_leaves_the_output_file(write, tmp_path):
    rng = random.Random(0)
    corpus = write(
        "a.txt", "\n".join("".join(rng.choices(ascii_lowercase, k=30)) for _ in range(300_000))
    )
    output = write("out/a.jsonl", "earlier")
    with subprocess.Popen(
        [*PADAN, "clusters", corpus, "-o", output],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(
            signal.SIGINT, signal.SIG_DFL
        ),  # A background shell ignores it.
    ) as process:
        wait_until(lambda: sum(psutil.Process(process.pid).cpu_times()[:2]) > 3)
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode == 130
    assert [path.read_text() for path in output.parent.iterdir()] == ["earlier"]


@pytest.mark.skipif(sys.platform == "win32", reason="limits the size of files")
@pytest.mark.parametrize("option", ["-o", "--checkpoint"])
def test_a_full_disk_loses_nothing(option, write, examples, tmp_path):
    import resource

    output = write("out/a.jsonl", "earlier")
    result = subprocess.run(
        [
            *PADAN,
            "clusters",
            examples / "travel.txt",
            option,
            output if option == "-o" else tmp_path / "saved",
        ],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert result.returncode == 2
    assert result.stderr.endswith(f"Choose another {option}.\n")
    assert [path.read_text() for path in output.parent.iterdir()] == ["earlier"]


@pytest.mark.skipif(sys.platform == "win32", reason="limits the size of files")
def test_unbuffered_output_that_is_cut_short_fails(examples, tmp_path):
    import resource

    with (tmp_path / "out").open("wb") as output:
        result = subprocess.run(
            [*PADAN, "clusters", examples / "kata.txt"],
            stdout=output,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": "1", "PADAN_ALWAYS_COMPILE": ""},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        )
    assert result.returncode == 2
    assert result.stderr.startswith(b"Error: the output cannot be written")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("convert a.txt >&-", 2, "Error: Standard output is closed. Name a file with -o.\n"),
        ("convert - <&-", 2, "Error: Standard input is closed. Name a file.\n"),
        ("convert a.txt -o b.jsonl >&-", 0, ""),
        ("convert missing.txt 2>&-", 2, ""),
        ("convert - -o a.txt < a.txt", 2, "Error: a.txt: it is also an input"),
        ("convert a.txt >> a.txt", 2, "Error: Standard output: it is also an input"),
        ("convert odd.jsonl", 2, "Error: odd.jsonl, line 1: no field 'text'"),
    ],
)
def test_redirections(line, status, said, write, tmp_path):
    source = write("a.txt", "{M1 Sari} tiba.")
    write("odd.jsonl", '{"\\u001b[2J": 1}')
    command = ["sh", "-c", f'"$@" {line}', "sh", *PADAN]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (status, "")
    assert result.stderr.startswith(said) and "\x1b" not in result.stderr
    assert source.read_text() == "{M1 Sari} tiba."


@pytest.mark.skipif(sys.platform != "linux", reason="needs drafts without a name")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_a_killed_run_leaves_no_worker_and_no_draft(name, write):
    texts = write("a.jsonl", (json.dumps({"text": "Sari tiba. Ia duduk. " * 500}) + "\n") * 500)
    output = write("out/a.jsonl", "earlier")
    command = [*PADAN, "resolve", texts, "--model", "sieve", "--jobs", "2", "-o", output]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        parent = psutil.Process(process.pid)
        wait_until(lambda: len(parent.children()) == 3)  # The third tracks their semaphores.
        children = parent.children()
        wait_until(lambda: sum(child.cpu_times().user for child in children) > 1)
        process.send_signal(getattr(signal, name))
    wait_until(lambda: all(map(has_ended, children)))
    assert [path.read_text() for path in output.parent.iterdir()] == ["earlier"]


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
@pytest.mark.parametrize("name", ["SIGHUP", "SIGKILL"])
def test_a_server_that_is_ended_leaves_no_job_and_no_text(name, tmp_path):
    pytest.importorskip("fastapi", reason="needs the extra `serve`")
    with subprocess.Popen(
        [*PADAN, "serve", "--port", "0", "--model", "sieve"],
        stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # nohup ignores it.
    ) as process:
        try:
            address = process.stderr.readline().decode().split()[3].rstrip(".")
            body = json.dumps({"text": "Sari tiba. Ia duduk. " * 200_000}).encode()
            headers = {"Content-Type": "application/json"}
            request = urllib.request.Request(f"{address}/api/jobs/resolve", body, headers)
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).close()
            wait_until(psutil.Process(process.pid).children)
            [job] = psutil.Process(process.pid).children()
            assert list(tmp_path.rglob("text"))
        finally:
            process.send_signal(getattr(signal, name))
    wait_until(lambda: has_ended(job))
    assert list(tmp_path.rglob("text")) == []


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143)])
def test_a_signal_that_arrives_in_a_callback_is_not_lost(name, status):
    script = f"""
import ctypes, signal
import padan, padan.cli.main
signal.signal(signal.SIGINT, signal.default_int_handler)
callback = ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.{name}))
padan.solve = lambda *terms, **options: callback() or []
padan.cli.main.main()
"""
    assert subprocess.run([sys.executable, "-c", script, "solve", *"abc"]).returncode == status
