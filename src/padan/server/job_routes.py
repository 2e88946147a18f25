"""The routes that start, follow and cancel jobs, and fetch or use their results.

    POST /api/jobs/clusters                    gives a status with the job's id
    GET  /api/jobs/ID                          again and again, until its state is `done`
    GET  /api/jobs/ID/results/clusters.jsonl

A route's docstring is its description at `/docs`.
"""

import threading
from functools import lru_cache
from http import HTTPStatus
from pathlib import Path

from fastapi import APIRouter, HTTPException
from fastapi.responses import FileResponse

import padan
from padan.server import schemas
from padan.server.job_protocol import RESULTS_FOLDER, Options
from padan.server.job_queue import Job, Queue, Uploads
from padan.server.morphology_schemas import FeaturesJob, InflectJob, ParadigmsJob
from padan.server.schemas import Status, Upload
from padan.server.use_schemas import EntitiesJob, QuotesJob, RewriteJob

# The fields of a request that may hold files. Each becomes a folder of the job.
_UPLOAD_FIELDS = ("files", "key", "response")

# Feature spaces that stay in memory, since a user projects one sentence after another.
_SPACES_KEPT = 4


def job_routes(queue: Queue, served_model: str | None, for_every_job: Options) -> APIRouter:
    routes = APIRouter(prefix="/api/jobs")
    _add_starting_routes(routes, queue, served_model, for_every_job)
    _add_routes_of_one_job(routes, queue)
    return routes


def _add_starting_routes(
    routes: APIRouter,
    queue: Queue,
    served_model: str | None,
    for_every_job: Options,
) -> None:
    def start(kind: str, request: schemas.Reading, **changes: object) -> Status:
        options, uploads = _options_and_uploads(request)
        return queue.add(kind, options | for_every_job | changes, uploads)

    def start_use(kind: str, request: QuotesJob | RewriteJob | EntitiesJob) -> Status:
        model = request.model_on(served_model)
        return start(kind, request, model=model, keep_chains=request.names_no_model)

    @routes.post("/clusters", status_code=HTTPStatus.ACCEPTED)
    def find_clusters(request: schemas.ClustersJob) -> Status:
        """Start to find the analogy clusters of a corpus."""
        return start("clusters", request)

    @routes.post("/grids", status_code=HTTPStatus.ACCEPTED)
    def build_grids(request: schemas.GridsJob) -> Status:
        """Start to build paradigm tables, from a corpus, saved clusters or UniMorph's rows."""
        return start("grids", request)

    @routes.post("/features", status_code=HTTPStatus.ACCEPTED)
    def list_features(request: FeaturesJob) -> Status:
        """Start to rank the oppositions of a corpus, or to find its allomorphs."""
        return start("features", request)

    @routes.post("/paradigms", status_code=HTTPStatus.ACCEPTED)
    def group_words(request: ParadigmsJob) -> Status:
        """Start to group words by lexeme, and to count their affixes."""
        return start("paradigms", request)

    @routes.post("/inflect", status_code=HTTPStatus.ACCEPTED)
    def inflect_lemmas(request: InflectJob) -> Status:
        """Start to inflect lemmas by analogy with examples."""
        return start("inflect", request)

    @routes.post("/resolve", status_code=HTTPStatus.ACCEPTED)
    def resolve_documents(request: schemas.ResolveJob) -> Status:
        """Start to resolve a long text or many documents."""
        return start("resolve", request, model=request.model_on(served_model))

    @routes.post("/quotes", status_code=HTTPStatus.ACCEPTED)
    def find_quotes(request: QuotesJob) -> Status:
        """Start to find who said what."""
        return start_use("quotes", request)

    @routes.post("/rewrite", status_code=HTTPStatus.ACCEPTED)
    def rewrite_documents(request: RewriteJob) -> Status:
        """Start to replace pronouns with names."""
        return start_use("rewrite", request)

    @routes.post("/entities", status_code=HTTPStatus.ACCEPTED)
    def collect_entities(request: EntitiesJob) -> Status:
        """Start to list the entities of a collection."""
        return start_use("entities", request)

    @routes.post("/score", status_code=HTTPStatus.ACCEPTED)
    def score(request: schemas.ScoreJob) -> Status:
        """Start to score a response against a key."""
        return start("score", request)


def _options_and_uploads(request: schemas.Reading) -> tuple[Options, Uploads]:
    uploads = {}
    for field in _UPLOAD_FIELDS:
        if hasattr(request, field):
            uploads[field] = getattr(request, field)
    options = request.model_dump(exclude={"text", *uploads})
    options["asked"] = sorted(request.model_fields_set)
    options["is_pasted"] = False
    if isinstance(request, schemas.Source) and request.text is not None:
        options["is_pasted"] = True
        # A pasted text becomes a file too, so that a job reads its input in only one way.
        content = request.text.encode("utf-8", "backslashreplace")
        uploads["files"] = [Upload.model_construct(name="text", content=content)]
        options["encoding"] = "utf-8"
    return options, uploads


def _add_routes_of_one_job(routes: APIRouter, queue: Queue) -> None:
    # Without it, requests that come together would each build the same space.
    building = threading.Lock()

    @routes.get("/{id}")
    async def follow(id: str) -> Status:
        """A job's state and progress."""
        return queue[id].status

    @routes.delete("/{id}", status_code=HTTPStatus.NO_CONTENT)
    def cancel(id: str) -> None:
        """Stop a job, and delete its input and results."""
        job = queue[id]
        queue.remove(job.status.id)

    @routes.get("/{id}/results/{name}", response_class=FileResponse)
    async def download(id: str, name: str) -> FileResponse:
        """One of the files that the job's `results` lists.
        `view.json` is the explorer's own, and may change."""
        return FileResponse(_result_file(queue[id], name), filename=name)

    @routes.post("/{id}/project")
    def project(id: str, request: schemas.Sentence, repeats: bool = True) -> schemas.Vector:
        """A string's features on the clusters of a finished job, each with its counterpart.
        `?repeats=false` leaves out the clusters that only repeat a larger one."""
        path = _result_file(queue[id], "clusters.jsonl")
        with building:
            space = _space_of(path, repeats)
        return _vector(request.text, space)


def _result_file(job: Job, name: str) -> Path:
    status = job.status
    if status.state != "done":
        raise HTTPException(
            HTTPStatus.CONFLICT,
            f"The job has no results: it is {status.state}.",
        )
    # Only a listed name is joined to the path, so a client can reach no other file.
    if name not in status.results:
        raise HTTPException(
            HTTPStatus.NOT_FOUND,
            f"The job has no {name}. It has: {', '.join(status.results)}.",
        )
    return job.folder / RESULTS_FOLDER / name


@lru_cache(maxsize=_SPACES_KEPT)
def _space_of(path: Path, repeats: bool) -> "padan.FeatureSpace":
    return padan.read_space(path, repeats=repeats, encoding="utf-8")


def _vector(text: str, space: "padan.FeatureSpace") -> schemas.Vector:
    from padan.report.vectors import in_reading_order

    explained = space.explain(text)
    features = {found.cluster.id: found.side for found in explained}
    evidence = []
    for found in in_reading_order(explained):
        cluster = found.cluster
        evidence.append(
            schemas.Evidence(
                cluster=cluster.id,
                label=cluster.label,
                side=found.side,
                counterpart=found.counterpart,
                member=found.member,
                pairs=len(cluster),
                witness=found.witness,
            )
        )
    return schemas.Vector(text=text, features=features, evidence=evidence)
