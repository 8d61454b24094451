"""Proofs that 07933ea wrote with a named argument: the true ones hold, and the false one is rejected."""

from pathlib import Path

import pytest

import huandoku
from huandoku.solver.proofs.check import checker
from huandoku.solver.proofs.check.arguments import ARGUMENTS

HERE = Path(__file__).parent
PROOFS = sorted((HERE / "arguments").iterdir())


@pytest.mark.parametrize("proof", PROOFS, ids=lambda path: path.stem)
def test_a_true_proof_holds(proof):
    assert f'["{proof.stem.removesuffix("-helped")}",' in proof.read_text()
    assert huandoku.check_proof(proof).verdict == "yes"


def test_every_argument_is_stored():
    assert {proof.stem for proof in PROOFS} >= set(ARGUMENTS)


def test_a_false_proof_is_rejected():
    found = huandoku.check_proof(HERE / "false-survival.proof")
    assert found.verdict == "no"
    assert "survival, does not hold" in found.faults[0]


def test_a_true_claim_that_rested_on_the_same_fault_is_proved_again():
    with (HERE / "outdated-survival.proof").open("rb") as stream:
        assert checker.check_proof(stream, huandoku.Budget()).verdict == "no"
    found = huandoku.check_proof(HERE / "outdated-survival.proof")
    assert (found.verdict, [claim.verdict for claim in found.claims]) == ("yes", ["no"])
