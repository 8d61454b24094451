"""--engine names each specialist, and `engine` in an answer names what decided it."""

import pytest

from huandoku.solver.portfolio import SPECIALISTS
from support.cases import load_cases

#: For each specialist, a question that it decides and no other does.
OWN = {
    "rules": ("winnable --within 2", "no"),
    "hunt": ("eliminate --forced --within 4", "no"),
    "empty-hand": ("eliminate --game pasture --players 2", "no"),
    "positional": ("winnable --game mnk --size 5 --set line=4 --forced", "no"),
}


@pytest.mark.parametrize("engine", SPECIALISTS)
@pytest.mark.parametrize("owner", SPECIALISTS)
def test_a_specialist_answers_its_own_kind_and_says_unknown_to_the_rest(cli, engine, owner):
    line, verdict = OWN[owner]
    result = cli(f"{line} --engine {engine} --json")
    (answer,) = result.answers
    assert answer["engine"] == engine
    assert (answer["verdict"], result.exit_code) == ((verdict, 1) if engine == owner else ("unknown", 3))


@pytest.mark.parametrize(
    "command", ["moves", "perft --depth 2", "complete", "check --reachable", "solve --selfish"]
)
def test_a_specialist_hands_no_other_job_over(cli, command):
    result = cli(f"{command} --size 4 --engine hunt --time-limit 0")
    assert result.exit_code == 3 and "ran out" not in result.stdout


@pytest.mark.parametrize(
    ("line", "engine"),
    [
        ("check --reachable --size 4 --players 2 --set turn=2", "rules"),
        ("complete --size 4 --players 2", "rules"),
        ("complete --size 4", "sat"),
        ("solve --selfish --size 4 --players 3", "search"),
        ("perft --size 4 --depth 2", "search"),
    ],
)
def test_engine_names_what_decided(cli, line, engine):
    assert cli(f"{line} --json").answers[0]["engine"] == engine


@pytest.mark.slow
@pytest.mark.parametrize("more", ["", "--fewest", "--why"])
def test_a_helping_victim_with_one_cramped_suit_can_be_put_out(cli, more):
    cases = load_cases("cramped-suits")
    assert {answer["verdict"] for answer in cli(f"eliminate --json {more}", *cases).answers} == {"yes"}
    assert "no" not in [
        answer["verdict"] for answer in cli(f"eliminate --engine hunt --json {more}", *cases).answers
    ]
