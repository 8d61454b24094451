"""DRAT refutations, in proof files and as files of their own."""

import json
import random
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from huandoku.encodings.cnf import Cnf
from huandoku.game.errors import Refused
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.solver.answer import Answer
from huandoku.solver.budget import Budget
from huandoku.solver.facts.static import is_hopeless
from huandoku.solver.proofs.check.refutation import ENCODING, check_refutation, digest_of, formula, step_fault
from huandoku.solver.proofs.write.drat import refute, write_drat
from support.cases import case_position, case_question, load_cases
from support.games import random_position, random_question, random_rules
from support.oracle import TooBig, truth

#: Refutations as a release wrote them. Never remake them: proofs that users have stored depend on the same.
STORED = [json.loads(line) for line in Path(__file__).with_name("refutations.jsonl").read_text().splitlines()]


def questions(seed, count):
    """Open, bounded questions whose side is everyone or no one, with their right answers."""
    rng = random.Random(seed)
    while count:
        rules = random_rules(rng)
        position, question = random_position(rng, rules), random_question(rng, rules, (0, 1, 2, 3, 3, 4, 6))
        question = replace(question, side=frozenset(rng.choice([rules.seats, ()])))
        with suppress(TooBig):
            if question.settled(position) is None:
                yield position, question, truth(position, question, 400)
                count -= 1


@pytest.mark.slow
def test_refutations_check_and_wrong_claims_are_refused():
    for position, question, right in questions(1, 150):
        if right == bool(question.side):
            with pytest.raises(Refused):
                refute(position, question, Budget())
        else:
            part = json.loads(json.dumps(refute(position, question, Budget())))
            assert check_refutation(position, question, part, Budget()) is None


@pytest.mark.slow
def test_no_number_of_turns_refutes_a_line_that_exists():
    for position, question, right in questions(2, 60):
        for turns in range(question.within + 2) if right == bool(question.side) else ():
            digest = digest_of(formula(position, question, turns, Budget()), Budget())
            forged = {"encoding": ENCODING, "turns": turns, "digest": digest, "steps": ["0"]}
            assert check_refutation(position, question, forged, Budget())


def test_nine_seats_on_the_full_board():
    for case in load_cases("winnable"):
        if case["expect"]["verdict"] == "no":
            position, question = case_position(case), case_question(case)
            assert (
                check_refutation(position, question, refute(position, question, Budget()), Budget()) is None
            )


@pytest.mark.slow
@pytest.mark.parametrize("case", STORED, ids=[case["id"] for case in STORED])
def test_a_stored_refutation_still_checks(case):
    assert check_refutation(case_position(case), case_question(case), case["part"], Budget()) is None


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"encoding": 2}, "version"),
        ({"encoding": True}, "version"),
        ({"turns": 10**9}, "number of turns"),
        ({"turns": "1"}, "number of turns"),
        ({"turns": 0}, "another formula"),
        ({"digest": None}, "another formula"),
        ({"steps": "0"}, "empty clause"),
        ({"steps": STORED[0]["part"]["steps"][:-1]}, "empty clause"),
        ({"steps": ["0"]}, "does not follow"),
        ({"steps": ["-1 0", "0"]}, "does not follow"),
        ({"steps": ["1 x 0", "0"]}, "not a clause"),
        ({"steps": [[1], "0"]}, "not a clause"),
        ({"steps": [f"{10**15} 0", "0"]}, "variable"),
    ],
)
def test_an_altered_refutation_fails(change, words):
    case = STORED[0]
    assert (
        words
        in check_refutation(case_position(case), case_question(case), case["part"] | change, Budget()).text
    )


def test_a_refutation_needs_one_party():
    case = STORED[0]
    position, question = case_position(case), case_question(case)
    assert (
        "everyone or of no one"
        in check_refutation(position, replace(question, side=frozenset({1})), case["part"], Budget()).text
    )
    empty_table = Position.diagram(position.rules, {}, gone=frozenset(position.rules.seats))
    with pytest.raises(Refused):
        refute(empty_table, question, Budget())


def test_a_deleted_clause_lends_nothing_to_a_later_step():
    """With its RAT check on, dratify accepts this proof of a formula that has a solution."""
    cnf = Cnf()
    cnf.clauses.append([-1, cnf.literal()])
    assert cnf.clauses == [[1], [-1, 2]]
    assert "step 2 " in step_fault(cnf, ["d -1 2 0", "-2 0", "0"], Budget()).text


def is_refuted(path):
    """By `drup`, a verified checker that shares no code with the product's. It takes no deletions."""
    drup = pytest.importorskip("drup")
    clauses, steps = (
        [
            [int(word) for word in line.split()[:-1]]
            for line in file.read_text().splitlines()
            if line[0] not in "cpd"
        ]
        for file in (path.with_suffix(".cnf"), path)
    )
    header = f"p cnf {max(abs(x) for clause in clauses for x in clause)} {len(clauses)}"
    assert header in path.with_suffix(".cnf").read_text().splitlines()
    return drup.check_proof(clauses, steps).outcome == drup.Outcome.VALID


@pytest.mark.slow
def test_another_checker_accepts_the_files_of_a_cooperative_no(tmp_path):
    path, static, searched = tmp_path / "no.drat", 0, 0
    for position, question, right in questions(3, 300):
        if question.is_cooperative(position) and not right:
            write_drat(path, position, question, Answer("no", "oracle"), Budget())
            if path.with_suffix(".cnf").stat().st_size > 12_000:  # that checker is slow
                continue
            assert is_refuted(path)
            static += is_hopeless(position, question)
            searched += not is_hopeless(position, question)
    assert static > 20 and searched > 5
    path.with_suffix(".cnf").write_text("p cnf 2 2\n1 0\n-1 2 0\n")
    path.write_text("-2 0\n0\n")
    assert not is_refuted(path)


@pytest.mark.parametrize(
    ("name", "side", "verdict", "words"),
    [("no.cnf", {1, 2}, "no", "another name"), ("x", {1}, "no", "everyone"), ("x", {1, 2}, "yes", "a yes")],
)
def test_drat_is_refused_where_it_does_not_apply(tmp_path, name, side, verdict, words):
    asked = Position.start(preset("mnk")), Question("win", 1, frozenset(side), 2)
    with pytest.raises(Refused, match=words):
        write_drat(tmp_path / name, *asked, Answer(verdict, "oracle"), Budget())
    assert not list(tmp_path.iterdir())
