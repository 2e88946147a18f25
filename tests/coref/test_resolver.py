"""What holds for every model."""

import doctest
import random

import pytest
from marking import resolve_given

import padan
from padan.coref import resolver, resolvers
from padan.coref.chains import Chains
from padan.coref.mentions import Passage
from padan.coref.models import load_model
from padan.coref.resolvers.interface import Model


@pytest.fixture(params=["sieve", "ranker"])
def model(request):
    return request.param


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n",
        "nya",
        "Ia pergi ke rumah",
        'kata Rina, "Saya',
        "sari membaca\nbukunya lalu ia tid",
        "a " * 2000,
        "\ud800 Ia",
        "Budi buku_ku\u0beaku)\x1c . \u0663",
    ],
)
def test_odd_text_gets_a_result(model, text):
    document = padan.resolve(text, model=model)
    assert document.text == text
    assert all(
        document[span] == document[span].strip() for chain in document.clusters for span in chain
    )


def test_every_given_span_is_kept_once(model):
    rng = random.Random(0)
    text = 'Sari  membaca bukunya.\r\n"Ia dan Budi 😀 pergi," kata mereka. '
    for _ in range(100):
        spans = {tuple(sorted(rng.sample(range(len(text) + 1), 2))) for _ in range(8)}
        document = padan.resolve(
            padan.Document(text, mentions=list(spans)), model=model, given_mentions=True
        )
        assert sorted(span for chain in document.clusters for span in chain) == sorted(spans)


def test_given_chains_do_not_leak(model):
    text, spans = "Sari dan Budi tiba. Sari duduk.", [(0, 4), (9, 13), (20, 24)]
    one, apart = (
        padan.resolve(padan.Document(text, clusters=clusters), model=model, given_mentions=True)
        for clusters in ([spans], [[span] for span in spans])
    )
    assert one == apart == resolve_given("[Sari] dan [Budi] tiba. [Sari] duduk.", model=model)


def test_links_explain_the_chains(model, examples):
    for document in padan.resolve_many(padan.read_documents(examples / "passages"), model=model):
        chain_of = {
            span: number for number, chain in enumerate(document.clusters) for span in chain
        }
        assert len(document.links) == len(chain_of) - len(document.clusters) > 0
        assert all(
            chain_of[link.mention] == chain_of[link.antecedent] and link.reason
            for link in document.links
        )


def test_processes_give_the_same_documents(model, examples, monkeypatch):
    documents = padan.read_documents(examples / "passages")
    monkeypatch.setattr(resolver, "_WORTH_A_PROCESS", 1)
    assert list(padan.resolve_many(documents, model=model, jobs=2)) == list(
        padan.resolve_many(documents, model=model)
    )


def test_fields_of_another_kind_are_kept():
    record = {
        "text": "Sari tiba.",
        "links": ["a.example"],
        "mentions": ["@sari"],
        "tokens": 3,
        "entities": {"a": 1},
    }
    result = padan.resolve(padan.Document.from_dict(record)).to_dict()
    assert {name: result.get(f"input_{name}", result["text"]) for name in record} == record


def test_each_resolver_offers_the_interface(stored):
    for name in ("sieve", "ranker", stored / "neural-3.safetensors"):
        assert isinstance(load_model(name), Model)


def test_the_interface_is_all_that_a_resolver_needs():
    class EveryWord:
        def prepare(self, text, sentences, given):
            spans = [(token.start, token.end) for token in sentences[0]]
            passage = Passage(text, sentences, spans)
            return passage, Chains(passage.mentions)

        def passes(self):
            return {"last_to_first": self.last_to_first}

        def last_to_first(self, passage, chains):
            yield passage.mentions[-1], passage.mentions[0], "they are at the two ends"

    document = padan.resolve("Sari menemui Budi", model=EveryWord())
    assert document.chains() == [["Sari", "Budi"]]
    assert [link.sieve for link in document.links] == ["last_to_first"]


def test_the_example_of_a_new_pass_runs():
    results = doctest.testmod(resolvers)
    assert results.attempted and not results.failed


def test_refusals():
    with pytest.raises(padan.InputError, match="position 1"):
        padan.resolve_many(["Sari", None])
    with pytest.raises(padan.InputError, match="with max_length"):
        padan.resolve("Sari tiba.", max_length=5)
    with pytest.raises(padan.InputError, match=r"\[2, 9\].*no span"):
        padan.Document("Sari", mentions=[[2, 9]])
