"""Steps in the explorer, for the tests that drive it with Playwright."""

import json

import padan

# Selects the first occurrence of some words that lies within one text node of the passage.
SELECT = """([words, from, to]) => {
    const passage = document.querySelector(".passage");
    const walker = document.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
    while (!walker.nextNode().data.includes(words));
    const node = walker.currentNode;
    const at = node.data.indexOf(words);
    getSelection().setBaseAndExtent(node, at + from, node, at + (to ?? words.length));
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose_files(page, *paths):
    page.get_by_label("Or files").locator("visible=true").set_input_files(paths)


def download(page, control, folder):
    with page.expect_download() as started:
        control.click()
    started.value.save_as(folder / started.value.suggested_filename)
    return folder / started.value.suggested_filename


def exported(page, folder, name="JSONL"):
    return padan.read_documents(download(page, page.get_by_role("button", name=name), folder))


def result_heading(page):
    return page.locator(".result-heading").first.inner_text()


def select(page, words, start=0, end=None):
    page.evaluate(SELECT, [words, start, end])


def choose(page, words, which=0):
    """Choose the mention that has exactly these words."""
    mentions = page.locator(".passage .mention")
    mentions.first.wait_for()
    places = [at for at, text in enumerate(mentions.all_text_contents()) if text == words]
    mentions.nth(places[which]).dispatch_event("click")


def said(page, words):
    """Wait for the editor to say these words."""
    page.locator(".said", has_text=words).wait_for()


def open_documents(page, *documents):
    """Put documents on the desk without a job, which takes a second to start."""
    for document in documents:
        record = document.to_dict()
        page.route("**/api/resolve", lambda route: route.fulfill(body=json.dumps(record)))  # noqa: B023
        page.get_by_label("Indonesian text").fill("any")
        press(page, "Find chains")
        page.locator(".passage", has_text=document.text[-20:]).wait_for()
        page.unroute("**/api/resolve")
