import pickle

import pytest

import padan

TEXT = "😀 Sari melihat sebuah  rumah.\nIa membelinya."


@pytest.fixture
def pipeline():
    spacy = pytest.importorskip("spacy", reason="needs the extra `spacy`")

    def make(**config):
        # The manual's example has the Indonesian tokenizer, which takes seconds to make or load.
        nlp = spacy.blank("xx")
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


def test_spacy_splitting_keeps_the_spans_of_other_components(pipeline):
    nlp = pipeline(split_clitics=True)
    assert nlp.get_pipe_meta("padan_coref").retokenizes
    doc = nlp.make_doc("Sari membaca bukunya di Bogor. Ia menutupnya.")
    doc.spans["own"] = [doc.char_span(13, 20, "THING", "Q1"), doc.char_span(24, 29), doc[3:3]]
    doc.spans["own"].attrs["by"] = "ruler"
    doc.ents = [doc.char_span(24, 29, "GPE")]
    doc = nlp(doc)
    assert "nya" in [token.text for token in doc]
    assert [(span.text, span.label_, span.kb_id_) for span in doc.spans["own"]] == [
        ("bukunya", "THING", "Q1"),
        ("Bogor", "", ""),
        ("", "", ""),
    ]
    assert (doc.spans["own"].attrs, doc.ents[0].text) == ({"by": "ruler"}, "Bogor")


def test_spacy_saves_a_model_of_the_users_own(pipeline, stored, write, tmp_path):
    import spacy

    model = write("own.json.gz", (stored / "ranker-1.json.gz").read_bytes())
    expected = padan.resolve(TEXT, model=model)
    nlp = pipeline(model=str(model))
    model.unlink()
    nlp.to_disk(tmp_path / "saved")
    from_bytes = type(nlp).from_config(nlp.config, meta=nlp.meta).from_bytes(nlp.to_bytes())
    for each in (spacy.load(tmp_path / "saved"), from_bytes, pickle.loads(pickle.dumps(nlp))):
        assert each(TEXT)._.padan == expected


HE_AND_SHE = ["He ran.", "She ran.", "He paid.", "She paid.", "He won.", "She won."]


def projected(vectorizer):
    return vectorizer.transform(["He swam.", "She swam.", "x"]).toarray().tolist()


def test_a_table_of_one_column_is_its_strings():
    pandas = pytest.importorskip("pandas", reason="needs the extra `pandas`")
    pytest.importorskip("sklearn", reason="needs the extra `sklearn`")
    frame = pandas.DataFrame({"text": HE_AND_SHE, "label": range(6)})
    for table in (frame[["text"]], frame[["text"]].to_numpy()):
        vectors = padan.AnalogyVectorizer(jobs=-1).fit_transform(table)
        assert vectors.toarray().ravel().tolist() == [-1, 1] * 3
        assert [each.text for each in padan.resolve_many(table, model="sieve")] == HE_AND_SHE
    with pytest.raises(padan.InputError, match="not a table of 2"):
        padan.clusters(frame)


def test_a_vectorizer_loads_from_a_memory_map_and_from_a_release(stored, tmp_path):
    joblib = pytest.importorskip("joblib", reason="needs the extra `sklearn`")
    joblib.dump(padan.AnalogyVectorizer().fit(HE_AND_SHE), tmp_path / "saved")
    assert projected(joblib.load(tmp_path / "saved", mmap_mode="r")) == [[-1], [1], [0]]
    released = pickle.loads((stored / "vectorizer-1.pickle").read_bytes())
    assert projected(released) == [[-1], [1], [0]]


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
