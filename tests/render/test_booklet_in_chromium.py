"""The booklet, from a local file, in a real browser."""

import base64
import json
import re

import pytest

from huandoku.api.booklet import booklet
from huandoku.api.positions import parse_setup
from huandoku.game.moves import parse_move
from huandoku.render.drawing import CELL, GUTTER
from huandoku.render.signs import piece_label, standing
from support.chromium import chromium, needs_chromium, set_width
from support.oracle import truth

pytestmark = [pytest.mark.slow, needs_chromium]

WORDS = "</title></script><script>document.title = 1</script> <b>$data</b> & 数独"
PUZZLES = {
    "simple": {"size": 6, "players": 2, "moves": "r2c3 r6c3 r3c6", "within": 2},
    "suits": {
        "game": "suits",
        "size": 6,
        "players": 4,
        "goal": "eliminated",
        "player": 2,
        "side": [1, 3, 4],
        "within": 3,
        "moves": "r5c5:paper r1c4:scissors r3c1:paper r4c5:scissors r4c4:scissors r2c3:scissors "
        "r1c3:paper r2c1:paper r6c2:rock r6c6:rock r4c6:rock r1c6:paper r3c3:scissors "
        "r4c2:rock",
    },
    "pasture": {
        "game": "pasture",
        "size": 4,
        "players": 3,
        "goal": "eliminated",
        "player": 3,
        "side": [1, 2],
        "within": 2,
        "moves": "r4c4:wood r3c2:metal r2c3:wood r1c1:wood r4c3:metal r2c1:metal r1c4:metal back:r4c3 "
        "r4c3:metal back:r1c4 r1c4:metal back:r4c3 back:r1c1 r1c1:wood r4c3:metal",
    },
}

#: Click these cells and the named choice, read the card, and take the move back unless it is to be kept.
PLAY = """
const [card, cells, move, keep] = arguments, all = (selector) => [...card.querySelectorAll(selector)];
for (const cell of cells) all(".cells button")[cell].click();
all(".choices button").find((button) => button.textContent === move)?.click();
const shown = [
  card.dataset.state,
  all(".record li").map((item) => item.lastChild.textContent),
  all("use").map((use) => [use.x.baseVal.value, use.y.baseVal.value, use.getAttribute("href")]),
  all(".on-screen .seats span").map((span) => span.textContent),
];
if (!keep) all(".controls button")[0].click();
return shown;
"""


@pytest.fixture(scope="module")
def browser():
    with chromium("--force-prefers-reduced-motion") as driver:
        yield driver


@pytest.fixture
def open_booklet(browser, tmp_path):
    def load(puzzles, width=1200, **options):
        made = booklet([parse_setup(json.dumps(keys)) for keys in puzzles], seconds=None, **options)
        assert not made.left_out
        (path := tmp_path / "book.html").write_text(made.html, encoding="utf-8")
        set_width(browser, width)
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "screen"})
        browser.get(path.as_uri())
        return browser.find_elements("tag name", "article")

    yield load
    assert browser.get_log("browser") == []
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0


@pytest.mark.parametrize("game", PUZZLES)
def test_every_legal_move_on_the_way_to_the_goal_is_answered_by_the_rules(browser, open_booklet, game):
    (card,) = open_booklet([PUZZLES[game]])
    setup = parse_setup(json.dumps(PUZZLES[game]))
    rules, kinds = setup.position.rules, set()

    def play(position, question, move, keep=False):
        state, record, marks, seats = browser.execute_script(PLAY, card, move.cells, move.text, keep)
        assert (state == "wrong") != truth(position.after(move), question.after_turn(position.turn), 10**6)
        assert record[: len(played) + 1] == [*played, move.text]
        for ply in (parse_move(rules, text) for text in record[len(played) :]):
            assert position.is_legal(ply)
            kinds.add(ply.kind)
            position, question = position.after(ply), question.after_turn(position.turn)
        drawn = {
            ((y - GUTTER) // CELL * rules.columns + (x - GUTTER) // CELL, name)
            for x, y, name in marks
            if name != "#ring"
        }
        pieces = position.pieces().items()
        assert drawn == {(cell, f"#piece-{piece_label(rules, piece)}") for cell, piece in pieces} | {
            (cell, "#strike") for cell, piece in pieces if piece.seat in position.doomed
        }
        assert seats == [standing(position, seat) for seat in rules.seats]
        assert (state == "solved") == question.holds(position)
        return state, record, position, question

    state, played, position, question = "right", [], setup.position, setup.puzzle()[0]
    while state != "solved":
        right = [
            move
            for move in position.legal_moves()
            if play(position, question, move)[0] in ("right", "solved")
        ]
        state, played, position, question = play(position, question, right[0], keep=True)
    assert kinds >= {"simple": {"place"}, "suits": {"place", "out"}, "pasture": {"raid"}}[game]


def test_a_phone_with_a_keyboard(browser, open_booklet):
    from selenium.webdriver import ActionChains, Keys

    def press(*keys):
        ActionChains(browser, duration=0).send_keys(*keys).perform()
        return card.get_attribute("data-state"), card.find_element("class name", "says").text

    card, *_ = open_booklet([keys | {"note": "long" * 100} for keys in PUZZLES.values()], 360, lang="zh")
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
    assert min(button.size["height"] for button in card.find_elements("tag name", "button")) >= 44
    assert press(Keys.TAB, Keys.TAB, Keys.ENTER)[0] == "wrong"
    assert press(Keys.TAB, Keys.ENTER)[0] == "open"
    card.find_element("css selector", "[aria-label=r6c1]").click()
    assert press() == ("open", "这一格不能下。")
    assert press(Keys.UP, Keys.RIGHT * 3, Keys.ENTER) == ("right", "正确。 轮到 2 号。2 号还剩 1 轮。")
    point = (
        "r5c4 之后，2 号威胁在 r4c5 获胜；就此时的盘面而言，守方无人能占 r4c5（1 号在第 4 宫已有 1 枚棋子）。"
    )
    assert press(Keys.TAB * 3, Keys.ENTER) == ("solved", f"解出来了！{point}")


def test_words_stay_text(browser, open_booklet):
    (card,) = open_booklet(
        [PUZZLES["simple"] | {"id": WORDS, "note": WORDS, "names": ["<i>", "</script>"]}], title=WORDS
    )
    assert (
        browser.title
        == browser.find_element("tag name", "h1").text
        == card.find_element("class name", "note").text
        == WORDS
    )
    assert WORDS in card.find_element("tag name", "h2").text
    assert card.find_element("class name", "says").text.startswith("</script> to move.")


def test_print_has_the_first_positions_several_to_a_page_and_the_solutions_last(browser, open_booklet):
    def shown():
        selectors = "#rules li", "#solutions p", "g.start", "g.on-screen", ".controls"
        return [browser.find_element("css selector", selector).is_displayed() for selector in selectors]

    card, *_ = open_booklet([PUZZLES["simple"]] * 8)
    card.find_elements("css selector", ".controls button")[2].click()
    assert shown() == [False, False, False, True, True]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    assert shown() == [True, True, True, False, False]
    assert browser.find_element("css selector", "#solutions h3").text == "Puzzle 1: r5c4!"
    printed = base64.b64decode(browser.execute_cdp_cmd("Page.printToPDF", {})["data"])
    assert len(re.findall(rb"/Type /Page\b", printed)) == 3
