import json
import random

import pytest
from serving import server

import padan

STORY = (
    "😀 Sari melihat sebuah rumah. Ia membelinya. Lalu Sari menjual rumah itu dengan harga murah."
)
SELECT = """words => {
    const passage = document.querySelector(".passage");
    const walker = document.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
    while (!walker.nextNode().data.includes(words));
    const at = walker.currentNode.data.indexOf(words);
    getSelection().setBaseAndExtent(walker.currentNode, at, walker.currentNode, at + words.length);
}"""


@pytest.fixture(scope="module")
def address():
    with server() as address:
        yield address


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def download(page, control, folder):
    with page.expect_download() as started:
        control.click()
    started.value.save_as(folder / started.value.suggested_filename)
    return folder / started.value.suggested_filename


def test_correcting_chains_for_training(visit, address, tmp_path):
    page = visit(address)

    def choose(words):
        page.locator(".passage").get_by_role("button").filter(has_text=words).last.press("Enter")

    def exported(name="JSONL"):
        return padan.read_documents(
            download(page, page.get_by_role("button", name=name), tmp_path)
        )[0]

    page.get_by_label("Indonesian text").first.fill(STORY)
    press(page, "Find chains")
    assert exported().chains() == [["Sari", "Ia", "Sari"], ["sebuah rumah", "nya", "rumah itu"]]
    choose("nya")
    press(page, "Split before")
    choose("Ia")
    press(page, "Remove mention")
    choose("rumah itu")
    press(page, "Take out")
    press(page, "Undo")
    page.evaluate(SELECT, " menjual ")
    press(page, "Add mention")
    page.get_by_label("Chain to merge with").select_option(label="1 Sari")
    press(page, "Merge with")
    page.get_by_label("Words to add").fill("Lalu")
    press(page, "Add mention")
    document = exported()
    assert (
        document.chains()
        == exported("CoNLL-U").chains()
        == [["Sari", "Sari", "menjual"], ["nya", "rumah itu"]]
    )
    assert ["Lalu"] in [[document[span] for span in chain] for chain in document.clusters]
    assert all(
        any({link.mention, link.antecedent} <= set(chain) for chain in document.clusters)
        for link in document.links
    )
    padan.train([document], tmp_path / "model.json.gz", base="ranker")
    assert padan.resolve("Sari tiba. Ia duduk.", model=tmp_path / "model.json.gz").clusters


def test_an_uploaded_corpus(visit, address, examples, travel, tmp_path):
    page = visit(f"{address}/#clusters")
    page.get_by_label("Or files").locator("visible=true").set_input_files(examples / "travel.txt")
    press(page, "Find clusters")
    page.locator(".rung .own").first.click()
    assert "travel.txt, line" in page.locator(".panel").inner_text()
    saved = download(page, page.get_by_role("link", name="JSONL"), tmp_path)
    assert padan.read_clusters(saved) == list(padan.clusters(travel))
    page.get_by_text("Project a new sentence").click()
    page.get_by_label("Any sentence or word").fill("He is a <b>nurse</b>.")
    press(page, "Project")
    assert page.get_by_text("She is a <b>nurse</b>.").text_content()


def test_progress_cancelling_and_errors(visit, address, write):
    page, rng = visit(f"{address}/#clusters"), random.Random(0)
    endless = write(
        "a.txt", "\n".join("".join(rng.choices("abcdefghijklmnop", k=40)) for _ in range(400_000))
    )
    page.get_by_label("Or files").locator("visible=true").set_input_files(endless)
    press(page, "Find clusters")
    page.wait_for_selector("progress[value]")
    with page.expect_response(lambda reply: reply.request.method == "DELETE") as cancelled:
        press(page, "Cancel")
    assert cancelled.value.status == 204
    page.get_by_label("Or files").locator("visible=true").set_input_files(
        write("a.csv", "a,b\n1,2")
    )
    press(page, "Find clusters")
    assert "The columns are 'a', 'b'" in page.get_by_role("alert").inner_text()


def test_solving_grids_and_scoring(visit, address, write):
    page = visit(f"{address}/#solve", width=360)
    press(page, "Solve")
    assert page.locator(".solutions li").first.inner_text() == "tehnya"
    page.get_by_role("link", name="Grids").click()
    press(page, "Fill in an example")
    press(page, "Build grids")
    assert page.get_by_text("*dimain", exact=True).text_content()
    page.get_by_role("link", name="Score").click()
    for side in ("Key", "Response"):
        page.get_by_label(side, exact=True).set_input_files(
            write(f"{side}.jsonl", json.dumps(padan.resolve(STORY).to_dict()))
        )
    press(page, "Score")
    assert "100.00" in page.locator("tr.total").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize(
    ("tool", "action", "shown"),
    [
        ("quotes", "Find who said what", "li strong"),
        ("rewrite", "Rewrite", "ins"),
        ("entities", "List entities", "li strong"),
    ],
)
def test_the_uses_of_chains(visit, address, tool, action, shown):
    page = visit(f"{address}/#{tool}", width=360)
    press(page, "Fill in an example")
    press(page, action)
    assert page.locator(shown).first.inner_text() == "Laras Wibowo"
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_api_page_lists_every_route(visit, address):
    page = visit(address)
    page.get_by_role("link", name="API").click()
    page.wait_for_selector("details")
    paths = page.evaluate("fetch('openapi.json').then(reply => reply.json())")["paths"]
    expected = [f"{method.upper()} {path}" for path, methods in paths.items() for method in methods]
    assert page.locator("summary strong").all_text_contents() == expected != []
