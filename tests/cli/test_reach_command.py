"""`reach`, at the command line and from Python."""

import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import huandoku
from case_files import agrees
from huandoku.render.drawing import ACCENT
from support.cases import ROOT, load_cases

DUEL = {"size": 4, "players": 2}
CORNERS = DUEL | {"where": "pieces(1, cell=r1c1) and pieces(1, cell=r4c4)", "depth": 3}


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["auto", "sat"])
@pytest.mark.parametrize("name", ["conditions", "planted"])
def test_cases(cli, name, engine):
    cases = [case for case in load_cases(name) if case.get("note", "reach").startswith("reach")]
    assert len(cases) >= 16
    if (name, engine) == ("planted", "sat"):
        cases = cases[::4]  # each takes a second or so; benchmarks/planted.py asks them all
    for command in dict.fromkeys(case.get("note", "reach") for case in cases):
        asked = [case for case in cases if case.get("note", "reach") == command]
        answers = cli(f"{command} --engine {engine} --json --time-limit 0", *asked).answers
        for case, answer in zip(asked, answers, strict=True):
            assert agrees(case["expect"], answer), case
            if answer["verdict"] == "yes":
                setup = huandoku.parse_setup(json.dumps(case))
                line = huandoku.parse_setup(huandoku.position_text(setup.position), moves=answer["variation"])
                assert setup.reach().turns_taken(setup.position, line.record) == len(answer["variation"])


@pytest.mark.parametrize(
    ("keys", "options", "status", "ending"),
    [
        ({}, "", 0, "can be reached in 3 plies, if everyone helps."),
        ({}, "--fewest", 0, "can be reached in 3 plies and no fewer, if everyone helps."),
        ({}, "--depth 2", 1, "cannot be reached within 2 plies, even if everyone helps."),
        (
            {},
            "--side 1",
            1,
            "cannot be reached within 3 plies, if seat 1 plays for it and the others resist.",
        ),
        (
            {"where": "pieces() == 2"},
            "--side nobody",
            0,
            "can be reached within 3 plies, whatever anyone does.",
        ),
        ({"where": "turn(1)"}, "", 0, "holds already."),
        (
            {"always": "turn(1)"},
            "",
            1,
            'within 3 plies, with "turn(1)" true throughout, even if everyone helps.',
        ),
        ({}, "--engine hunt", 3, "if everyone helps; proved: nothing yet."),
    ],
)
def test_the_sentence_and_the_status(cli, keys, options, status, ending):
    result = cli(f"reach {options}", CORNERS | keys)
    assert (result.exit_code, result.sentence[-len(ending) :]) == (status, ending)
    chinese = cli(f"reach {options} --lang zh --why", CORNERS | keys).stdout
    assert "条件“" in chinese and "reached" not in chinese


def test_a_finished_game_is_not_blamed_for_what_always_prevents(cli):
    won = {"size": 4, "players": 1, "moves": "r2c2 r3c3", "shapes": "X./.X", "where": "won(1)"}
    assert cli("reach", won | {"where": "not won(1)"}).sentence.endswith("the game is over.")
    assert "true throughout" in cli("reach", won | {"always": "pieces() == 0"}).sentence
    assert cli("reach --fewest --json", won | {"where": "not won(1)"}).answers[0]["fewest"] is None


def test_a_collection_goes_on_past_a_mistake(cli):
    yes, bad, none, no = cli(
        "reach --json --why --fewest", CORNERS, DUEL | {"where": "won(3)"}, DUEL, CORNERS | {"side": "self"}
    ).answers
    assert yes["fewest"] == 3 and yes["values"] == {"pieces(1, cell=r1c1)": 1, "pieces(1, cell=r4c4)": 1}
    assert yes["reasons"] == [f"at the end {term} is 1" for term in yes["values"]]
    assert "line 2: where: at character 5 of 'won(>>>3)'" in bad["error"]
    assert "reach needs a condition" in none["error"]
    assert (no["verdict"], no["variation"], no["side"]) == ("no", None, [1])
    assert any(reason.startswith("if seat 1 tries r1c1, seat 2 plays r4c4") for reason in no["reasons"])


def test_a_digest_covers_each_condition(cli):
    others = [{}, {"where": "won(1)"}, {"always": "won(1)"}, {"least": "won(1)"}, {"most": "won(1)"}]
    assert len({answer["digest"] for answer in cli("moves --json", *(DUEL | o for o in others)).answers}) == 5


@pytest.mark.parametrize("options", ["", "--depth 2", "--side 1"])
def test_a_proof_is_checked_in_the_same_words(cli, options):
    said = cli(f"reach {options} --proof a.proof --export a.qdimacs", CORNERS).sentence
    claim = said.replace("reached in 3", "reached within 3").replace("The condition", "the condition")
    assert cli("check-proof a.proof").sentence == f"The proof holds: {claim}"
    assert cli("check-proof a.proof --json").answers[0]["claims"][0]["where"] == CORNERS["where"]
    assert "p cnf" in Path("a.qdimacs").read_text()


def test_a_refutation_and_its_formula(cli):
    assert cli("reach --depth 2 --drat a.drat --json", CORNERS).answers[0]["files"] == ["a.drat", "a.cnf"]


def test_pictures_mark_the_cells_that_are_counted_at_the_end(cli):
    cli("reach --svg a.svg --html a.html", DUEL | {"where": "pieces(1) >= 2 and 1 < 2"})
    frames = [each for each in ElementTree.parse("a.svg").iter() if each.get("stroke") == ACCENT]
    assert len(frames) == 2
    assert all("at the end pieces(1) is 2" in Path(name).read_text() for name in ("a.svg", "a.html"))
    assert "1 < 2" not in Path("a.html").read_text()


def test_from_python(tmp_path):
    position = huandoku.parse(**DUEL, moves="r1c1")
    assert huandoku.reach(position, "pieces(2) == 2", side="self", fewest=True).fewest == 3
    question = huandoku.reach_question(position, "pieces(2, cell=r4c4)", side=[1], depth=2)
    answer = huandoku.ask(position, question)
    assert answer.verdict == "no" and huandoku.explain(position, question, answer)
    huandoku.write_proof(tmp_path / "a.proof", position, question, answer)
    assert huandoku.check_proof(tmp_path / "a.proof").verdict == "yes"
    with pytest.raises(huandoku.Unreadable, match="another rule set"):
        huandoku.ask(huandoku.parse(players=2), question)
    with pytest.raises(huandoku.Unreadable, match="rounds must be a whole number"):
        huandoku.model(position, rounds=-1)


def test_the_model_loads_its_solvers_only_when_it_is_called():
    code = "import sys, huandoku; huandoku.model; sys.exit(bool({'ortools', 'pysat'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-P", "-c", code]).returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "printed"),
    [("most_threats.py", "The most threats: 1, after"), ("count_with_sat.py", "28 games")],
)
def test_examples(name, printed):
    done = subprocess.run([sys.executable, ROOT / "examples" / name], capture_output=True, text=True)
    assert printed in done.stdout, done.stdout + done.stderr
