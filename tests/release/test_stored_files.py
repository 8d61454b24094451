"""What users stored with a release opens whole: positions, records, rules, results and proofs."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import huandoku
from huandoku.cli.job import Job
from huandoku.cli.main import huandoku as group

HERE = Path(__file__).parent
POSITIONS, RESULTS = HERE / "positions", HERE / "results"
SHOWN = sorted(POSITIONS.glob("*.shown.txt"))
PROOFS = sorted((HERE / "proofs").iterdir())


def commands(name):
    return dict(line.split(" ", 1) for line in (RESULTS / name).read_text().splitlines())


RUNS = {name: f"{line} {name}.in.jsonl" for name, line in commands("commands.txt").items()}
RUNS |= commands("more-commands.txt") | commands("review-commands.txt")


def run(*words):
    return CliRunner().invoke(group, list(map(str, words)), catch_exceptions=False)


@pytest.mark.parametrize("shown", SHOWN, ids=lambda path: path.name)
def test_a_position_or_a_saved_game_opens_as_it_did(shown):
    (source,) = (path for path in POSITIONS.glob(shown.name.replace("shown.txt", "*")) if path != shown)
    assert run("show", source).stdout == run("show", shown).stdout == shown.read_text()


@pytest.mark.parametrize("name", ["shown.txt", "shown.jsonl"])
def test_a_collection_opens_as_it_did(name):
    assert run("show", POSITIONS / name, "--json").stdout == (POSITIONS / "shown.jsonl").read_text()


@pytest.mark.parametrize("name", ["composed.txt", "composed.jsonl"])
def test_composed_puzzles_are_still_sound(name):
    answers = run("verify", POSITIONS / name, "--brief", "--json").stdout.splitlines()
    assert [json.loads(answer)["verdict"] for answer in answers] == ["sound", "sound"]


def test_a_rules_file_is_the_same_game():
    assert run("perft", "--rules", POSITIONS / "tic-tac-toe.toml", "--depth", 6).stdout.startswith(
        "There are 54,720 "
    )


@pytest.fixture
def copies(tmp_path, monkeypatch):
    for folder in (POSITIONS, RESULTS):
        shutil.copytree(folder, tmp_path / folder.name)
    monkeypatch.chdir(tmp_path / "results")


@pytest.mark.parametrize("name", RUNS)
def test_a_results_file_resumes_with_nothing_asked_again(name, copies, monkeypatch):
    stored = (RESULTS / f"{name}.out.jsonl").read_text()
    if not RUNS[name].startswith("show"):  # its answer has no digest, and is compared instead
        monkeypatch.setattr(Job, "run", lambda job: pytest.fail(f"position {job.number} was asked again"))
    result = run(*RUNS[name].split(), "--output", f"{name}.out.jsonl", "--json")
    assert f"({len(stored.splitlines())} resumed)" in result.stderr
    assert result.stdout == Path(f"{name}.out.jsonl").read_text() == stored


@pytest.mark.slow
@pytest.mark.parametrize("proof", PROOFS, ids=lambda path: path.stem)
def test_a_proof_holds(proof):
    assert huandoku.check_proof(proof).verdict == "yes"


def test_every_kind_of_proof_is_stored():
    lines = (json.loads(line) for proof in PROOFS for line in proof.read_text().splitlines())
    kinds = {(line["kind"], line["verdict"]) for line in lines if isinstance(line, dict) and "kind" in line}
    assert len(kinds) == 5 and len(SHOWN) == 10
