"""`huandoku find`."""

import json

import pytest

import huandoku
from case_files import agrees
from support.cases import load_cases

pytestmark = pytest.mark.slow

STUCK = ["find", "--size", "4", "--where", "stuck(1) and not won()", "--least", "pieces()"]


@pytest.mark.parametrize("engine", ["auto", "sat", "cpsat"])
def test_cases(cli, engine):
    cases = [case for case in load_cases("conditions") if case["note"].startswith("find")]
    assert len(cases) == 20
    for case in cases:
        (answer,) = cli(f"{case['note']} --engine {engine} --json --time-limit 0", case).answers
        assert agrees(case["expect"], answer), case


def test_extremes(cli):
    cases = load_cases("extremes")
    answers = cli("find --json --time-limit 0", *cases).answers
    assert [answer["optimum"] for answer in answers] == [case["expect"]["optimum"] for case in cases]


@pytest.mark.parametrize("more", [[], ["--reachable"], ["--lang", "zh", "--reachable", "--set", "id=one"]])
def test_the_answer_reads_back(cli, more):
    (answer,) = cli([*STUCK, *more, "--json"]).answers
    position = huandoku.parse(cli([*STUCK, *more]).stdout)
    assert position == huandoku.parse(json.dumps(answer["position"]))
    assert position.is_stuck(1) and position.occupied.bit_count() == answer["optimum"]
    if more:
        assert huandoku.parse(f"size: 4\nmoves: {' '.join(answer['variation'])}") == position


@pytest.mark.parametrize(
    ("more", "sentence", "status"),
    [
        ("--where pieces()==1", "# This diagram meets the condition.", 0),
        ("--where pieces()==1 --limit 9", "# The condition holds in at least 9 diagrams.", 0),
        ("--where pieces()==1 --limit 0", "# The condition holds in exactly 64 diagrams.", 0),
        ("--where pieces()==1 --reachable", "No reachable diagram meets the condition.", 1),
        ("--where won()==2", "No legal diagram meets the condition.", 1),
        (
            "--where pieces(1)>2 --least pieces()",
            '# Among legal diagrams that meet "pieces(1)>2", the least that pieces() can be is 3.',
            0,
        ),
        ("--most pieces(1)", "# Among legal diagrams, the most that pieces(1) can be is 4.", 0),
        ("--most pieces(1) --engine hunt", "The optimum is unknown; proved: nothing yet.", 3),
    ],
)
def test_sentences(cli, more, sentence, status):
    done = cli(f"find --size 4 {more}")
    assert (done.sentence, done.exit_code) == (sentence, status)


@pytest.mark.parametrize(
    ("more", "fault"),
    [
        ("", "find needs a condition"),
        ("--least pieces() --most pieces()", "not both"),
        ("--most pieces() --engine search", "not by search"),
        ("--most peices()", "pieces"),
    ],
)
def test_bad_questions(cli, more, fault):
    done = cli(f"find --size 4 {more}")
    assert done.exit_code == 2 and fault in done.stderr


def test_an_unproved_optimum_has_its_board_value_and_bound(cli, monkeypatch):
    from huandoku.solver.analysis.find.standing import Standing

    show = Standing.show

    def run_out_of_time(standing):
        show(standing)
        if standing.best:
            standing.budget.cancel()

    monkeypatch.setattr(Standing, "show", run_out_of_time)
    done = cli("find --where stuck()>=3 --least pieces() --json --time-limit 0")
    (answer,) = done.answers
    assert (answer["verdict"], answer["optimum"], done.exit_code) == ("unknown", None, 3)
    assert answer["bound"] < answer["value"] == sum(sign.isdigit() for sign in "".join(answer["board"]))
    assert f"So far: pieces() can be {answer['value']}, and no less than {answer['bound']}." in done.stderr


def test_pictures(cli, tmp_path):
    assert cli([*STUCK, "--reachable", "--svg", "a.svg", "--html", "a.html"]).exit_code == 0
    assert all(
        "the least that pieces() can be" in (tmp_path / name).read_text() for name in ("a.svg", "a.html")
    )


def test_each_question_has_its_own_digest(cli):
    asked = ["--where won()", "--where over()", "--least won()", "--most won()", "--where won() --limit 2"]
    asked.append("--where won() --reachable")
    assert len({cli(f"find --size 4 {words} --json").answers[0]["digest"] for words in asked}) == len(asked)


def test_an_option_replaces_the_aim_of_the_file(cli):
    given = {"size": 4, "players": 1, "least": "pieces()"}
    assert cli("find --json --most pieces()", given).answers[0]["optimum"] == 4
