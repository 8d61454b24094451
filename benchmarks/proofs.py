"""How many decided answers get no proof in time, kind by kind. Each proof is checked.

usage: python benchmarks/proofs.py [FILE ...] [--lines N ...] [--kind WORD] [--fresh SEED] [--random N]
"""

import argparse
import json
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

from huandoku.api import evidence, questions
from huandoku.api.positions import parse_setup
from huandoku.game.errors import BadRules, Refused
from huandoku.game.rules import CHOICES
from huandoku.solver.budget import DEFAULT_SECONDS, Budget, Undecided
from huandoku.solver.portfolio import open_engine
from measure import HERE, row, table, warm_up

#: The command of each file whose cases do not name theirs in `note`.
COMMANDS = {
    "winnable": "winnable",
    "win-sides": "winnable",
    "eliminate-sides": "eliminate",
    "solve-duels": "solve",
    "solve-cycles": "solve",
}
BOARDS = [("simple", 6), ("simple", 9), ("suits", 6), ("suits", 9), ("pasture", 4), ("pasture", 6)]
#: How many of the slowest proofs are listed.
SLOWEST = 8


class Outcome(NamedTuple):
    """The sign of what came of a case, and the CPU seconds for the answer, its proof and the check."""

    sign: str
    verdict: float = 0
    writing: float = 0
    checking: float = 0


def cases_by_kind(paths: list[Path], lines: list[int] | None) -> dict[str, list[dict]]:
    """The cases that a proof can be asked for, each with its command as `note` and its place as `id`."""
    kinds = defaultdict(list)
    for path in paths:
        for number, case in enumerate(map(json.loads, path.read_text().splitlines()), 1):
            if lines and number not in lines:
                continue
            command = COMMANDS.get(path.stem) or case.get("note", "")
            if command.startswith(("winnable", "eliminate", "solve")) and "--selfish" not in command:
                kind = case["id"] if path.stem == "frontier" else path.stem
                kinds[kind].append(case | {"note": command, "id": f"{path.name}:{number}"})
    return kinds


def redrawn(case: dict, rng: Random) -> dict:
    """The same question after as many other random moves."""
    position, moves = parse_setup(json.dumps(case | {"moves": []})).position, []
    while "board" not in case and len(moves) < len(case.get("moves", ())) and not position.is_over:
        moves.append(rng.choice(position.legal_moves()))
        position = position.after(moves[-1])
    return case | {"moves": list(map(str, moves))} if moves else case


def random_cases(rng: Random, count: int) -> dict[str, list[dict]]:
    """Any question, in a random game of a preset with a setting or two changed."""
    kinds = defaultdict(list)
    while sum(map(len, kinds.values())) < count:
        game, size = rng.choice(BOARDS)
        case = {"game": game, "size": size, "players": rng.randint(2, size)}
        case |= {key: rng.choice(CHOICES[key]) for key in rng.sample(list(CHOICES), 2)}
        with suppress(BadRules):
            case = redrawn(case | {"moves": ["r1c1"] * rng.randrange(size * size)}, rng)
            seats, command = range(1, case["players"] + 1), rng.choice(["winnable", "eliminate"])
            side, player = [seat for seat in seats if rng.random() < 0.6], rng.choice(seats)
            asked = {"note": command, "player": player, "side": side or "nobody"}
            kinds[f"{game} {command}"].append(case | asked | rng.choice([{}, {"within": rng.randint(1, 5)}]))
    return dict(sorted(kinds.items()))


def prove(case: dict, path: Path, decide: float, seconds: float) -> Outcome:
    """Ask a case's question, and write and check a proof of the answer."""
    command, *flags = case["note"].split()
    setup, began, budget = parse_setup(json.dumps(case)), time.process_time(), Budget(seconds)
    with open_engine("auto") as engine:
        if command == "solve":
            found = questions.solve(setup.position, engine=engine, budget=budget.part(decide))
            write, asked, sign = evidence.write_value_proof, (found,), "s" if found.value else "?"
        else:
            goal, forced = ("win", "self") if command == "winnable" else ("eliminated", "others")
            side = forced if "--forced" in flags else "nobody" if "--unavoidable" in flags else "everyone"
            question = setup.question(goal, side)
            found = questions.ask(setup.position, question, engine=engine, budget=budget.part(decide))
            write, asked, sign = evidence.write_proof, (question, found), found.verdict[0].replace("u", "?")
        if sign == "?":
            return Outcome(sign)
        decided = time.process_time()
        try:
            write(path, setup.position, *asked, engine=engine, budget=budget)
        except (Undecided, Refused):
            print(f"no proof: {json.dumps(case)}", file=sys.stderr)
            return Outcome(sign.upper(), decided - began, time.process_time() - decided)
    written = time.process_time()
    checked = evidence.check_proof(path)
    if checked.verdict == "no":
        sys.exit(f"a proof does not hold: {checked.faults}, for {json.dumps(case)}")
    sign = sign if checked.verdict == "yes" else sign.upper()
    return Outcome(sign, decided - began, written - decided, time.process_time() - written)


def summarise(every: list[tuple[str, str, Outcome]]) -> None:
    """Count the quick proofs, and list the slowest. An entry is a place, a kind and an outcome."""
    decided = [it for _, _, it in every if it.sign.isalpha()]
    proved = [it for it in decided if it.sign.islower()]
    table("asked", "decided", "proved", "written in 1 s", "written in ten times the verdict's time")
    in_a_second = sum(it.writing <= 1 for it in proved)
    in_proportion = sum(it.writing <= 10 * it.verdict for it in proved)
    row(len(every), len(decided), len(proved), in_a_second, in_proportion)
    table("case", "kind", "sign", "verdict", "writing", "checking")
    for place, kind, (sign, *seconds) in sorted(every, key=lambda entry: -entry[2].writing)[:SLOWEST]:
        row(place, kind, sign, *(f"{each:.2f} s" for each in seconds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="by default the files with known answers")
    parser.add_argument("--fresh", type=int, metavar="SEED", help="draw other moves for each case")
    parser.add_argument("--random", type=int, metavar="N", help="N random questions instead of files")
    parser.add_argument("--kind", default="", help="only the kinds with this in their name")
    parser.add_argument("--lines", nargs="+", type=int, metavar="N", help="only these lines of the files")
    parser.add_argument("--every", type=int, default=1, help="only every Nth case")
    parser.add_argument("--decide", type=float, default=1, help="seconds for the answer")
    parser.add_argument("--prove", type=float, default=DEFAULT_SECONDS, help="seconds for answer and proof")
    given = parser.parse_args()
    warm_up()
    kinds = cases_by_kind(given.files or [HERE / "cases" / f"{name}.jsonl" for name in COMMANDS], given.lines)
    if given.random:
        kinds = random_cases(Random(given.fresh or 0), given.random)
    table(
        "kind",
        "decided",
        "without a proof",
        "slowest verdict",
        "slowest to write",
        "slowest to check",
        "cases",
    )
    rng, every = Random(given.fresh), []
    with tempfile.TemporaryDirectory() as folder:
        for kind in (kind for kind in kinds if given.kind in kind):
            cases = [
                case if given.fresh is None or given.random else redrawn(case, rng)
                for case in kinds[kind][:: given.every]
            ]
            done = [prove(case, Path(folder, "proof"), given.decide, given.prove) for case in cases]
            signs, *seconds = zip(*done, strict=True)
            every += [(case.get("id", ""), kind, it) for case, it in zip(cases, done, strict=True)]
            counts = f"{sum(map(str.isalpha, signs))} of {len(signs)}", sum(map(str.isupper, signs))
            row(kind, *counts, *(f"{max(each):.1f} s" for each in seconds), f"`{''.join(signs)}`")
    print("\nA case is yes, no, solved or ? for undecided. A capital has no proof. Seconds are CPU time.")
    summarise(every)


if __name__ == "__main__":
    main()
