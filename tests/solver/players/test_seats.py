"""The computer seats and what they see, against the plain rules and brute force."""

import math
import random
from collections import Counter
from itertools import permutations

import pytest

from huandoku.game.errors import Unreadable
from huandoku.game.geometry import cells_of
from huandoku.game.position import Piece, Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.solver.budget import Budget, Undecided
from huandoku.solver.players.game import Game
from huandoku.solver.players.mcts import ranked_branches
from huandoku.solver.players.open_lines import open_lines
from huandoku.solver.players.strengths import PLAYERS, strengths
from huandoku.solver.players.strong import strong_move, vetted
from support.cases import played
from support.games import random_game, random_position, random_rules
from support.oracle import TooBig, distance, truth

TIC_TAC_TOE = preset("mnk", 3)


def random_move(position, rng):
    return PLAYERS["random"](position, rng, Budget(None))


def greedy_move(position, rng):
    return PLAYERS["greedy"](position, rng, Budget(None))


def ranked_moves(position, seed, playouts):
    return [branch.move for branch in ranked_branches(position, seed, playouts, Budget(None))]


def open_positions(seed, count, **fixed):
    rng = random.Random(seed)
    while count:
        position = random_position(rng, random_rules(rng, **fixed))
        if not position.is_over:
            count -= 1
            yield position


def forced_win(seat, within=None):
    return Question("win", seat, frozenset({seat}), within)


def can_fill(position, seat, line):
    """By brute force: place on the line's cells, with nobody else moving."""
    rules = position.rules
    missing = list(cells_of(line & ~position.cells(seat)))
    for suits in permutations(rules.kinds, len(missing)) if rules.suits else [[0] * len(missing)]:
        pieces, legal = position.pieces(), True
        for cell, suit in zip(missing, suits, strict=True):
            legal = legal and Position.diagram(rules, pieces).open_cells(seat)[suit] >> cell & 1
            pieces[cell] = Piece(seat, suit)
        if legal and (
            not rules.suits or len({pieces[cell].suit for cell in cells_of(line)}) == line.bit_count()
        ):
            return True
    return False


@pytest.mark.slow
def test_open_lines_are_those_that_a_seat_could_fill():
    live = 0
    for position in open_positions(1, 400, win="line", sides=(3, 4, 6)):
        for seat in position.rules.seats:
            expected = [
                line
                for line in position.rules.lines
                if position.in_play(seat) and can_fill(position, seat, line)
            ]
            assert open_lines(position, seat) == expected
            live += len(expected)
    assert live > 1000


@pytest.mark.slow
def test_random_and_greedy_moves_are_legal_and_the_tree_ranks_every_move():
    rng, kinds = random.Random(0), set()
    grazed, _ = random_game(rng, preset("pasture", 9), 100)
    for position in [*open_positions(2, 1000), *grazed]:
        moves = [random_move(position, rng), greedy_move(position, rng)]
        assert set(moves) <= set(position.legal_moves())
        ranked = ranked_moves(position, 0, 20)
        assert len(ranked) == len(set(ranked)) and set(ranked) <= set(position.legal_moves())
        assert moves[0].kind == "raid" or len(ranked) == len(position.legal_moves())
        kinds.add(moves[0].kind)
    assert kinds == {"place", "pass", "out", "clear", "back", "raid"}


@pytest.mark.parametrize("kind", ["place", "back", "raid"])
def test_random_moves_are_uniform(kind):
    rng = random.Random(3)
    games = (random_game(rng, preset("pasture", 4, players=2 + (kind == "raid")), 40)[0] for _ in range(1000))
    position = next(
        p
        for game in games
        for p in game[:-1]
        if p.legal_moves()[0].kind == kind and 3 <= len(p.legal_moves()) <= 35
    )
    moves = position.legal_moves()
    drawn = Counter(random_move(position, rng) for _ in range(400 * len(moves)))
    assert all(320 < drawn[move] < 480 for move in moves)


@pytest.mark.slow
def test_greedy_wins_when_it_can():
    rng, chances = random.Random(4), 0
    for position in open_positions(4, 800):
        if any(position.after(move).winner == position.turn for move in position.legal_moves()):
            assert position.after(greedy_move(position, rng)).winner == position.turn
            chances += 1
    assert chances > 100


def test_greedy_blocks_the_seat_that_moves_soonest():
    position = played(preset("mnk", 6, players=3), "r1c6 r1c1 r6c1 r3c1 r1c2 r6c2")
    assert {greedy_move(position, random.Random(seed)).text for seed in range(10)} == {"r1c3"}


def test_the_tree_search_sees_a_fork_that_greed_does_not():
    position = played(TIC_TAC_TOE, "r1c1 r2c2 r3c3")
    edges = {"r1c2", "r2c1", "r2c3", "r3c2"}
    assert greedy_move(position, random.Random(0)).text not in edges
    for seed in range(5):
        assert ranked_moves(position, seed, 1000)[0].text in edges


@pytest.mark.slow
def test_vetting_plays_optimally():
    rng, seen = random.Random(5), Counter()
    for position in open_positions(5, 500, stuck="eliminate", revival="never"):
        mover, moves = position.turn, position.legal_moves()
        others = [seat for seat in position.rules.seats if seat != mover]
        try:
            turns = distance(position, forced_win(mover), 300)
            threats = {
                move: min(distance(position.after(move), forced_win(s), 300) or math.inf for s in others)
                for move in moves
                if others and turns is None
            }
        except TooBig:
            continue
        choice = vetted(position, rng.sample(moves, len(moves)), position.rules.seats, truth)
        if turns:
            assert truth(position.after(choice), forced_win(mover, turns - 1))
        elif threats:
            assert threats[choice] == max(threats.values())
        seen["win" if turns else "lost" if threats and threats[choice] < math.inf else "safe"] += 1
    assert min(seen.values()) >= 10 and len(seen) == 3


def test_running_out_of_time_never_trades_a_slow_loss_for_a_quick_one():
    def tiring(position, question):
        if next(questions, None) is None:
            raise Undecided
        return truth(position, question)

    position = played(TIC_TAC_TOE, "r1c1 r1c2 r2c2")
    for patience in range(16):
        questions = iter(range(patience))
        choice = vetted(position, position.legal_moves()[::-1], (1, 2), tiring)
        assert choice.text == "r3c3"


def test_the_strong_seat_never_loses_tic_tac_toe_and_repeats_itself():
    for seed in range(4):
        game, rng = Game(Position.start(TIC_TAC_TOE)), random.Random(seed)
        strong = seed % 2 + 1
        while not game.is_over:
            game.play(
                PLAYERS["strong" if game.position.turn == strong else "greedy"](
                    game.position, rng, Budget(None)
                )
            )
        assert game.position.winner in (None, strong)
    position = played(preset("suits", 6, players=3), "r3c3:rock")
    assert len({strong_move(position, random.Random(7), Budget(None)) for _ in range(2)}) == 1


def test_the_third_occurrence_ends_a_game_and_undo_forgets_it():
    game = Game(
        played(preset("pasture", rows=1, columns=2, box=(1, 1), players=1, pieces=3, suits=()), "r1c1")
    )
    for _ in range(4):
        assert not game.is_over
        game.play(game.position.legal_moves()[-1])
    assert not game.is_over
    game.play(game.position.legal_moves()[-1])
    assert game.is_repeated and not game.position.is_over
    move = game.undo()
    assert not game.is_over
    game.play(move)
    assert game.is_repeated


def test_strengths_fill_the_table():
    rules = preset(players=4)
    assert strengths("Strong, greedy", rules) == ("strong", "greedy", "greedy", "greedy")
    for bad in ("", "clever", "random " * 5):
        with pytest.raises(Unreadable):
            strengths(bad, rules)
