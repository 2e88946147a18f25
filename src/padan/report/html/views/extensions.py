"""The data of the view of allomorphs and reduplication, which `extensions.js` draws."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from padan import limits
from padan.report.html.views.data import View, left_out

if TYPE_CHECKING:
    from padan import Extension


def extensions_view(extensions: Sequence["Extension"], limit: int = limits.IN_A_PAGE) -> View:
    records = [{"kind": each.kind, "forms": _forms(each)} for each in extensions[:limit]]
    notes = left_out(records, extensions, "extensions")
    return {"view": "extensions", "extensions": records, "notes": notes}


def _forms(extension: "Extension") -> list[dict[str, Any]]:
    """Each allomorph with its environment and its pairs, the best example first."""
    forms = []
    evidence = set(extension.pairs)
    members = zip(extension.clusters, extension.environments, extension.examples, strict=False)
    for cluster, environment, example in members:
        others = [pair for pair in cluster.pairs if pair in evidence and pair != example]
        pairs = [example, *others]
        forms.append({"label": cluster.label, "environment": environment, "pairs": pairs})
    return forms or [{"label": extension.label, "environment": "", "pairs": extension.pairs}]
