"""What users may rely on is listed in `interface.txt`.

A line that a release has offered must never go.
"""

import inspect
from pathlib import Path

import pytest
from typer.main import get_command

import padan
from padan.cli.main import app

LISTED = Path(__file__).with_name("interface.txt")


def python_interface():
    for name in padan.__all__:
        value = getattr(padan, name)
        members = [
            (f"{name}.{key}", each)
            for key, each in vars(value).items()
            if key[0] != "_" and not inspect.ismemberdescriptor(each)
        ] * inspect.isclass(value)
        for path, each in [(name, value), *members]:
            function = getattr(each, "__func__", each)
            takes_arguments = inspect.isfunction(function) or (
                inspect.isclass(each) and "__init__" in vars(each)
            )
            hidden = path == "Clusters" or not takes_arguments
            parameters = (
                []
                if hidden
                else [
                    p
                    for p in inspect.signature(function).parameters.values()
                    if p.name not in ("self", "cls")
                ]
            )
            yield f"python {path}", [p.name + "=" * (p.kind == p.KEYWORD_ONLY) for p in parameters]


def command_line():
    for name, command in get_command(app).commands.items():
        yield (
            f"command {name}",
            [option for parameter in command.params for option in parameter.opts],
        )


def http_api():
    from padan.server.app import Settings, make_app

    api = make_app(Settings([], "sieve", 1, 1, 1)).openapi()
    yield from ((f"route {path}", list(methods)) for path, methods in api["paths"].items())
    yield from (
        (f"schema {name}", list(each["properties"]))
        for name, each in api["components"]["schemas"].items()
    )


def current():
    return [
        " ".join([name, *parts])
        for source in (python_interface, command_line, http_api)
        for name, parts in source()
    ]


def test_the_interface_is_as_listed():
    pytest.importorskip("fastapi", reason="needs the extra `serve`")
    pytest.importorskip("sklearn", reason="needs the extra `sklearn`")
    assert current() == LISTED.read_text("utf-8").splitlines()


def test_the_manual_names_every_command_and_public_name():
    docs = Path(__file__).parents[1] / "docs"
    commands, python = ((docs / page).read_text("utf-8") for page in ("commands.md", "python.md"))
    assert [name for name in get_command(app).commands if f"`{name}" not in commands] == []
    assert [
        name for name in padan.__all__ if f"`{name}`" not in python and f"`{name}(" not in python
    ] == []
