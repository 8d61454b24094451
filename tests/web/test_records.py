"""The keys that hold a game's side lines and computer seats."""

import random
import re

import pytest

import huandoku
from huandoku.api.positions import parse_setup
from huandoku.formats.writer import rules_keys
from huandoku.web import transfers
from huandoku.web.messages import failure
from huandoku.web.records import game_json
from support.games import random_game, random_rules


@pytest.mark.slow
def test_saved_games_of_any_rules_read_back_whole():
    rng, compared = random.Random(0), 0
    for _ in range(60):
        rules = random_rules(rng)
        positions, moves = random_game(rng, rules, 20)
        end, side_lines = positions[-1], []
        for _ in range(4):
            shared = rng.randrange(len(positions))
            del positions[shared + 1 :]
            side = []
            while len(side) < 5 and (legal := positions[-1].legal_moves()):
                side.append(rng.choice(legal))
                positions.append(positions[-1].after(side[-1]))
            if side:
                side_lines.append({"shared": shared, "moves": list(map(str, side))})
        seat = rng.choice(rules.seats)
        body = {"keys": rules_keys(rules), "moves": list(map(str, moves)), "kind": "record"}
        text = transfers.saved(body | {"sideLines": side_lines, "computers": {str(seat): "greedy"}})["text"]
        game = game_json(parse_setup(text))
        assert huandoku.parse(text) == end and game["computers"] == {seat: "greedy"}
        for read, written in zip(game["sideLines"], side_lines, strict=True):
            assert written == {"shared": read["shared"], "moves": [ply["move"] for ply in read["plies"]]}
            compared += 1
    assert compared > 150


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("side_lines: r2c2", "Side line 1: 'r2c2' must start with a move number from 1 to 3"),
        ("side_lines: 1. r2c2; 3. r5c5", "Side line 2: '3. r5c5' must start with a move number from 1 to 2"),
        ("side_lines: 2. r4c4", "Side line 1: move 1, r4c4, is not legal"),
        ("computers: strong", "computers needs one word for each of the 2 seats, not 1"),
        ("computers: person clever", "'clever' is not a strength"),
    ],
)
def test_a_bad_key_is_named_in_both_languages(line, words):
    with pytest.raises(huandoku.HuandokuError) as raised:
        game_json(parse_setup(f"players: 2\nmoves: r4c4 r1c1\n{line}"))
    english, chinese = failure(raised.value)["error"]
    assert words.lower() in english.lower() and re.search("[一-鿿]", chinese)
