"""What the board of 07933ea kept in a browser opens whole."""

import json
from pathlib import Path

import pytest

from support.board import Page, Served
from support.chromium import chromium, needs_chromium, set_width

pytestmark = pytest.mark.slow

STORES = json.loads((Path(__file__).parent / "browser/storage.json").read_text(encoding="utf-8"))
NAMES = ["Ann, Jr", "小明", *(f"Seat {seat}" for seat in range(3, 10))]
PIECES = {"r4c4": "1r", "r2c2": "2r", "r8c1": "3s"}


def assert_nine_seat_game(page):
    assert page.pieces() == PIECES and page.texts("#seats .who b") == NAMES
    assert page.moves() == ["r4c4:rock", "r1c1:paper", "r9c9:scissors"]
    assert page.moves(".side .ply") == ["r2c2:rock", "r3c7:paper", "r8c1:scissors"]
    assert page.moves(".side .side .ply") == ["r8c1:scissors"]
    assert [page.value(f"player-{seat}") for seat in (1, 5, 9)] == ["", "greedy", "strong"]


@needs_chromium
def test_the_games_and_the_draft_of_a_browser_open_whole(tmp_path):
    with Served() as served, chromium() as driver:
        set_width(driver, 1300)
        driver.get(f"{served.address}icon.svg")
        page = Page(driver)
        page.script(
            "for (const [name, kept] of Object.entries(arguments[0])) Object.assign(window[name], kept)",
            STORES,
        )
        driver.get(served.address)
        assert page.pieces() == {"r4c4": "1石", "r2c2": "2石", "r8c1": "3剪", "r6c6": "4石"}
        assert page.text("new") == "新对局"
        assert (page.value("set-directions"), page.value("set-revival")) == ("all", "always")
        page.click("lang", "tab-analysis")
        assert_nine_seat_game(page)
        assert "directions: all\nrevival: always\n" in page.save("record", tmp_path).read_text(
            encoding="utf-8"
        )
        assert len(page.texts("#shelf li")) == 3

        page.click("#shelf li:nth-child(2) .link", "tab-ask")
        assert page.pieces() == {"r1c1": "2", "r3c5": "1", "r4c4": "1", "r9c9": "2"}
        assert [page.value(name) for name in ("side", "within", "key")] == ["everyone", "1", "r5c3"]

        page.click("tab-keep", "#shelf li:nth-child(3) .link")
        page.press("a")
        assert len(page.moves()) == 7 and page.text("note") == "7 · 周五的棋"
        assert page.texts("#record em") == ["??"]
        page.press("a")

        page.click("#shelf li:nth-child(1) .link")
        assert_nine_seat_game(page)
        page.click("#drafts .link")
        page.wait("palette")
        assert page.pieces() == PIECES | {"r6c6": "4r"}
