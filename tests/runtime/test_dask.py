"""A real scheduler and worker processes on loopback."""

import random
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import padan
from padan.coref.models import SHIPPED

distributed = pytest.importorskip("distributed", reason="needs the extra `cluster`")
map_on_dask = pytest.importorskip("padan.runtime.distributed").map_on_dask


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with (
        distributed.LocalCluster(n_workers=0, **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def workers(client, tmp_path_factory):
    """Call it to have that many, each in a folder of its own."""
    command = [
        sys.executable,
        "-m",
        "distributed.cli.dask_worker",
        client.scheduler.address,
        "--no-nanny",
    ]
    command += [
        "--nthreads",
        "1",
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
    ]
    processes = []

    def ensure(count):
        while len(processes) < count:
            folder = tmp_path_factory.mktemp("worker")
            processes.append(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))
        client.wait_for_workers(count, timeout=60)
        return processes

    yield ensure
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture(scope="module")
def words():
    rng = random.Random(0)
    return ["".join(rng.choices("abcdefghijkl", k=rng.randint(3, 7))) for _ in range(2000)]


@pytest.mark.parametrize("survivors", [0, 1])
def test_killed_workers_change_no_byte(survivors, client, workers, words):
    expected = "".join(padan.clusters(words).jsonl())
    processes, killed = workers(survivors + 1), []

    def kill(done):
        if done > 0.2 and not killed:
            killed.append(processes.pop())
            killed[0].kill()
            killed[0].wait()
            workers(1)

    assert "".join(padan.clusters(words, scheduler=client, progress=kill).jsonl()) == expected
    assert killed


def test_a_pruned_search(client, workers, travel, always_pruned):
    workers(1)
    assert list(padan.clusters(travel, scheduler=client)) == list(padan.clusters(travel))


def test_the_corpus_reaches_each_worker_once_even_with_a_slow_reader(client, workers):
    workers(2)
    client.run(lambda dask_worker: dask_worker.transfer_incoming_log.clear())

    def tasks():
        for _ in range(3):
            yield from range(40)
            while any(client.processing().values()):
                time.sleep(0.01)
            # As Dask does every two seconds, to drop the copies that no task waits for.
            client.amm.run_once()

    def add_slowly(shared, task):
        time.sleep(0.01)
        return shared + task

    assert list(map_on_dask(add_slowly, 1, tasks(), client)) == 3 * list(range(1, 41))
    logs = client.run(lambda dask_worker: list(dask_worker.transfer_incoming_log)).values()
    # One worker has it from the client, and the other from that one.
    assert (
        sum(
            key.startswith("_receive")
            for log in logs
            for transfer in log
            for key in transfer["keys"]
        )
        == 1
    )


@pytest.mark.parametrize(
    ("command", "path"),
    [("clusters", "kata.txt"), ("analogies", "kata.txt"), ("resolve", "passages")],
)
def test_commands_take_an_address(command, path, client, workers, run, examples):
    workers(1)
    assert (
        run(command, examples / path, "--scheduler", client.scheduler.address)
        == run(command, examples / path)
        != ""
    )


def test_a_model_file_needs_no_shared_disk(client, workers, write):
    workers(1)
    model, texts = (
        write("own.json.gz", SHIPPED["ranker"].read_bytes()),
        ["Sari membaca bukunya. " * n for n in (1, 300, 2)],
    )
    results = padan.resolve_many(texts, model=model, scheduler=client)
    model.unlink()
    assert list(results) == list(padan.resolve_many(texts, model="ranker"))


def test_what_the_shared_value_becomes_is_not_pickled_again(client, workers):
    class BecomesLock:
        def __reduce__(self):
            return threading.RLock, ()

    def worker_of(shared, task):
        with shared:
            time.sleep(0.02)
        return distributed.get_worker().address

    workers(2)
    assert len(set(map_on_dask(worker_of, BecomesLock(), range(60), client))) == 2


def test_a_task_that_fails_is_no_lost_scheduler(client, workers):
    workers(1)
    with pytest.raises(padan.InputError, match=r"A task failed on a Dask worker .*missing\.txt"):
        list(map_on_dask(Path.read_text, Path("missing.txt"), ["utf-8"], client))
    with pytest.raises(padan.InputError, match="cannot be sent to Dask"):
        list(padan.resolve_many(["Ia"], passes=[lambda *_: ()], model="sieve", scheduler=client))


def test_no_scheduler_there(words, monkeypatch):
    monkeypatch.setattr("padan.runtime.distributed._CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(padan.InputError, match="No Dask scheduler answers"):
            padan.clusters(words, scheduler=f"tcp://127.0.0.1:{silent.getsockname()[1]}")
