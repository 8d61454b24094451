"""The public model: its solutions are the lines of play, and its values are the plain ones."""

import pytest
from ortools.sat.python import cp_model
from pysat.solvers import Cadical153

import huandoku
from huandoku.solver.engines.sat.game_model import GameModel


class Lines(cp_model.CpSolverSolutionCallback):
    def __init__(self, game):
        super().__init__()
        self.game, self.lines = game, []

    def on_solution_callback(self):
        self.lines.append(tuple(self.game.variation(self)))


def all_lines(game):
    solver, lines = cp_model.CpSolver(), Lines(game)
    solver.parameters.enumerate_all_solutions, solver.parameters.num_workers = True, 1
    solver.solve(game.cp_model, lines)
    return lines.lines


def test_each_line_of_play_is_one_solution_whatever_is_stated_about_it():
    position = huandoku.parse(size=4, players=2, moves="r1c1 r2c3")
    game = GameModel(position, 2)
    game.holds("open(1) - open(2) >= 1 or stuck()", after=1)
    game.value("threats(2)")
    ends = [((), position)]
    for _ in range(4):
        longer = [((*moves, move), at.after(move)) for moves, at in ends for move in at.legal_moves()]
        ends = longer + [(moves, at) for moves, at in ends if at.is_over]
    assert sorted(all_lines(game)) == sorted(moves for moves, _ in ends) and len(ends) > 10


def test_the_users_own_variables_and_objective():
    game = GameModel(start := huandoku.parse(), 3)
    count = game.cp_model.new_int_var(0, 9, "count")
    game.cp_model.add(count == game.value("pieces(row=5) - pieces(3, row=5)", after=1))
    game.cp_model.add_bool_or(game.holds("won(7)"))
    game.cp_model.add(count >= 5)
    game.cp_model.add(game.value("pieces()", after=0) == 0)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.cp_model_presolve = 1, False
    assert solver.solve(game.cp_model) == cp_model.OPTIMAL
    moves = game.variation(solver)
    assert huandoku.play(start, moves).winner == 7
    in_row = [move for seat, move in enumerate(moves[:9], 1) if seat != 3 and str(move).startswith("r5")]
    assert len(in_row) == solver.value(count) >= 5
    names = [variable.name for variable in game.cp_model.proto.variables]
    assert "round 1, seat 3 places on r5c5" in names and len(set(names)) == len(names)


@pytest.mark.parametrize(("rounds", "can"), [(2, False), (3, True)])
def test_the_formula(rounds, can):
    game = GameModel(start := huandoku.parse(), rounds)
    with Cadical153(bootstrap_with=game.cnf("won(7)")) as solver:
        assert solver.solve() == can
        assert not can or huandoku.play(start, game.variation(solver.get_model())).winner == 7


def test_mistakes_are_named():
    game, solver = GameModel(huandoku.parse(size=4), 1), cp_model.CpSolver()
    with pytest.raises(huandoku.Unreadable, match="round from 0 to 1"):
        game.value("pieces()", after=2)
    game.cp_model.add_bool_or(game.holds("won()"))
    solver.solve(game.cp_model)
    with pytest.raises(huandoku.Unreadable, match="no solution"):
        game.variation(solver)
