"""In a real browser: the forms start from what people mean, and what they bring is in view."""

import json
from pathlib import Path

import pytest

import huandoku
from huandoku.formats.rules_file import read_rules_file
from support.board import Served, until
from support.chromium import needs_chromium, set_width
from support.files import setup_of

pytestmark = [pytest.mark.slow, needs_chromium]

JIGSAW = "regions: aaabb aabbb cccdd ccddd eeeee\n"
TWO_IN_A_ROW = "1 . . . 1\n. . . . .\n. . 2 . .\n. . . . .\n. . . . .\n"


def players(page, count=9):
    return [page.value(f"player-{seat}") for seat in range(1, count + 1)]


def test_a_new_game_seats_one_person_against_eight(page):
    page.click("new", "one-person", "begin")
    assert players(page) == ["", *["strong"] * 8]

    page.click("new")
    page.fill("set-size", 4)
    page.settle()
    page.fill("strength", "random")
    page.fill("set-game", "pasture")
    page.settle()
    page.click("#each-seat summary")
    page.fill("set-player-5", "")
    page.click("begin")
    assert players(page) == ["", *["random"] * 3, "", *["random"] * 4]

    page.click("new", "one-person")
    page.fill("your-seat", 2)
    page.click("begin")
    until(page.moves)
    assert players(page) == ["random", "", *["random"] * 7] and "Seat 2" in page.wait("state", "2").text


@pytest.mark.parametrize("game", ["simple", "suits", "pasture"])
def test_a_new_game_can_be_a_decisive_example(page, game, tmp_path):
    page.click("new")
    page.fill("set-game", f"{game}-decisive")
    page.settle()
    page.wait("decisive", "mostly has a winner")
    page.click("people-only", "begin")
    example = read_rules_file(str(Path(__file__).parents[2] / "examples" / f"{game}-decisive.toml"))
    saved = setup_of(page.save("position", tmp_path).read_bytes())
    assert saved.position.rules == huandoku.parse(**example).rules

    page.click("new")
    assert page.value("set-game") == f"{game}-decisive"
    page.fill("set-players", 8)
    page.settle()
    assert not page.ids("#decisive")


@pytest.mark.parametrize("window", [(1366, 657), (390, 844)])
def test_the_form_a_fault_and_an_answer_come_into_view(page, window):
    set_width(page.driver, *window)
    page.click("new")
    page.wait_in_view("begin")
    page.click("#settings summary", "set-blocked")
    page.script("scrollTo(0, document.body.scrollHeight)")
    page.fill("set-box-0", 2)
    page.wait_in_view("#faults, #first-fault", "does not tile")
    page.fill("set-box-0", 3)
    page.settle()
    page.click("r1c1", "r1c2", "r1c3", "r2c1")
    page.wait_in_view("#faults, #first-fault", "pieces in row 1")
    page.click("r1c2", "r1c3", "r2c1")
    page.fill("within", 1)
    page.click("verify")
    page.wait_in_view("#answer .verdict", "Unsolvable")
    page.fill("within", "")
    page.fill("side", "everyone")
    page.click("begin", "tab-ask", "ask")
    page.wait_in_view("#answer .verdict", "can still win")
    page.click(".variation .ply")
    page.wait_in_view("board")


def test_the_side_follows_the_goal_and_the_player(page):
    def after(**changes):
        for name, value in changes.items():
            page.fill(name, value)
        team = [int(name.removeprefix("side-")) for name in page.ids('[id^="side-"]:checked')]
        return int(page.value("player")), team or page.value("side")

    page.click("tab-ask")
    assert after(within=1) == (1, "everyone")
    page.click("tab-setup")
    assert after() == after(within=2) == (1, "self")
    assert after(goal="eliminated") == (2, "others")
    assert after(goal="win") == (1, "self")
    assert after(goal="eliminated", side="seats") == (2, [1])
    page.click("side-3", "side-4")
    assert after(player=3) == (3, [1, 4])
    assert after(goal="win") == (3, [1, 3, 4])
    assert after(player=5) == (5, [1, 4, 5])
    assert after(goal="eliminated") == (5, [1, 4])
    assert after(side="others", goal="win") == (5, "self")

    page.click("tab-ask", "verify")
    page.wait("answer", "whatever the others do")
    assert after() == (1, "self") and after(goal="eliminated") == (1, "others")
    assert after(side="everyone", goal="win", within=3) == (1, "everyone")


def test_changed_rules_are_not_called_by_a_presets_name(page):
    page.paste("players: 3")
    page.paste("game: suits\nrevival: never")
    page.paste(JIGSAW + ". . . . .\n" * 5)
    page.click("tab-keep")
    names = [text.split(",")[0] for text in page.texts("#shelf .link")]
    assert names == ["Simple jigsaw 5×5", "Suits variant 9×9", "Simple 9×9"]
    page.click("tab-setup", "r1c1")
    assert page.texts(".preset option:checked") == ["Simple jigsaw", "5×5"]
    page.fill("set-game", "simple")
    page.wait("drafts", "Simple jigsaw 5×5")
    assert page.texts(".preset option:checked") == ["Simple", "9×9"]


def test_an_illegal_file_is_mended_with_nothing_lost(page, tmp_path):
    keys = (
        f"{JIGSAW}id: x\nnote: 周五\nnames: A, B, C, D, E\ncomputers: person person person person greedy\n"
        "goal: eliminated\nplayer: 2\nside: 1 3\nwithin: 2\nwhere: won(1)\nleast: pieces()\n"
    )
    text = f"{keys}moves: r5c5\nside_lines: 1. r5c4\n{TWO_IN_A_ROW}"
    page.click("tab-keep")
    page.fill("pasted", text)
    page.click("open-text")
    page.wait("faults", "2 pieces in row 1")
    page.reload()
    assert page.ids(".cause") == ["r1c1", "r1c5"]
    page.click("r1c1", "r1c5")
    page.wait("faults", "choose the seat to move")
    page.click("r1c1")
    assert page.ids("[name=turn]:checked") == ["turn-3"]
    page.click("begin")
    saved = page.save("record", tmp_path).read_text(encoding="utf-8")
    assert setup_of(saved) == setup_of(text.replace("1 . . . 1", "1 . . . ."))


def test_a_listed_diagram_with_an_unsettled_turn_is_mended_and_keeps_its_question(page):
    rows = ["1 . . .", ". . 1 .", ". . . .", ". . . ."]
    page.click("tab-keep")
    page.fill("pasted", json.dumps([{"players": 2}, {"board": rows, "player": 3}]))
    page.click("open-text", "#listing .mend")
    page.wait("faults", "choose the seat to move")
    page.click("turn-2", "begin", "tab-ask")
    assert (page.value("player"), page.value("side"), page.text("state")) == (
        "3",
        "everyone",
        "Seat 2 to move.",
    )


def test_a_piece_that_is_not_of_the_game_is_a_fault_until_it_is_replaced_or_fits(page):
    page.click("tab-keep")
    page.fill("pasted", "game: simple\nplayers: 2\nturn: 1\n3 . . .\n. . 1r .\n. . . .\n. . . 2")
    page.click("open-text")
    page.wait("faults", "is a piece of seat 3")
    assert page.ids(".cause") == ["r1c1", "r2c3"] and "has a suit" in page.text("faults")
    page.click("r2c3")
    page.fill("set-players", 3)
    page.wait("faults", "legal")
    assert page.pieces() == {"r1c1": "3", "r2c3": "1", "r4c4": "2"}


def test_an_illegal_file_on_the_command_line_opens_in_set_up(page, tmp_path):
    (path := tmp_path / "bad.txt").write_text(f"{JIGSAW}turn: 2\n{TWO_IN_A_ROW}moves: r1c1")
    with Served(path) as served:
        page.driver.get(served.address)
        page.wait("faults", "2 pieces in row 1")
        page.click("r1c5")
        page.wait("faults", "r1c1, is not legal")
        page.click("drop-moves")
        assert page.ids("[name=turn]:checked") == ["turn-2"] and page.find("begin").is_enabled()
        page.driver.get("about:blank")
