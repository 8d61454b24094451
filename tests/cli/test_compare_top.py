"""`compare --top`, and varied openings."""

import json

import pytest

from huandoku.solver.budget import Undecided
from huandoku.solver.players.heats import Heat

SEARCH = "compare --size 4 --vary line=1,2,5 --vary players=2,3 --top 1 --games 8 --playouts 16 --json"


@pytest.mark.slow
def test_a_cut_search_resumes_to_the_same_answer(cli, tmp_path, monkeypatch):
    whole = cli(f"{SEARCH} --output all.jsonl")
    (best,) = whole.answers
    assert whole.exit_code == 0 and best["settings"]["line"] == 2 and 0 <= best["score"] <= 1
    assert "Passed over: 2 that make no game" in whole.stderr
    lines = (tmp_path / "all.jsonl").read_text().splitlines(keepends=True)
    assert json.loads(lines[-1]) == best

    played, play = [], Heat.play
    monkeypatch.setattr(Heat, "play", lambda heat, budget: played.append(heat) or play(heat, budget))
    (tmp_path / "cut.jsonl").write_text("".join(lines[:-3]) + lines[-3][:20])
    for _ in range(2):
        assert cli(f"{SEARCH} --output cut.jsonl").answers == [best] and len(played) == 2
        assert sorted((tmp_path / "cut.jsonl").read_text().splitlines(keepends=True)) == sorted(lines)


@pytest.mark.slow
def test_workers_find_the_same(cli):
    assert cli(f"{SEARCH} --jobs 2").answers == cli(SEARCH).answers != []


QUICK = "compare --size 4 --players 2 --set line=2 --top 1 --games 8 --playouts 8"


def test_the_chart_and_the_page_say_what_the_terminal_says(cli, tmp_path):
    done = cli(f"{QUICK} --vary last_seat=plays-on,wins,wnis --svg a.svg --html a.html")
    assert "Passing over 1 combination: last_seat must be" in done.stderr
    assert done.sentence.startswith("The best that was found of 2 rule sets")
    for name in ("a.svg", "a.html"):
        drawn = (tmp_path / name).read_text()
        assert all(words in drawn for words in ("The best that was", "Passed over", "score ~0."))


def test_a_damaged_heat_is_refused(cli, tmp_path):
    cli(f"{QUICK} --output kept.jsonl")
    heat = json.loads((tmp_path / "kept.jsonl").read_text().splitlines()[0])
    for damage in (
        {"wins": [[1, 80]]},
        {"lengths": [["3", 8]]},
        {"endings": [["won", float("inf")]]},
        {"turns": [[3, 9, 0]]},
        {"trace": [[[0, "more"], -6]]},
        {"contests": [[["strong", "no"], 8]]},
    ):
        (tmp_path / "kept.jsonl").write_text(json.dumps(heat | damage) + "\n")
        done = cli(f"{QUICK} --output kept.jsonl")
        assert done.exit_code == 2 and "its line 1 is not" in done.stderr


def test_a_search_that_is_cut_short_claims_only_what_it_played(cli, monkeypatch):
    def play(heat, budget, play=Heat.play):
        if heat.simulation.start.rules.pieces == 4:
            raise Undecided
        return play(heat, budget)

    monkeypatch.setattr(Heat, "play", play)
    done = cli(f"{QUICK} --vary pieces=2,3,4")
    assert done.exit_code == 3 and "found of 2 rule sets" in done.sentence
    assert "It played 2 of the 3." in done.stdout and "fewer than was asked" not in done.stdout


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--vary line=7,8 --top 1", "no combination makes a game"),
        ("--vary pieces=1,2 --top 1", "no seat can ever make a line"),
        ("missing.toml --top 1", "missing.toml"),
        ("--top 1 --sample 5", "sample cannot go with top"),
        ("--output other.jsonl", "--output goes with --top"),
        ("--top 1 --output other.jsonl", "its line 1 is not from a search"),
    ],
)
def test_what_cannot_be_searched_is_refused(cli, tmp_path, words, said):
    (tmp_path / "other.jsonl").write_text('{"score": 3}\n')
    done = cli(f"compare --size 4 {words}")
    assert done.exit_code == 2 and said in done.stderr
    assert (tmp_path / "other.jsonl").read_text() == '{"score": 3}\n'


def test_varied_openings_show_the_wins_of_the_seat_that_made_them(cli, tmp_path):
    words = "compare --game mnk --size 3 --vary moves=r2c2,r1c2 --strength random --games 1500 --sample 2"
    rows = cli(f"{words} --json").answers
    assert [row["opener_wins"] for row in rows] == [round(row["wins"][0] / 1500, 6) for row in rows]
    done = cli(f"{words} --svg a.svg")
    assert "opener wins" in done.stdout and "with moves=r2c2 than with moves=r1c2." in done.sentence
    assert "The opener wins" in (tmp_path / "a.svg").read_text()


def test_one_rule_set_is_scored_and_not_called_the_best(cli):
    done = cli("compare --size 4 --players 2 --top 1 --games 8 --playouts 16")
    assert done.stdout.startswith("The estimated score is 0.")
