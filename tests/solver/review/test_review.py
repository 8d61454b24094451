"""Reviews against the definitions of the marks, worked out by brute force."""

import random
from collections import Counter
from functools import cache

import pytest

import huandoku
from huandoku import preset
from huandoku.formats.record import replay
from huandoku.solver.analysis.verdicts import forced_win, helped_win
from huandoku.solver.budget import Budget, Undecided
from huandoku.solver.portfolio import open_engine
from huandoku.solver.review.marks import MARKS
from huandoku.solver.review.reviewer import Reviewer
from support.cases import load_cases
from support.games import random_game, random_rules
from support.oracle import OracleEngine, TooBig, truth

KINGMAKING = preset("mnk", 3, rows=1, columns=7, line=2, players=3)


@cache
def standing(position):
    """The seats that are alive, and the forcing one."""
    seats = position.rules.seats
    if position.is_over:
        return [position.winner] if position.winner else [], position.winner
    if position.rules.can_repeat:
        alive = [seat for seat in seats if truth(position, helped_win(position, seat), 150)]
        return alive, next((seat for seat in alive if truth(position, forced_win(seat), 150)), None)
    alives, forcings = zip(*(standing(position.after(move)) for move in position.legal_moves()), strict=True)
    forcing = position.turn if position.turn in forcings else forcings[0] if len(set(forcings)) == 1 else None
    return [seat for seat in seats if any(seat in alive for alive in alives)], forcing


def true_marks(position, move):
    mover = position.turn
    (alive, forcing), (alive_after, forcing_after) = standing(position), standing(position.after(move))
    afters = map(standing, map(position.after, position.legal_moves()))
    safe = [lives for lives, seat in afters if seat in (None, mover)]
    gave_away = forcing in (None, mover) and forcing_after not in (None, mover)
    applies = [
        forcing == mover and forcing_after != mover,
        gave_away and safe,
        gave_away and not safe,
        mover in alive and mover not in alive_after and any(mover in lives for lives in safe),
    ]
    return [mark for mark, verdict in zip(MARKS, applies, strict=True) if verdict]


@cache
def judged_games():
    """Ends of random games. Kingmakers are rare, so the first games are at a table that has them."""
    rng, seen, games = random.Random(13), Counter(), []
    while len(games) < 30:
        rules = random_rules(rng, sides=(2, 3, 3), players=rng.choice([2, 3, 3]))
        rules = KINGMAKING if seen["kingmaker"] < 3 else rules
        positions, moves = random_game(rng, rules, 14)
        marks = []
        try:
            for position, move in reversed(list(zip(positions, moves, strict=False))):
                if len(position.legal_moves()) > 5 and rules != KINGMAKING:
                    break
                marks.insert(0, true_marks(position, move))
        except TooBig:
            pass
        if any(marks) and (rules != KINGMAKING or ["kingmaker"] in marks):
            seen.update(mark for each in marks for mark in each)
            games.append((positions[len(moves) - len(marks)], moves[len(moves) - len(marks) :], marks))
    assert min(seen[mark] for mark in MARKS) >= 3
    return games


@pytest.mark.slow
def test_every_ply_is_as_brute_force_has_it():
    betters = lines = hopes = 0
    for start, moves, marks in judged_games():
        review = huandoku.review(start, moves, playouts=50)
        assert review.verdict == "done"
        for ply, wanted in zip(review.plies, marks, strict=True):
            keys, after = ply.to_json(), ply.position.after(ply.move)
            assert ((keys["alive"], keys["forcing"]), keys["marks"]) == (standing(after), wanted)
            clean = [move for move in ply.position.legal_moves() if not true_marks(ply.position, move)]
            assert set(ply.better) <= set(clean) and bool(ply.better) == bool(wanted and clean)
            for seat, chance in enumerate(keys["chances"], 1):
                assert (chance == 1) == (seat == keys["forcing"])
                assert (chance == 0) == (seat not in keys["alive"] or keys["forcing"] not in (None, seat))
            assert sum(keys["chances"]) <= 1
            if ply.line:
                assert ply.line[0] in ply.better and huandoku.play(ply.position, ply.line).winner == ply.seat
            if ply.refutation:
                assert huandoku.play(after, ply.refutation).winner == keys["forcing"] != ply.seat
            betters, lines = betters + bool(ply.better), lines + bool(ply.line) + bool(ply.refutation)
        for seat in start.rules.seats:
            dead = [n for n in range(len(moves) + 1) if seat not in standing(review.position(n))[0]]
            assert [hope.number for hope in review.last_hopes if hope.seat == seat] == dead[:1]
            hopes += bool(dead)
    assert betters >= 25 and lines >= 25 and hopes >= 30


class Patchy(OracleEngine):
    """Gives up on some questions, always the same ones."""

    def holds(self, position, question, budget=None):
        if random.Random(repr((position, question))).random() < 0.4:
            raise Undecided
        return super().holds(position, question)


def test_what_is_undecided_is_unknown_and_never_a_mark_or_no_mark():
    counts = Counter()
    for start, moves, marks in judged_games():
        reviewer = Reviewer(start, moves, Patchy(), None)
        list(reviewer.rounds(Budget(None)))
        review = reviewer.review()
        for ply, wanted in zip(review.plies, marks, strict=True):
            keys, (alive, forcing) = ply.to_json(), standing(ply.position.after(ply.move))
            assert keys["alive"] in (alive, "unknown") and keys["forcing"] in (forcing, "unknown")
            assert keys["marks"] in (wanted, "unknown") and set(ply.proved_marks) <= set(wanted)
            assert not any(true_marks(ply.position, move) for move in ply.better or ())
            counts[keys["marks"] == "unknown", bool(wanted)] += 1
        assert (review.verdict == "unknown") == ("unknown" in str(review.to_json()["plies"]))
    assert len(counts) == 4 and min(counts.values()) >= 5


@pytest.mark.slow
@pytest.mark.parametrize("case", load_cases("reviews"), ids=lambda case: f"{case['game']}-{case['players']}")
def test_cases(case):
    start = huandoku.parse(**{key: case[key] for key in ("game", "size", "players")})
    with open_engine("auto") as engine:
        reviewer = Reviewer(start, replay(start, case["moves"])[1], engine, None)
        list(reviewer.rounds(Budget(None)))
    found = reviewer.review().to_json()["plies"]
    wanted = case["expect"]["plies"]
    assert [{key: ply[key] for key in wanted[0]} for ply in found] == wanted


def test_missed_wins_make_sound_puzzles():
    case = load_cases("reviews")[1]
    puzzles = huandoku.missed_wins(huandoku.review(huandoku.parse(players=3), case["moves"], playouts=0))
    assert len(puzzles) == 2
    for puzzle in puzzles.values():
        assert huandoku.verify(puzzle.position, puzzle.question, puzzle.key).verdict == "sound"
