"""Every case with a known answer, through the command line: from its record, and from its diagram."""

import pytest

from case_files import COMMANDS, agrees
from huandoku.game.moves import parse_move
from support.cases import case_position, case_question, load_cases

pytestmark = pytest.mark.slow


def unordered(value):
    return sorted(map(str, value)) if isinstance(value, list) else value


@pytest.mark.parametrize("name", COMMANDS)
def test_cases(cli, name):
    cases = load_cases(name)
    answers = cli(f"{COMMANDS[name]} --json --time-limit 0", *cases).answers
    for number, (case, answer) in enumerate(zip(cases, answers, strict=True), 1):
        for key, value in case["expect"].items():
            assert unordered(answer.get(key, answer)) == unordered(value), f"line {number}"
        if COMMANDS[name] in ("winnable", "eliminate") and answer["verdict"] == "yes":
            position = case_position(case)
            question = case_question(case, "win" if COMMANDS[name] == "winnable" else "eliminated")
            variation = [parse_move(position.rules, text) for text in answer["variation"]]
            assert question.turns_taken(position, variation) == answer["turns"], f"line {number}"


@pytest.mark.parametrize("name", COMMANDS)
def test_a_diagram_asks_what_its_record_does(cli, name):
    """The digest covers the whole position and question, which are all that an engine is given."""
    cases = load_cases(name)
    from_records = cli("moves --json", *cases).stdout
    assert cli("moves --json -", stdin=cli("show", *cases).stdout).stdout == from_records
    assert cli("moves --json", *cli("show --json", *cases).answers).stdout == from_records


@pytest.mark.parametrize("name", ["variants", "tables"])
@pytest.mark.parametrize("engine", ["auto", "sat", "search"])
def test_cases_that_name_their_command(cli, engine, name):
    cases = load_cases(name)
    for command in dict.fromkeys(case["note"] for case in cases):
        asked = [case for case in cases if case["note"] == command]
        answers = cli(f"{command} --engine {engine} --json --time-limit 0", *asked).answers
        assert [agrees(case["expect"], answer) for case, answer in zip(asked, answers, strict=True)] == [
            True
        ] * len(asked)
