"""Count how often the readings that have no setting come into play, in seeded random games.

python benchmarks/readings.py
"""

from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.solver.budget import Budget
from huandoku.solver.players.simulation import Simulation

TABLES = {
    "simple": (preset("simple"), 1000),
    "suits": (preset("suits"), 1000),
    "pasture, size 4": (preset("pasture", 4), 1000),
    "pasture, size 9": (preset("pasture", 9), 100),
    "pasture": (preset("pasture"), 20),
}


def is_alone(position):
    return len(position.gone) == position.rules.players - 1


#: Whether a move, made in a position, depends on the reading.
READINGS = {
    "passes with an empty hand": lambda before, move: move.kind == "pass" and not before.hand(before.turn),
    "plays on alone": lambda before, move: is_alone(before),
    "wins alone": lambda before, move: is_alone(before) and before.after(move).winner,
    "has nothing to take back": lambda before, move: move.kind == "out" and before.rules.stuck == "retreat",
    "raids": lambda before, move: move.kind == "raid",
    "raids fewer than three": lambda before, move: move.kind == "raid" and len(move.cells) < 3,
}


def main():
    print(
        "| games in which a seat | " + " | ".join(f"{name} ({n:,})" for name, (_, n) in TABLES.items()) + " |"
    )
    print("| --- " * (len(TABLES) + 1) + "|")
    columns = []
    for rules, games in TABLES.values():
        simulation = Simulation(Position.start(rules), ("random",) * rules.players)
        counts = dict.fromkeys(READINGS, 0)
        for number in range(games):
            game = simulation.game(number, Budget(None))
            for reading, applies in READINGS.items():
                counts[reading] += any(map(applies, game.earlier, game.moves))
        columns.append(counts)
    for reading in READINGS:
        print(f"| {reading} | " + " | ".join(str(counts[reading]) for counts in columns) + " |")


if __name__ == "__main__":
    main()
