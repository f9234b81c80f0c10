from urllib.parse import urlsplit

import pytest

from watching import chromium, running_panel


@pytest.fixture
def panel(project):
    with running_panel() as process:
        yield process


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser, panel):
    """It must raise no error, break no rule of its CSP, load once, and ask only the panel."""
    page, faults, requests = browser.new_page(locale="en-GB"), [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda said: "Failed to load" in said.text or faults.append(said.text))
    page.on("request", lambda request: requests.append(request))
    page.goto(panel.url)
    yield page
    assert faults == []
    assert {urlsplit(each.url).netloc for each in requests} == {urlsplit(panel.url).netloc}
    assert sum(each.is_navigation_request() for each in requests) == 1
    page.close()
