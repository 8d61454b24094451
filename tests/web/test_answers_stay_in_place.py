"""In a real browser: what is said of a position or a question shows with no other, and who may move."""

import pytest

from support.board import until
from support.chromium import needs_chromium

pytestmark = [pytest.mark.slow, needs_chromium]

BLUNDER = "players: 3\nmoves: r3c5 r1c9 r9c1 r4c4 r2c1 r7c6 r5c3"
THREAT = "players: 2\nmoves: r3c5 r1c1 r4c4 r9c9"
#: One seat puts a piece down and takes it back. Its next r1c2 makes that position for the third time.
ENDLESS = (
    "game: pasture\nplayers: 1\nrows: 1\ncolumns: 2\nbox: 1 1\npieces: 3\nsuits: none\n"
    "moves: r1c1 r1c2 back:r1c2 r1c2 back:r1c2"
)


def test_a_verdict_goes_with_its_question_and_the_form_counts(page):
    page.paste(f"{THREAT}\nwithin: 1")
    for tab in ("tab-ask", "tab-setup"):
        page.click(tab)
        for name, other, usual in [("key", "r2c6", ""), ("side", "everyone", "self"), ("within", 2, 1)]:
            page.click("verify")
            page.wait("answer", "Sound")
            page.fill(name, other)
            assert not page.texts("answer")
            page.fill(name, usual)
    page.click("verify")
    page.wait("answer", "Sound")
    page.fill("within", 2)
    page.click("begin", "tab-ask")
    assert page.value("within") == "2" and not page.texts("answer")
    page.click("verify")
    page.wait("answer", "Short")


def test_the_verdict_on_a_draft_does_not_pass_to_the_next_draft(page):
    page.paste(f"{THREAT}\nwithin: 1")
    page.click("tab-setup", "verify")
    page.wait("answer", "Sound")
    page.click("tab-analysis", "previous", "previous", "tab-setup")
    assert len(page.pieces()) == 2 and not page.texts("answer")


def test_an_answer_shows_only_at_its_position_and_along_its_variation(page):
    page.paste("players: 2\nmoves: r4c4")
    page.click("tab-ask")
    page.fill("side", "self")
    page.click("ask")
    page.wait("answer", "Seat 2 can")
    page.click(".variation .ply")
    assert page.texts("answer")
    page.click("leave-line", "previous")
    assert not page.texts("answer")
    page.click("r4c5")
    assert not page.texts("answer") and "After move" not in page.text("tabs")
    page.click("to-question")
    assert page.pieces() == {"r4c4": "1"} and "Seat 2 can" in page.text("answer")
    page.fill("name-2", "Ann")
    assert not page.texts("answer")


def test_a_review_and_a_retry_show_only_on_their_line(page):
    page.paste(BLUNDER)
    page.click("tab-review", "review")
    page.wait("#points .retry")
    until(lambda: not page.texts(".working"))
    page.click("previous", "previous", "r8c8")
    assert not page.texts("#result, #graph, #points")
    page.press("p")
    assert "r8c8" in page.pieces()
    page.click("to-review", ".retry", "r5c3")
    page.wait("retry", "r5c3 is no mistake")
    page.click("previous")
    assert not page.texts("retry") and "Seat 1 won" in page.text("result")


def test_the_review_of_a_side_line_keeps_the_board_on_it_until_another_is_chosen(page):
    page.paste("players: 2\nmoves: r3c5 r1c1 r9c2\nside_lines: 3. r4c4 r9c9 r5c3")
    page.click(".side .ply", "tab-review", "review")
    page.wait("result", "Seat 1 won")
    page.click("first")
    assert "Seat 1 won" in page.text("result")
    page.click("last")
    assert page.text("state") == "Seat 1 has won."
    page.click("#record .ply")
    assert not page.texts("result")
    page.click("last")
    assert "r9c2" in page.pieces()


def test_a_move_typed_while_computer_seats_move_is_refused(page):
    page.paste("game: pasture\ncomputers: " + "random " * 9)
    page.click("resume")
    page.type_move("15 15 earth")
    page.wait("trouble", "“15 15 earth” was not played")
    count = len(page.moves())
    until(lambda: len(page.moves()) > count)
    assert page.value("typed") == "15 15 earth" and page.text("trouble")
    page.script("document.getElementById('new').click()")
    assert page.value("set-game") == "pasture"


def test_a_third_repetition_is_over_everywhere(page):
    page.paste(ENDLESS)
    page.click("show-analysis")
    page.wait("#ranking li")
    page.type_move("1 2")
    page.wait("headline", "third time: nobody wins")
    assert not page.texts("#ranking li, .outlook, .working, .liftable")
    page.type_move("back 1 2")
    page.wait("trouble", "the game is over")
    page.click("r1c2")
    page.wait("why", "the game is over")
    page.click("tab-ask")
    page.fill("within", 1)
    for name in ("ask", "solve", "verify"):
        page.click(name)
        page.wait("answer", "the game is over")
    page.click("tab-review", "review")
    page.wait("result", "Nobody won: after move 6 the position stood for the third time.")
    page.click("lang")
    assert len(page.moves()) == 6 and "第三次出现" in page.text("result")
