"""`compare --top`, and varied openings."""

import json

import pytest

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


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--vary line=7,8 --top 1", "no combination makes a game"),
        ("--top 1 --sample 5", "sample cannot go with top"),
        ("--output other.jsonl", "--output goes with --top"),
        ("--top 1 --output other.jsonl", "its line 1 is not from a search"),
    ],
)
def test_what_cannot_be_searched_is_refused(cli, tmp_path, words, said):
    (tmp_path / "other.jsonl").write_text('{"verdict": "yes"}\n')
    done = cli(f"compare --size 4 {words}")
    assert done.exit_code == 2 and said in done.stderr
    assert (tmp_path / "other.jsonl").read_text() == '{"verdict": "yes"}\n'


def test_varied_openings_show_the_wins_of_the_seat_that_made_them(cli):
    words = "compare --game mnk --size 3 --vary moves=r2c2,r1c2 --strength random --games 1500 --sample 2"
    rows = cli(f"{words} --json").answers
    assert [row["opener_wins"] for row in rows] == [round(row["wins"][0] / 1500, 6) for row in rows]
    done = cli(words)
    assert "opener wins" in done.stdout and "shown to win more often with moves=r2c2" in done.sentence
