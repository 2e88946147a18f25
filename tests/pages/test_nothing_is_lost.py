"""The explorer's work outlasts a reload, a closed page, a failed request and a restart."""

from exploring import (
    choose,
    choose_files,
    download,
    exported,
    open_documents,
    press,
    result_heading,
)
from marking import labelled
from serving import server

import padan

WORDS = "buku\nbukunya\nteh\ntehnya"


def states(page):
    return page.locator("label.grows option").all_inner_texts()


def test_documents_and_corrections(visit, address, write, tmp_path):
    page = visit(address)
    choose_files(page, *(write(f"{id_}.sacr", "{a Sari} tiba. {a Ia} duduk.") for id_ in "abc"))
    press(page, "Find chains")
    for keys in ("xd", "t"):
        choose(page, "Ia")
        page.locator(".passage").press_sequentially(keys)
    expected = ["a · corrected · done · not downloaded", "b · corrected · not downloaded", "c"]
    assert states(page) == expected
    page.wait_for_function("!unwritten.size")

    page.get_by_role("link", name="API").click()
    page.go_back()
    page.wait_for_selector(".mention")
    assert states(page) == expected
    page.close()
    page = visit(address)
    press(page, "Undo")
    assert page.get_by_label("Or files").evaluate("input => input.files.length") == 3
    assert [each.clusters for each in exported(page, tmp_path)] == [
        [[(0, 4)]],
        *[[[(0, 4), (11, 13)]]] * 2,
    ]

    page.get_by_text("0 not downloaded").wait_for()
    press(page, "Clear the finished")
    page.get_by_text("2 documents:").wait_for()
    press(page, "Clear all")
    page.wait_for_selector(".passage", state="detached")
    assert page.evaluate("saved.startingWith('document:')") == []


def test_corrections_during_a_job_and_in_another_tab(visit, address, write, tmp_path):
    page, held = visit(address), []
    open_documents(page, labelled("[a Sari] tiba. [a Ia] duduk.", "a"))
    other_tab = visit(address)
    other_tab.wait_for_selector(".mention")
    page.route("**/results/view.json", lambda route: held.append(route))
    choose_files(page, write("a.sacr", "{a Sari} tiba. Ia {a duduk}."))
    press(page, "Find chains")
    choose(page, "Ia")
    press(page, "Take out")
    while not held:
        page.wait_for_timeout(50)
    held[0].abort()
    page.unroute("**/results/view.json")
    page.get_by_text("Your work on “a” is kept. Its new chains are in “a-2”.").wait_for()
    other_tab.get_by_text("2 documents: 1 corrected").wait_for()
    assert [each.chains() for each in exported(other_tab, tmp_path)] == [[], [["Sari", "duduk"]]]


def test_inputs_results_and_jobs_outlast_the_server(visit, tmp_path):
    with server("--model", "sieve") as address:
        page = visit(f"{address}/#clusters")
        page.get_by_label("Sentences or words").fill(WORDS)
        page.get_by_text("Options").click()
        page.get_by_label("Largest clusters").fill("1")
        press(page, "Find clusters")
        heading = result_heading(page)
        page.get_by_role("link", name="Grids").click()
        page.route("**/results/view.json", lambda route: route.abort())
        press(page, "Fill in an example")
        press(page, "Build grids")
        page.wait_for_selector("progress")
    page.get_by_text("The server does not answer. Trying again").wait_for()

    with server("--model", "sieve", port=address.rpartition(":")[2]):
        page.unroute("**/results/view.json")
        page.get_by_text("*dimain", exact=True).wait_for()
        page.goto(f"{address}/#clusters")
        page.reload()
        assert page.get_by_label("Sentences or words").input_value() == WORDS
        assert result_heading(page) == heading
        page.get_by_text("as “Largest clusters” asks").wait_for()
        saved = download(page, page.get_by_role("link", name="JSONL"), tmp_path)
        assert padan.read_clusters(saved) == list(padan.clusters(WORDS.split(), top=1))
