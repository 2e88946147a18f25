import gzip
import json
import random
import shutil
import subprocess
import threading
import time
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor

import pytest
from serving import server

import padan
from padan import limits
from padan.coref.formats.table import FORMATS
from padan.settings import setting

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
    return ended(client, reply.json()["id"])


def ended(client, job_id):
    while (status := client.get(f"/api/jobs/{job_id}").json())["state"] in ("waiting", "running"):
        time.sleep(0.05)
    return status


def result(client, status, name):
    return client.get(f"/api/jobs/{status['id']}/results/{name}").text


def test_requests_collect_their_notes_side_by_side():
    from padan.server.messages import log, notes_of_this_request

    def convert(name):
        with notes_of_this_request() as notes:
            both_inside.wait(timeout=10)
            log.warning(name)
        return notes

    both_inside = threading.Barrier(2)
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(convert, "ab")) == [["a"], ["b"]]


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


def test_the_command_the_library_and_the_server_project_alike(client, run, write, travel):
    status = finish(client, "clusters", text="\n".join(travel))
    saved = write("clusters.jsonl", result(client, status, "clusters.jsonl"))
    route = f"/api/jobs/{status['id']}/project"

    def by_server(text, **query):
        return client.post(route, json={"text": text}, params=query).json()["features"]

    def by_library(text, **options):
        evidence = padan.read_space(saved, **options).explain(text)
        return {each.cluster.id: each.side for each in evidence}

    for text in ("He is a pilot.", padan.read_clusters(saved)[0].pairs[0][0]):
        by_command = json.loads(run("project", saved, "--text", text))["features"]
        assert by_server(text) == by_library(text) == by_command != {}
        assert by_server(text, repeats=False) == by_library(text, repeats=False)
    # The last text is a member, so it is in transpositions too.
    assert by_server(text, repeats=False).keys() < by_command.keys()


def test_the_server_projects_on_every_cluster_of_a_large_job(client, run, write):
    words = [f"{number}{ending}" for number in range(1000, 1110) for ending in ("", "x")]
    status = finish(client, "clusters", text="\n".join(words), top=100_000)
    saved = write("clusters.jsonl", result(client, status, "clusters.jsonl"))
    clusters = padan.read_clusters(saved)
    assert len(clusters) > limits.DIMENSIONS
    last = clusters[-1]
    text = last.pairs[0][0]
    vector = client.post(f"/api/jobs/{status['id']}/project", json={"text": text}).json()
    assert last.id in vector["features"]
    assert vector["features"] == json.loads(run("project", saved, "--text", text))["features"]


def test_each_front_end_spells_a_setting_in_its_own_way(client, run, write):
    path = write("a.txt", "a")
    with pytest.raises(padan.InputError, match=r"^--min-confidence must be from 0 to 1"):
        run("resolve", path, "--model", "sieve", "--min-confidence", 80)
    with pytest.raises(padan.InputError, match=r"^min_confidence must be from 0 to 1"):
        padan.resolve("a", model="sieve", min_confidence=80)
    reply = client.post("/api/resolve", json={"text": "a", "min_confidence": 80})
    assert reply.json()["detail"].startswith("`min_confidence`: ")


def test_a_job_names_the_fields_of_its_request(client):
    status = finish(client, "clusters", text=WORDS, top=1)
    assert "Only the largest 1 clusters were kept, as `top` asks." in status["notes"]


def test_the_library_names_fields_while_it_answers_a_request(monkeypatch):
    from fastapi.testclient import TestClient

    from padan.server.app import Settings, make_app

    def refuse(**_):
        raise padan.InputError(f"Lower {setting('top')}.")

    monkeypatch.setattr(padan, "solve", refuse)
    app = make_app(Settings([], "sieve", 1, 1000, 1))
    with TestClient(app, base_url="http://localhost") as client:
        reply = client.post("/api/solve", json={"a": "a", "b": "b", "c": "c"})
        too_large = client.post("/api/solve", json={"a": "a" * 1000})
    assert reply.json() == {"detail": "Lower `top`."}
    # The server's own limit is named as the program that started it would write it.
    assert too_large.json()["detail"].endswith(" max_bytes raises it.")


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_explorer_names_a_setting_by_its_label(client):
    trial = """
        const control = (name, label, options) =>
          ({ name, options, labels: [{ firstChild: { textContent: label } }] });
        const split = control("split", "A string is", [{ value: "words", textContent: "a word" }]);
        const form = { elements: [control("column", "Column"), split] };
        console.log(withLabels('`column`, `split` set to "words", `max_group`.', form));
    """
    script = client.get("/forms.js").text + trial
    printed = subprocess.check_output(["node"], input=script, encoding="utf-8")
    assert printed == "“Column”, “A string is” set to “a word”, `max_group`.\n"


def test_every_annotated_format_is_offered(client):
    record = {"id": "a", "text": "Sari tiba. Ia duduk.", "clusters": [[[0, 4], [11, 13]]]}
    script = client.get("/formats.js").text
    for name, each in FORMATS.items():
        assert f'"{name}": "{each.title}"' in script
        reply = client.post("/api/convert", json={"documents": [record], "format": name})
        assert "Sari" in reply.json()["content"]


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


def test_each_route_has_an_example_that_is_true(client):
    examples = client.get("/api_examples.json").json()
    paths = client.get("/openapi.json").json()["paths"]
    routes = {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}
    assert examples.keys() == routes

    started = {}
    for name, example in examples.items():
        if "ID" in example["path"]:
            statuses = {kind: ended(client, job_id) for kind, job_id in started.items()}
            assert {status["state"] for status in statuses.values()} == {"done"}
        path = example["path"].replace("ID", started.get("clusters", ""))
        reply = client.request(example["method"], path, json=example["request"])
        assert reply.status_code == example["status"], name
        if not isinstance(example["reply"], dict | list):
            assert reply.text == (example["reply"] or ""), name
            continue
        content = reply.json()
        if "state" in content:
            started[content["kind"]] = content["id"]
            # A job may have begun by the time that the reply is written.
            state = content["state"].replace("running", "waiting")
            content |= {"id": "ID", "state": state}
        assert content == example["reply"], name


def test_grids_of_saved_clusters_and_of_inflections(client, examples):
    saved = "".join(padan.clusters(WORDS.split()).jsonl())
    rows = (examples / "inflections.tsv").read_bytes()
    status = finish(client, "grids", files=[upload("a.jsonl", saved), upload("b.tsv", rows)])
    cells = result(client, status, "grids.tsv")
    assert "tehnya" in cells and "membaca" in cells
    assert status["read"][0].endswith("inflections and 4 clusters from a.jsonl, b.tsv")


def test_an_empty_key_and_a_plain_response_are_noted(client):
    key = [upload("a.sacr", "{a Sari} tiba."), upload("b.txt", "")]
    notes = finish(client, "score", key=key, response=[upload("a.txt", "Sari tiba.")])["notes"]
    assert notes[0] == "b.txt: it is empty."
    assert notes[1].startswith("The response holds no chains")


def test_clusters_that_were_not_asked_to_be_few_are_counted(caplog, monkeypatch):
    from padan.server import job_search

    monkeypatch.setattr(job_search, "tell_progress", None)
    options = {"unit": "char", "lowercase": False, "min_size": 2, "jobs": 1, "top": 3, "asked": []}
    assert job_search.search(WORDS.split(), options) == padan.clusters(WORDS.split())[:3]
    assert caplog.messages == ["The largest 3 of 4 clusters were kept. Raise top to keep more."]
    monkeypatch.setattr(job_search, "_MOST_PAIRS_OF_THE_LAST", 1)
    job_search.search(WORDS.split(), options)
    assert "The others are too many to count." in caplog.messages[-1]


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
        ("resolve", {"text": "a", "model": "/a/file"}, 422, "`model`:"),
        ("resolve", {"text": "a", "passes": "99"}, 422, "Unknown pass"),
        ("resolve", {"text": "a", "mentions": [[0, 9]]}, 422, "no span"),
        ("solve", {"a": "a", "b": "b"}, 422, "`c`: Field required"),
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
        assert "raise --max-jobs" in refused.json()["detail"]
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
    with pytest.raises(padan.InputError, match="Choose another port or host"):
        padan.serve(port=client.base_url.port)
