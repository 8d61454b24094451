"""The settings `shapes`, `blocked`, `raid_after` and `raid_size`, and the tables that they fill."""

import pytest

import huandoku
from huandoku.game.errors import BadRules
from huandoku.game.geometry import cells_of
from huandoku.game.presets import preset


def named_lines(rules):
    return {" ".join(map(rules.geometry.name, cells_of(line))) for line in rules.lines}


@pytest.mark.parametrize(
    ("shape", "ways"), [("X", 9), ("XX/XX", 4), ("XXX", 6), ("XXX/X..", 16), ("X../..X", 8)]
)
def test_a_shape_lies_in_every_way(shape, ways):
    assert len(preset("mnk", shapes=[shape]).lines) == ways


def test_gaps_at_a_shapes_edge_need_not_be_on_the_board():
    assert preset("mnk", shapes=["..../.XXX"]).lines == preset("mnk", shapes=["XXX"]).lines


def test_a_diagonal_as_a_shape_is_the_usual_game():
    assert set(preset(shapes=["X../.X./..X"]).lines) == set(preset().lines)


def test_no_line_has_a_blocked_cell_but_a_gap_may():
    rules = preset("mnk", rows=1, shapes=["X.X", "XX"], blocked=["r1c2"])
    assert named_lines(rules) == {"r1c1 r1c3"}


def test_the_order_of_blocked_cells_makes_no_other_game():
    assert preset(blocked=["r5c5", "r1c2", "r5c5"]) == preset(blocked=["r1c2", "r5c5"])


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"blocked": ["r4c1"]}, "no cell of the 3×3 board"),
        ({"rows": 1, "columns": 1, "blocked": ["r1c1"]}, "every cell is blocked"),
        ({"shapes": ["XO"]}, "is not a shape"),
        ({"shapes": ["./."]}, "1 to 8 cells"),
        ({"shapes": ["XXX/XXX/XXX"]}, "1 to 8 cells"),
        ({"shapes": ["X"] * 17}, "16 shapes at most"),
        ({"shapes": ["XXX"], "suits": ["rock", "paper"], "pieces": 4}, "only 2 suits"),
        ({"raid_after": 4}, "from 1 to 3"),
        ({"raid_size": 0}, "from 1 to 3"),
    ],
)
def test_what_makes_no_game_is_refused(settings, words):
    with pytest.raises(BadRules, match=words):
        preset("mnk", **settings)


@pytest.mark.parametrize(
    ("shape", "side", "turns"),
    [("XX", 2, 2), ("XXX", 4, 3), ("XX/X.", 3, 3), ("XXX/X..", 4, 4), ("XXX/.X.", 5, 4), ("XX./.XX", 3, 5)],
)
def test_hararys_animals_win_on_their_published_boards_and_on_no_smaller(shape, side, turns):
    def value(side):
        return huandoku.solve(huandoku.parse(game="mnk", rows=side, columns=side, shapes=shape)).value

    assert (value(side).winner, value(side).turns) == (1, turns)
    assert value(side - 1).winner is None


def test_the_square_tetromino_is_a_draw():
    assert huandoku.solve(huandoku.parse(game="mnk", size=5, shapes="XX/XX")).value.winner is None
