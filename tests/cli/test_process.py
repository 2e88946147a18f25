"""Behaviour that only a real process shows."""

import random
import signal
import subprocess
import sys
import time
from string import ascii_lowercase

import pytest

PADAN = [sys.executable, "-m", "padan"]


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
        while process.poll() is None and len(list(output.parent.iterdir())) == 1:
            time.sleep(0.05)
        time.sleep(1.5)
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
