"""What the board says has happened to a person is what the rules did."""

import random
import re
from collections import Counter

import pytest

import huandoku
from huandoku.formats.writer import rules_keys
from huandoku.game.errors import HuandokuError
from huandoku.web import views
from support.games import random_game, random_rules

CAUSE = re.compile(r"stuck since (?:its own|seat (\d+)'s) (\S+) \(move (\d+)\)")


def games(rng):
    """The three games at nine seats, and then small ones under any rules."""
    named = [huandoku.parse(game=game).rules for game in ("simple", "suits", "suits", "pasture")]
    crowded = [huandoku.parse(game="pasture", size=4, pieces=pieces).rules for pieces in (4, 6, 8) * 4]
    for rules in [*named, *crowded, *(random_rules(rng) for _ in range(40))]:
        yield rules, *random_game(rng, rules, 130 if rules in named else 40)


def befell(before, move, after, seat):
    """The word that a sentence about this move must have, if there must be one."""
    if move.kind == "raid" and after.hand(seat) > before.hand(seat):
        return f"Seat {before.turn} raids seat {seat}'s"
    if after.status(seat) in ("active", before.status(seat)):
        return None
    words = {"doomed": "is doomed", "revived": f"Seat {before.turn} drops out, which revives seat {seat}"}
    return words.get(after.status(seat), "is out of the game")


def check_cause(words, seat, positions, moves, number):
    """The move that is blamed took the seat's last open cell, and none has come free since."""
    if not (cause := CAUSE.search(words)):
        return 0
    rival, move, closed = int(cause[1] or seat), cause[2], int(cause[3])
    assert (positions[closed - 1].turn, moves[closed - 1].text) == (rival, move)
    assert positions[closed - 1].placeable(seat)
    assert not any(position.placeable(seat) for position in positions[closed : number + 1])
    return 1


@pytest.mark.slow
def test_the_news_of_one_person_among_computer_seats_is_true():
    rng, seen = random.Random(0), Counter()
    for rules, positions, moves in games(rng):
        seat, turn = rng.choice(rules.seats), 0
        computers = {str(other): "random" for other in rules.seats if other != seat}
        for number, move in enumerate(moves, 1):
            before, after = positions[number - 1 : number + 1]
            turn = number if before.turn == seat and move.cells else turn
            expected = befell(before, move, after, seat)
            if seat in before.gone or not (expected or after.turn == seat):
                continue
            line = {"keys": rules_keys(rules), "moves": list(map(str, moves[:number]))}
            view = views.view(line | {"computers": computers})
            news, then = view["news"], positions[turn]
            changed = {
                cell for cell in range(rules.geometry.size) if then.piece_at(cell) != after.piece_at(cell)
            }
            assert {*news["filled"], *news["emptied"]} == changed
            assert set(news["filled"]) == changed & set(after.pieces())
            assert news["isUrgent"] == bool(expected)
            if expected:
                english, chinese = news["events"][-1]["words"]
                assert expected in english and not re.search("[a-z]{2}", chinese)
                seen[move.kind] += 1
                seen["cause"] += check_cause(english, seat, positions, moves, number - (move.kind == "out"))
            if any("on its next turn" in event["words"][0] for event in news["events"]):
                assert seat in after.doomed and not after.is_over
                seen["forecast"] += 1
            if news["stuck"]:
                seen["stuck"] += check_cause(news["stuck"][0], seat, positions, moves, number)
            backs = (
                [move for move in after.generate_moves() if move.kind == "back"]
                if view["due"] == "back"
                else []
            )
            assert bool(view["warning"]) == any(after.turn in after.after(back).gone for back in backs)
            seen["warning"] += bool(view["warning"])
            seen["views"] += 1
    assert seen["views"] > 150, seen
    assert (
        min(seen[kind] for kind in ("out", "clear", "back", "raid", "cause", "stuck", "warning", "forecast"))
        >= 2
    ), seen


def test_a_doomed_seat_is_promised_no_next_turn_once_the_game_is_over():
    keys = {"rows": 1, "columns": 4, "box": [1, 1], "players": 2, "pieces": 2, "number_limit": [1, 1, 1]}
    line = {"keys": keys, "computers": {"2": "random"}}
    moves = ["r1c1", "r1c2", "out", "out"]
    said = [views.view(line | {"moves": moves[:count]})["news"]["events"][0]["words"][0] for count in (3, 4)]
    assert said[0] == f"{said[1]} Its pieces are cleared on its next turn."


def test_people_who_share_the_board_each_see_what_they_missed():
    line = {"keys": {"players": 3}, "moves": ["r1c1", "r2c2", "r3c3", "r4c4"]}
    assert views.view(line)["news"]["filled"] == [20, 30]
    assert views.view(line | {"computers": dict.fromkeys("123", "random")})["news"]["filled"] == []


def test_only_a_legal_move_is_explained():
    line = {"keys": {"players": 2}, "moves": ["r3c5", "r1c1"]}
    threat, *_ = views.effects(line | {"move": "r4c4"})["reasons"]
    assert "threatens to win on r5c3" in threat["words"][0] and threat["cells"] == (38,)
    with pytest.raises(HuandokuError, match="row 3"):
        views.effects(line | {"move": "r3c9"})
