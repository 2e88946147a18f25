import json
import random
import shutil
import subprocess
import sys
import time

import pytest

import padan
from padan.runtime import checkpoints
from padan.settings import spelled_for


class Stop(Exception):
    pass


def stop_at(share):
    def progress(done):
        if done >= share:
            raise Stop

    return progress


@pytest.fixture
def folder(travel, tmp_path, monkeypatch):
    """Half of a search, in a file for each task."""
    monkeypatch.setattr(checkpoints, "_SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr(checkpoints, "_SHARE_AT_RISK", 0)
    with pytest.raises(Stop):
        padan.clusters(travel, checkpoint=tmp_path / "saved", progress=stop_at(0.5))
    return tmp_path / "saved"


@pytest.mark.parametrize(
    ("search", "options"),
    [
        (padan.clusters, {}),
        (padan.clusters, {"top": 5}),
        (padan.analogies, {}),
        (padan.count_analogies, {}),
    ],
)
def test_resumes_without_repeating_work(search, options, travel, tmp_path):
    def listed(**more):
        found = search(travel, **options, **more)
        return found if isinstance(found, int) else list(found)

    for share in (0.2, 0.7):
        with pytest.raises(Stop):
            listed(checkpoint=tmp_path, progress=stop_at(share))
    shares = []
    assert (
        listed(checkpoint=tmp_path, progress=shares.append, jobs=1)
        == listed()
        == listed(checkpoint=tmp_path)
    )
    assert shares[0] > 0.7


@pytest.mark.parametrize("share", [0.4, 0.85])
def test_resumes_in_either_stage_of_a_pruned_search(share, travel, tmp_path, always_pruned):
    with pytest.raises(Stop):
        padan.clusters(travel, checkpoint=tmp_path, progress=stop_at(share))
    shares = []
    assert list(padan.clusters(travel, checkpoint=tmp_path, progress=shares.append)) == list(
        padan.clusters(travel)
    )
    assert list(tmp_path.glob("near/*.npz"))
    assert share < shares[0] <= shares[-1] == 1


@pytest.mark.parametrize(
    "damage", [lambda path: path.unlink(), lambda path: path.write_bytes(path.read_bytes()[:99])]
)
def test_damaged_results_are_found_again(damage, folder, travel):
    damage(sorted(folder.glob("*.npz"))[2])
    for _ in range(2):
        assert list(padan.clusters(travel, checkpoint=folder)) == list(padan.clusters(travel))


def test_refusals_name_the_cause_and_change_nothing(folder, travel):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(padan.InputError, match="another corpus"):
        padan.clusters(travel[1:], checkpoint=folder)
    with pytest.raises(padan.InputError, match=r"with quality 0\.9, not 0\.5"):
        padan.clusters(travel, checkpoint=folder, quality=0.5)
    with spelled_for("command"), pytest.raises(padan.InputError, match=r"--quality 0\.9, not 0\.5"):
        padan.clusters(travel, checkpoint=folder, quality=0.5)
    with pytest.raises(padan.InputError, match="of `padan clusters`"):
        padan.count_analogies(travel, checkpoint=folder)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before

    manifest = folder / "checkpoint.json"
    manifest.write_text(
        json.dumps(json.loads(manifest.read_text()) | {"padan_checkpoint_version": 99})
    )
    with pytest.raises(padan.InputError, match="format version is 99"):
        padan.clusters(travel, checkpoint=folder)
    manifest.unlink()
    with pytest.raises(padan.InputError, match=r"no checkpoint\.json"):
        padan.clusters(travel, checkpoint=folder)


def test_a_checkpoint_of_version_1_resumes(stored, tmp_path, caplog):
    strings = padan.read_corpus(stored / "corpus.txt")
    folder = shutil.copytree(stored / "checkpoint-1", tmp_path / "saved")
    assert list(padan.clusters(strings, checkpoint=folder)) == list(padan.clusters(strings)) != []
    assert "resuming" in caplog.text


def test_a_killed_process_continues_to_the_same_bytes(write, tmp_path):
    rng = random.Random(0)
    stems = ["".join(rng.choices("abcdefghijklmnop", k=20)) for _ in range(30_000)]
    corpus = write(
        "a.txt", "\n".join(stems + [stem + end for stem in stems[:300] for end in ("ku", "mu")])
    )
    script = (
        "import padan.runtime.checkpoints as c, padan.cli.main as m; "
        "c._SECONDS_BETWEEN_SAVES = 0; m.main()"
    )
    command = [
        sys.executable,
        "-c",
        script,
        "clusters",
        corpus,
        "--checkpoint",
        tmp_path / "saved",
        "--jobs",
        "1",
    ]
    for files in (3, 12):
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and len(list(tmp_path.glob("saved/*.npz"))) < files:
                time.sleep(0.002)
            process.kill()
        assert process.returncode != 0
    resumed = subprocess.run(command, capture_output=True, check=True)
    assert b"resuming" in resumed.stderr
    assert (
        resumed.stdout.decode() == "".join(padan.clusters(padan.read_corpus(corpus)).jsonl()) != ""
    )
