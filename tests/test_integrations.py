import pickle

import pytest

import padan

TEXT = "😀 Sari melihat sebuah  rumah.\nIa membelinya."


@pytest.fixture
def pipeline():
    spacy = pytest.importorskip("spacy", reason="needs the extra `spacy`")

    def make(**config):
        nlp = spacy.blank("id")
        nlp.add_pipe("padan_coref", config=config)
        return nlp

    return make


def chains(doc):
    return {key: [span.text for span in group] for key, group in doc.spans.items()}


def test_spacy_spans_keep_exact_offsets(pipeline):
    doc = pipeline()(TEXT)
    assert chains(doc) == {
        "coref_clusters_1": ["Sari", "Ia"],
        "coref_clusters_2": ["sebuah  rumah", "membelinya"],
    }
    assert [TEXT[start:end] for start, end in doc.spans["coref_clusters_2"].attrs["offsets"]][
        -1
    ] == "nya"
    copy = type(doc)(doc.vocab).from_bytes(doc.to_bytes())
    assert copy._.padan == doc._.padan == padan.resolve(TEXT)
    assert copy.spans["coref_clusters_2"].attrs == doc.spans["coref_clusters_2"].attrs


def test_spacy_offers_speech_and_rewritten_text(pipeline):
    doc = pipeline()('Sari mencuci bajunya. "Bagus," kata Sari.')
    assert [(quote.text, quote.speaker) for quote in doc._.padan_quotes] == [('"Bagus,"', "Sari")]
    assert doc._.padan_rewritten.text.startswith("Sari mencuci baju Sari.")


def test_spacy_can_split_clitics(pipeline):
    doc = pipeline(split_clitics=True, span_cluster_prefix="c")(TEXT)
    assert (doc.text, chains(doc)["c_2"]) == (TEXT, ["sebuah  rumah", "nya"])


def test_spacy_pipe_and_saving(pipeline, tmp_path):
    import spacy

    nlp, texts = pipeline(model="sieve"), [TEXT, "", "Budi tiba. Budi duduk."]
    nlp.to_disk(tmp_path)
    for each in (nlp, spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert [doc._.padan for doc in each.pipe(texts)] == [
            padan.resolve(text, model="sieve") for text in texts
        ]
    with pytest.raises(padan.InputError, match="Unknown model"):
        pipeline(model="nothing")


def test_data_frames(kata):
    pytest.importorskip("pandas", reason="needs the extra `pandas`")
    found, document = padan.clusters(kata), padan.resolve(TEXT)
    pairs = padan.to_frame(found)
    assert list(zip(pairs.left, pairs.right, strict=True)) == [
        pair for cluster in found for pair in cluster.pairs
    ]
    assert pairs["size"].max() == len(found[0])
    mentions = padan.to_frame(document)
    assert (
        [TEXT[row.start : row.end] for row in mentions.itertuples()]
        == mentions.mention.tolist()
        != []
    )
    assert mentions.confidence.max() == max(link.confidence or 0 for link in document.links)
    assert padan.to_frame(padan.score(document, document)).set_index("metric").f1["conll"] == 1
    assert padan.to_frame(padan.grids(found)).text.count() == sum(
        grid.filled for grid in padan.grids(found)
    )
    assert padan.to_frame(padan.analogies(kata)).shape == (padan.count_analogies(kata), 4)
    for results in (padan.features(found), padan.FeatureSpace(found).explain("buku")):
        assert len(padan.to_frame(results)) == len(results) > 0
    with pytest.raises(padan.InputError, match="not Cluster and Document"):
        padan.to_frame([found[0], document])


@pytest.mark.parametrize(
    ("name", "content", "split", "lines"),
    [
        (
            "a.txt",
            "Ia tiba.\r\n\r\n Ia duduk. \rIa tiba.",
            "lines",
            {"Ia tiba.": [1, 4], "Ia duduk.": [3]},
        ),
        (
            "a.txt",
            "\nIa tiba. Ia\r\nduduk. Ia tiba.",
            "sentences",
            {"Ia tiba.": [2, 3], "Ia duduk.": [2]},
        ),
        ("a.csv", 'text\n"a\nb"\nb', "words", {"a": [2], "b": [2, 4]}),
    ],
)
def test_places(write, name, content, split, lines):
    path = write(name, content)
    assert padan.read_places(path, split=split) == {
        s: [(str(path), n) for n in own] for s, own in lines.items()
    }
    assert set(padan.read_corpus(path, split=split)) == set(lines)
