import padan
from padan.files import phrases


def write(folder, **texts):
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    return [folder / f"{name}.txt" for name in texts]


def test_a_phrase_recurs_in_any_file_and_crosses_nothing(tmp_path):
    paths = write(
        tmp_path,
        one="Rumah besar, tahun 1990 itu\nhujan. Hanya sekali.",
        two="Ada rumah  besar tahun 1990 itu hujan.",
    )
    assert padan.read_corpus(paths, split="phrases") == ["rumah besar"] * 2
    source = padan.read_source(paths, split="phrases")
    assert list(source.corpora.values()) == [["rumah besar"]] * 2


def test_a_phrase_does_not_end_in_a_word_that_never_closes_one(tmp_path):
    places = ["kota", "desa", "pasar", "laut"] * 5
    paths = write(tmp_path, text=" ".join(f"Ia tinggal di {place}." for place in places))
    found = set(padan.read_corpus(paths, split="phrases"))
    assert "Ia tinggal di kota" in found
    assert "Ia tinggal di" not in found


def test_a_place_has_its_line_and_its_context(tmp_path):
    [path] = write(tmp_path, text="Judul\n\nDi kota itu sepi.\n" + "x, " * 40 + "di kota besar")
    places = padan.read_places(path, split="phrases")
    first, second = places["di kota"]
    assert [first, second] == [(str(path), 3), (str(path), 4)]
    assert first.context == ("", "Di kota", " itu sepi.")
    assert second.context[0].startswith("… x, x")
    assert set(places) == set(padan.read_corpus(path, split="phrases"))


def test_a_long_text_keeps_its_commonest_phrases(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(phrases, "_MOST_PHRASES", 1)
    paths = write(tmp_path, text="a b. a b. a b. c d. c d.")
    assert set(padan.read_corpus(paths, split="phrases")) == {"a b"}
    assert "must occur 3 times" in caplog.text
