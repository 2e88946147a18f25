"""Putting a view's data, the scripts and the styles together as one file."""

import json
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from string import Template

from padan.report.html.views.data import View
from padan.report.html.views.table import VIEWS

ASSETS = Path(__file__).parent / "assets"
_VIEW_FOLDER = Path(__file__).parent / "views"

# The scripts in `assets` that the views' own scripts build on.
_SHARED_SCRIPTS = ("dom", "printing", "lists", "ladder", "plots", "passage", "steps")


def page(view: View) -> str:
    """The whole page. Its policy lets only these scripts and styles run, and bars the network."""
    script = scripts()
    style = (ASSETS / "page.css").read_text("utf-8")
    rules = [
        "default-src 'none'",
        "img-src data:",
        f"script-src {_fingerprint(script)}",
        f"style-src {_fingerprint(style)}",
    ]
    template = Template((ASSETS / "page.html").read_text("utf-8"))
    return template.substitute(
        title=VIEWS[view["view"]].title,
        policy="; ".join(rules),
        style=style,
        script=script,
        data=as_json(view),
    )


def scripts() -> str:
    """The script that can draw any view. The explorer loads it too."""
    paths = [ASSETS / f"{name}.js" for name in _SHARED_SCRIPTS]
    paths += [_VIEW_FOLDER / f"{name}.js" for name in VIEWS]
    parts = [path.read_text("utf-8") for path in paths]

    # `start.js` finds the function that draws a view in this table.
    entries = ", ".join(f"{name}: {name}View" for name in VIEWS)
    parts.append(f"const VIEWS = {{ {entries} }};\n")
    parts.append((ASSETS / "start.js").read_text("utf-8"))
    return "\n".join(parts)


def as_json(view: View) -> str:
    """The data as JSON that is safe inside a page, whatever users' text it holds."""
    text = json.dumps(view, ensure_ascii=False, separators=(",", ":"))
    # `</script>` in a string would end the element.
    text = text.replace("<", "\\u003c")
    # A lone surrogate cannot be saved as UTF-8. Its Python escape is a JSON escape too.
    return text.encode("utf-8", "backslashreplace").decode()


def _fingerprint(source: str) -> str:
    """How a Content Security Policy names one inline script or style."""
    digest = sha256(source.encode()).digest()
    return f"'sha256-{b64encode(digest).decode()}'"
