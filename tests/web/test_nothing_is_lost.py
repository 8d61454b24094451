"""In a real browser: games, drafts and questions outlast tabs, reloads and files."""

import json
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from huandoku.cli.main import huandoku as group
from support.board import until
from support.chromium import needs_chromium

pytestmark = [pytest.mark.slow, needs_chromium]

PUZZLE = {"r3c5": "1", "r4c4": "1", "r1c1": "2", "r9c9": "2"}


def answer(*words):
    return json.loads(CliRunner().invoke(group, [*map(str, words), "--json"], catch_exceptions=False).stdout)


@contextmanager
def another_tab(page, *, is_duplicate=False):
    """A duplicate starts with a copy of this tab's session storage."""
    driver = page.driver
    first, address = driver.current_window_handle, driver.current_url
    session = (
        page.script("return {...sessionStorage}") if is_duplicate else {"huandoku:tab": '{"isFair": true}'}
    )
    driver.switch_to.new_window("tab")
    try:
        driver.get(f"{address}icon.svg")
        page.script("Object.assign(sessionStorage, arguments[0])", session)
        driver.get(address)
        page.settle()
        yield
    finally:
        driver.close()
        driver.switch_to.window(first)


def close_and_come_back(page):
    address = page.driver.current_url
    page.driver.get(f"{address}icon.svg")
    page.script("sessionStorage.setItem('huandoku:tab', '{\"isFair\": true}')")
    page.driver.get(address)
    page.settle()


def set_up_puzzle(page):
    page.click("new")
    page.fill("set-players", 2)
    page.settle()
    page.click("r3c5", "r4c4", "brush-2", "r1c1", "r9c9")
    for name, value in {
        "side": "self",
        "within": 1,
        "key": "r5c3",
        "set-id": "p1",
        "set-note": "白先",
    }.items():
        page.fill(name, value)


def assert_puzzle(page):
    page.wait('#r9c9[aria-label^="r9c9, 2"]')
    assert page.pieces() == PUZZLE
    fields = ("set-players", "side", "within", "key", "set-id", "set-note")
    assert [page.value(name) for name in fields] == ["2", "self", "1", "r5c3", "p1", "白先"]


@pytest.mark.parametrize("is_duplicate", [False, True])
def test_no_tab_changes_the_kept_game_of_another(page, is_duplicate):
    page.click("r4c4", "r1c1", "previous", "r2c2")
    with another_tab(page, is_duplicate=is_duplicate):
        page.click("prune", "tab-keep")
        page.script("window.confirm = () => true")
        page.click("#shelf li:last-child > button:last-child")
        page.wait("trouble", "Another tab has that open")
    close_and_come_back(page)
    page.click("tab-keep")
    assert page.moves(".side .ply") == [] and "1 side line" in page.text("#shelf li:last-child")
    page.click("#shelf li:last-child .link")
    assert (page.moves(), page.moves(".side .ply")) == (["r4c4", "r1c1"], ["r2c2"])


def test_a_game_that_is_taken_up_again_stays_one_game_and_its_deletions_come_back(page):
    page.click("r4c4")
    page.reload()
    page.click("r1c1")
    close_and_come_back(page)
    page.click("previous", "r2c2", "prune", "next", "undo", "undo", "tab-keep")
    assert page.moves() == [] and len(page.texts("#shelf li")) == 1
    page.click("restore")
    assert (page.moves(), page.moves(".side .ply")) == (["r4c4", "r1c1"], ["r2c2"])


def test_the_draft_on_screen_is_saved_and_has_the_same_verdict(page, tmp_path):
    page.click("r5c5")
    set_up_puzzle(page)
    page.click("verify")
    page.wait("answer", "Sound")
    for kind in ("position", "record"):
        saved = page.save(kind, tmp_path)
        assert page.pieces() == PUZZLE and "note: 白先" in saved.read_text(encoding="utf-8")
        assert answer("verify", saved).items() >= {"verdict": "sound", "id": "p1"}.items()

    page.paste(saved.read_text(encoding="utf-8"))
    page.click("tab-setup")
    assert_puzzle(page)
    page.fill("within", 2)
    page.click("verify")
    page.wait("answer", "Short")
    assert (
        answer("verify", page.save("position", tmp_path)).items() >= {"verdict": "short", "id": "p1"}.items()
    )

    page.click("brush-1", "r3c9", "save-position")
    page.wait("trouble", "The draft cannot be saved yet: seat 1 has 2 pieces in row 3")


def test_a_question_is_kept_with_its_game_and_saved_without_a_bound_too(page, tmp_path):
    page.click("r4c4", "tab-ask")
    page.fill("player", 7)
    page.fill("goal", "eliminated")
    close_and_come_back(page)
    page.click("tab-ask")
    assert (page.value("player"), page.value("goal")) == ("7", "eliminated")
    for kind in ("position", "record"):
        assert (
            answer("show", page.save(kind, tmp_path)).items() >= {"player": 7, "goal": "eliminated"}.items()
        )


def test_a_draft_and_its_question_outlast_whatever_replaces_them(page):
    set_up_puzzle(page)
    page.reload()
    assert_puzzle(page)
    for replace in (
        lambda: page.click("new"),
        lambda: page.fill("set-size", 6),
        lambda: page.fill("set-game", "suits"),
        lambda: page.click("empty"),
        lambda: page.click("copy-position"),
        lambda: page.paste("players: 3"),
        lambda: close_and_come_back(page),
    ):
        replace()
        page.click("tab-setup")
        until(lambda: page.pieces() == {})
        page.click("#drafts .link")
        assert_puzzle(page)
    assert page.texts("#drafts li") == []


def test_rules_are_kept_before_any_move_and_while_they_make_no_game(page):
    page.click("new", "#settings summary")
    page.fill("set-directions", "all")
    page.fill("set-box-0", 2)
    page.wait("faults", "does not tile")
    page.reload()
    page.fill("set-box-0", 3)
    page.settle()
    page.click("begin")
    close_and_come_back(page)
    page.click("new", "new")
    assert page.value("set-directions") == "all" and page.texts("#drafts li") == []


def test_a_record_saved_from_a_side_line_reads_back_whole(page, tmp_path):
    def game():
        players = [page.value(f"player-{seat}") for seat in range(1, 10)]
        return (
            page.moves(),
            page.moves(".side .ply"),
            page.moves(".side .side .ply"),
            players,
            page.text("note"),
        )

    page.paste("id: g\nnote: a (b); c\nmoves: r4c4 r1c1 r9c9")
    page.click("first", "r5c5", "first", "next", "r2c2", "r3c7", "previous", "r8c1")
    page.fill("player-5", "greedy")
    page.fill("player-9", "strong")
    before, saved = game(), page.save("record", tmp_path)
    assert before[:3] == (["r4c4", "r1c1", "r9c9"], ["r5c5", "r2c2", "r3c7", "r8c1"], ["r8c1"])
    page.paste(saved.read_text())
    assert game() == before
    assert answer("show", saved)["board"] == answer("show", "--moves", "r4c4 r1c1 r9c9")["board"]
    assert [ply["move"] for ply in answer("review", saved, "--playouts", 0)["plies"]] == before[0]


def test_random_trees_read_back_in_their_order(page):
    compared = page.driver.execute_async_script(
        """
        const tree = await import("./tree.js");
        let seed = 1, compared = 0;
        const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
        const shape = (game, id) => [game.nodes[id].move, game.nodes[id].children.map((c) => shape(game, c))];
        const plies = (moves) => moves.map((move) => ({ move }));
        for (let round = 0; round < 200; round++) {
          const game = tree.newGame({ keys: {}, plies: [] });
          for (let n = 0; n < 30; n++) tree.graft(game, below(game.count + 1), plies([`m${below(4)}`]));
          tree.promote(game, below(game.count + 1));
          const [main, ...sides] = tree.linesOf(game);
          const sideLines = sides.map(({ shared, moves }) => ({ shared, plies: plies(moves) }));
          const copy = tree.newGame({ keys: {}, plies: plies(main.moves), sideLines });
          compared += JSON.stringify(shape(copy, 0)) === JSON.stringify(shape(game, 0));
        }
        arguments[0](compared);
        """
    )
    assert compared == 200


def test_a_guess_about_a_pasted_file_is_shown(page):
    page.paste("X . . . .\n" + ". . . . .\n" * 4)
    page.wait("file-notices", "5×5 board is read as 3 in a row")
    page.reload()
    page.wait("file-notices", "3 in a row")
    page.click("close-notices")
    assert not page.texts("file-notices")
    page.paste("players: 2\nsuit_limit: 2 2 2\n")
    page.wait("file-notices", "suit_limit has no effect")
    page.paste("players: 3\n")
    assert not page.texts("file-notices")
