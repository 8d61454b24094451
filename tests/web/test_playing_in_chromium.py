"""One person against computer seats, in a real browser: what is said, and what is in view."""

import pytest

import huandoku
from support.board import until
from support.chromium import needs_chromium, set_width

pytestmark = [pytest.mark.slow, needs_chromium]

LAPTOP, PHONE = (1366, 657), (390, 844)
AGAINST_EIGHT = "computers: person" + " random" * 8
#: Seat 1 cannot win from move 41 on. Its r2c5, move 55, leaves it no open cell.
GAME = (
    "r4c4 r2c6 r4c5 r2c4 r5c6 r3c5 r5c4 r6c5 r5c7 r7c6 r3c7 r2c7 r4c8 r4c7 r7c7 r3c6 r8c3 r3c8 "
    "r9c2 r7c4 r6c2 r8c6 r6c3 r8c4 r7c5 r2c8 r9c9 r1c8 r1c2 r3c1 r9c7 r1c1 r6c6 r6c9 r7c9 r7c3 "
    "r5c3 r6c1 r1c4 r7c1 r8c9 r1c3 r8c2 r1c6 r2c1 r8c7 r9c3 r9c6 r3c2 r9c4 r4c9 r9c8 r4c1 r8c5 "
    "r2c5 r5c5 r5c9 r1c9 r7c2 r5c1 r4c3 out r6c4"
)
#: Seat 1 is stuck with one piece on a full row.
LAST_PIECE = "game: pasture\nrows: 1\ncolumns: 4\nbox: 1 1\nsuits: none\nplayers: 2\nnumber_limit: 4 4 4\n"
#: Seat 1 lets a win go at move 7, and seat 3's blunders give it one at moves 6 and 9.
TWO_CHANCES = (
    "players: 3\ncomputers: random random person\nmoves: r3c5 r1c9 r9c1 r4c4 r2c1 r7c6 r9c9 r8c2 r1c3 r5c3"
)

IS_IN_VIEW = """
const [element] = arguments, {left, right, top, bottom} = element.getBoundingClientRect();
return [top + 4, bottom - 4].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
"""


def in_view(page, *names):
    return all(page.script(IS_IN_VIEW, page.find(name)) for name in names)


def after(count):
    return f"{AGAINST_EIGHT}\nmoves: {' '.join(GAME.split()[:count])}"


def test_play_waits_where_the_person_is_doomed_and_says_why(page):
    page.paste(after(63))
    assert set(page.ids("#board .filled")) == set(GAME.split()[55:]) - {"out"}
    page.click("forced")
    page.wait("go-on")
    assert page.text("news") == (
        "Move 64 Seat 1 has no open cell, and is doomed. It has been stuck since its own r2c5 (move 55). "
        "Its pieces are cleared on its next turn."
    )
    page.reload()
    page.click("r8c8", "lang")
    for size in (LAPTOP, PHONE):
        set_width(page.driver, *size)
        until(lambda: in_view(page, "board", "go-on", "news", "#record [aria-current]"))
    assert len(page.moves()) == 64 and "待清空" in page.text("news")
    page.click("go-on")
    page.wait("news", "1 号的棋子被清空")
    assert page.ids("#go-on") and len(page.moves()) == 73 and "r4c4" in page.ids("#board .emptied")


def test_a_take_back_that_puts_a_seat_out_is_warned_of_and_confirmed(page):
    page.paste(f"{LAST_PIECE}turn: 1\n1 2 2 2")
    assert "puts it out of the game" in page.text("warning")
    page.click("r1c1")
    assert page.moves() == []
    page.click("leave")
    assert page.text("news") == "Move 1 Seat 1 takes back its last piece, and is out of the game."


def test_a_raid_is_told_and_the_cells_that_it_emptied_are_marked(page):
    page.paste(f"{LAST_PIECE}computers: random person\nturn: 1\nstreak: 2 0\n1 1 2 2")
    page.click("resume")
    page.wait("news", "Seat 1 raids seat 2's pieces on r1c3 and r1c4.")
    assert page.ids("#board .emptied") == page.ids(".legal") == ["r1c3", "r1c4"]


def test_a_seat_that_cannot_win_sees_its_open_cells_and_what_each_move_does(page):
    page.paste(after(45))
    legal = page.ids(".legal")
    page.press("a")
    page.wait("headline", "Seat 1 can no longer win")
    until(lambda: not page.texts(".working"))
    assert page.ids(".ranked") == legal and set(page.texts("#ranking .play b")) == set(legal)
    assert page.texts("#ranking .shared") == [
        "After these: nobody can force a win; seat 1 can no longer win."
    ]
    page.click("#ranking li:last-child .fold")
    move = page.texts("#ranking .play b")[-1]
    room = huandoku.parse(moves=[*GAME.split()[:45], move]).placeable(1).bit_count()
    page.wait("#ranking li:last-child .effects", f"It leaves seat 1 with {room or 'no'} open cell")
    assert f"{room} open cell" in page.text("#ranking li:last-child .play")
    page.click("r4c1")
    for size in (LAPTOP, PHONE):
        set_width(page.driver, *size)
        page.wait("why", "Seat 1 already has a piece in row 4.")
        assert in_view(page, "board", "why")


def test_a_review_tells_the_chosen_story_and_outlasts_a_reload(page):
    set_width(page.driver, *PHONE)
    page.paste(TWO_CHANCES)
    page.click("tab-review", "review")
    page.wait("result")
    until(lambda: not page.texts(".working"))
    assert in_view(page, "result", ".point")
    assert page.value("teller") == "3" and "Seat 3's chances" in page.text("result")
    page.fill("teller", 0)
    titles = page.texts(".point")
    assert titles[0].startswith("Move 9, seat 3") and page.texts("#points h2")[0] == "The decisive moment"
    page.reload()
    assert page.texts(".point") == titles and not page.texts(".working")
    page.press("HOME")
    for number in sorted(int(title.split()[1].rstrip(",")) for title in titles):
        page.press("n")
        assert page.text("#points [aria-current] .point").startswith(f"Move {number},")
    page.script("arguments[0].scrollIntoView()", page.find(".retry"))
    page.click(".retry")
    assert in_view(page, "board", "retry")


def test_a_fair_game_stays_fair_in_a_new_visit(page):
    page.paste(after(9))
    page.press("a", "a")
    page.script("sessionStorage.clear()")
    page.reload()
    assert len(page.moves()) == 9 and not page.find("show-analysis").is_selected()
