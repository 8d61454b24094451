"""Put each file of cases to the command: how many are right, in what time and memory.

usage: python benchmarks/case_files.py
"""

import sys

from measure import ask, cases, row, table, warm_up

COMMANDS = {
    "moves": "moves",
    "perft": "perft",
    "winnable": "winnable",
    "win-sides": "winnable",
    "eliminate-sides": "eliminate",
    "solve-duels": "solve",
    "solve-cycles": "solve",
    "selfish": "solve --selfish",
    "puzzles": "verify",
    "reachable": "check --reachable",
}
FOR_SOLVERS = ("moves", "winnable", "win-sides", "eliminate-sides")


def agrees(expected: dict, answer: dict) -> bool:
    def unordered(value):
        return sorted(map(str, value)) if isinstance(value, list) else value

    right = all(
        key in answer and unordered(answer[key]) == unordered(value) for key, value in expected.items()
    )
    return right and answer.get("verdict") != "unknown"


def main() -> int:
    warm_up()
    table("file", "engine", "right", "refused", "seconds", "peak MB")
    missed = 0
    for engine, names in {"auto": COMMANDS, "sat": FOR_SOLVERS, "cpsat": FOR_SOLVERS}.items():
        for name in names:
            asked = cases(name)
            expected = [case.pop("expect") for case in asked]
            done = ask(f"{COMMANDS[name]} --engine {engine}", asked)
            right = sum(map(agrees, expected, done.answers))
            refused = sum("error" in answer for answer in done.answers) if engine == "cpsat" else 0
            row(
                name,
                engine,
                f"{right} of {len(asked)}",
                refused,
                f"{done.seconds:.1f}",
                f"{done.megabytes:.0f}",
            )
            missed += len(asked) - right - refused
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
