import json
import random

import pytest
from exploring import choose_files, download, press, result_heading

import padan
from padan.report.vectors import in_reading_order

STORY = "😀 Sari melihat sebuah rumah. Ia membelinya."
WORDS = "buku\nbukunya\nteh\ntehnya\nmeja\nmejanya"


def test_an_uploaded_corpus(visit, address, examples, travel, tmp_path):
    page = visit(f"{address}/#clusters")
    choose_files(page, examples / "travel.txt")
    press(page, "Find clusters")
    page.locator(".rung .own").first.click()
    assert "travel.txt, line" in page.locator(".panel").inner_text()
    saved = download(page, page.get_by_role("link", name="JSONL"), tmp_path)
    assert padan.read_clusters(saved) == list(padan.clusters(travel))
    page.get_by_text("Project a new sentence").click()
    page.get_by_label("Any sentence or word").fill("He is a <b>nurse</b>.")
    press(page, "Project")
    assert page.get_by_text("She is a <b>nurse</b>.").text_content()
    found = padan.read_space(saved, repeats=False).explain("He is a <b>nurse</b>.")
    first, *_ = ordered = in_reading_order(found)
    assert page.locator(".projection li > strong").all_inner_texts() == [
        each.cluster.label for each in ordered[:20]
    ]
    entry = page.locator(".projection li").first.inner_text()
    assert f"{len(first.cluster)} pairs" in entry and " : ".join(first.witness) in entry
    assert f"for {len(travel):,} strings from travel.txt" in result_heading(page)


def test_a_job_outlasts_a_reload_and_can_be_cancelled(visit, address, write):
    page, rng = visit(f"{address}/#clusters"), random.Random(0)
    endless = write(
        "a.txt", "\n".join("".join(rng.choices("abcdefghijklmnop", k=40)) for _ in range(200_000))
    )
    choose_files(page, endless)
    press(page, "Find clusters")
    page.wait_for_selector("progress[value]")
    page.reload()
    with page.expect_response(lambda reply: reply.request.method == "DELETE") as cancelled:
        press(page, "Cancel")
    assert cancelled.value.status == 204


def test_columns_are_a_menu_and_an_earlier_result_says_that_it_is(visit, address, write):
    page = visit(f"{address}/#clusters")
    rows = "".join(f"{number};{word}\n" for number, word in enumerate(WORDS.split()))
    choose_files(page, write("travel 12:30.csv", f"nomor;kata\n{rows}"))
    column = page.get_by_label("Column")
    column.wait_for()
    assert column.locator("option").all_inner_texts()[0] == "kata: buku"
    press(page, "Find clusters")
    named = "for 6 strings from the column “kata” of travel 12:30.csv"
    assert result_heading(page) == f"Result {named}"

    choose_files(page, write("a.pdf", b"%PDF\0"))
    column.wait_for(state="hidden")
    press(page, "Find clusters")
    assert "name its encoding with “Encoding”" in page.get_by_role("alert").inner_text()
    assert result_heading(page) == f"Earlier result {named}"

    page.get_by_label("Sentences or words").fill(rows.replace(";", "\t"))
    page.get_by_text("This looks like rows of a spreadsheet.").wait_for()
    press(page, "Find clusters")
    page.get_by_text("6 strings from the column “2” of the pasted text").wait_for()

    page.route("**/results/clusters.tsv", lambda route: route.abort())
    page.get_by_role("link", name="TSV").click()
    assert "clusters.tsv was not downloaded" in page.get_by_role("alert").inner_text()


def test_an_invalid_option_shows_itself(visit, address):
    page = visit(f"{address}/#clusters")
    press(page, "Fill in an example")
    page.get_by_text("Options").click()
    page.get_by_label("Least rate").fill("90")
    page.get_by_text("Options").click()
    press(page, "Find clusters")
    assert page.locator("details[open] :focus").get_attribute("name") == "quality"


def test_no_message_names_a_flag(visit, address):
    page = visit(address)
    detail = "The request is over the limit of 1,000 bytes. --max-bytes raises it."
    page.route("**/api/resolve", lambda route: route.fulfill(status=413, json={"detail": detail}))
    press(page, "Fill in an example")
    press(page, "Find chains")
    assert page.get_by_role("alert").inner_text() == (
        "The request is over the limit of 1,000 bytes. "
        "Whoever runs the server can raise this limit."
    )


def test_solve_says_how_many_solutions_there_are(visit, address):
    page, terms = visit(f"{address}/#solve"), ("buku", "bukunya", "kuku ku")
    for name, term in zip("abc", terms, strict=True):
        page.locator(f"[name={name}]").fill(term)
    press(page, "Solve")
    solutions = padan.solve(*terms, top=100)
    page.get_by_text(f"{len(solutions)} solutions, the best first.").wait_for()
    press(page, f"Show the other {len(solutions) - 10}")
    assert page.locator(".solutions li").all_inner_texts() == solutions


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
    page.wait_for_selector("#routes details")
    paths = page.evaluate("fetch('openapi.json').then(reply => reply.json())")["paths"]
    expected = [f"{method.upper()} {path}" for path, methods in paths.items() for method in methods]
    assert page.locator("summary strong").all_text_contents() == expected != []
    assert page.locator("#routes h3", has_text="Example").count() == len(expected)
    page.set_viewport_size({"width": 360, "height": 800})
    page.locator("#routes summary").first.click()
    name = page.locator("#routes code", has_text="min_confidence").first
    assert name.evaluate("node => node.getClientRects().length") == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
