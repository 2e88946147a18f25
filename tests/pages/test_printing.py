"""What a printout holds, by the text of its PDF."""

import io

import pytest
from marking import labelled

import padan

pypdf = pytest.importorskip("pypdf")


@pytest.fixture
def printed(visit, write):
    def print_report(result):
        page = visit(write("report.html", padan.to_html(result)))
        pdf = pypdf.PdfReader(io.BytesIO(page.pdf(format="A4")))
        pages = [" ".join(each.extract_text().split()) for each in pdf.pages]
        assert all(pages), "A page is blank."
        return " ".join(pages)

    return print_report


def test_a_long_text_with_its_entities_and_its_legend(printed):
    long = labelled("[a Sari Dewi] tiba. " + "Hujan turun. " * 2000 + "[a Ia] berkemas.", "cerita")
    text = printed([long, padan.Document("Lain.")])
    assert text.count("Hujan") == 2000 and "berkemas" in text
    assert "Sari Dewi person · 2 mentions" in text.partition("berkemas")[2]
    for words in ("cerita", "Only this one of 2 documents", "A number names the chain"):
        assert words in text


def test_a_wide_and_long_grid(printed):
    cells = [[f"kata{row}kolom{column}z" for column in range(14)] for row in range(203)]
    text = printed(padan.Grid(tuple(map(tuple, cells)), tuple(f"k{n}" for n in range(14))))
    assert {cell for row in cells[:200] for cell in row} <= set(text.split())
    assert "Not printed: 3 more." in text and "* marks a predicted" in text


def test_clusters_say_what_is_not_printed(printed, travel):
    text = printed(padan.clusters(travel))
    assert "He … : She …" in text and "Not printed:" in text and "Show" not in text


def test_scores_with_their_legend_and_their_last_row(printed):
    key = labelled("[a Sari] tiba. " + "Hujan turun. " * 1300 + "[a Ia] berkemas.")
    text = printed(padan.score(key, padan.Document(key.text)))
    assert text.count("berkemas") == 2 and "missing from the response" in text


def test_dark_mode_prints_dark_text(visit, write):
    page = visit(write("a.html", padan.to_html(labelled("[a Sari] tiba. [a Ia] duduk."))))
    ink = "getComputedStyle(document.body).color"
    on_light = page.evaluate(ink)
    page.get_by_role("button", name="Light or dark").click()
    assert page.evaluate(ink) != on_light
    page.emulate_media(media="print", color_scheme="dark")
    assert page.evaluate(ink) == on_light
