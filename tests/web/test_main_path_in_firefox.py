"""The board's main path in Firefox, at nine seats, with the browser's own pointer and keys."""

import pytest

import huandoku
from support.board import Page, Served, until
from support.firefox import firefox, needs_firefox

pytestmark = [pytest.mark.slow, needs_firefox]

#: Seat 1 has two of a line, and r5c3 completes it.
THREAT = "r3c5 r1c1 r1c2 r1c3 r1c7 r1c8 r1c9 r9c1 r9c2 r4c4 r8c9 r8c8 r8c7 r7c4 r7c5 r7c6 r6c9 r6c8"
COLLECT_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""


@pytest.fixture
def page(tmp_path):
    with Served() as served, firefox(tmp_path) as driver:
        driver.set_window_size(1366, 768)
        driver.get(served.address)
        (page := Page(driver)).settle()
        page.script(COLLECT_ERRORS)
        yield page


def choose(page, name, value):
    page.point(f'#{name} option[value="{value}"]')


def play_against_eight(page):
    page.point("new")
    choose(page, "set-game", "suits")
    page.point("one-person")
    choose(page, "strength", "random")
    page.point("begin", "r4c4", '[data-suit="rock"]')
    until(lambda: len(page.moves()) == 9)
    page.wait("state", "Seat 1 to move")
    page.wait("#ranking li")
    assert page.pieces()["r4c4"] == "1r" and len(page.pieces()) == 9


def open_ask_and_review(page, folder):
    (path := folder / "threat.txt").write_text(f"moves: {THREAT}")
    page.point("tab-keep")
    page.find("file").send_keys(str(path))
    until(lambda: page.moves() == THREAT.split())
    page.point("tab-ask", "ask")
    page.wait_in_view("#answer .verdict", "Seat 1 can still win")
    page.point("r5c3", "tab-review", "review")
    page.wait("result", "Seat 1 won")
    page.wait("#points li")
    until(lambda: not page.texts(".working"))


def set_up_and_verify(page):
    page.point("previous", "tab-setup", "r3c9")
    page.wait_in_view("#faults, #first-fault", "Seat 1 has 2 pieces in row 3")
    page.point("r3c9")
    page.find("within").send_keys("1")
    page.point("verify")
    page.wait_in_view("#answer .verdict", "Sound: r5c3")


def test_the_main_path(page, tmp_path):
    play_against_eight(page)
    open_ask_and_review(page, tmp_path)
    set_up_and_verify(page)

    page.point("tab-keep", "save-position")
    saved = tmp_path / "position.txt"
    until(lambda: saved.exists() and "within: 1" in saved.read_text())
    assert next(huandoku.read(saved)) == huandoku.parse(moves=THREAT)
    assert page.script("return window.errors") == []

    pieces = page.pieces()
    page.reload()
    assert page.pieces() == pieces and len(page.texts("#shelf li")) == 2
    page.point("lang", "tab-analysis")
    assert page.text("new") == "新对局" and page.moves() == [*THREAT.split(), "r5c3"]
