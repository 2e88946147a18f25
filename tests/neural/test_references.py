"""Each fast path beside a plain one."""

import random
from itertools import pairwise, product

import numpy as np
import pytest

from padan.coref.resolvers.encoder import selection
from padan.coref.resolvers.encoder.arrays import NumPyOperations, softmax
from padan.coref.resolvers.encoder.attention import Encoded
from padan.coref.resolvers.encoder.candidates import Candidates
from padan.coref.resolvers.encoder.clustering import Clustering, Tuning
from padan.coref.resolvers.encoder.descriptions import describe
from padan.coref.resolvers.encoder.heads import Heads
from padan.coref.resolvers.encoder.items import by_window, items_at
from padan.coref.resolvers.encoder.network import Network
from padan.coref.resolvers.encoder.pretrained import LINEARS, Pretrained
from padan.coref.resolvers.encoder.reading import Reading
from padan.coref.resolvers.encoder.scored_item import Scored
from padan.coref.resolvers.encoder.scores import Memory
from padan.coref.resolvers.encoder.selection import BEGINS, INSIDE, OUTSIDE
from padan.coref.resolvers.encoder.stored import Trained
from padan.coref.resolvers.encoder.subwords import Subwords
from padan.indonesian.frontend import front_end

pytestmark = pytest.mark.usefixtures("own_cache")
TEXT = 'Sari Lestari melihat sebuah rumah. "Aku mau," katanya. Ia membelinya dari Budi.\n'


@pytest.fixture(scope="module")
def base(stored):
    return Pretrained(str(stored / "encoder"))


@pytest.fixture
def trained(small_model):
    """With adapters that are large enough to matter."""
    model, rng = Trained.from_bytes(small_model.read_bytes(), small_model), np.random.default_rng(0)
    for weights in model.adapters.values():
        weights[:] = rng.normal(0, 0.2, weights.shape)
    return model


def reading_of(text, base, window=128):
    return Reading(text, front_end().parse(text), Subwords(base.tokenizer), window)


def torch_encoder(base, trained):
    import torch

    from padan.coref.resolvers.encoder.learning.encoder import TrainableEncoder

    encoder = TrainableEncoder(base, trained.depth, torch.device("cpu"), torch.float32)
    encoder.adapters = {name: torch.tensor(weights) for name, weights in trained.adapters.items()}
    return encoder


@pytest.mark.parametrize("size", [24, 70, 512])
def test_windows_answer_for_each_token_once_and_fit(base, size):
    rng = random.Random(size)
    for length in (0, 1, 5, 40, 900):
        words = rng.choices(
            ["bukunya", "kuambil", "Sari.", "😀", '"', "\n", "x" * 50, "\u200b"], k=length
        )
        reading = reading_of(" ".join(words), base, size)
        assert [n for w in reading.windows for n in range(w.first, w.end)] == list(
            range(len(reading.tokens))
        )
        for window in reading.windows:
            first, last = reading.subword_places(window)
            assert 0 < first[0] <= last[-1] == len(reading.ids(window)) - 2 <= size - 2
            assert (first <= last).all()
            assert (last[:-1] < first[1:]).all()


def test_both_encoders_equal_the_librarys(base, trained, small_encoder):
    import torch
    from transformers import AutoModel

    library = AutoModel.from_pretrained(small_encoder, attn_implementation="eager").requires_grad_(
        False
    )
    for layer, name in trained.depth.linears():
        if layer >= trained.depth.frozen:
            change = (
                trained.adapters[f"{layer}.{name}.down"] @ trained.adapters[f"{layer}.{name}.up"]
            )
            library.encoder.layer[layer].get_submodule(LINEARS[name]).weight += torch.tensor(
                change.T
            )
    reading = reading_of(TEXT * 3, base)
    windows = [reading.ids(window) for window in reading.windows]
    exact, rounded = (Network(trained, b"", None, integers) for integers in (False, True))
    for ids, *found in zip(
        windows,
        torch_encoder(base, trained)(windows),
        exact.read(reading),
        rounded.read(reading),
        strict=True,
    ):
        plain = library(torch.tensor(ids)[None], output_hidden_states=True, output_attentions=True)
        attention = torch.cat(
            [plain.attentions[layer][0] for layer in trained.depth.shown()]
        ).numpy()
        for encoded, tolerance in zip(found, (0.002, 0.02, 0.06), strict=True):
            states, queries, keys = map(np.asarray, encoded)
            assert (
                np.abs(states - plain.hidden_states[trained.depth.read][0].numpy()).mean()
                < tolerance
            )
            own = softmax(queries @ keys.mT / keys.shape[2] ** 0.5)
            assert np.abs(own - attention).sum(2).mean() < 2 * tolerance


def test_the_heads_agree_in_numpy_and_pytorch(base, trained):
    import torch

    from padan.coref.resolvers.encoder.learning.operations import TorchOperations

    reading = reading_of(TEXT * 4, base)
    items = by_window(reading, items_at(reading, [(t.start, t.end) for t in reading.tokens[::3]]))
    encoded = torch_encoder(base, trained)([reading.ids(window) for window in reading.windows])
    results = []
    for convert, do in (
        (np.asarray, NumPyOperations()),
        (torch.as_tensor, TorchOperations(torch.device("cpu"), torch.float32, None)),
    ):
        weights, memory, scores = (
            {k: convert(v) for k, v in trained.heads.items()},
            Memory(reading, do),
            [],
        )
        for window, read, own in zip(reading.windows, encoded, items, strict=True):
            heads = Heads(weights, do, reading, window, Encoded(*map(convert, read)))
            scores += [heads.spans(*selection.possible_spans(reading, window)), heads.speech()]
            scores += memory.answer(heads, window, own)[1:]
        results.append(np.concatenate([np.asarray(each).ravel() for each in scores]))
    assert len(reading.windows) > 1
    assert np.allclose(*results, atol=1e-3)


def test_an_item_has_boundedly_many_candidates(base):
    reading = reading_of("".join(f"Nama{n % 90} dan Sari pergi. " for n in range(400)), base)
    candidates = Candidates(reading)
    names = items_at(
        reading, [(token.start, token.end) for token in reading.tokens if token.text.istitle()]
    )
    for window, items in zip(reading.windows, by_window(reading, names), strict=True):
        questions = candidates.add(window, items)
        assert np.bincount(questions.own, minlength=1).max() < 80
    last_number = len(names) - 2
    assert last_number - 180 in questions.pool


@pytest.mark.parametrize("seed", range(20))
def test_speech_labels_are_the_best_of_all(seed):
    rng = np.random.default_rng(seed)
    scores, opens = rng.normal(size=(6, 3)), (rng.random(6) < 0.2).tolist()

    def is_allowed(labels):
        follows_outside = (OUTSIDE, INSIDE) in pairwise(labels)
        return not follows_outside and (INSIDE, True) not in zip(labels, opens, strict=True)

    allowed = filter(is_allowed, product((OUTSIDE, BEGINS, INSIDE), repeat=6))
    best = max(allowed, key=lambda labels: scores[range(6), labels].sum())
    assert selection._best_labels(scores, opens) == list(best)


@pytest.mark.parametrize("seed", range(5))
def test_drawn_confidence_is_near_the_sum_over_all_clusterings(base, seed, monkeypatch):
    # With so many draws, chance alone moves a share by less than 0.01.
    draws = 20_000
    monkeypatch.setattr(f"{Clustering.__module__}._DRAWS", draws)
    monkeypatch.setattr(f"{Clustering.__module__}._EACH_DRAW", np.arange(draws))
    rng, count, reading = np.random.default_rng(seed), 5, reading_of(TEXT, base)
    scored = [
        Scored(
            item,
            describe(reading, item, -1, 0),
            np.ones(8),
            rng.normal(),
            np.arange(n),
            rng.normal(size=(n, 3)),
        )
        for n, item in enumerate(
            items_at(reading, [(token.start, token.end) for token in reading.tokens[:count]])
        )
    ]
    clustering = Clustering(scored, Tuning(calibration=(0, 1, 0, 0)))
    together = np.zeros((count, count))
    for choices in product(*(range(n + 1) for n in range(count))):
        roots = []
        for number, choice in enumerate(choices):
            roots.append(number if choice == number else roots[choice])
        together += np.prod(
            [clustering.chances(n)[c] for n, c in enumerate(choices)]
        ) * np.equal.outer(roots, roots)
    for one, other in product(range(count), repeat=2):
        assert clustering.confidence(one, other) == pytest.approx(together[one, other], abs=0.02)
