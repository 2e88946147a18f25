import logging
import os
import re
from functools import cache
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

import padan
from padan.cli.main import app
from padan.errors import InputError

ROOT = Path(__file__).parents[1]

# Most inputs here are small, and would otherwise never reach the machine code.
os.environ["PADAN_ALWAYS_COMPILE"] = "1"


# The files that take longest go first, so that the processes end together.
SLOWEST = ("test_accuracy_floors.py", "test_checkpoints.py", "test_blended.py", "pages", "neural")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not any(part in SLOWEST for part in item.path.parts[-2:]))


@pytest.fixture(scope="session")
def data():
    """The public corpora, which are not part of the repository."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the public corpora in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(scope="session")
def stored():
    """Files that earlier versions wrote. They must open for ever, so never write them again."""
    return ROOT / "tests" / "stored"


@pytest.fixture(scope="session")
def small_encoder(stored):
    """Three layers of random weights, and a vocabulary of letters."""
    pytest.importorskip("transformers", reason="needs the extra `neural`")
    return stored / "encoder"


@pytest.fixture(scope="session")
def travel(examples):
    return padan.read_corpus(examples / "travel.txt")


@pytest.fixture(scope="session")
def kata(examples):
    return padan.read_corpus(examples / "kata.txt")


@pytest.fixture
def always_pruned(monkeypatch):
    """However small the corpus, and in several slabs."""
    for name in ("_LEAST_PAIRS", "_NEAR_COST", "_SQUARE_COST", "_SCAN_COST"):
        monkeypatch.setattr(f"padan.analogy.search.pruning.{name}", 0)
    monkeypatch.setattr(
        "padan.analogy.search.squares.count_slabs", lambda squares: 2 << min(3, squares // 50)
    )


@cache
def flags_of(command):
    return {flag for each in get_command(app).commands[command].params for flag in each.opts}


def unknown_flags(command, message):
    """The options that a message names and the command lacks. A whole command line is exempt."""
    advice = re.sub(r"`[^`]*`|padan [a-z]+ --\S+", "", message)
    return set(re.findall(r"(?<![\w'-])(?:--[a-z][a-z-]+|-o)\b", advice)) - flags_of(command)


@pytest.fixture
def run(caplog):
    """Run a command in this process and return its standard output. Its notes are in `caplog`.

    Each option that it names in a note, an error or a table must be one of its own.
    """
    caplog.set_level(logging.WARNING, "padan")

    def invoke(*arguments, status=0):
        earlier_notes = len(caplog.messages)
        result = CliRunner().invoke(app, list(map(str, arguments)))
        said = [*caplog.messages[earlier_notes:], str(result.exception)]
        if "table" in arguments:
            said.append(result.stdout)
        for message in said:
            if not str(arguments[0]).startswith("-"):
                assert not unknown_flags(arguments[0], message), message
        if isinstance(result.exception, InputError):
            raise result.exception
        assert result.exit_code == status, result.exception
        return result.stdout

    return invoke


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file
