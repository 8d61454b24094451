"""`review` and `analyse`, as a player uses them."""

import json
from dataclasses import replace
from xml.etree.ElementTree import parse

import pytest

import huandoku
from huandoku.render.review_words import headline
from huandoku.render.turning_points import last_line
from support.cases import ROOT, load_cases
from support.chromium import chromium, needs_chromium

GAME = str(ROOT / "examples" / "game.txt")
MOVES = load_cases("reviews")[1]["moves"]


def test_a_review_names_only_the_turning_points(cli):
    done = cli(["review", GAME])
    assert (done.exit_code, done.sentence) == (0, "Ada won at move 16, with a forced win from move 14 on.")
    assert [line for line in done.stdout.splitlines() if line.startswith("Move")] == [
        "Move 14, Bo, r7c8: blunder",
        "Move 8, Bo, r5c2: blunder",
        "Move 10, Ada, r7c4: missed win",
        "Move 11, Bo, r6c7: blunder, ends the chances of Bo",
        "Move 12, Chen, r9c6: ends the chances of Chen",
        "Move 13, Ada, r8c3: missed win",
    ]
    assert "The decisive moment:\nMove 14" in done.stdout and "After r7c8, as played: [3]" in done.stdout


def test_a_seat_gets_its_own_story(cli):
    done = cli(["review", GAME, "--player", "3"])
    assert done.sentence.endswith("Chen's chances ended with its own move 12.") and not done.stderr
    assert [line.split(",")[0] for line in done.stdout.splitlines() if line.startswith("Move")] == ["Move 12"]


def test_the_last_line_could_be_made_and_the_move_closed_those_cells():
    case, closing = load_cases("reviews")[4], 0
    review = huandoku.review(huandoku.parse(), case["moves"][:30], playouts=0)
    for hope in review.last_hopes:
        before, after = review.position(hope.number - 1), review.position(hope.number)
        line, closed = last_line(review, hope)
        if hope.witness:
            assert huandoku.play(before, hope.witness).winning_line(hope.seat) == line != 0
        assert closed & line & before.open_cells(hope.seat)[0] & ~after.open_cells(hope.seat)[0] == closed
        closing += bool(closed)
    assert closing


def test_an_illegal_move_is_named_and_the_game_before_it_reviewed(cli):
    done = cli("review --json", {"players": 3, "moves": [*MOVES[:8], "r6c1", "r1c1"]})
    (answer,) = done.answers
    assert done.exit_code == 2 and "move 9, r6c1, is not legal" in answer["error"]
    assert [ply["marks"] for ply in answer["plies"]] == [[]] * 7 + [["blunder"]]


@pytest.mark.slow
def test_a_collection_is_summed_up_by_name_even_when_resumed(cli, tmp_path):
    games = [{"players": 3, "moves": MOVES, "names": names} for names in (["A", "B", "C"], ["B", "C", "A"])]
    (tmp_path / "games.jsonl").write_text("".join(json.dumps(game) + "\n" for game in games))
    for _ in range(2):
        done = cli("review games.jsonl --output done.jsonl --puzzles wins.jsonl")
        rows = [line.split() for line in done.stdout.splitlines()]
        assert ["A", "2", "1", "11", "2", "0", "0", "0", "0"] in rows
        assert ["B", "2", "1", "11", "2", "3", "0", "0", "0"] in rows
        assert [answer["verdict"] for answer in cli("verify wins.jsonl --json").answers] == ["sound"] * 4
    assert cli("review games.jsonl --puzzles games.jsonl").exit_code == 2


def test_without_time_nothing_is_marked_or_cleared(cli):
    done = cli("review --json --time-limit 0.000000001", {"players": 3, "moves": MOVES[:6]})
    assert done.exit_code == 3
    assert {(ply["marks"], ply["alive"]) for ply in done.answers[0]["plies"]} == {("unknown", "unknown")}


def test_the_headline_gives_only_a_bound_if_the_move_before_is_undecided():
    review = huandoku.review(huandoku.parse(players=3), MOVES, playouts=0)
    plies = list(review.plies)
    plies[13] = replace(plies[13], prospects=replace(plies[13].prospects, forcing=(None, False, False)))
    assert headline(review).endswith("a forced win from move 14 on.")
    assert headline(replace(review, plies=tuple(plies))).endswith("a forced win by move 15 at the latest.")


def test_a_seed_and_playouts_repeat_a_review_whatever_its_default_clocks(cli, monkeypatch):
    line, game = "review --json --seed 1 --playouts 200", {"players": 3, "moves": MOVES[:2]}
    (first,) = cli(line, game).answers
    monkeypatch.setattr("huandoku.solver.review.reviewer.CHANCE_SECONDS", 0)
    assert cli(line, game).answers == [first]
    assert {(ply["playouts"], ply["games"]) for ply in first["plies"]} == {(200, 4)}


def test_playouts_keep_the_time_limit_and_are_counted(cli):
    game, options = {"players": 3, "moves": MOVES[:3]}, "--json --playouts 1000000000 --time-limit 0.05"
    counted = [*cli(f"review {options}", game).answers[0]["plies"], *cli(f"analyse {options}", game).answers]
    assert len(counted) == 4 and all(0 < each["playouts"] < 10**8 for each in counted)


def test_the_time_for_a_move_is_no_limit_on_reading_a_long_record(cli):
    record = ROOT / "tests" / "release" / "results" / "long.in.jsonl"
    (answer,) = cli(["review", str(record), "--json", "--time-limit", "0.000000001"]).answers
    assert len(answer["plies"]) == 1_050


def test_analyse_at_a_ply(cli, tmp_path):
    done = cli(["analyse", GAME, "--ply", "9", "--time-limit", "0", "--json", "--svg", "moves.svg"])
    (answer,) = done.answers
    assert (done.exit_code, answer["alive"], answer["chances"]) == (0, [1, 2, 3], [1, 0, 0])
    assert answer["moves"][0] == {"move": "r3c8", "winner": 1, "turns": 0, "alive": True, "chance": 1}
    assert "First for Ada is r3c8: Ada wins at once." in parse(tmp_path / "moves.svg").getroot()[0].text


def test_play_takes_two_numbers_and_offers_a_review(cli):
    line = ["play", "--players", "3", "--human", "everyone", "--moves", " ".join(MOVES[:15])]
    printed = cli(line, stdin="why 3 8\nhint\n3 8\nreview\n").stdout
    for words in ("r3c8 is open", "Hint: r3c8. Seat 1 wins at once.", "Type review", "Move 8, seat 2, r5c2"):
        assert words in printed


@pytest.mark.slow
@needs_chromium
def test_the_page_jumps_to_turning_points_and_keeps_names_as_text(cli, tmp_path):
    name = "<img src=x onerror=alert(1)></script>"
    cli("review --html page.html --playouts 50", {"players": 3, "moves": MOVES, "names": [name, "B", "C"]})
    with chromium() as browser:
        browser.get((tmp_path / "page.html").as_uri())

        def found(selector):
            return browser.find_elements("css selector", selector)

        assert name in found("h1")[0].text and not found("img")
        assert found("#points button")[0].text.startswith("Move 14,")
        found("#points button")[1].click()
        assert found("#state")[0].text.startswith("Move 8 of 16") and len(found("#pieces .piece")) == 8
        assert found("#prospects")[0].text.startswith(f"Forcing: {name}.") and found("#aim rect")
        found("body")[0].send_keys("n")
        assert found("#points [aria-current]")[0].text.startswith("Move 10,")
        found("#graph svg")[0].click()
        assert found("#state")[0].text.startswith("Move 8 of 16")
        assert len(found("#graph polygon")) == 3 and len(found("#graph .forcing")) == 3
        assert not browser.get_log("browser")
