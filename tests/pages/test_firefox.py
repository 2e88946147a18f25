"""The main paths again, in Firefox through Selenium."""

import base64
import io
import shutil
from contextlib import contextmanager

import pytest
from exploring import SELECT
from marking import labelled

import padan

webdriver = pytest.importorskip("selenium.webdriver", reason="needs Selenium")
pypdf = pytest.importorskip("pypdf")
WebDriverWait = pytest.importorskip("selenium.webdriver.support.wait").WebDriverWait


@contextmanager
def firefox(folder):
    """A browser whose profile and downloads are in this folder."""
    browser = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which("geckodriver")
    if not browser or not driver:
        pytest.skip("needs Firefox and geckodriver on PATH")
    (folder / "profile").mkdir(exist_ok=True)
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    for argument in ("-headless", "-profile", str(folder / "profile")):
        options.add_argument(argument)
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(folder))
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as window:
        window.implicitly_wait(30)
        yield window


def holding(window, words, tag="*"):
    return window.find_element("xpath", f"//{tag}[text()[contains(., '{words}')]]")


def test_correcting_closing_the_browser_downloading_and_printing(address, write, tmp_path):
    files = [write(f"{id_}.sacr", "Ibu {a Sari} membaca bukunya. {a Ia} duduk.") for id_ in "ab"]
    with firefox(tmp_path) as window:
        window.get(address)
        window.find_element("name", "files").send_keys("\n".join(map(str, files)))
        holding(window, "Find chains", "button").click()
        window.find_element("css selector", ".toolbar input").send_keys(
            "-nya", webdriver.Keys.ENTER
        )
        holding(window, "Added “nya”")
        passage = window.find_element("css selector", ".passage")
        passage.send_keys("1")
        holding(window, "Moved to “Sari”")
        window.execute_script(f"({SELECT})(['membaca', 1, 4])")
        holding(window, "Add mention", "button").click()
        holding(window, "Added “membaca”")
        passage.send_keys(webdriver.Keys.CONTROL, "z")
        holding(window, "Undone.")
        window.find_element("css selector", ".mention").click()
        passage.send_keys("[")
        holding(window, "It is now “Ibu Sari”")

    with firefox(tmp_path) as window:
        window.get(address)
        holding(window, "2 documents: 1 corrected, 0 done, 1 not downloaded.")
        holding(window, "JSONL", "button").click()
        saved = tmp_path / "chains.jsonl"
        WebDriverWait(window, 60, 0.1).until(lambda _: saved.exists() and saved.stat().st_size)
        assert [each.chains() for each in padan.read_documents(saved)] == [
            [["Ibu Sari", "nya", "Ia"]],
            [["Sari", "Ia"]],
        ]

        long = labelled("[a Sari Dewi] tiba. " + "Hujan turun. " * 2000 + "[a Ia] berkemas.")
        window.get(write("report.html", padan.to_html(long)).as_uri())
        pdf = pypdf.PdfReader(io.BytesIO(base64.b64decode(window.print_page())))
        pages = [page.extract_text().strip() for page in pdf.pages]
        assert all(pages)
        assert "Sari Dewi" in " ".join(pages).partition("berkemas")[2]
