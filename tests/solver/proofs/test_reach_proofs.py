"""Proofs and exports of `reach`: a true claim checks, and a false one never does."""

import io
import json
import shutil
import subprocess
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

import huandoku
from huandoku.formats.writer import question_keys
from huandoku.game.conditions.parser import parse_condition
from huandoku.game.reach import Reach
from huandoku.solver.analysis.reach import reach
from huandoku.solver.budget import Budget
from huandoku.solver.engines.sat.export import export
from huandoku.solver.portfolio import open_engine
from huandoku.solver.proofs.check.checker import check_proof
from huandoku.solver.proofs.check.proof_file import sealed
from huandoku.solver.proofs.write import certificate
from support.conditions import fewest_plies, open_reaches
from support.oracle import TooBig

FOREVER = Budget(None)


def proved(path, position, question, engine="auto"):
    answer = reach(position, question, engine, FOREVER)
    certificate.write_proof(path, position, question, answer, open_engine("graph"), FOREVER)
    with path.open("rb") as stream:
        found = check_proof(stream, FOREVER)
    assert found.verdict == "yes", found.faults
    assert (found.claims[0].question, found.claims[0].verdict) == (question, answer.verdict)
    return found.claims[0]


def holds_for(path, question):
    """Whether the file's evidence, sealed again, passes for another question."""
    header, claim, *lines, _ = map(json.loads, path.read_text().splitlines())
    claim = {key: claim[key] for key in claim.keys() - {"always", "depth"}} | question_keys(question)
    text = "".join(f"{line}\n" for line in sealed(header["position"], [claim, *lines]))
    return check_proof(io.BytesIO(text.encode()), FOREVER).verdict == "yes"


@pytest.mark.slow
@pytest.mark.parametrize(("engine", "small"), [("graph", 3_000), ("sat", 3_000), ("graph", 0)])
def test_each_answer_has_a_proof_that_serves_no_false_claim(tmp_path, monkeypatch, engine, small):
    monkeypatch.setattr(certificate, "SMALL_STRATEGY", small)
    monkeypatch.setattr("huandoku.solver.analysis.reach.HINT_STEPS", 3)
    seen, path = Counter(), tmp_path / "proof"
    for position, question, fewest in open_reaches(3, 70):
        claim = proved(path, position, question, engine)
        seen[claim.kind] += 1
        seats = frozenset(position.rules.seats)
        others = [replace(question, always=None), replace(question, side=seats - question.side)]
        others += [question.bounded(depth) for depth in ((fewest or 1) - 1, 7)]
        for other in others:
            try:
                is_false = (fewest_plies(position, other, 600) is None) != (fewest is None)
            except TooBig:
                continue
            seen["false"] += is_false
            assert not (is_false and holds_for(path, other)), (position.rules, position, question, other)
    assert min(seen["variation"], seen["strategy" if small else "refutation"], seen["false"]) >= 8, seen


def test_a_defence_may_loop_where_play_can_be_endless(tmp_path):
    position = huandoku.parse(game="pasture", size=4, rows=2, players=2)
    question = Reach(parse_condition(position.rules, "pieces(1) == 3"), frozenset({1}))
    assert proved(tmp_path / "proof", position, question).verdict == "no"


def test_a_stored_refutation_still_holds():
    found = huandoku.check_proof(Path(__file__).parent / "golden-reach.proof")
    assert (found.verdict, found.claims[0].kind) == ("yes", "refutation")


@pytest.mark.skipif(not shutil.which("depqbf"), reason="needs depqbf")
def test_an_export_is_true_just_when_the_answer_is_yes(tmp_path):
    seen, path = Counter(), tmp_path / "question.qdimacs"
    for position, question, fewest in open_reaches(4, 60):
        if question.within is not None and question.within <= 4:
            export(position, question, path, FOREVER)
            assert subprocess.run(["depqbf", path], capture_output=True).returncode == (
                20 if fewest is None else 10
            )
            seen[fewest is None] += 1
    assert min(seen[True], seen[False]) >= 8
