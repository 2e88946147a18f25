"""The shipped compact model: how it is chosen, that it needs nothing else, and training on it."""

import json
import os
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from marking import chain_pattern
from safetensors.numpy import load_file, save_file

import padan
from padan.coref.models import SHIPPED, portable
from padan.coref.resolvers.encoder.bundled_encoder import restored_rows, rounded_rows
from padan.coref.resolvers.encoder.network import Network
from padan.coref.resolvers.encoder.reading import Reading
from padan.coref.resolvers.encoder.stored import Trained, read_model
from padan.coref.resolvers.encoder.subwords import Subwords
from padan.indonesian.frontend import front_end

STORY = 'Sari melihat sebuah rumah. "Aku mau," katanya. Ia membelinya dari Budi. Sari senang.'


@pytest.fixture(scope="module")
def shipped():
    return Trained.from_bytes(read_model(SHIPPED["compact"]), SHIPPED["compact"])


@pytest.fixture(scope="module")
def own_model(corpus, tmp_path_factory):
    pytest.importorskip("torch", reason="needs the extra `neural`")
    path = tmp_path_factory.mktemp("compact") / "own.model"
    padan.train(corpus[:1], path, base="compact", epochs=1)
    return path


def keep_apart(passage, chains):
    return []


@pytest.mark.parametrize(
    ("passes", "model"),
    [
        (None, "compact"),
        ("all", "compact"),
        ([keep_apart, "all"], "compact"),
        ("1-11", "ranker"),
        ([1, 7], "ranker"),
        ("pronoun", "ranker"),
        ([keep_apart, "all,speaker"], "ranker"),
    ],
)
def test_it_is_the_default_unless_a_pass_is_named(passes, model):
    other = "ranker" if model == "compact" else "compact"
    wanted = padan.resolve(padan.Document(STORY, "0"), model=model, passes=passes)
    assert padan.resolve(padan.Document(STORY, "0"), passes=passes) == wanted
    assert list(padan.resolve_many([STORY], passes=passes)) == [wanted]
    assert padan.resolve(padan.Document(STORY, "0"), model=other, passes=passes) != wanted


@pytest.mark.parametrize(
    ("pattern", "marked"),
    [
        ("aba", "[Sari] datang. [Budi] tersenyum pada[nya]."),
        ("abb", "[Bima] menerima [bola] lalu menendang[nya]."),
        ("aa", '"[Saya] lelah," kata [Rina].'),
        ("aabba", "[Wulan]: [Saya] telat.\n[Tono]: [Saya] juga. [Kamu] di mana?"),
        ("abca", "[[Sari] dan [Budi]] tiba. [Mereka] duduk di teras."),
        ("ab", "[Kota Bengkulu] adalah ibu kota [Provinsi Bengkulu]."),
        ("ab", "[PT Garuda] rugi. [Partai Garuda] menang."),
        (
            "aaa",
            "[Komisi Pemberantasan Korupsi] ([KPK]) menahan seorang bupati. "
            "Menurut [lembaga itu], buktinya kuat.",
        ),
        ("aa", "kemarin [adek gue] beli hp baru tapi [dia] nyesel"),
    ],
)
def test_chains(pattern, marked):
    assert chain_pattern(marked) == pattern


def test_it_needs_no_network_no_cache_and_no_pytorch(tmp_path):
    script = (
        "import sys, padan; print(padan.resolve('Sari membaca bukunya.').chains()); "
        "heavy = ('torch', 'huggingface_hub', 'lightgbm', 'ml_dtypes'); "
        "print([name for name in heavy if name in sys.modules])"
    )
    # ONNX Runtime's telemetry would leave a device id in the home folder, and a file in TMPDIR.
    places = ("PADAN_CACHE", "HF_HOME", "HOME", "XDG_CACHE_HOME", "TMPDIR")
    environment = os.environ | dict.fromkeys(places, str(tmp_path))
    environment.pop("ORT_DISABLE_TELEMETRY", None)
    run = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True
    )
    assert (run.stdout, run.stderr) == ("[['Sari', 'nya']]\n[]\n", "")
    assert not list(tmp_path.iterdir())


def test_its_files_are_small():
    sizes = [path.stat().st_size for path in SHIPPED["compact"].glob("*.safetensors")]
    assert 0 < max(sizes) < 25_000_000


def test_any_string_is_read(shipped):
    rng, subwords = random.Random(0), Subwords(shipped.carried.tokenizer)
    for highest in (0x7F, 0x3000, 0x10FFFF):
        text = "".join(
            rng.choice([chr(rng.randrange(highest)), " ", "a", "<mask>", "</s>"])
            for _ in range(400)
        )
        reading = Reading(text, front_end().parse(text), subwords, shipped.shape.window)
        assert max(reading.ids(window).max() for window in reading.windows) < len(
            shipped.carried.matrices["words"]
        )
        found = padan.resolve(text)
        assert padan.Document.from_dict(found.to_dict()) == found


def test_rounded_rows_are_near_the_rows():
    matrix = np.random.default_rng(0).normal(size=(5, 40)).astype(np.float32) * np.float32(
        [[0], [1e-3], [1], [9], [1e3]]
    )
    errors = np.abs(restored_rows(rounded_rows(matrix)) - matrix).max(1)
    assert (errors <= np.abs(matrix).max(1) / 250).all()


def test_the_graph_equals_plain_products(shipped):
    """Layers differ in their number of heads and neurons, so no library can be the reference."""
    from scipy.special import erf, softmax

    base, size = shipped.carried, shipped.shape.head_size

    def linear(states, layer, name):
        weights, bias = base.linear(layer, name)
        return states @ weights + bias

    def norm(states, weights, bias):
        centred = states - states.mean(1, keepdims=True)
        return (
            centred / np.sqrt(centred.var(1, keepdims=True) + shipped.shape.epsilon) * weights
            + bias
        )

    exact, rounded = (Network(shipped, b"", None, integers) for integers in (False, True))
    reading = Reading(STORY, front_end().parse(STORY), exact.subwords, shipped.shape.window)
    ids = reading.ids(reading.windows[0])
    states = norm(base.words()[ids] + base.positions()[: len(ids)], *base.first_norm())
    for layer in range(shipped.depth.read):
        query, key, value = (
            linear(states, layer, name).reshape(len(ids), -1, size).swapaxes(0, 1)
            for name in ("query", "key", "value")
        )
        mixed = np.hstack(softmax(query @ key.mT / size**0.5, -1) @ value)
        states = norm(states + linear(mixed, layer, "mix"), *base.norm(layer, "mix"))
        wide = linear(states, layer, "widen")
        states = norm(
            states + linear(wide * (1 + erf(wide / 2**0.5)) / 2, layer, "narrow"),
            *base.norm(layer, "narrow"),
        )
    for network, tolerance in ((exact, 0.001), (rounded, 0.15)):
        (encoded,) = network.read(reading)
        assert (np.abs(encoded.states - states) / states.std(0)).mean() < tolerance


def test_any_jobs_give_one_result(corpus, write, monkeypatch):
    texts = [document.text for document in corpus] * 2
    alone = list(padan.resolve_many(texts, jobs=1))
    assert list(padan.resolve_many(texts, jobs=2)) == alone
    monkeypatch.setattr("padan.coref.resolver._WORTH_A_PROCESS", 1)
    assert list(padan.resolve_many(texts, jobs=2)) == alone
    source = write(
        "in.jsonl",
        "".join(json.dumps({"id": str(n), "text": text}) + "\n" for n, text in enumerate(texts)),
    )
    output = subprocess.check_output(
        [sys.executable, "-m", "padan", "resolve", source, "--jobs", "1"]
    )
    assert [padan.Document.from_dict(json.loads(line)) for line in output.splitlines()] == alone


def test_forgetting_changes_no_result(corpus, monkeypatch):
    text = "\n".join(document.text for document in corpus * 2)
    remembered = padan.resolve(text)
    monkeypatch.setattr("padan.coref.resolvers.encoder.scores._FORGETS_EVERY", 1)
    assert padan.resolve(text) == remembered


def test_what_is_trained_on_it_carries_its_encoder(own_model, shipped, corpus, tmp_path):
    own = Trained.from_bytes(own_model.read_bytes(), own_model)
    assert own.carried.fingerprint() == shipped.carried.fingerprint()
    assert own.adapters["5.query.up"].any()
    carried = pickle.loads(pickle.dumps(portable(own_model, None)))
    assert padan.resolve(STORY, model=carried) == padan.resolve(STORY, model=own_model)
    assert padan.resolve("Sari membaca bukunya.", model=own_model).chains() == [["Sari", "nya"]]
    padan.train(corpus[:1], tmp_path / "further", base=own_model, epochs=1)
    assert (
        load_file(tmp_path / "further")["heads.token"] != load_file(own_model)["heads.token"]
    ).any()


def test_refusals(own_model, corpus, tmp_path):
    for lacking in ("encoder.values.3.widen", "encoder.vectors.3.mix.norm", "adapters.5.query.up"):
        save_file(
            {k: v for k, v in load_file(own_model).items() if k != lacking}, tmp_path / lacking
        )
        with pytest.raises(padan.InputError, match="not a whole model file"):
            padan.resolve(STORY, model=tmp_path / lacking)
    with pytest.raises(padan.InputError, match="encoder is for"):
        padan.resolve(STORY, encoder="other")
    with pytest.raises(padan.InputError, match="has its own encoder"):
        padan.train(corpus, tmp_path / "model", base="compact", encoder="other")
