import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_STAY_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

expect.set_options(timeout=30_000)  # as for actions, since the machine may be busy


@pytest.fixture(scope="module")
def browser(django_db_setup):
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else _NAMES
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not on PATH. Install it, or set CHROMIUM to its path.")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django mistakes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=path, args=_STAY_OFFLINE)


@pytest.fixture
def open_page(browser, live_server):
    """Opens the home page. A console error, which a breach of the policy is, fails the test."""
    pages, problems = [], []

    def open_with(**options):
        page = browser.new_page(base_url=live_server.url, **options)
        pages.append(page)
        page.on("console", lambda note: note.type == "error" and problems.append(note.text))
        page.on("pageerror", lambda error: problems.append(error.message))
        page.goto("/")
        return page

    yield open_with
    for page in pages:
        page.close()
    assert problems == []
