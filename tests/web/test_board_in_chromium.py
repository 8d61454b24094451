"""The analysis board in a real browser. Playing, asking, reviewing and setting up."""

import re

import pytest

import huandoku
from support.board import Served, until
from support.cases import ROOT
from support.chromium import needs_chromium, set_width

pytestmark = [pytest.mark.slow, needs_chromium]

#: Seat 3's last move fails to stop seat 1 at r5c3.
BLUNDER = "players: 3\nmoves: r3c5 r1c9 r9c1 r4c4 r2c1 r7c6 r5c3"
#: Seat 1 is stuck on a full row, and seat 2 has three pieces.
ROW = "game: pasture\nrows: 1\ncolumns: 6\nbox: 1 1\nsuits: none\nplayers: 2\nnumber_limit: 6 6 6\nturn: 1\n"


def test_moves_closed_cells_side_lines_and_undo(page):
    page.click("r4c4", "r1c1")
    page.point("r9c9")
    page.press("ARROW_LEFT", "ARROW_LEFT")
    assert page.pieces() == {"r4c4": "1"} and len(page.ids(".legal")) == 80
    page.click("r2c2", "r3c3")
    assert (page.moves(), page.moves(".side .ply")) == (["r4c4", "r1c1", "r9c9"], ["r2c2", "r3c3"])
    page.press("ARROW_LEFT", "]", "END")
    assert page.pieces() == {"r4c4": "1", "r1c1": "2", "r9c9": "3"}
    page.click("undo", ".side .ply", "promote")
    assert (page.moves(), page.moves(".side .ply")) == (["r4c4", "r2c2", "r3c3"], ["r1c1"])

    page.paste("players: 2\nmoves: r4c4 r1c1")
    page.click("r4c9")
    page.wait("why", "Seat 1 already has a piece in row 4.")
    assert page.ids(".cause") == ["r4c4"] and len(page.moves()) == 2
    page.click("lang")
    page.wait("why", "1 号在第 4 行已有 1 枚棋子。")


def test_a_suit_a_take_back_and_a_raid_are_chosen(page):
    page.paste("game: pasture\nsize: 4\nplayers: 2\nmoves: r1c1:metal")
    page.click("r1c4")
    page.wait("why", "metal: row 1 already has a metal piece")
    assert page.texts(".suits button:enabled") == ["2wwood"]
    page.point('[data-suit="wood"]')
    assert page.pieces() == {"r1c1": "1m", "r1c4": "2w"}

    page.paste(f"{ROW}1 1 2 2 2 2")
    assert page.ids(".liftable") == ["r1c1", "r1c2"]
    page.click("r1c2")
    assert page.moves() == ["back:r1c2"]

    page.paste(f"{ROW}streak: 2 0\n1 1 2 2 2 2")
    page.click("r1c6", "r1c3")
    assert not page.find("raid").is_enabled()
    page.click("r1c5", "raid")
    assert page.moves() == ["raid:r1c3+r1c5+r1c6"] and set(page.pieces()) == {"r1c1", "r1c2", "r1c4"}


def test_the_keyboard_alone_plays(page):
    page.paste("game: suits\nsize: 6\nplayers: 2")
    page.press(
        "b",
        "ARROW_DOWN",
        "ARROW_RIGHT",
        "ENTER",
        "p",
        "ARROW_RIGHT",
        "ENTER",
        "ARROW_RIGHT",
        "ARROW_RIGHT",
        "ENTER",
    )
    assert page.pieces() == {"r2c2": "1p", "r2c3": "2s"}
    page.press("ESCAPE", "m", "2 6 rock", "ENTER")
    page.wait("trouble", "Seat 1 already has a piece in row 2.")
    page.fill("typed", "5 6 rock")
    page.press("ENTER")
    page.wait("record", "r5c6:rock")
    page.press("ESCAPE", "u", "HOME", ".")
    assert page.pieces() == {"r2c2": "1p"} and len(page.moves()) == 2


def test_computer_seats_answer_and_undo_takes_their_moves_back_too(page):
    page.paste("players: 3")
    page.fill("player-2", "random")
    page.fill("player-3", "strong")
    page.click("r4c4")
    until(lambda: len(page.moves()) == 3)
    assert sorted(page.pieces().values()) == ["1", "2", "3"]
    page.click("undo")
    assert page.pieces() == {}


def test_forced_moves_play_by_themselves_to_the_end(page):
    page.paste("rows: 1\ncolumns: 2\nbox: 1 1\nplayers: 2\nlast_seat: wins")
    page.click("r1c1", "r1c2")
    page.wait("state", "Seat 2 has won, as the last seat left.")
    assert page.moves() == ["r1c1", "r1c2", "out"]


def test_the_analysis_fills_in_and_can_be_hidden(page):
    page.paste(BLUNDER)
    page.press("ARROW_LEFT", "a")
    page.wait("headline", "r5c3: seat 1 wins at once")
    page.wait("#seats li:first-child", "forcing")
    assert "wins at once" in page.find("r5c3").get_attribute("aria-label")
    page.click("show-analysis")
    assert page.texts("#ranking li, .outlook") == [] and "wins" not in page.find("r5c3").get_attribute(
        "aria-label"
    )


def test_a_question_is_answered_and_stepped_through(page):
    page.paste((ROOT / "examples/crowded.txt").read_text())
    page.click("tab-ask", "ask")
    page.wait("answer", "Seat 7 can still win")
    page.click(".variation .ply")
    page.press("END")
    assert page.text("state") == "Seat 7 has won." and len(page.ids(".aim")) == 3 and page.moves() == []
    page.click("keep-line")
    assert page.moves() == page.moves(".variation .ply")

    page.press("HOME")
    for name, value in {"player": 1, "side": "seats", "within": 1}.items():
        page.fill(name, value)
    page.click("side-2", "ask")
    page.wait("answer", "Seat 1 cannot win within 1 turn, if seats 1 and 2 act together.")
    page.wait("#reasons li", "line")


def test_a_review_finds_the_mistake_and_it_can_be_retried(page):
    page.paste(BLUNDER)
    page.click("tab-review", "review")
    page.wait("#points .retry")
    until(lambda: not page.texts(".working"))
    page.press("HOME", "n")
    assert "Move 6, seat 3, r7c6: blunder" in page.text("#points [aria-current]")
    page.click(".retry", "r8c8")
    page.wait("retry", "r8c8 is a mistake too: blunder")
    page.click("tell", "r8c9", "r5c3")
    assert page.text("advice") == "Better: r5c3." and page.ids(".aim") == page.ids(".chosen") == ["r5c3"]
    until(lambda: not page.texts(".working"))
    assert page.texts("#tries li") == [
        "✓ r5c3 is no mistake.",
        "× r8c9 is a mistake too: blunder.",
        "× r8c8 is a mistake too: blunder.",
    ]
    page.wait("#retry .effects", "It blocks seat 1's win on r5c3.")
    assert len(page.pieces()) == 5 and page.moves(".side .ply") == []
    page.click("lang")
    assert page.text("play-try") == "改走 r5c3"
    page.click("lang", "play-try")
    assert (page.moves(), page.moves(".side .ply")) == (BLUNDER.split()[3:], ["r5c3"])


def test_setting_up_shows_faults_at_once_and_verifies_a_puzzle(page):
    page.click("new")
    page.fill("set-players", 2)
    page.settle()
    page.click("r3c5", "r3c9")
    assert "Seat 1 has 2 pieces in row 3" in page.text("faults") and page.ids(".cause") == ["r3c5", "r3c9"]
    assert not page.find("begin").is_enabled()
    page.click("r3c9", "r4c4", "brush-2", "r1c1", "r9c9", "#settings summary")
    page.fill("set-box-0", 2)
    page.wait("faults", "A box of 2×3 does not tile")
    page.fill("set-box-0", 3)
    page.settle()
    page.fill("within", 1)
    page.click("verify")
    page.wait("answer", "Sound: r5c3 is the only key")
    assert "The key, r5c3, completes seat 1's line r3c5-r5c3." in page.text("answer")
    page.click(".variation .ply")
    assert page.text("state") == "Seat 1 has won."


def test_files_open_and_save_and_words_stay_text(page, tmp_path):
    words = "<img src=x onerror=alert(1)>"
    (path := tmp_path / "game-zh.txt").write_bytes(
        f"players: 2\nnames: {words}, 小明\nnote: {words}".encode("gb18030")
    )
    page.click("tab-keep")
    page.find("file").send_keys(str(path))
    page.wait("note", words)
    page.click("r4c4", "r1c1", "show-analysis")
    page.wait("headline", words)
    assert page.text("state") == f"{words} to move." and page.texts("main img") == []

    page.driver.execute_cdp_cmd(
        "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)}
    )
    page.click("show-analysis", "tab-keep")
    page.point("save-record", "save-picture")
    until(lambda: (tmp_path / "game.txt").exists() and (tmp_path / "board.svg").exists())
    assert next(huandoku.read(tmp_path / "game.txt")) == huandoku.parse(players=2, moves="r4c4 r1c1")
    assert "<img" not in (tmp_path / "board.svg").read_text(encoding="utf-8")

    page.fill("pasted", "moves: r1c1 r1c1")
    page.click("open-text")
    page.wait("trouble", "move 2, r1c1, is not legal")
    assert page.moves() == ["r4c4", "r1c1"]


def test_two_tabs_keep_their_own_games(page, served):
    page.click("r4c4")
    first = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    page.driver.get(served.address)
    page.settle()
    page.press("a")
    page.click("r1c1")
    page.driver.close()
    page.driver.switch_to.window(first)
    page.click("r9c9")
    page.driver.refresh()
    assert page.pieces() == {"r4c4": "1", "r9c9": "2"}
    page.click("tab-keep", "#shelf li:last-child .link")
    assert page.pieces() == {"r4c4": "1", "r1c1": "2"} and len(page.texts("#shelf li")) == 2


def test_a_lost_server_is_named_and_its_restart_loses_nothing(page):
    arguments = "--players", 2, "--moves", "r4c4"
    with Served(*arguments) as first:
        page.driver.get(first.address)
        page.settle()
        page.press("a")
        page.click("r1c1")
    page.find("r9c9").click()
    page.wait("trouble", "The server does not answer")
    with Served(*arguments, port=first.port):
        assert page.pieces() == {"r4c4": "1", "r1c1": "2", "r9c9": "1"} and not page.text("trouble")
        page.driver.refresh()
        assert len(page.pieces()) == 3


def test_every_tab_fits_a_phone_and_is_all_chinese(page):
    page.paste("game: pasture\nmoves: r1c1:metal")
    set_width(page.driver, 360)
    page.click("lang")
    for tab in page.ids('[role="tab"]'):
        page.click(tab)
        page.script("for (const fold of document.querySelectorAll('details')) fold.open = true")
        assert page.script("return document.documentElement.scrollWidth") <= 360
        assert page.find("r15c15").rect["x"] + page.find("r15c15").rect["width"] <= 360
        assert set(re.findall(r"[A-Za-z]{3,}", page.text("app"))) <= {
            "English",
            "SVG",
            "HTML",
            "Home",
            "End",
            "Esc",
        }


def test_cells_are_blocked_and_shapes_set_in_either_language(page):
    page.click("tab-setup")
    page.fill("set-players", 2)
    page.settle()
    page.click("r5c5", "blocker", "r5c5", "r1c1", "r9c9", "r9c9", "#settings summary")
    assert page.pieces() == {} and page.find("set-blocked").get_attribute("value") == "r5c5 r1c1"
    page.fill("set-blocked", "r5c5, r10c1")
    page.wait("faults", "r10c1")
    for name, value in {"set-blocked": "r5c5", "set-shapes": "X../..X", "set-raid_size": 1}.items():
        page.fill(name, value)
        page.settle()
    page.wait("faults", "The setting raid_size has no effect")
    assert page.texts("#board-key li") == ["blocked cell", "winning shape"]
    page.click("lang")
    page.wait("faults", "掠夺枚数")
    assert page.texts("#board-key li") == ["禁格", "获胜形状"]
    assert page.texts("#set-game option")[:3] == ["简单数独三子棋", "复杂数独三子棋", "牧羊圈地博弈"]

    page.click("begin", "r5c5")
    page.wait("why", "禁格")
    assert len(page.ids(".legal")) == 80 and len(page.ids("#board .blocked")) == 1
    page.click("r3c3", "r9c9", "r4c5")
    assert page.text("state") == "1 号获胜。" and len(page.ids("#board .won")) == 2


def test_pieces_and_moves_change_with_the_language(page):
    page.paste("game: pasture\nsize: 9\nplayers: 2\nmoves: r1c1:metal r5c5:water")
    page.click("lang")
    assert page.pieces() == {"r1c1": "1金", "r5c5": "2水"} and page.moves() == ["r1c1:金", "r5c5:水"]
    assert {"1金", "2水"} <= set(page.texts("#board text"))
    page.click("lang")
    assert page.pieces() == {"r1c1": "1m", "r5c5": "2a"} and page.moves() == ["r1c1:metal", "r5c5:water"]
    page.paste(f"{ROW}1 1 2 2 2 2")
    page.click("r1c2", "lang")
    assert page.moves() == ["收回r1c2"]
