"""With python-sat: every way in which seat 2 wins a small game within the next two rounds."""

from pysat.solvers import Solver

import huandoku

position = huandoku.parse(size=4, players=2, moves="r1c1 r2c3")
game = huandoku.model(position, rounds=2)

with Solver(name="cadical195", bootstrap_with=game.cnf("won(2)")) as solver:
    games = [game.variation(model) for model in solver.enum_models()]
print(len(games), "games, such as:", *games[0])
assert all(huandoku.play(position, moves).winner == 2 for moves in games)
