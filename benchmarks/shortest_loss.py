"""A short nine-seat game that everyone loses: python benchmarks/shortest_loss.py GAME PIECES

Annealing looks for a diagram of so many pieces, placed in turn, in which every seat is stuck. The plain
rules then play it out. With revival the seat that drops out last is cleared, and the rest must stay stuck.
"""

import itertools
import random
import sys

import numpy as np
from numba import njit

import huandoku

#: Each cell's row, column and box, numbered from 0 to 26.
UNITS = np.array([(cell // 9, 9 + cell % 9, 18 + cell // 27 * 3 + cell % 9 // 3) for cell in range(81)])
STEPS, HOT, COLD = 3_000_000, 0.55, 0.2
#: The draws of suits for one diagram.
DRAWS = 200


@njit
def open_pairs(cells, cleared):
    """The pairs of a seat and a cell that is open to it. The seat `cleared` has left the board."""
    seats_in, is_taken = np.zeros(27, np.int64), np.zeros(81, np.bool_)
    for ply, cell in enumerate(cells):
        is_taken[cell] = ply % 9 != cleared
        for unit in UNITS[cell]:
            seats_in[unit] |= 1 << ply % 9
    count = 0
    for cell in range(81):
        free = 511 & ~(seats_in[UNITS[cell, 0]] | seats_in[UNITS[cell, 1]] | seats_in[UNITS[cell, 2]])
        while free and not is_taken[cell]:
            free, count = free & free - 1, count + 1
    return count


@njit
def clashes(cells, ply):
    """How many other pieces of the ply's seat share a unit with it."""
    count = 0
    for other in range(ply % 9, len(cells), 9):
        for kind in range(3):
            count += other != ply and UNITS[cells[other], kind] == UNITS[cells[ply], kind]
    return count


@njit
def anneal(pieces, cleared, seed):
    """The cell of each ply, and the open pairs that are left. A step moves a piece, or swaps two."""
    np.random.seed(seed)
    order = np.random.permutation(81)
    cells, score = order[:pieces], 10**6
    for step in range(STEPS):
        one, other = np.random.randint(pieces), np.random.randint(81)
        order[one], order[other] = order[other], order[one]
        new = open_pairs(cells, cleared)
        for ply in range(pieces):
            new += clashes(cells, ply)
        if new <= score - (HOT + (COLD - HOT) * step / STEPS) * np.log(np.random.random()):
            score = new
        else:
            order[one], order[other] = order[other], order[one]
        if score == 0:
            break
    return cells, score


def played(position, cells, rng):
    """The game with these placements in random suits and then forced moves, if it is legal and all lose."""
    moves = []
    for cell in cells:
        choices = [move for move in huandoku.legal_moves(position) if move.cells == (cell,)]
        if not choices:
            return None
        moves.append(rng.choice(choices))
        position = huandoku.play(position, moves[-1])
    while len(forced := huandoku.legal_moves(position)) == 1:
        moves += forced
        position = position.after(forced[0])
    return moves if position.is_over and position.winner is None else None


def main(game, pieces):
    start, rng = huandoku.parse(game=game), random.Random(0)
    cleared = -1 if start.rules.revival == "never" else (pieces - 1) % 9
    for seed in itertools.count():
        cells, score = anneal(pieces, cleared, seed)
        print(f"seed {seed}: {score} left", file=sys.stderr)
        if score:
            continue
        for _ in range(DRAWS):
            if moves := played(start, cells.tolist(), rng):
                print(f"# {len(moves)} plies, and everyone loses.\ngame: {game}\nmoves:", *moves)
                return


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
