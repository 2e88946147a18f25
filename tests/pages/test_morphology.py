"""The reports of morphology, and their tools in the explorer."""

import pytest

import padan

HOSTILE = "<img/src=x/onerror=alert(1)>"


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_an_affix_leads_to_its_paradigms(report, examples, write):
    page = report("paradigms", examples / "kamus.txt", write("more.txt", HOSTILE))
    assert "Hidden, since they have one form: 1." in page.get_by_role("status").inner_text()
    page.get_by_role("button", name="ber…", exact=True).click()
    assert len(texts(page, ".form.chosen")) == 9
    page.get_by_label("Search").fill("BERLARI")
    assert texts(page, ".form") == ["lari", "berlari"]
    assert texts(page, ".form mark") == ["ber"]
    page.get_by_label("Affix").select_option("")
    page.get_by_label("Search").fill("<img")
    assert texts(page, ".form") == [HOSTILE]


def test_an_inflected_form_shows_its_examples(visit, write):
    found = padan.inflect([("walk", "walked", "V;PST")], [(HOSTILE, "V;PST")], top=1)
    page = visit(write("report.html", padan.to_html(found)))
    assert texts(page, ".candidate strong") == [f"{HOSTILE}ed"]
    assert texts(page, ".example") == ["walk : walked V;PST"]


def test_clusters_are_ranked_against_chance_or_by_size(visit, write, examples):
    short = [first + second for first in "bcdfghjklm" for second in "aeiou"]
    words = [*short, *(word + "x" for word in short), *padan.read_corpus(examples / "kata.txt")]
    page = visit(write("report.html", padan.to_html(padan.clusters(words, top=40))))
    assert texts(page, "article h2")[0] == "… : di…"
    page.get_by_label("Order").select_option("size")
    assert texts(page, "article h2")[0] == "… : …x"


@pytest.mark.parametrize("command", ["clusters", "features"])
def test_a_pair_of_phrases_leads_to_its_places(report, write, command):
    lines = [
        f"{opening}, {preposition} {place}."
        for opening in ("Kemarin", "Besok")
        for preposition in ("di", "ke")
        for place in ("kota", "pasar", "sawah")
    ]
    page = report(command, write("prose.txt", "\n".join(lines)), "--split", "phrases")
    page.get_by_role("button", name="di pasar", exact=True).first.click()
    panel = page.locator(".panel").inner_text()
    for shown in ("Kemarin, di pasar.", "line 2", "Besok, di pasar.", "Kemarin, ke pasar."):
        assert shown in panel


def test_the_explorer_has_each_tool(visit, address):
    page = visit(address)

    def use(tool, action, *ticked):
        page.get_by_role("link", name=tool, exact=True).click()
        page.get_by_role("button", name="Fill in an example").click()
        for label in ticked:
            page.get_by_label(label).check()
        page.get_by_role("button", name=action, exact=True).click()

    use("Paradigms", "Group words")
    page.locator(".form", has_text="menulis").wait_for()
    use("Features", "List features", "List allomorphs and reduplication")
    page.get_by_text("replaces t").first.wait_for()
    page.get_by_role("link", name="Inflect", exact=True).click()
    page.get_by_label("Queries").fill("tarik V;ACT")
    use("Inflect", "Inflect")
    page.locator(".candidate strong", has_text="menarik").wait_for()
