"""What a picture says about a variation is a claim, and so is checked against the plain rules."""

import random
import re
from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

import huandoku
from huandoku.formats.record import replay
from huandoku.game.geometry import cell_set, cells_of
from huandoku.game.moves import placement
from huandoku.game.presets import preset
from huandoku.render.outcome import outcome
from huandoku.render.page import html
from huandoku.render.picture import svg
from huandoku.render.terminal import print_board
from support.cases import ROOT
from support.games import random_game, random_rules

CROWDED_WIN = "r3c6 r8c8 r8c6 r6c2 r1c3 r9c9 r2c7 r9c6 out r8c3 r3c2 r1c8 r3c8 out out r8c5 r1c9 clear r6c5"


def can_fill(position, seat, line):
    """Whether the seat completes the line if only it moves, by trying every order of the suits."""
    rules, missing = position.rules, list(cells_of(line & ~position.cells(seat)))
    if not position.in_play(seat):
        return False
    for suits in permutations(rules.kinds, len(missing)) if rules.suits else [[0] * len(missing)]:
        now = position
        for cell, suit in zip(missing, suits, strict=True):
            if not now.open_cells(seat)[suit] >> cell & 1:
                break
            now = replace(now, turn=seat).after(placement(rules, cell, suit))
        else:
            if not rules.suits or all((line & same).bit_count() <= 1 for same in now.suit_cells):
                return True
    return False


@pytest.mark.slow
def test_what_is_said_of_a_variation_is_true():
    rng, seen = random.Random(0), Counter()
    for index in range(900):
        rules = [random_rules(rng), preset("suits", 6, line=2), preset("simple", 6)][index % 3]
        positions, moves = random_game(rng, rules, 120)
        end = len(moves) if positions[-1].winner else rng.randint(0, len(moves))
        first = max(0, end - rng.randint(1, 16))
        positions, moves = positions[first : end + 1], moves[first:end]
        shown = outcome(positions[0], moves)
        if shown is None:
            assert not (moves and positions[-1].winner and positions[-1].winning_line(positions[-1].winner))
        elif "drops out" in shown.words:
            seen["out"] += 1
            asked = replace(positions[0], turn=shown.seat, revived=frozenset())
            assert shown.cells == cell_set(m.cells[0] for m in asked.legal_moves() if m.kind == "place")
            assert not positions[-1].in_play(shown.seat)
            assert positions[-2].is_stuck(shown.seat) or positions[-1].is_stuck(shown.seat)
        else:
            assert shown.seat == positions[-1].winner and not shown.cells & ~positions[-1].cells(shown.seat)
            is_open = [can_fill(position, shown.seat, shown.cells) for position in positions[:-1]]
            assert is_open[0] == (shown.opens_at is None)
            if (ply := shown.opens_at) is None:
                seen["open"] += 1
                continue
            assert not is_open[ply - 1] and all(is_open[ply:])
            seat, cause = re.search(r"when seat (\d+) is (\w+)", shown.words).groups()
            seen[cause] += 1
            due = {"cleared": ("clear", int(seat)), "revived": ("out", positions[ply - 1].turn)}[cause]
            assert (moves[ply - 1].kind, positions[ply - 1].turn) == due
    assert min(seen[kind] for kind in ("out", "open", "cleared")) >= 8, seen
    assert seen.total() >= 200, seen


def test_a_doomed_seat_s_line_opens_when_it_is_revived():
    keys = {"rows": 1, "columns": 4, "box": [1, 1], "players": 2, "line": 2, "directions": "all"}
    keys |= {"number_limit": [2, 1, 1], "revival": "once", "board": ["2 1 . 2"], "doomed": [1], "turn": 2}
    position = huandoku.parse(**keys)
    shown = outcome(position, replay(position, "out r1c3")[1])
    assert shown.words == "seat 1's line r1c2-r1c3 opens at move 1, when seat 1 is revived"


def test_every_picture_of_the_crowded_board_shows_the_line_that_opens(capsys):
    position = next(huandoku.read(ROOT / "examples/crowded.txt"))
    moves = replay(position, CROWDED_WIN)[1]
    words = "seat 7's line r6c5-r8c3 opens at move 18, when seat 6 is cleared"
    print_board(position, variation=moves)
    text = capsys.readouterr().out
    assert f"# {words}" in text and "0 open lines; # opens later" in text
    assert re.findall(r"^ (\d)\|.*?(\S)#", text, re.MULTILINE) == [("6", "6"), ("7", "7"), ("8", ".")]
    assert words in " ".join(re.findall(r">([^<]+)</text>", svg(position, variation=moves)))
    assert words in html(position, variation=moves)
