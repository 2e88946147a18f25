import gzip
import json
import random
import time
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor

import pytest
from serving import server

import padan

httpx = pytest.importorskip("httpx")

WORDS = "buku\nbukunya\nteh\ntehnya\nmeja\nmejanya\n"


def connect(address):
    return httpx.Client(base_url=address, trust_env=False, timeout=120)


@pytest.fixture(scope="module")
def client():
    with (
        server("--max-bytes", "2000000", "--allow-host", "Korpus.example") as address,
        connect(address) as client,
    ):
        yield client


def upload(name, content):
    return {
        "name": name,
        "content": b64encode(content.encode() if isinstance(content, str) else content).decode(),
    }


def finish(client, kind, **request):
    reply = client.post(f"/api/jobs/{kind}", json=request)
    assert reply.status_code == 202, reply.text
    while (status := client.get(f"/api/jobs/{reply.json()['id']}").json())["state"] in (
        "waiting",
        "running",
    ):
        time.sleep(0.05)
    return status


def result(client, status, name):
    return client.get(f"/api/jobs/{status['id']}/results/{name}").text


def test_concurrent_replies_are_those_of_the_library(client):
    texts = [
        f"{name} membaca bukunya. Ia tidur." for name in "Sari Budi Rina Agus Dewi".split()
    ] * 4
    with ThreadPoolExecutor(20) as pool:
        replies = list(
            pool.map(lambda text: client.post("/api/resolve", json={"text": text}).json(), texts)
        )
    assert replies == [padan.resolve(text).to_dict() for text in texts]
    assert (
        client.post("/api/solve", json={"a": "buku", "b": "bukunya", "c": "teh"}).json()[
            "solutions"
        ][0]
        == "tehnya"
    )


def test_quotes_rewriting_and_entities(client):
    text = 'Ratna Dewi membaca bukunya. "Bagus," kata Ratna.'
    document = padan.resolve(text)
    wanted = {
        "quotes": [each.to_dict() for each in padan.quotes(document)],
        "rewrite": [padan.rewrite(document).to_dict()],
        "entities": [each.to_dict() for each in padan.entities(document)],
    }
    for route, records in wanted.items():
        for request in ({"text": text}, {"documents": [document.to_dict()]}):
            assert client.post(f"/api/{route}", json=request).json() == records != []
        assert client.post(f"/api/{route}", json={"text": "a" * 20_001}).status_code == 413
        assert client.post(f"/api/{route}", json={}).status_code == 422
    files = [upload("a.jsonl", json.dumps({"kode": 5, "text": text}))]
    job = finish(client, "entities", files=files, id_column="kode", name="Ratna")
    found = json.loads(result(client, job, "entities.jsonl"))
    assert (found["documents"], len(found["quotes"])) == ([5], 1)


def test_clusters_from_uploads_and_a_projection(client, travel):
    table = "id;kalimat\r\n" + "".join(f'{n};"{string}"\r\n' for n, string in enumerate(travel))
    files = [upload("é b.csv.gz", gzip.compress(table.encode("utf-16")))]
    status = finish(client, "clusters", files=files, column="kalimat")
    assert result(client, status, "clusters.jsonl") == "".join(padan.clusters(travel).jsonl())
    assert any(note.startswith("é b.csv.gz: read as") for note in status["notes"])
    vector = client.post(
        f"/api/jobs/{status['id']}/project", json={"text": "He is a nurse."}
    ).json()
    assert "She is a nurse." in [evidence["counterpart"] for evidence in vector["evidence"]]
    assert client.get(f"/api/jobs/{status['id']}/results/..%2Foptions.json").status_code == 404


def test_grids_resolving_and_scoring(client):
    grids = finish(client, "grids", text=WORDS)
    assert ["teh", "tehnya"] in json.loads(result(client, grids, "grids.jsonl"))["cells"]
    documents = result(
        client,
        finish(client, "resolve", files=[upload("json.py", "Sari tiba. Ia duduk.")]),
        "documents.jsonl",
    )
    assert json.loads(documents)["clusters"] == [[[0, 4], [11, 13]]]
    scores = finish(
        client, "score", key=[upload("a.jsonl", documents)], response=[upload("a.jsonl", documents)]
    )
    assert json.loads(result(client, scores, "scores.json"))["conll"] == 1


def test_a_bad_file_fails_its_job_with_the_cause(client):
    status = finish(client, "clusters", files=[upload("a.pdf", b"%PDF\0\0\0\x01" * 50)])
    assert (status["state"], status["error"][:23]) == ("failed", "a.pdf: this is not text")
    assert client.get(f"/api/jobs/{status['id']}/results/view.json").status_code == 409
    bomb = finish(client, "clusters", files=[upload("a.txt.gz", gzip.compress(b"a" * 3_000_000))])
    assert "larger than the limit" in bomb["error"]


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("resolve", {"text": "a" * 20_001}, 413, "/api/jobs/resolve"),
        ("resolve", {"text": "a", "model": "/a/file"}, 422, "model:"),
        ("resolve", {"text": "a", "passes": "99"}, 422, "Unknown pass"),
        ("resolve", {"text": "a", "mentions": [[0, 9]]}, 422, "no span"),
        ("solve", {"a": "a", "b": "b"}, 422, "c: Field required"),
        ("convert", {"documents": [{"text": 1}]}, 422, "must be a string"),
        ("jobs/clusters", {}, 422, "either `text` or `files`"),
        ("jobs/clusters", {"text": "a" * 2_000_001}, 413, "--max-bytes"),
        ("jobs/clusters", {"files": [upload("a", "x")] * 2}, 422, "Two files"),
        *(
            ("jobs/clusters", {"files": [upload(name, "x")]}, 422, "name")
            for name in ("../a", "..", "-", "C:a", "")
        ),
    ],
)
def test_refusals(client, route, body, status, cause):
    reply = client.post(f"/api/{route}", json=body)
    assert reply.status_code == status
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Host": "other.example", "Origin": "http://other.example"}, 403),
        ({"Content-Type": "text/plain"}, 415),
        ({"Host": "korpus.example", "Origin": "https://korpus.example"}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
    ],
)
def test_other_sites_cannot_drive_it(client, headers, status):
    reply = client.post("/api/resolve", json={"text": "Sari"}, headers=headers)
    assert reply.status_code == status
    assert "frame-ancestors 'none'" in reply.headers["content-security-policy"]


def test_a_body_of_unknown_size_is_refused(client):
    reply = client.post(
        "/api/resolve", content=iter([b"{}"]), headers={"Content-Type": "application/json"}
    )
    assert reply.status_code == 411


def test_long_jobs_block_nothing_and_can_be_cancelled(tmp_path):
    rng = random.Random(0)
    endless = {
        "text": "\n".join("".join(rng.choices("abcdefghijklmnop", k=40)) for _ in range(400_000))
    }
    with server("--max-jobs", "3", temporary=tmp_path) as address, connect(address) as client:
        *accepted, refused = (client.post("/api/jobs/clusters", json=endless) for _ in range(4))
        assert (refused.status_code, refused.headers["retry-after"]) == (429, "5")
        paths = [f"/api/jobs/{reply.json()['id']}" for reply in accepted]
        assert client.post("/api/resolve", json={"text": "Sari tiba. Ia duduk."}).json()["links"]
        assert [client.get(path).json()["state"] for path in paths] == [
            "running",
            "running",
            "waiting",
        ]
        for path in paths[::-2]:
            assert (client.delete(path).status_code, client.get(path).status_code) == (204, 404)
        assert finish(client, "clusters", text=WORDS)["state"] == "done"
        assert list(tmp_path.iterdir())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("fields", "model"),
    [
        ({}, "compact"),
        ({"passes": "1-7"}, "ranker"),
        ({"model": "ranker"}, "ranker"),
        ({"model": "sieve"}, "sieve"),
    ],
)
def test_a_request_chooses_its_model(client, fields, model):
    text = "Sari melihat sebuah rumah. Ia membelinya."
    reply = client.post("/api/resolve", json={"text": text} | fields).json()
    assert reply == padan.resolve(text, **fields | {"model": model}).to_dict()


def test_the_servers_own_model_stands_for_the_default_and_the_ranker():
    from padan.server.schemas import Resolving

    names = "default", "ranker", "compact", "sieve"
    assert [Resolving(model=name).model_on("own") for name in names] == [
        "own",
        "own",
        "compact",
        "sieve",
    ]


def test_a_taken_port(client):
    with pytest.raises(padan.InputError, match="Choose another --port"):
        padan.serve(port=client.base_url.port)
