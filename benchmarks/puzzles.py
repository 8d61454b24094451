"""How long `compose --varied` takes at nine seats, and how varied it is.

python benchmarks/puzzles.py [GAME [SEED ...]]
"""

import sys
import time
from collections import Counter

from huandoku import compose_varied, preset
from huandoku.solver.puzzles.grading import GRADES
from huandoku.solver.puzzles.ideas import idea_of, task_of

COUNT = 20


def measure(game: str, seed: int) -> str:
    """One row of the table."""
    began = time.process_time()
    puzzles = list(compose_varied(preset(game), COUNT, seed=seed, seconds=None))
    seconds, grades = time.process_time() - began, Counter(puzzle.difficulty for puzzle in puzzles)
    columns = [
        game,
        seed,
        f"{seconds:.1f}",
        len(set(map(task_of, puzzles))),
        sum(puzzle.question.goal == "win" for puzzle in puzzles),
        ", ".join(str(grades[grade]) for grade in GRADES),
        sum(bool(puzzle.themes) for puzzle in puzzles),
        len(set(map(idea_of, puzzles))),
    ]
    return f"| {' | '.join(map(str, columns))} |"


if __name__ == "__main__":
    print("| game | seed | CPU seconds | tasks | wins | easy, medium, hard | with a theme | ideas |")
    print("| --- " * 8 + "|")
    for game in sys.argv[1:2] or ["simple", "suits", "pasture"]:
        for seed in map(int, sys.argv[2:] or [1, 2, 3]):
            print(measure(game, seed), flush=True)
