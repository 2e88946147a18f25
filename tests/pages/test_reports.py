import json

import pytest
from marking import labelled

import padan

HOSTILE = [
    "</script><script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    "<!--",
    "$data &amp;",
    "😀\u2028\"'",
]
STORY = "😀 Sari melihat sebuah rumah. Ia membelinya. Lalu Sari menjual rumah itu."


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_search_filters_and_a_sentence(report, examples, travel):
    page = report("clusters", examples / "travel.txt")
    assert "He … : She …" in texts(page, "article h2")
    page.get_by_label("Kind").select_option("insertion")
    page.get_by_label("Pairs from").fill("10")
    expected = [
        f.cluster.label
        for f in padan.features(padan.clusters(travel, min_size=10))
        if f.cluster.kind == "insertion"
    ]
    assert texts(page, "article h2") == expected != []
    page.get_by_label("Search").fill("RETURN ticket")
    assert texts(page, "article:first-child .rung:first-child mark") == ["", ", please"]
    page.get_by_role("button", name="A return ticket.", exact=True).first.press("Enter")
    line = (examples / "travel.txt").read_text("utf-8").splitlines().index("A return ticket.") + 1
    assert f"travel.txt, line {line}" in page.locator(".panel").inner_text()
    assert "A return ticket, please." in texts(page, ".panel div.own")
    page.keyboard.press("Escape")
    assert texts(page, ":focus") == ["A return ticket."]


def test_a_bar_of_the_plot_filters_by_distance(report, examples):
    page = report("clusters", examples / "travel.txt")
    page.locator(".plot .target", has_text="Distance 3:").first.click()
    assert {facts.split(" · ")[2] for facts in texts(page, "article header .soft")} == {
        "distance 3"
    }


@pytest.mark.parametrize(
    ("stems", "ending", "direction"),
    [
        (["teh", "sepeda motor", "buku"], "nya", "ltr"),
        (["كتاب", "قلم", "مستشفيات"], "هم", "rtl"),
        (["本", "自転車", "𠮷野"], "です", "ltr"),
    ],
)
def test_differences_line_up(report, write, stems, ending, direction):
    page = report(
        "clusters", write("a.txt", "\n".join(stem + end for stem in stems for end in ("", ending)))
    )
    assert texts(page, "mark.right") == [ending] * 3
    page.wait_for_selector(".ladder[style]")
    edges = page.locator("mark.right").evaluate_all(
        "marks => marks.map(mark => mark.getBoundingClientRect().left)"
    )
    assert max(edges) - min(edges) < 1
    assert page.locator(".ladder").get_attribute("dir") == direction
    assert bool(page.locator(".rung [lang=ja]").count()) == (ending == "です")


def test_markup_stays_text(report, write):
    corpus = write(
        "<b>.txt", "\n".join(stem + ending for stem in HOSTILE for ending in ("", "<i>", "nya"))
    )
    page = report("clusters", corpus)
    assert set(HOSTILE) <= set(texts(page, ".rung .own"))
    page.locator(".rung .own").first.click()
    assert "<b>.txt, line" in page.locator(".panel").inner_text()
    assert set(HOSTILE) <= set(texts(report("grids", corpus), "td"))
    text = f"Sari {' '.join(HOSTILE)}\r\nIa membaca bukunya."
    record = write(
        "a.jsonl", json.dumps({"id": HOSTILE[0], "text": text, "clusters": [[[0, 20], [10, 40]]]})
    )
    assert texts(report("resolve", record), ".passage") == [text]
    assert texts(report("score", record, record), ".sides .own") == [text, text]


def test_what_is_left_out_is_said(visit, write, travel):
    found = padan.clusters(travel)
    page = visit(write("a.html", padan.to_html(found, limit=40)))
    assert f"the largest 40 of {len(found)} clusters" in page.locator(".note").inner_text()
    assert texts(visit(write("b.html", padan.to_html(padan.clusters([])))), ".note") == [
        "No clusters were found. Try more text, or take phrases or words as the strings."
    ]


def test_chains_reasons_and_passes(report, write):
    page, document = report("resolve", write("a.txt", STORY)), padan.resolve(STORY)
    assert [texts(page, f".mention[data-number='{n}']") for n in (1, 2)] == document.chains()
    assert texts(page, ".clitic") == ["nya"]
    page.locator(".passage").focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    [link] = [link for link in document.links if document[link.mention] == "Ia"]
    assert (
        f"{link.sieve} · confidence {link.confidence:.2f}{link.reason}"
        in texts(page, ".panel [aria-current]")[0]
    )
    assert texts(page, ".lit") == document.chains()[0]
    page.get_by_label("Passes").fill("0")
    assert texts(page, ".mention:not(.alone)") == []
    page.get_by_role("button", name="Next").click()
    assert "same_name" in page.locator("output").inner_text()
    assert texts(page, ".mention:not(.alone)") == ["Sari", "Sari"]


def test_a_long_text_comes_in_parts(visit, write):
    text = "Sari tiba. " + "Hujan turun. " * 4000 + "Ia duduk."
    page = visit(
        write(
            "a.html",
            padan.to_html(
                padan.Document(text, clusters=[[(0, 4), (len(text) - 9, len(text) - 7)]])
            ),
        )
    )
    page.locator(".mention").click()
    page.locator(".panel").get_by_role("button", name="Ia").click()
    assert (texts(page, ".chosen"), page.get_by_label("Part of the text").input_value()) == (
        ["Ia"],
        "2",
    )


def test_errors_are_marked(visit, write):
    a, b, c, d, e, f = ((at, at + 1) for at in range(0, 12, 2))
    key, response = (
        padan.Document("A B C D E F", clusters=chains)
        for chains in ([[a, c, e], [b, d]], [[a, d], [b, f], [c]])
    )
    page = visit(write("a.html", padan.to_html(padan.score(key, response))))
    marked = page.locator("[data-error]").evaluate_all(
        "nodes => nodes.map(node => node.dataset.error + node.textContent)"
    )
    assert marked == ["−E", "?C", "✗D", "+F"]
    page.locator("[data-error='✗']").click()
    assert "In the key it follows B." in page.locator(".panel").inner_text()


@pytest.mark.parametrize(
    ("command", "path"),
    [("clusters", "travel.txt"), ("grids", "kata.txt"), ("resolve", "passages")],
)
def test_phone_width_and_dark(report, examples, command, path):
    page = report(command, examples / path, width=360)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.get_by_role("button", name="Light or dark").click()
    assert page.evaluate(background) != light


def test_results_show_in_a_notebook(visit, write, kata):
    found, document = padan.clusters(kata), padan.resolve(STORY)
    results = [
        found,
        found[0],
        found[:2],
        padan.grids(found),
        document,
        padan.score(document, document),
    ]
    page = visit(
        write(
            "a.html", "<meta charset=utf-8>" + "".join(result._repr_html_() for result in results)
        )
    )
    assert [frame.locator("main .card").count() > 0 for frame in page.frames[1:]] == [True] * len(
        results
    )
    assert found[:0]._repr_html_() is None


def test_the_report_of_chains_shows_their_uses(visit, write):
    said = f'"😀 {HOSTILE[0]}!"'
    document = labelled(
        f"😀 [a Ratna Dewi] membaca buku[a nya]. {said} kata [a Ratna].", HOSTILE[1]
    )
    page = visit(write("a.html", padan.to_html(document)))
    page.get_by_role("button", name="Who said what").click()
    assert (texts(page, "li strong"), texts(page, ".evidence")) == (["Ratna Dewi"], [said])
    page.get_by_label("Search").fill("Budi")
    assert texts(page, "li") == []
    page.get_by_role("button", name="Rewritten").click()
    assert texts(page, "ins") == ["Ratna Dewi"]
    page.get_by_role("button", name="Entities").click()
    page.wait_for_selector("mark")
    assert texts(page, "mark") == ["Ratna Dewi", "nya", "Ratna"]


def test_search_takes_spaces_sides_and_predicted_cells(report, examples, write):
    page = report("clusters", examples / "travel.txt")
    for typed in ("He : She", "she:he ", "He ... : She ..."):
        page.get_by_label("Search").fill(typed)
        assert texts(page, "article h2")[0] == "He … : She …"
    page = report("grids", write("a.txt", "\n".join(LACKING_DIMAIN)))
    page.get_by_label("Search").fill("dimain ")
    assert texts(page, "td.predicted") == ["*dimain"]


LACKING_DIMAIN = "makan makanan dimakan minum minuman diminum main mainan".split()


def test_every_bar_that_can_be_clicked_leads_to_clusters(visit, write, travel):
    page = visit(write("a.html", padan.to_html(padan.clusters(travel), limit=60)))
    page.get_by_label("Search").fill("nothing holds this")
    listed = (
        page.locator(".plot")
        .first.locator(".target")
        .evaluate_all(
            """bars => bars.map(bar => {
            bar.dispatchEvent(new Event("click"));
            return document.querySelectorAll("article").length;
        })"""
        )
    )
    assert min(listed) > 0 and page.locator(".unlisted").count() > 0


def test_escape_closes_details_that_the_mouse_opened(report, write):
    page = report("resolve", write("a.txt", STORY), "--model", "sieve")
    page.locator(".mention").first.click()
    assert page.locator(".panel.open").count() == 1
    page.keyboard.press("Escape")
    assert page.locator(".panel.open, .chosen").count() == 0


def test_a_group_appears_with_the_pass_that_found_its_members(visit, write):
    text = 'Sari menemui Budi. Mereka makan. Sari duduk. "Saya lelah," kata Budi.'
    page = visit(write("a.html", padan.to_html(padan.resolve(text, model="ranker"))))
    page.get_by_label("Passes").fill("0")
    while "Mereka" not in texts(page, ".mention:not(.alone)"):
        page.get_by_role("button", name="Next").click()
    assert page.locator("output").inner_text().endswith("the split_antecedent pass, 1 group")


def test_right_to_left(visit, write):
    stems, endings = ["كتاب", "قلم"], ["", "هم", "ها", "نا", "كم", "هما", "كما", "هن", "كن", "ي"]
    cells = tuple(tuple(stem + ending for ending in endings) for stem in stems)
    page = visit(write("a.html", padan.to_html(padan.Grid(cells, tuple(endings)))), width=360)
    first_cell = page.locator("td").first.bounding_box()
    assert 0 < first_cell["x"] < 360 - first_cell["width"]
    assert page.locator("td").last.bounding_box()["x"] < 0

    document = padan.Document("جاء زيد ثم جلس هو", clusters=[[(4, 7), (15, 17)]])
    page = visit(write("b.html", padan.to_html(document)))
    page.locator(".mention").first.press("ArrowLeft")
    assert texts(page, ":focus") == ["هو"]


def test_an_interval_stays_on_one_line_on_a_phone(visit, write):
    document = padan.Document("A B C", clusters=[[(0, 1), (2, 3)]])
    page = visit(write("a.html", padan.to_html(padan.score(document, document, bootstrap=9))), 360)
    lines = page.locator("td", has_text=" to ").first.evaluate(
        """cell => {
            const all = new Range();
            all.selectNodeContents(cell);
            return all.getClientRects().length;
        }"""
    )
    assert lines == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
