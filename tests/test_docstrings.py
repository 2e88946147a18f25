"""Each public name explains itself, with an example that runs."""

import dataclasses
import doctest
import inspect
import shutil

import pytest

import padan


def public(name):
    if name == "AnalogyVectorizer":
        pytest.importorskip("sklearn", reason="needs the extra `sklearn`")
    return getattr(padan, name)


@pytest.mark.parametrize("name", padan.__all__)
def test_the_examples_run(name, examples, tmp_path, monkeypatch):
    if name == "to_frame":
        pytest.importorskip("pandas", reason="needs the extra `pandas`")
    shutil.copytree(examples, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS)
    tests = doctest.DocTestFinder().find(public(name), name, globs={"padan": padan})
    assert any(test.examples for test in tests)
    for test in tests:
        runner.run(test)
    assert runner.failures == 0


@pytest.mark.parametrize("name", padan.__all__)
def test_each_argument_and_field_is_described(name):
    value = public(name)
    if dataclasses.is_dataclass(value):
        parts = [field.name for field in dataclasses.fields(value) if field.name[0] != "_"]
    elif inspect.isfunction(value):
        parts = list(inspect.signature(value).parameters)
    else:
        parts = getattr(value, "_fields", ())
    words = value.__doc__.replace(",", ":").split()
    assert [part for part in parts if f"{part}:" not in words] == []
