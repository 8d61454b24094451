"""Reading conditions, and what they come to by the plain rules."""

import random

import pytest

import huandoku
from huandoku.game.conditions.parser import parse_condition, parse_measure
from huandoku.game.conditions.values import is_true, value
from huandoku.game.errors import Unreadable
from huandoku.game.geometry import cells_of
from huandoku.game.moves import placement
from huandoku.game.presets import preset
from huandoku.game.threats import threats
from support.awkward import some_positions
from support.games import random_rules

POSITION = huandoku.parse(
    game="suits", players=3, moves="r3c5:rock r1c1:rock r9c9:paper r4c4:paper r2c4:rock"
)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("pieces()", 5),
        ("pieces(2) - pieces(3) + 10", 11),
        ("pieces(suit=rock, box=2)", 2),
        ("pieces(1, suit='布', row=4, column=4)", 1),
        ("pieces(cell=r9c9) + pieces(seat=1, cell=R9C9)", 1),
        ("threats(1)", 1),
        ("threats(1, suit=rock)", 0),
        ("open(3, row=9) + open(3, column=1)", 7),
        ("turn(3) + turn(1) + over() + won() + stuck() + gone() + doomed() + revived()", 1),
        ("(1 < pieces(1) <= 2) + (pieces(1) != 2) + (not pieces(3, row=1))", 2),
        ("(-pieces() and 2) + (0 or pieces() - 5)", 1),
        ("ｐｉｅｃｅｓ（１）", 2),
    ],
)
def test_what_a_text_comes_to(text, number):
    assert value(parse_measure(POSITION.rules, text).total, POSITION) == number
    assert is_true(parse_condition(POSITION.rules, text).truth, POSITION) == bool(number)


def test_regions_count_in_the_order_of_their_first_cells():
    position = huandoku.parse(size=4, regions="ZZZB ZCBB CCDB CDDD", moves="r1c1")
    assert is_true(parse_condition(position.rules, "pieces(box=1) and not pieces(box=4)").truth, position)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "is empty"),
        ("won(7) and peices() > 1", "character 12 .*>>>peices.*did you mean 'pieces'.*threats"),
        ("score(1)", "no term; the terms are pieces, open"),
        ("won", "needs its brackets"),
        ("won(10)", "character 5 .*from 1 to 9"),
        ("open()", "needs a seat"),
        ("won(1, row=2)", "won takes seat, not 'row'"),
        ("pieces(1, 2)", "takes one seat"),
        ("over(1)", "takes nothing"),
        ("pieces(suit=rock)", "no suits"),
        ("pieces(cell=r10c1)", "off the 9×9 board"),
        ("pieces() = 3", "write =="),
        ("(won(1)", "brackets"),
        ("pieces() * 2", r"'\*' is no part"),
        ("pieces() > 1e9", "whole number"),
        ("True", "whole number"),
        ("1 if won(1) else 2", "has only terms"),
        ("won(1) in (1, 2)", "has only terms"),
        ("__import__('os').system('true')", "no part of a condition"),
        ("exit()", "no term"),
        ("not " * 30 + "won(1)", "nested 20 deep"),
        ("(" * 500 + "1" + ")" * 500, "cannot be read"),
        ("((((pieces() == 1) == 1) == 1) == 1)", "comparisons may be nested"),
        ("not -(" * 8 + "pieces()" + ")" * 8, "comparisons may be nested"),
        ("pieces(cell=" + "-" * 900 + "1)", "is not a cell"),
        ("won(1) or " * 300 + "1", "at most 2,000 characters"),
        ("won(1) \ud800", "no part"),
    ],
)
def test_a_mistake_is_shown_at_its_place(text, words):
    with pytest.raises(Unreadable, match=words):
        parse_condition(preset(), text)


def test_a_long_sum_is_not_deep():
    text = " + ".join(f"pieces(cell={name})" for name in POSITION.rules.geometry.cells)
    assert value(parse_measure(POSITION.rules, text).total, POSITION) == 5


def test_threats_are_the_placements_that_win():
    rng, found = random.Random(0), 0
    for _ in range(150):
        for position in some_positions(rng, random_rules(rng), 4):
            seat, rules = position.turn, position.rules
            wins = {
                spot
                for spot in position.spots(seat)
                if position.after(placement(rules, *spot)).shows_win(seat)
            }
            assert {
                (c, k) for k, cells in enumerate(threats(position, seat)) for c in cells_of(cells)
            } == wins
            found += bool(wins)
    assert found > 50
