"""The page, from a local file, in a real browser."""

import random

import pytest

from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.render.drawing import CELL, GUTTER
from huandoku.render.language import Voice
from huandoku.render.page import html
from huandoku.render.signs import piece_label, standing
from huandoku.solver.answer import Reason, Value
from huandoku.solver.budget import Budget
from huandoku.solver.players.simulation import Simulation
from support.chromium import chromium, needs_chromium, set_width
from support.games import random_game

pytestmark = [pytest.mark.slow, needs_chromium]

#: What the page shows: each piece's centre and label, the struck pieces, and the seats.
READ_PAGE = """
const all = (selector) => [...document.querySelectorAll(selector)];
const place = (g) => g.transform.baseVal[0].matrix;
return [
  all("#pieces .piece").map((g) => [place(g).e, place(g).f, g.textContent]),
  all("#pieces .strike").length,
  all("#seats li span").map((span) => span.textContent),
];
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as driver:
        yield driver


@pytest.fixture
def open_page(browser, tmp_path):
    def load(position, width=1200, **marks):
        path = tmp_path / "page.html"
        path.write_text(html(position, **marks), encoding="utf-8")
        set_width(browser, width)
        browser.get(path.as_uri())
        return browser

    yield load
    assert browser.get_log("browser") == []
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0


def assert_shows(page, position):
    rules = position.rules
    pieces, struck, seats = page.execute_script(READ_PAGE)
    drawn = {(y - GUTTER) // CELL * rules.columns + (x - GUTTER) // CELL: text for x, y, text in pieces}
    assert drawn == {cell: piece_label(rules, piece) for cell, piece in position.pieces().items()}
    assert struck == sum(position.cells(seat).bit_count() for seat in position.doomed)
    assert seats == [standing(position, seat) for seat in rules.seats]


def press(page, key):
    from selenium.webdriver import ActionChains, Keys

    ActionChains(page, duration=0).send_keys(getattr(Keys, key)).perform()


def test_buttons_keys_and_the_list_step_through_a_game_with_clears(open_page):
    positions, moves = random_game(random.Random(3), preset("suits", 6), 200)
    assert {"out", "clear"} <= {move.kind for move in moves}
    page = open_page(positions[5], variation=moves[5:])
    assert_shows(page, positions[5])
    for button, ply in [
        ("previous", 5),
        ("next", 6),
        ("next", 7),
        ("previous", 6),
        ("last", -1),
        ("first", 5),
    ]:
        page.find_element("id", button).click()
        assert_shows(page, positions[ply])
    for position in positions[6:]:
        press(page, "ARROW_RIGHT")
        assert_shows(page, position)
    for key, ply in [("ARROW_RIGHT", -1), ("ARROW_LEFT", -2), ("HOME", 5), ("END", -1)]:
        press(page, key)
        assert_shows(page, positions[ply])
    page.find_elements("css selector", "#moves button")[2].click()
    assert_shows(page, positions[8])
    assert (
        f"Move 3 of {len(moves) - 5}: seat {positions[7].turn}, {moves[7]}."
        in page.find_element("id", "state").text
    )


def test_thousands_of_plies_with_raids_fit_a_phone(open_page):
    rules = preset("pasture")
    game = Simulation(Position.start(rules), ("random",) * 9, max_plies=3000).game(0, Budget(None))
    first_raid = next(ply for ply, move in enumerate(game.moves) if move.kind == "raid")
    page = open_page(game.start, 360, variation=game.moves, caption="long" * 100)
    assert len(page.page_source) < 300_000
    page.execute_script(f"slider.value = {first_raid}; slider.dispatchEvent(new Event('input'))")
    assert_shows(page, game.earlier[first_raid])
    page.find_element("id", "next").click()
    assert_shows(page, game.earlier[first_raid + 1])
    press(page, "END")
    assert_shows(page, game.position)
    assert page.execute_script("return document.documentElement.scrollWidth") <= 360
    assert page.find_element("id", "next").size["height"] >= 44


def test_marks_belong_to_the_first_position_and_words_stay_text(open_page):
    positions, moves = random_game(random.Random(1), preset("simple", 4, players=2), 3)
    words = "</title></script><script>document.title = 1</script> <b>$game</b> & 数独"
    values = dict.fromkeys(positions[0].legal_moves(), Value(2, 3))
    page = open_page(
        positions[0], variation=moves, values=values, reasons=[Reason(words, (5,))], caption=words
    )
    assert page.title == page.find_element("tag name", "h1").text == words
    assert page.find_element("css selector", "#reasons span").text == words
    layers = page.find_elements("class name", "at-start")
    assert [layer.is_displayed() for layer in layers] == [True, True]
    press(page, "ARROW_RIGHT")
    assert [layer.is_displayed() for layer in layers] == [False, False]


def test_a_doomed_seat_with_a_name_is_crossed_out(open_page):
    position = next(p for p in random_game(random.Random(3), preset("simple", 4), 200)[0] if p.doomed)
    page = open_page(position, voice=Voice("zh", "甲乙丙丁"))
    assert (
        page.execute_script(READ_PAGE)[1] == sum(position.cells(s).bit_count() for s in position.doomed) > 0
    )


def test_a_position_alone_has_no_controls(open_page):
    position = random_game(random.Random(2), preset("simple"), 20)[0][-1]
    page = open_page(position)
    assert_shows(page, position)
    assert not page.find_element("id", "controls").is_displayed()
