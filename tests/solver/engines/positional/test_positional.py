"""The m,n,k solver and its two arguments, against brute force."""

import json
import random
from collections import Counter
from functools import cache

import pytest

import huandoku
from huandoku.game.geometry import cells_of
from huandoku.game.position import Piece, Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.solver.budget import Budget
from huandoku.solver.engines.positional.certificates import certificate
from huandoku.solver.engines.positional.contest_solver import ContestSolver
from huandoku.solver.engines.positional.periodic_pairing import pairing_steps
from huandoku.solver.engines.positional.positional_engine import PositionalEngine
from huandoku.solver.engines.positional.proof_numbers import ProofNumberSearch
from huandoku.solver.facts.positional import contest_of
from huandoku.solver.facts.threat_tree import THREAT_TREE, _Checker
from huandoku.solver.facts.zone_defence import ZONE_DEFENCE
from huandoku.solver.proofs.check.arguments import shows
from support.games import random_position, random_question, random_rules
from support.oracle import TooBig, truth

FOREVER = Budget(None)


def mnk(rows, columns, line, **settings):
    return preset("mnk", rows=rows, columns=columns, line=line, **settings)


def forced_win(seat, within=None):
    return Question("win", seat, frozenset({seat}), within)


def minimax(position, seat):
    """Whether the seat forces a win in an m,n,k game: the plain rules on bare bitboards, which is faster."""
    rules = position.rules

    @cache
    def wins(own, other, to_move):
        results = (
            (completes(own, cell) or wins(own | 1 << cell, other, False))
            if to_move
            else (not completes(other, cell) and wins(own, other | 1 << cell, True))
            for cell in cells_of(free)
            if not (own | other) >> cell & 1
        )
        return own | other != rules.playable and (any if to_move else all)(results)

    def completes(cells, cell):
        return any(line & ~cells == 1 << cell for line in rules.lines_at[cell])

    free = position.empty
    return wins(position.cells(seat), position.cells(3 - seat), position.turn == seat)


def quiet_position(rng, rules, empty):
    """A diagram with so many empty cells in which no seat is about to win. Some are symmetric."""
    while True:
        pieces, last = {}, rules.geometry.size - 1
        is_mirrored, share = rng.random() < 0.25, rng.choice([0.5, 0.7, 0.9])
        for cell in rng.sample(range(last + 1), last + 1):
            if last + 1 - len(pieces) <= empty:
                break
            piece = Piece(1 if rng.random() < share else 2)
            more = pieces | dict.fromkeys([cell, last - cell] if is_mirrored else [cell], piece)
            own = sum(1 << c for c in more if more[c] == piece)
            other = sum(1 << c for c in more) ^ own
            if all(line & other or (line & ~own).bit_count() > 1 for line in rules.lines):
                pieces = more
        if last + 1 - len(pieces) <= empty:
            return Position.diagram(rules, pieces, rng.choice([1, 2]))


def searched(position, seat, seeks_win):
    """The verdict and its certificate, as a proof file would give it back."""
    contest = contest_of(position, forced_win(seat))
    search = ProofNumberSearch(position.rules, contest, Budget(None, 20), seeks_win=seeks_win)
    while search.verdict is None:
        assert search.advance(50)
    return search.verdict, json.loads(json.dumps(certificate(search, FOREVER)))


def verdict_of(position):
    return ContestSolver(position.rules, contest_of(position, forced_win(1))).solve(Budget(None, 20))


def holds(position, question, succeeds, steps):
    return shows(THREAT_TREE if succeeds else ZONE_DEFENCE, position, question, steps, FOREVER)


@cache
def endgames():
    """Positions that brute force can decide, each with a seat, the truth and a certificate."""
    rng, cases = random.Random(1), []
    for number in range(260):
        rules = mnk(*rng.choice([(3, 4, 3), (4, 4, 3), (4, 4, 4), (4, 5, 4), (3, 5, 3)]))
        position, seat = quiet_position(rng, rules, rng.randint(7, 9)), rng.choice([1, 1, 2])
        verdict, steps = searched(position, seat, seeks_win=number % 2)
        cases.append((position, seat, minimax(position, seat), verdict, steps))
    return cases


def test_the_search_agrees_with_brute_force_and_shows_it():
    for position, seat, expected, verdict, steps in endgames():
        assert verdict == expected
        assert holds(position, forced_win(seat), verdict, steps)
    assert min(Counter(case[2] for case in endgames()).values()) >= 40


def test_both_styles_agree_in_middle_games_and_use_every_rule():
    rng, used = random.Random(2), Counter()
    for number in range(80):
        rules = mnk(*rng.choice([(5, 5, 4), (4, 5, 4), (5, 6, 4), (3, 3, 3), (3, 4, 3)]))
        position = quiet_position(
            rng, rules, rules.geometry.size - rng.randint(*(5, 9) if rules.line > 3 else (0, 2))
        )
        seat = 1 + (number % 4 == 0)
        answers = [searched(position, seat, seeks_win) for seeks_win in (False, True)]
        assert answers[0][0] == answers[1][0]
        for verdict, steps in answers:
            assert holds(position, forced_win(seat), verdict, steps)
            used.update({(verdict, step[0]) for step in steps})
            used.update({"dominated" for step in steps if step[0] == "replies" and step[2]})
            used.update({"mirrors" for step in steps if step[0] == "defences" and step[2]})
            used.update({"pass" for step in steps if step[0] == "defences" and None in step[1]})
    assert len(used) == 12, used


def garbled(rng, value, size):
    """The same JSON with one number changed, or one or two items dropped."""
    if not isinstance(value, list):
        return (
            rng.choice([rng.randrange(size), value ^ 1 << rng.randrange(size)])
            if type(value) is int
            else value
        )
    if not value:
        return value
    index = rng.randrange(len(value))
    if rng.random() < 0.25:
        return value[:index] + value[index + rng.randint(1, 2) :]
    return [*value[:index], garbled(rng, value[index], size), *value[index + 1 :]]


def test_no_certificate_shows_what_is_false():
    """Each is tried where one piece, or the turn, has changed the truth: as it is, and garbled."""
    rng, refused = random.Random(3), Counter()
    for position, seat, _, verdict, steps in endgames():
        rules, pieces = position.rules, position.pieces()
        harmful = Piece(3 - seat if verdict else seat)
        cells = rng.sample(sorted(set(range(rules.geometry.size)) - set(pieces)), 4)
        near = [Position.diagram(rules, pieces | {cell: harmful}, position.turn) for cell in cells]
        for other in [*near, Position.diagram(rules, pieces, 3 - position.turn)]:
            if other.is_over:
                continue
            if minimax(other, seat) != verdict:
                for candidate in [steps, *(garbled(rng, steps, rules.geometry.size) for _ in range(5))]:
                    assert not holds(other, forced_win(seat), verdict, candidate)
                refused[verdict] += 1
    assert min(refused[True], refused[False]) >= 60, refused


def test_a_defence_must_answer_every_move_and_use_each_cell_once():
    position, question = Position.start(mnk(1, 4, 2, directions="straight")), forced_win(1)
    assert truth(position, question)
    for steps in (
        [["pairs", 0, [0, 1, 1, 2, 2, 3]]],
        [["pairs", 0, [0, 1, 2, 3]], ["pairs", 1, [1, 2]]],
        [["weights", [0b11, 0b110, 0b1100]]],
        [["pairs", 0, [2, 3]], ["replies", [1, 1], [], 0]],
        [["pairs", 0, [2, 3]], ["replies", [1, 1], [1, 0, 2, 0, 3, 0], 1]],
        [["pairs", 0, [2, 3]], ["move", 1, 1]],
        [["won", 0b11]],
        [["replies", [], [], 0]],
    ):
        assert not holds(position, question, False, steps)


def test_the_engine_is_right_or_silent_under_any_rules():
    rng, seen = random.Random(4), Counter()
    for number in range(600):
        fixed = {"stuck": "end", "win": "line", "revival": "never", "suits": (), "number_limit": (9, 9, 9)}
        if number % 3 == 0:
            del fixed[rng.choice(list(fixed))]
        rules = random_rules(rng, (2, 3, 3), **fixed)
        position, question = random_position(rng, rules), random_question(rng, rules)
        if number % 5:
            question = forced_win(question.player, question.within)
        answer = PositionalEngine().ask(position, question, Budget(None, 1))
        if answer.verdict == "unknown":
            continue
        try:
            assert (answer.verdict == "yes") == truth(position, question)
        except TooBig:
            continue
        if question.settled(position) is not None:
            continue
        solver = ContestSolver(rules, contest_of(position, question))
        assert holds(position, question, solver.solve(Budget(None, 1)), solver.steps(FOREVER))
        if answer.defence:
            assert not truth(position.after(answer.defence), question)
        seen[answer.verdict] += 1
    assert min(seen["yes"], seen["no"]) >= 20, seen


def test_one_more_defender_outside_the_zone_spoils_no_win():
    rng, compared = random.Random(6), 0
    for _ in range(80):
        rules = mnk(5, 6, 4)
        position = quiet_position(rng, rules, rng.randint(22, 26))
        verdict, steps = searched(position, 1, seeks_win=True)
        if verdict:
            contest, pieces = contest_of(position, forced_win(1)), position.pieces()
            zone = _Checker(rules, steps, FOREVER).win(len(steps), contest).zone
            for cell in cells_of(contest.free & ~zone if len(steps) > 1 else 0):
                assert verdict_of(Position.diagram(rules, pieces | {cell: Piece(2)}, position.turn))
            compared += len(steps) > 1
    assert compared >= 8


def test_a_win_needs_its_turns_and_its_pieces():
    _, steps = searched(Position.start(mnk(4, 4, 3)), 1, seeks_win=True)
    assert holds(Position.start(mnk(4, 4, 3)), forced_win(1), True, steps)
    assert not holds(Position.start(mnk(4, 4, 3)), forced_win(1, 2), True, steps)
    assert not holds(Position.start(mnk(4, 4, 3, pieces=2)), forced_win(1), True, steps)
    assert not holds(Position.start(mnk(4, 4, 3, players=3)), forced_win(1), True, steps)


@pytest.mark.parametrize("seat", [1, 2])
def test_a_pairing_that_repeats_follows_the_play(seat):
    rng, position = random.Random(5), Position.start(mnk(12, 13, 5, directions="straight"))
    for _ in range(8):
        steps = pairing_steps(position.rules, contest_of(position, forced_win(seat)), FOREVER, insist=True)
        assert holds(position, forced_win(seat), False, steps)
        moves = position.legal_moves()
        answers = [move for move in moves if steps[-1][0] == "move" and move.cells == (steps[-1][2],)]
        position = position.after(rng.choice(answers or moves))


def test_a_pairing_is_mended_round_pieces_that_fit_no_pattern():
    rules = mnk(12, 12, 6, directions="straight")
    position = Position.diagram(rules, dict.fromkeys([39, 63, 66, 77, 90, 104], Piece(1)))
    contest = contest_of(position, forced_win(1))
    assert pairing_steps(rules, contest, FOREVER, insist=False) is None
    assert holds(position, forced_win(1), False, pairing_steps(rules, contest, FOREVER, insist=True))


@pytest.mark.parametrize(
    ("game", "verdict"), [((6, 6, 5), "no"), ((7, 7, 5), "no"), ((25, 25, 9), "no"), ((5, 6, 4), "yes")]
)
def test_published_values_with_their_proofs(game, verdict, tmp_path):
    position = Position.start(mnk(*game))
    with PositionalEngine() as engine:
        answer = engine.ask(position, forced_win(1), FOREVER)
        assert answer.verdict == verdict
        huandoku.write_proof(tmp_path / "proof", position, forced_win(1), answer)
    assert huandoku.check_proof(tmp_path / "proof").claims[0].verdict == verdict
