"""One job, in a process of its own: `python -m padan.server.job_process KIND FOLDER`.

It reads `options.json` and the uploads in the folder, writes to its `results`, and reports in JSON lines.
"""

import json
import logging
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir
from pathlib import Path
from typing import Any

import padan
from padan.files.jsonl import json_lines
from padan.report.html.page import View, as_json, page
from padan.report.html.views import chains_view, grids_view, view_of
from padan.report.tsv import tsv_lines
from padan.runtime.output import replacing

log = logging.getLogger("padan")

Options = dict[str, Any]
Results = Iterator[tuple[str, Iterable[str]]]
"""The name and the lines of each file."""


def _clusters(options: Options) -> Results:
    from padan.report.clusters import cluster_rows

    places, found = _search(options, **_pick(options, "quality"))
    yield "clusters.jsonl", found.jsonl()
    yield "clusters.tsv", tsv_lines(cluster_rows(found))
    yield from _report("clusters", view_of(found, places))


def _grids(options: Options) -> Results:
    from padan.report.grids import grid_rows

    grids = padan.grids(_search(options)[1], saturation=options["saturation"])
    yield "grids.jsonl", json_lines(grid.to_dict() for grid in grids)
    yield "grids.tsv", tsv_lines(grid_rows(grids))
    yield from _report("grids", grids_view(grids))


def _resolve(options: Options) -> Results:
    annotated = options["keep_chains"] or options["given_mentions"]
    documents = _read(
        padan.read_documents,
        "files",
        options,
        "auto" if annotated else None,
        **_pick(options, "id_column"),
    )
    if not options["keep_chains"]:
        settings = _pick(options, "model", "passes", "min_confidence", "given_mentions")
        for done, document in enumerate(padan.resolve_many(documents, **settings)):
            documents[done] = document
            _tell(progress=(done + 1) / len(documents))
    records = [document.to_dict() for document in documents]
    yield "documents.jsonl", json_lines(records)
    # The explorer exports what it was given, so it gets the whole records.
    yield "view.json", [as_json(chains_view([]) | {"documents": records})]


def _quotes(options: Options) -> Results:
    from padan.report.html.uses import quotes_view
    from padan.report.quotes import quote_rows

    found = padan.quotes(_resolved(options), **_pick(options, "min_confidence"))
    yield "quotes.jsonl", json_lines(quote.to_dict() for quote in found)
    yield "quotes.tsv", tsv_lines(quote_rows(found))
    yield from _report("quotes", quotes_view(found))


def _rewrite(options: Options) -> Results:
    from padan.report.html.uses import rewritten_view
    from padan.report.rewritten import text_lines

    settings = _pick(options, "min_confidence", "forms", "per")
    found = [padan.rewrite(document, **settings) for document in _resolved(options)]
    yield "rewritten.jsonl", json_lines(each.to_dict() for each in found)
    yield "rewritten.txt", text_lines(found)
    yield from _report("rewritten", rewritten_view(found))


def _entities(options: Options) -> Results:
    from padan.report.entities import entity_rows
    from padan.report.html.uses import entities_view

    found = padan.entities(_resolved(options), **_pick(options, "min_confidence", "name"))
    yield (
        "entities.jsonl",
        json_lines(each.to_dict(evidence=options["name"] is not None) for each in found),
    )
    yield "entities.tsv", tsv_lines(entity_rows(found))
    yield from _report("entities", entities_view(found))


def _resolved(options: Options) -> "Iterator[padan.Document]":
    documents = _read(padan.read_documents, "files", options, **_pick(options, "id_column"))
    for done, document in enumerate(
        padan.resolve_many(documents, **_pick(options, "model", "keep_chains")), 1
    ):
        _tell(progress=done / len(documents))
        yield document


def _score(options: Options) -> Results:
    key, response = (
        _read(padan.read_documents, side, options, "auto") for side in ("key", "response")
    )
    scores = padan.score(
        key, response, errors=True, **_pick(options, "singletons", "partial_key", "match")
    )
    yield "scores.json", json_lines([scores])
    yield from _report("scores", view_of(scores))


def _search(
    options: Options, **more: Any
) -> tuple[dict[str, list[tuple[str, int]]], "padan.Clusters"]:
    places = _read(padan.read_places, "files", options, split=options["split"])
    settings = _pick(options, "unit", "lowercase", "min_size", "top", "jobs")
    found = padan.clusters(places, progress=lambda done: _tell(progress=done), **settings, **more)
    if len(found) == options["top"]:
        log.warning("Only the largest %s clusters were kept, as asked.", f"{len(found):,}")
    return places, found


def _read(
    read: Callable[..., Any], folder: str, options: Options, default: str | None = None, **more: Any
) -> Any:
    """From within the folder, so that messages and reports name the files as the user does."""
    with chdir(folder):
        settings = _pick(options, "column", "encoding", "max_bytes")
        return read(
            sorted(Path().iterdir()),
            input_format=options["input_format"] or default,
            **settings,
            **more,
        )


def _report(name: str, view: View) -> Results:
    yield f"{name}.html", [page(view)]
    yield "view.json", [as_json(view)]


def _pick(options: Options, *names: str) -> Options:
    return {name: options[name] for name in names}


def _tell(**event: object) -> None:
    """If the server is gone this fails, which ends the job."""
    sys.stdout.write(json.dumps(event) + "\n")
    sys.stdout.flush()


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _tell(notes=[record.getMessage()])


_WORK = {
    "clusters": _clusters,
    "grids": _grids,
    "resolve": _resolve,
    "quotes": _quotes,
    "rewrite": _rewrite,
    "entities": _entities,
    "score": _score,
}


def main(kind: str, folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    log.addHandler(_Notes())
    work, names = _WORK[kind], []
    try:
        with chdir(folder):
            for name, lines in work(json.loads(Path("options.json").read_bytes())):
                with replacing(Path("results", name)) as file:
                    file.writelines(lines)
                names.append(name)
    except padan.InputError as error:
        _tell(error=str(error))
    else:
        _tell(progress=1, results=names)


if __name__ == "__main__":
    main(*sys.argv[1:])
