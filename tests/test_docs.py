"""The manual's examples print what they say, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    *sorted((ROOT / "docs").glob("*.md")),
    *sorted((ROOT / "src").rglob("*.md")),
]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def each_page_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@each_page_with("python")
def test_python(page, capsys):
    code = "\n".join(blocks(page, "python"))
    for module in re.findall(r"^import (\w+)", code, re.MULTILINE):
        pytest.importorskip(module)
    exec(code, {})
    printed = capsys.readouterr().out.splitlines()
    assert printed
    assert set(re.findall(r"print\(.*  # ([^:\n]+)", code)) <= set(printed)


@each_page_with("console")
def test_commands(page, run, monkeypatch):
    """The page shows a terminal, so tables are the default.

    It may leave lines out, and wrap them otherwise.
    """
    monkeypatch.setattr("padan.cli.streams.is_terminal", lambda: True)
    for command, shown in re.findall(
        r"^\$ padan (.*)\n((?:[^$].*\n)*)", "".join(blocks(page, "console")), re.MULTILINE
    ):
        printed = " ".join(run(*shlex.split(command)).split())
        if command.startswith("resolve"):
            # Another processor may round a confidence otherwise.
            printed, shown = (re.sub(r"\b0\.9\d\b", "0.9", text) for text in (printed, shown))
        assert [line for line in shown.splitlines() if " ".join(line.split()) not in printed] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, heading in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
    ):
        path = page.parent / target if target else page
        assert path.exists()
        if heading:
            titles = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert heading in [
                re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles
            ]
