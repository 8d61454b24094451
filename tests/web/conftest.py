"""The tests share one browser and, but for restarts, one server."""

import pytest

from support.board import Page, Served
from support.chromium import chromium, set_width


@pytest.fixture(scope="package")
def served():
    with Served("--time-limit", 0) as server:
        yield server


@pytest.fixture(scope="package")
def browser():
    with chromium("--force-prefers-reduced-motion", "--disable-software-rasterizer") as driver:
        yield driver


@pytest.fixture
def page(browser, served):
    """A first visit, with the analysis hidden."""
    set_width(browser, 1300)
    browser.get(f"{served.address}icon.svg")
    browser.execute_script(
        "localStorage.clear(); sessionStorage.setItem('huandoku:tab', '{\"isFair\": true}')"
    )
    browser.get(served.address)
    (page := Page(browser)).settle()
    yield page
    assert [entry for entry in browser.get_log("browser") if entry["source"] != "network"] == []
    addresses = page.script("return performance.getEntriesByType('resource').map(entry => entry.name)")
    assert all(address.startswith("http://127.0.0.1:") for address in addresses)
