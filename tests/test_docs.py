import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("page", ["analogy.md", "features.md", "coreference.md"])
def test_examples_print_what_they_say(page, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    code = "\n".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL))
    exec(code, {})
    printed = capsys.readouterr().out.splitlines()
    assert printed
    assert set(re.findall(r"print\(.*  # ([^:\n]+)", code)) <= set(printed)
