"""Correcting chains in the explorer."""

import json
from dataclasses import replace

import pytest
from exploring import choose, choose_files, exported, open_documents, press, said, select
from marking import labelled

import padan


@pytest.fixture
def desk(visit, address):
    def open_desk(document, **options):
        page = visit(address, **options)
        open_documents(page, document)
        return page

    return open_desk


def mentions(document):
    return sorted(span for chain in document.clusters for span in chain)


def test_correcting_chains_for_training(visit, address, tmp_path):
    page = visit(address)
    story = "😀 Sari melihat sebuah rumah. Ia membelinya. Lalu Sari menjual rumah itu dengan murah."
    page.get_by_label("Indonesian text").fill(story)
    press(page, "Find chains")
    [found] = exported(page, tmp_path)
    assert found.chains() == [["Sari", "Ia", "Sari"], ["sebuah rumah", "nya", "rumah itu"]]
    choose(page, "nya")
    press(page, "Split before")
    choose(page, "Ia")
    press(page, "Remove mention")
    choose(page, "rumah itu")
    press(page, "Take out")
    press(page, "Undo")
    select(page, " menjual ")
    press(page, "Add mention")
    said(page, "Added “menjual”")
    page.get_by_label("Another chain").select_option(index=1)
    assert page.get_by_label("Another chain").locator(":checked").inner_text() == (
        "1 Sari · …embelinya. Lalu [Sari] menjual rumah i…"
    )
    page.get_by_role("button", name="Merge with").dblclick()

    [document], [as_conllu] = exported(page, tmp_path), exported(page, tmp_path, "CoNLL-U")
    expected = [["Sari", "Sari", "menjual"], ["nya", "rumah itu"]]
    assert document.chains() == as_conllu.chains() == expected
    chains = list(map(set, document.clusters))
    for link in document.links:
        assert any({link.mention, link.antecedent} <= chain for chain in chains)
    assert page.locator("output").inner_text().endswith("the corrections")
    padan.train([document], tmp_path / "model.json.gz", base="ranker")
    assert padan.resolve("Sari tiba. Ia duduk.", model=tmp_path / "model.json.gz").clusters


def test_only_whole_words_and_real_clitics_are_marked(desk, tmp_path):
    text = "Indonesia hanya menyatakan bukunya dan KTP-nya hilang. Lalu ia pergi."
    page = desk(padan.Document(text))
    typed = page.get_by_label("Words to add")
    for words, reply in [
        ("nya", "Added “nya”"),
        ("ia", "Added “ia”"),
        ("-nya", "Added “nya”"),
        ("nya", "is a mention already"),
        ("nyata", "no whole word or clitic"),
    ]:
        typed.fill(words)
        typed.press("Enter")
        said(page, reply)
    select(page, "menyatakan", 2, 5)
    press(page, "Add mention")
    said(page, "Added “menyatakan”")
    assert mentions(exported(page, tmp_path)[0]) == [(16, 26), (31, 34), (43, 46), (60, 62)]


def test_edges_types_members_speakers_and_the_id(desk, tmp_path):
    document = labelled('Ibu [a Sari] dan [b Budi] tiba. [c Mereka] duduk. "Halo," kata [a Sari].')
    page = desk(document)
    choose(page, "Sari")
    page.get_by_label("Type").select_option("animal")
    choose(page, "Mereka")
    for entry in (1, 2):
        page.get_by_label("Another chain").select_option(index=entry)
        press(page, "Add as member")
    select(page, '"Halo,"')
    page.wait_for_function("openEditor.selection")
    choose(page, "Mereka")
    press(page, "Speaks the selected words")
    said(page, "speaks it")
    choose(page, "Sari")
    page.get_by_label("A quotation").select_option(index=1)
    press(page, "Speaks it")
    press(page, "Add the word before")
    said(page, "It is now “Ibu Sari”")
    page.get_by_label("Id", exact=True).fill("cerita")
    page.keyboard.press("Enter")

    def state():
        [found] = exported(page, tmp_path)
        entity_of = {found[entity.mentions[-1]]: entity for entity in found.entities}
        sari, group = entity_of["Sari"], entity_of["Mereka"]
        [speech] = found.speech
        members = {found[member] for member in group.members}
        return found.id, sari.type, group.type, members, found[speech.speaker_mention]

    assert state() == ("cerita", "animal", "group", {"Ibu Sari", "Budi"}, "Ibu Sari")
    press(page, "Remove mention")
    assert state() == ("cerita", "animal", "group", {"Sari", "Budi"}, "Sari")


def test_keys_and_doubtful_links_in_a_long_text(desk, tmp_path):
    filler = "Hujan turun.\n" * 80
    document = labelled(f"[a Sari] dan [b Budi] tiba. [b Budi] diam. {filler}[a Ia] dan [a dia].")
    sari, she, her = document.clusters[0]
    links = [padan.Link(span, sari, "pronoun", "near", 0.5) for span in (she, her)]
    page = desk(replace(document, links=links))
    page.locator(".passage").focus()
    page.keyboard.press("n")
    said(page, "Is “Ia” “Sari”?")
    for name in ("Undo", "Add mention"):
        assert 0 <= page.get_by_role("button", name=name).bounding_box()["y"] < 100
    for key in ("c", "x", "Control+z", "2", "Control+z", "Control+Shift+z"):
        page.keyboard.press(key)
    page.get_by_text("0 left").wait_for()
    [found] = exported(page, tmp_path)
    assert found.chains() == [["Sari", "Ia"], ["Budi", "Budi", "dia"]]
    assert [link.confidence for link in found.links] == [1]

    page.keyboard.press("l")
    choose(page, "Sari")
    assert exported(page, tmp_path)[0].chains() == [["Sari", "Ia", "dia"], ["Budi", "Budi"]]


def test_a_format_that_lacks_a_correction_leaves_it_unsaved(desk, tmp_path):
    page = desk(labelled("[a Sari Dewi] Ratna tiba.", "a"))
    page.get_by_label("Words to add").fill("Dewi Ratna")
    press(page, "Add mention")
    said(page, "Added")
    page.get_by_label("Type").select_option("person")
    exported(page, tmp_path, "SACR")
    assert (
        page.get_by_role("alert")
        .inner_text()
        .startswith(
            "SACR cannot hold the mention “Dewi Ratna” in “a”; the type or members of “Dewi Ratna”"
        )
    )
    assert "1 not downloaded" in page.locator(".unsaved").inner_text()
    exported(page, tmp_path, "CoNLL-U")
    page.get_by_text("0 not downloaded").wait_for()


def test_annotated_files_open_as_they_are(visit, address, write, tmp_path):
    record = {
        "id": "b",
        "text": 'Sari, Budi. Mereka: "Hai."',
        "clusters": [[[0, 4]], [[6, 10]], [[12, 18]]],
        "types": ["person", "person", "group"],
        "groups": [{"cluster": 2, "members": [0, 1]}],
        "speech": [{"span": [20, 26], "speaker": 2}],
    }
    page = visit(address)
    stacked = write("a.txt", "{M1 Sari} {M2 {M1 tiba}}. Ia duduk.")
    choose_files(page, stacked, write("b.jsonl", json.dumps(record)))
    press(page, "Find chains")
    page.get_by_label("Document", exact=False).first.select_option(index=1)
    choose(page, "Sari")
    press(page, "Remove mention")
    first, second = exported(page, tmp_path)
    assert first.chains() == [["Sari", "tiba"]]
    assert [entity.type for entity in second.entities] == ["person", "group"]
    assert second[second.speech[0].speaker_mention] == "Mereka"
