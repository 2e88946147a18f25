"""What the shipped model offers beside chains."""

import json
import os
import subprocess
import sys

import pytest
from marking import resolve_given

import padan
from padan.coref.models import _read_neural, load_model

NEWS = (
    "Komisi Pemberantasan Korupsi (KPK) memeriksa Hendra Wijaya, seorang pengusaha, di Jakarta. "
    '"Saya tidak bersalah," kata Hendra. Ia menyerahkan dokumen kepada KPK. '
    "Lembaga itu belum berkomentar. "
    "Sari dan Budi ikut datang. Mereka menunggu di luar."
)


@pytest.fixture(scope="module")
def news():
    return padan.resolve(NEWS, model="neural")


def links_of(document):
    return [
        (document[link.mention], document[link.antecedent], link.sieve) for link in document.links
    ]


def test_each_kind_of_link_has_the_rankers_pass(news):
    assert list(load_model("neural").passes()) == list(load_model("ranker").passes())
    assert links_of(news) == [
        ("KPK", "KPK", "same_name"),
        ("KPK", "Komisi Pemberantasan Korupsi", "acronym"),
        ("seorang pengusaha", "Hendra Wijaya", "apposition"),
        ("Hendra", "Hendra Wijaya", "name"),
        ("Mereka", "Sari dan Budi", "coordination"),
        ("Ia", "Hendra", "pronoun"),
        ("Lembaga itu", "KPK", "nominal"),
        ("Saya", "Hendra", "speaker"),
    ]
    assert all(0.5 < link.confidence <= 1 and "runner-up" in link.reason for link in news.links)


@pytest.mark.parametrize(
    ("passes", "kept"), [("1-3", slice(3)), ("pronoun", slice(5, 6)), ("11", slice(7, 8))]
)
def test_choosing_passes(news, passes, kept):
    assert padan.resolve(NEWS, model="neural", passes=passes).links == news.links[kept]


def test_least_confidence(news):
    least = sorted(link.confidence for link in news.links)[3]
    kept = padan.resolve(NEWS, model="neural", min_confidence=least).links
    assert kept == [link for link in news.links if link.confidence >= least] != news.links


def test_a_users_pass_comes_first():
    def by_gender(passage, chains):
        by_text = {mention.text: mention for mention in passage.mentions}
        yield by_text["Ia"], by_text["Budi"], "I know better"

    document = padan.resolve(
        "Sari menelepon Budi. Ia meminta maaf.", model="neural", passes=[by_gender, "all"]
    )
    assert links_of(document) == [("Ia", "Budi", "by_gender")]


def test_given_mentions_and_own_tokens():
    given = resolve_given(
        "[Sari] membeli [sebuah rumah] di [desa]. [Ia] mengecat[nya].", model="neural"
    )
    assert [[given[span] for span in chain] for chain in given.clusters] == [
        ["Sari", "Ia"],
        ["sebuah rumah", "nya"],
        ["desa"],
    ]
    tokens = padan.Document.from_tokens([["Sari", "tiba", "."], ["Ia", "membuka", "tasnya", "."]])
    assert padan.resolve(tokens, model="neural").chains() == [["Sari", "Ia", "nya"]]


def test_types_and_groups(news):
    types = {news[entity.representative]: entity.type for entity in news.entities}
    assert types.items() >= {
        ("Komisi Pemberantasan Korupsi", "organisation"),
        ("Hendra Wijaya", "person"),
        ("Jakarta", "place"),
        ("Sari dan Budi", "group"),
    }
    apart = padan.resolve("Sari menemui Budi di kantin. Mereka lalu makan bersama.", model="neural")
    for document in (news, apart):
        assert [[document[span] for span in e.members] for e in document.entities if e.members] == [
            ["Sari", "Budi"]
        ]


def test_speech_survives_a_file_and_a_correction(news):
    (speech,) = news.speech
    assert (news[speech.span], news[speech.speaker_mention]) == ('"Saya tidak bersalah,"', "Hendra")
    record = json.loads(json.dumps(news.to_dict()))
    assert speech.speaker_mention in news.clusters[record["speech"][0]["speaker"]]
    assert padan.Document.from_dict(record) == news
    corrected = padan.Document.from_dict(
        record | {"clusters": [[speech.speaker_mention]], "entities": []}
    )
    assert corrected.to_dict()["speech"][0]["speaker"] == 0


def test_another_field_called_speech_is_kept():
    record = {"text": NEWS, "speech": "a eulogy"}
    with_speech = padan.resolve(padan.Document.from_dict(record))
    assert with_speech.to_dict()["input_speech"] == "a eulogy"

    without_speech = padan.resolve(padan.Document.from_dict(record | {"text": "Sari tiba."}))
    assert without_speech.to_dict()["speech"] == "a eulogy"


def test_explain(run, write):
    printed = run(
        "resolve", write("a.txt", NEWS), "--model", "neural", "--explain", "--format", "table"
    )
    assert "acronym" in printed
    assert "runner-up" in printed


def test_the_number_of_threads_changes_nothing(examples, monkeypatch):
    passages = [document.text for document in padan.read_documents(examples / "passages")]
    texts, results = [*passages, " ".join(passages * 3)], []
    for jobs in (1, 2):
        monkeypatch.setenv("OMP_NUM_THREADS", str(jobs))
        _read_neural.cache_clear()
        results.append(list(padan.resolve_many(texts, model="neural", jobs=jobs)))
    assert results[0] == results[1]


def without(modules, arguments, **variables):
    script = (
        f"import sys; sys.modules |= dict.fromkeys({modules}); "
        "from padan.cli.main import main; main()"
    )
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.run(
        command, input=NEWS, env=os.environ | variables, capture_output=True, text=True
    )


def test_it_needs_neither_pytorch_nor_the_network_again(news):
    result = without(
        ["torch", "transformers", "huggingface_hub"], ["resolve", "-", "--model", "neural"]
    )
    assert padan.Document.from_dict(json.loads(result.stdout)).links == news.links


def test_offline_before_the_first_download(tmp_path):
    empty = dict.fromkeys(["HF_HOME", "HF_HUB_CACHE", "PADAN_CACHE"], str(tmp_path))
    result = without(["torch"], ["resolve", "-", "--model", "neural"], HF_HUB_OFFLINE="1", **empty)
    assert result.returncode == 2
    assert "--encoder FOLDER" in result.stderr


def test_training_and_version_1_name_their_extra(stored, tmp_path):
    for arguments in (
        ["resolve", "-", "--model", stored / "neural-1.safetensors"],
        ["train", stored / "documents-1.jsonl", "--neural", "-o", tmp_path / "model"],
    ):
        result = without(["torch"], arguments)
        assert result.returncode == 2
        assert "pip install '.[neural]'" in result.stderr
