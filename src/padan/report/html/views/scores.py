"""The data of the view of scores, which `scores.js` draws.

Below the tables it shows each document twice, with the key's chains and with the response's, and
marks the errors.
"""

from collections.abc import Sequence
from typing import Any

from padan.coref.document import Document, Span
from padan.coref.evaluation.mistakes import judge_mentions
from padan.coref.evaluation.scoring import Scores
from padan.report.html.views.data import View, left_out
from padan.report.scores import remarks, tables


def scores_view(results: Sequence[Scores], limit: int) -> View:
    """A page shows one result of `padan.score`, so only the first is used."""
    scores = results[0]
    documents = [_record(key, response, scores) for key, response in scores.pairs[:limit]]
    return {
        "view": "scores",
        "tables": tables(scores),
        "remarks": remarks(scores),
        "documents": documents,
        "notes": left_out(documents, scores.pairs, "documents"),
    }


def _record(key: Document, response: Document, scores: Scores) -> dict[str, Any]:
    errors = {}
    for judged in judge_mentions(key, response, *scores.ignored):
        if judged.outcome != "right":
            errors[judged.mention] = judged._asdict()

    def is_shown(chain: list[Span]) -> bool:
        """A lone mention that the score ignores is shown only if it is an error."""
        return len(chain) > 1 or not scores.ignored.singletons or chain[0] in errors

    return {
        "id": key.id,
        "text": key.text,
        "key": list(filter(is_shown, key.clusters)),
        "response": list(filter(is_shown, response.clusters)),
        "links": response.to_dict()["links"],
        "errors": list(errors.values()),
    }
