"""With CP-SAT: how many ways to win can seat 1 have after two rounds, if it keeps out of the centre box?"""

from ortools.sat.python import cp_model

import huandoku

position = huandoku.parse(players=3)
game = huandoku.model(position, rounds=2)
game.cp_model.add(game.value("pieces(1, box=5)") == 0)
game.cp_model.maximize(game.value("threats(1)"))

solver = cp_model.CpSolver()
assert solver.solve(game.cp_model) == cp_model.OPTIMAL
print(f"The most threats: {solver.objective_value:.0f}, after", *game.variation(solver))
print(huandoku.position_text(huandoku.play(position, game.variation(solver))))
