"""The work of each kind of job: read the uploads, call the library, and yield the result files.

To add a kind, write a function here with a line in `WORK`, a request in `schemas.py`, and a route
in `job_routes.py`. The function runs in the job's folder. It imports what only it needs, since
each job starts a new process.
"""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path

import padan
from padan.coref.opening import for_correction
from padan.files.jsonl import json_lines
from padan.report.html.page import as_json, page
from padan.report.html.views import view_of
from padan.report.html.views.chains import chains_view
from padan.report.html.views.data import View
from padan.report.html.views.grids import grids_view
from padan.report.terminal import counted
from padan.report.tsv import tsv_lines
from padan.server.job_input import (
    amount_in,
    pick,
    read_documents,
    read_places,
    reader_of,
    tell_read,
    uploads,
)
from padan.server.job_protocol import Options, tell_progress
from padan.server.job_search import clusters_of_source, search

log = logging.getLogger("padan")

# The name and the lines of each file.
Results = Iterator[tuple[str, Iterable[str]]]

# The result that the explorer draws.
_VIEW_FILE = "view.json"


def _clusters(options: Options) -> Results:
    from padan.report.clusters import cluster_rows

    places = read_places(options)
    found = search(places, options, quality=options["quality"])
    if isinstance(found, padan.Clusters):
        yield "clusters.jsonl", found.jsonl()
    else:
        yield "clusters.jsonl", json_lines(cluster.to_dict() for cluster in found)
    yield "clusters.tsv", tsv_lines(cluster_rows(found))
    yield from _report("clusters", view_of(found, places))


def _grids(options: Options) -> Results:
    from padan.analogy.sources.grids import grids_of, read_material
    from padan.report.grids import grid_rows

    with uploads() as paths:
        material = read_material(paths, reader_of(options))
    finished, inflections, source = material
    amounts = []
    if finished:
        amounts.append(counted(len(finished), "grid"))
    if inflections:
        amounts.append(counted(len(inflections), "inflection"))
    if source.strings or not amounts:
        amounts.append(amount_in(source))
    is_corpus = not (finished or inflections or source.saved)
    tell_read(" and ".join(amounts), paths, options, is_corpus)

    grids = grids_of(
        material,
        options["saturation"],
        clusters_of=lambda source: clusters_of_source(source, options),
        bar=lambda stage: nullcontext(),
    )
    if not grids:
        log.warning("No grids found. A grid needs two words or sentences that vary alike.")
    yield "grids.jsonl", json_lines(grid.to_dict() for grid in grids)
    yield "grids.tsv", tsv_lines(grid_rows(grids))
    yield from _report("grids", grids_view(grids))


def _features(options: Options) -> Results:
    from padan.report.feature_tables import extension_rows, feature_rows
    from padan.report.html.views.extensions import extensions_view

    with uploads() as paths:
        reading = reader_of(options)._asdict()
        source = padan.read_source(paths, **reading)
        shows_places = not (source.saved or options["extensions"])
        places = padan.read_places(paths, **reading) if shows_places else None
    tell_read(amount_in(source), paths, options, has_column=not source.saved)
    clusters = clusters_of_source(source, options)
    corpus = set(source.strings)
    if options["extensions"]:
        beyond = padan.extensions(clusters, corpus=corpus)
        yield "extensions.jsonl", json_lines(extension.to_dict() for extension in beyond)
        yield "extensions.tsv", tsv_lines(extension_rows(beyond))
        yield from _report("extensions", extensions_view(beyond))
    else:
        found = padan.features(clusters, corpus=corpus)
        yield "features.jsonl", json_lines(feature.to_dict() for feature in found)
        yield "features.tsv", tsv_lines(feature_rows(found))
        yield from _report("features", view_of(found, places))


def _paradigms(options: Options) -> Results:
    from padan.report.html.views.paradigms import paradigms_view
    from padan.report.paradigms import affix_rows, form_rows

    with uploads() as paths:
        words = padan.read_corpus(paths, **reader_of(options)._asdict())
    tell_read(counted(len(words), "word"), paths, options)
    found = padan.paradigms(words, lowercase=options["lowercase"], progress=tell_progress)
    yield "paradigms.jsonl", json_lines(paradigm.to_dict() for paradigm in found)
    yield "paradigms.tsv", tsv_lines(form_rows(found))
    yield "affixes.tsv", tsv_lines(affix_rows(padan.affixes(found)))
    yield from _report("paradigms", paradigms_view(found))


def _inflect(options: Options) -> Results:
    from padan.report.html.views.inflections import inflections_view
    from padan.report.inflections import unimorph_rows

    with uploads() as paths:
        examples = padan.read_inflections(paths, **pick(options, "encoding", "max_bytes"))
    tell_read(counted(len(examples), "example"), paths, options, has_column=False)
    # As a file, the queries are read as the command reads them, and an error can name its line.
    queries_file = Path("queries")
    queries_file.write_text(options["queries"], "utf-8", "backslashreplace")
    queries = padan.read_queries(queries_file, encoding="utf-8")
    found = padan.inflect(examples, queries, top=options["top"], progress=tell_progress)
    yield "inflections.jsonl", json_lines(each.to_dict() for each in found)
    yield "inflections.tsv", tsv_lines(unimorph_rows(found))
    yield from _report("inflections", inflections_view(found))


def _resolve(options: Options) -> Results:
    # A user who asks for the files' own chains or mentions has annotated files, whatever their
    # extension. Their content may then decide the format.
    is_annotated = options["keep_chains"] or options["given_mentions"] or options["open_annotated"]
    documents = read_documents(options, default_format="auto" if is_annotated else None)
    if not options["keep_chains"]:
        settings = pick(options, "model", "passes", "min_confidence", "given_mentions")
        settings["keep_chains"] = options["open_annotated"] and not options["given_mentions"]
        annotated = sum(bool(document.clusters) for document in documents)
        if annotated and settings["keep_chains"]:
            log.warning("Opened with their own chains: %s.", counted(annotated, "document"))
        documents = list(_resolved(documents, settings))
    yield "documents.jsonl", json_lines(document.to_dict() for document in documents)
    # The explorer exports what it was given, so it gets the whole records.
    records = [for_correction(document).to_dict() for document in documents]
    view = chains_view([]) | {"documents": records}
    yield _VIEW_FILE, [as_json(view)]


def _quotes(options: Options) -> Results:
    from padan.report.html.views.quotes import quotes_view
    from padan.report.quotes import quote_rows

    documents = _documents_with_chains(options)
    found = padan.quotes(documents, min_confidence=options["min_confidence"])
    yield "quotes.jsonl", json_lines(quote.to_dict() for quote in found)
    yield "quotes.tsv", tsv_lines(quote_rows(found))
    yield from _report("quotes", quotes_view(found))


def _rewrite(options: Options) -> Results:
    from padan.report.html.views.rewritten import rewritten_view
    from padan.report.rewritten import text_lines

    documents = _documents_with_chains(options)
    settings = pick(options, "min_confidence", "forms", "per")
    found = [padan.rewrite(document, **settings) for document in documents]
    yield "rewritten.jsonl", json_lines(rewritten.to_dict() for rewritten in found)
    yield "rewritten.txt", text_lines(found)
    yield from _report("rewritten", rewritten_view(found))


def _entities(options: Options) -> Results:
    from padan.report.entities import entity_rows
    from padan.report.html.views.entities import entities_view

    documents = _documents_with_chains(options)
    settings = pick(options, "min_confidence", "name")
    found = padan.entities(documents, **settings)
    with_evidence = options["name"] is not None
    records = (entity.to_dict(evidence=with_evidence) for entity in found)
    yield "entities.jsonl", json_lines(records)
    yield "entities.tsv", tsv_lines(entity_rows(found))
    yield from _report("entities", entities_view(found))


def _score(options: Options) -> Results:
    key = read_documents(options, "auto", folder="key")
    response = read_documents(options, "auto", folder="response")
    for side, documents in {"key": key, "response": response}.items():
        if not any(document.clusters for document in documents):
            log.warning("The %s holds no chains, so every score is 0. Is it plain text?", side)
    settings = pick(options, "singletons", "partial_key", "match")
    # The report marks the errors, so they are always worked out.
    scores = padan.score(key, response, errors=True, **settings)
    yield "scores.json", json_lines([scores])
    yield from _report("scores", view_of(scores))


WORK: dict[str, Callable[[Options], Results]] = {
    "clusters": _clusters,
    "features": _features,
    "grids": _grids,
    "paradigms": _paradigms,
    "inflect": _inflect,
    "resolve": _resolve,
    "quotes": _quotes,
    "rewrite": _rewrite,
    "entities": _entities,
    "score": _score,
}


def _documents_with_chains(options: Options) -> "Iterator[padan.Document]":
    """The input of a use of chains. Nothing is read until the use has checked its own options."""
    documents = read_documents(options)
    yield from _resolved(documents, pick(options, "model", "keep_chains"))


def _resolved(documents: "list[padan.Document]", settings: Options) -> "Iterator[padan.Document]":
    results = padan.resolve_many(documents, **settings)
    for done, document in enumerate(results, 1):
        tell_progress(done / len(documents))
        yield document


def _report(name: str, view: View) -> Results:
    """A view, as a report to download and as data for the explorer."""
    yield f"{name}.html", [page(view)]
    yield _VIEW_FILE, [as_json(view)]
