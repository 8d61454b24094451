"""Put each file of cases to the command: how many are right, in what time and memory.

usage: python benchmarks/case_files.py
"""

import sys
from collections import defaultdict

from measure import ask, cases, row, table, warm_up

COMMANDS = {
    "moves": "moves",
    "perft": "perft",
    "winnable": "winnable",
    "win-sides": "winnable",
    "eliminate-sides": "eliminate",
    "cramped-suits": "eliminate",
    "solve-duels": "solve",
    "solve-cycles": "solve",
    "selfish": "solve --selfish",
    "puzzles": "verify",
    "reachable": "check --reachable",
}
FOR_SOLVERS = ("moves", "winnable", "win-sides", "eliminate-sides")
#: In these files each case names its own command, in its note.
MIXED = ("variants", "tables", "conditions")
ENGINES = {"auto": (*COMMANDS, *MIXED), "sat": (*FOR_SOLVERS, *MIXED), "cpsat": FOR_SOLVERS}


def by_command(name: str) -> dict[str, list[dict]]:
    groups = defaultdict(list)
    for case in cases(name):
        groups[COMMANDS.get(name) or case["note"]].append(case)
    return groups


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
    for engine, names in ENGINES.items():
        for name in names:
            groups = by_command(name)
            expected = [case.pop("expect") for asked in groups.values() for case in asked]
            runs = [ask(f"{command} --engine {engine}", asked) for command, asked in groups.items()]
            answers = [answer for run in runs for answer in run.answers]
            right = sum(map(agrees, expected, answers))
            refused = sum("error" in answer for answer in answers) if engine == "cpsat" else 0
            row(
                name,
                engine,
                f"{right} of {len(expected)}",
                refused,
                f"{sum(run.seconds for run in runs):.1f}",
                f"{max(run.megabytes for run in runs):.0f}",
            )
            missed += len(expected) - right - refused
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
