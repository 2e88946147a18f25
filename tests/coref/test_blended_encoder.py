import copy
import random
from itertools import product

import numpy as np
import pytest

pytest.importorskip("transformers", reason="needs the extra `neural`")

import torch

from padan.coref.resolvers.blended import eight_bit_layers as integers
from padan.coref.resolvers.blended.attention import Layout, anchors_of, packed, table_of, unpacked
from padan.coref.resolvers.blended.encoder import Encoder
from padan.coref.resolvers.blended.inputs import token_inputs
from padan.coref.resolvers.blended.subwords import Subwords
from padan.coref.resolvers.ranker.words import Words
from padan.indonesian.frontend import front_end

TEXT = "Sari Lestari melihat sebuah rumah. Ia membelinya dari Komisi Pemberantasan Korupsi."


@pytest.fixture
def encoder(small_encoder):
    return Encoder(str(small_encoder))


@pytest.fixture
def library(small_encoder):
    from transformers import AutoModel

    model = AutoModel.from_pretrained(small_encoder, attn_implementation="eager").requires_grad_(
        False
    )
    return lambda ids: model(torch.tensor([ids]), output_hidden_states=True, output_attentions=True)


@pytest.mark.parametrize("size", [70, 100, 512])
def test_windows_hold_each_subword_once_and_clitics_have_their_own(encoder, size):
    rng, tokenizer = random.Random(size), encoder.tokenizer
    for length in (0, 1, 5, 40, 1500):
        words = Words(
            front_end().parse(
                " ".join(rng.choices(["bukunya", "kuambil", "Sari,", "😀"], k=length))
            )
        )
        subwords = Subwords(words, tokenizer)
        windows = subwords.windows(size)
        assert [each for window in windows for each in window.ids[window.own]] == subwords.ids
        assert max(len(window.ids) for window in windows) <= size
        for token, (first, last, *_) in zip(
            words.tokens, token_inputs(words, subwords), strict=False
        ):
            assert (
                subwords.ids[first : last + 1]
                == tokenizer(token.text, add_special_tokens=False)["input_ids"]
            )


def test_the_split_encoder_equals_the_library(encoder, library):
    ids = encoder.tokenizer(TEXT)["input_ids"]
    plain = encoder.above(encoder.below(ids)).states
    assert torch.allclose(
        plain, library(ids).hidden_states[len(encoder.lower) + len(encoder.upper)][0], atol=1e-5
    )
    torch.manual_seed(0)
    for weights in (each for each in encoder.parameters() if each.requires_grad):
        torch.nn.init.normal_(weights, std=0.1)
    adapted = encoder.above(encoder.below(ids)).states
    encoder.prepare_to_read()
    merged = encoder.above(encoder.below(ids)).states.float().cpu()
    assert (merged - adapted).abs().mean() < 0.2 * (plain - adapted).abs().mean()


@torch.no_grad()
def test_the_attention_table_equals_the_librarys_attention(encoder, library):
    words = Words(front_end().parse(f"{TEXT} " * 3))
    subwords = Subwords(words, encoder.tokenizer)
    anchors = anchors_of(
        words, subwords, np.flatnonzero(np.logical_or(words.nominal, words.pronoun))
    )
    assert (anchors[:, 2] > anchors[:, 1]).any()
    windows = subwords.windows(encoder.window)
    layout = Layout(anchors, windows)
    rows = [
        layout.measure(n, *encoder.above(encoder.below(window.ids))[1:])
        for n, window in enumerate(windows)
    ]
    table = unpacked(packed(table_of(rows)))
    kept = slice(len(encoder.lower), len(encoder.lower) + len(encoder.upper) + 1)
    attentions = [torch.cat(library(window.ids).attentions[kept], 1)[0] for window in windows]

    def plainly(one, other):
        for window, attention in zip(windows[::-1], attentions[::-1], strict=True):
            first, last, _, start, _, end = np.concatenate([one, other]) - window.start + 1
            size = len(window.ids) - 2
            if first != start and min(first, start) > 0 and max(first, start) <= size:
                shares = (attention[:, first] * attention[:, min(last, size)]).sqrt()
                return (1000 * shares[:, start : min(end, size) + 1].sum(1) / shares.sum(1)).log1p()
        return torch.zeros(encoder.attention_heads)

    blank = 0
    for one, other in product(anchors, repeat=2):
        there, back = table[layout.rows(one[:1], other[:1])[0]]
        assert torch.allclose(there, plainly(one, other), atol=0.02)
        assert torch.allclose(back, plainly(other, one), atol=0.02)
        blank += not there.any()
    assert len(anchors) < blank < 0.7 * len(anchors) ** 2


@pytest.mark.skipif(not integers.is_available(), reason="needs AVX2")
@pytest.mark.parametrize("length", [1, 7, 300])
@torch.no_grad()
def test_integer_layers_are_near_the_floating_ones(length):
    torch.manual_seed(length)
    plain = torch.nn.Sequential(torch.nn.Linear(96, 40))
    mean, spread = 3 * torch.randn(96), torch.rand(96) + 0.5
    mean[5] = 200
    sample, states = (mean + spread * torch.randn(count, 96) for count in (100, length))
    fast = copy.deepcopy(plain)
    integers.convert(fast, lambda: fast(sample))
    assert 0 < (fast(states) - plain(states)).abs().mean() < 0.02 * plain(sample).std(0).mean()


def test_the_encoder_is_asked_for_at_its_pinned_revision(monkeypatch):
    import transformers

    from padan.coref.resolvers.blended.pretrained import load_pretrained
    from padan.coref.resolvers.encoder.fetching import DEFAULT, REVISIONS

    asked = []

    def refuse(name, revision, **options):
        asked.append(revision)
        raise OSError("offline")

    monkeypatch.setattr(transformers.AutoConfig, "from_pretrained", refuse)
    with pytest.raises(ValueError, match=f"--revision {REVISIONS[DEFAULT]}"):
        load_pretrained(DEFAULT)
    assert asked == [REVISIONS[DEFAULT]] * 2
