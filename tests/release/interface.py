"""What a program can rely on: public names, signatures, attributes, flags, JSON keys and exit codes.

interface.json has those of a8d2c44 that the manual documents. test_interface.py holds today's against them.
"""

import inspect
import json
import tempfile
from contextlib import chdir

import click
from click.testing import CliRunner

import huandoku
from huandoku.cli.main import huandoku as group

DUEL = "--size 4 --players 2"
PUZZLE = "--size 6 --players 2 --moves r2c2,r1c6,r3c3,r6c1 --within 1"
NO_TIME = "--game pasture --time-limit 0.000001"
LINES = [
    f"show {DUEL} --moves r1c1 --player 2 --side 1 --within 2 --depth 1 --set id=a --set note=b",
    f"moves {DUEL} --moves r1c1 --why",
    f"moves {DUEL} --moves r1c1,r1c1",
    f"check {DUEL} --moves r1c1",
    f"check {DUEL} --moves r1c1,r1c1 --why",
    f"check {DUEL} --moves r1c1 --reachable",
    f"perft {DUEL} --depth 2",
    f"perft {DUEL}",
    f"perft {NO_TIME} --depth 40",
    f"winnable {DUEL} --fewest --svg a.svg --html a.html --export a.cnf",
    f"winnable {DUEL} --forced --within 3 --why --proof a.proof --strategy a.dot",
    f"winnable {DUEL} --engine sat --set id=7",
    f"winnable {NO_TIME} --engine sat",
    f"winnable {DUEL} --forced --side 1",
    "check-proof a.proof",
    "check-proof a.svg",
    f"eliminate {DUEL} --player 2",
    f"eliminate {DUEL} --unavoidable --within 1",
    "solve --game mnk --size 3 --moves r2c2,r1c2 --all-moves --why --proof b.proof",
    "solve --game mnk --size 3 --moves r2c2,r1c1,r1c3 --selfish",
    "solve --game mnk --size 3 --moves r2c2,r1c1,r1c3 --selfish --all-moves",
    f"solve {DUEL} --selfish --engine sat",
    f"solve {NO_TIME}",
    f"verify {PUZZLE}",
    f"verify {PUZZLE} --brief --set key=r5c5",
    "complete --size 4 --limit 3",
    "complete --size 4 --set pieces=3",
    "compose --size 6 --players 2 --within 1 --seed 1",
    f"simulate {DUEL} --games 5 --seed 1",
    "litany",
    "nonsense",
]


def parameters(function):
    """Each parameter's name, kind and default."""
    found = inspect.signature(function).parameters.values()
    return [[p.name, p.kind.name, None if p.default is p.empty else repr(p.default)] for p in found]


def exceptions():
    """The public bases of each exception."""
    known = {*huandoku.__all__, "ValueError", "Exception"}
    classes = (it for name in huandoku.__all__ if isinstance(it := getattr(huandoku, name), type))
    return {
        it.__name__: [base.__name__ for base in it.__mro__ if base.__name__ in known]
        for it in classes
        if issubclass(it, Exception)
    }


def results():
    """A result of each kind, by the function that gives it."""
    duel = huandoku.parse(size=4, players=2)
    later = huandoku.play(duel, "r1c1")
    question = huandoku.question(duel, side="self", within=2)
    answer = huandoku.ask(duel, question)
    puzzle = next(huandoku.compose(huandoku.preset("simple", 6, players=2), within=1, seed=1))
    with tempfile.TemporaryDirectory() as folder:
        huandoku.write_proof(f"{folder}/proof", duel, question, answer)
        checked = huandoku.check_proof(f"{folder}/proof")
    return {
        "parse": duel,
        "preset": duel.rules,
        "legal_moves": huandoku.legal_moves(duel)[0],
        "question": question,
        "ask": answer,
        "solve": huandoku.solve(duel),
        "solve.value": huandoku.solve(duel).value,
        "reachable": huandoku.reachable(later),
        "closed_cells": huandoku.closed_cells(huandoku.play(later, "r4c4"))[0],
        "explain": huandoku.explain(duel, question, answer)[0],
        "complete": huandoku.complete(duel),
        "verify": huandoku.verify(puzzle.position, puzzle.question),
        "compose": puzzle,
        "check_proof": checked,
        "simulate": huandoku.simulate(duel, 2),
    }


def flags():
    """For each command, its flags: whether each takes no value, and its choices."""
    context = click.Context(group)
    return {
        name: {
            flag: [option.is_flag, list(getattr(option.type, "choices", ()))]
            for option in group.get_command(context, name).params
            if isinstance(option, click.Option)
            for flag in option.opts
        }
        for name in group.list_commands(context)
    }


def run(line):
    """The exit code of a command line with --json, its verdict, and the type of each key's value."""
    result = CliRunner().invoke(group, [*line.split(), "--json"], catch_exceptions=False)
    keys = json.loads(result.stdout or "{}")
    types = {key: type(value).__name__ for key, value in keys.items()}
    return {"exit": result.exit_code, "verdict": keys.get("verdict"), "keys": types}


def answers():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        return {line: run(line) for line in LINES}
