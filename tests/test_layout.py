"""Which folder may import which."""

import ast
from pathlib import Path

import pytest

import padan

SOURCE = Path(padan.__file__).parent
BASE = {"errors", "limits", "display", "settings", "control_codes"}
ALLOWED = {
    "indonesian": set(),
    "files": {"indonesian"},  # Its rules for sentences and words serve any language.
    "runtime": {"files"},
    "analogy": {"files", "runtime"},
    "coref": {"files", "indonesian", "runtime"},
    "report": {"files", "runtime", "analogy", "coref"},
    "server": {"files", "runtime", "analogy", "coref", "report"},
    "cli": {"files", "runtime", "analogy", "coref", "report"},
}
# An annotated file is a corpus too. This table loads a format's module only when it is used.
TABLE_OF_FORMATS = "padan.coref.formats.table."
MAY_USE_THE_FACADE = {"report", "server", "cli"}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("folder", ALLOWED)
def test_import_directions(folder):
    allowed = (
        ALLOWED[folder]
        | BASE
        | {folder, "__version__"}
        | ({"", *padan.__all__} if folder in MAY_USE_THE_FACADE else set())
    )
    names = {
        (path.name, name) for path in (SOURCE / folder).rglob("*.py") for name in imports_of(path)
    }
    own = {
        (file, [*name.split("."), ""][1])
        for file, name in names
        if name.partition(".")[0] == "padan"
        and not (folder == "files" and name.startswith(TABLE_OF_FORMATS))
    }
    assert own
    assert {(file, part) for file, part in own if part not in allowed} == set()


def test_every_folder_has_a_rule():
    assert {path.parent.name for path in SOURCE.glob("*/__init__.py")} == ALLOWED.keys()
