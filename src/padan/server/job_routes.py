"""The routes that start, follow and cancel jobs, and fetch or use their results."""

import threading
from functools import lru_cache
from pathlib import Path
from typing import Any

from fastapi import APIRouter, HTTPException
from fastapi.responses import FileResponse

import padan
from padan import limits
from padan.server import schemas, use_routes
from padan.server.job_queue import Queue
from padan.server.schemas import Status, Upload


def job_routes(queue: Queue, model: str | None, settings: dict[str, Any]) -> APIRouter:
    """`settings` go to every job."""
    routes, building = APIRouter(prefix="/api/jobs"), threading.Lock()

    def start(kind: str, request: schemas.Reading, **changes: object) -> Status:
        uploads = {
            name: getattr(request, name)
            for name in ("files", "key", "response")
            if hasattr(request, name)
        }
        if (text := getattr(request, "text", None)) is not None:
            content = text.encode("utf-8", "backslashreplace")
            uploads["files"], changes["encoding"] = (
                [Upload.model_construct(name="text", content=content)],
                "utf-8",
            )
        return queue.add(
            kind, request.model_dump(exclude={"text", *uploads}) | settings | changes, uploads
        )

    def result_file(id_: str, name: str) -> Path:
        job = queue[id_]
        if job.status.state != "done":
            raise HTTPException(409, f"The job has no results: it is {job.status.state}.")
        if name not in job.status.results:
            raise HTTPException(
                404, f"The job has no {name}. It has: {', '.join(job.status.results)}."
            )
        return job.folder / "results" / name

    @routes.post("/clusters", status_code=202)
    def find_clusters(request: schemas.ClustersJob) -> Status:
        """Start to find the analogy clusters of a corpus."""
        return start("clusters", request)

    @routes.post("/grids", status_code=202)
    def build_grids(request: schemas.GridsJob) -> Status:
        """Start to build paradigm tables."""
        return start("grids", request)

    @routes.post("/resolve", status_code=202)
    def resolve_documents(request: schemas.ResolveJob) -> Status:
        """Start to resolve a long text or many documents."""
        return start("resolve", request, model=request.model_on(model))

    def start_use(
        kind: str, request: use_routes.QuotesJob | use_routes.RewriteJob | use_routes.EntitiesJob
    ) -> Status:
        return start(
            kind, request, model=request.model_on(model), keep_chains=request.model == "default"
        )

    @routes.post("/quotes", status_code=202)
    def find_quotes(request: use_routes.QuotesJob) -> Status:
        """Start to find who said what."""
        return start_use("quotes", request)

    @routes.post("/rewrite", status_code=202)
    def rewrite_documents(request: use_routes.RewriteJob) -> Status:
        """Start to replace pronouns with names."""
        return start_use("rewrite", request)

    @routes.post("/entities", status_code=202)
    def collect_entities(request: use_routes.EntitiesJob) -> Status:
        """Start to list the entities of a collection."""
        return start_use("entities", request)

    @routes.post("/score", status_code=202)
    def score(request: schemas.ScoreJob) -> Status:
        """Start to score a response against a key."""
        return start("score", request)

    @routes.get("/{id}")
    async def follow(id: str) -> Status:
        """A job's state and progress."""
        return queue[id].status

    @routes.delete("/{id}", status_code=204)
    def cancel(id: str) -> None:
        """Stop a job, and delete its input and results."""
        queue.remove(queue[id].status.id)

    @routes.get("/{id}/results/{name}", response_class=FileResponse)
    async def download(id: str, name: str) -> FileResponse:
        """One of the files that the job's `results` lists. `view.json` is the explorer's own, and may change."""
        return FileResponse(result_file(id, name), filename=name)

    @routes.post("/{id}/project")
    def project(id: str, request: schemas.Sentence) -> schemas.Vector:
        """A string's features on the clusters of a finished job, each with its counterpart."""
        path = result_file(id, "clusters.jsonl")
        with building:
            space = _space_of(path)
        evidence = [
            schemas.Evidence(
                cluster=e.cluster.id,
                label=e.cluster.label,
                side=e.side,
                counterpart=e.counterpart,
                member=e.member,
            )
            for e in space.explain(request.text)
        ]
        return schemas.Vector(
            text=request.text, features={e.cluster: e.side for e in evidence}, evidence=evidence
        )

    return routes


@lru_cache(maxsize=4)
def _space_of(path: Path) -> "padan.FeatureSpace":
    """As `padan project` makes it."""
    from padan.analogy.oppositions.repeats import distinct
    from padan.analogy.results import members_of

    clusters = padan.read_clusters(path, encoding="utf-8")
    return padan.FeatureSpace(distinct(clusters[: limits.DIMENSIONS]), corpus=members_of(clusters))
