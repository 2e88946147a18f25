import shutil

import pytest
from serving import server


@pytest.fixture(scope="package")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
    path = (
        shutil.which("chromium")
        or shutil.which("chromium-browser")
        or shutil.which("google-chrome")
    )
    if not path:
        pytest.skip("needs Chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@pytest.fixture(scope="package")
def address():
    with server() as address:
        yield address


@pytest.fixture
def visit(browser):
    """Open a file or an address.

    A script's error, a dialog, or a request to anywhere else fails the test.
    """
    faults, context = [], browser.new_context()
    context.set_default_timeout(90_000)

    def open_page(target, width=1280):
        address = target if isinstance(target, str) else target.as_uri()
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        own = (address.partition("#")[0], "blob:", "data:")
        page.on(
            "request", lambda request: request.url.startswith(own) or faults.append(request.url)
        )
        page.goto(address)
        return page

    yield open_page
    context.close()
    assert not faults


@pytest.fixture
def report(visit, run, tmp_path):
    """Run a command, and open its report."""

    def open_report(*arguments, **options):
        run(*arguments, "-o", tmp_path / "report.html")
        return visit(tmp_path / "report.html", **options)

    return open_report
