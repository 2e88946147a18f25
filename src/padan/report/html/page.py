"""A view's data, its scripts and its styles as one file."""

import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import Any

ASSETS = Path(__file__).parent / "assets"

_SCRIPTS = "dom ladder plots clusters grids passage chains uses scores views".split()
_TITLES = {
    "clusters": "Analogy clusters",
    "grids": "Grids",
    "chains": "Coreference chains",
    "quotes": "Who said what",
    "rewritten": "Rewritten text",
    "entities": "Entities",
    "scores": "Scores",
}

View = dict[str, Any]
"""What a script draws. `view` names the script, and `notes` says what is left out."""


def left_out(shown: Sequence[Any], everything: Sequence[Any], noun: str) -> list[str]:
    return [f"This page holds the first {len(shown):,} of {len(everything):,} {noun}."] * (
        len(shown) < len(everything)
    )


def scripts() -> str:
    return "\n".join((ASSETS / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)


def as_json(view: View) -> str:
    """With nothing that could end a script element, and no lone surrogate."""
    text = json.dumps(view, ensure_ascii=False, separators=(",", ":"))
    return text.replace("<", "\\u003c").encode("utf-8", "backslashreplace").decode()


def page(view: View) -> str:
    """Its policy lets only these scripts and styles run, and nothing reach the network."""
    script, style = scripts(), (ASSETS / "page.css").read_text("utf-8")
    policy = (
        f"default-src 'none'; img-src data:; script-src {_allow(script)}; style-src {_allow(style)}"
    )
    template = Template((ASSETS / "page.html").read_text("utf-8"))
    return template.substitute(
        title=_TITLES[view["view"]], policy=policy, style=style, script=script, data=as_json(view)
    )


def _allow(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
