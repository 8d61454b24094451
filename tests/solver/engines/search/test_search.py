"""The compiled search against the plain rules and brute force."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from huandoku.game.faults import position_faults
from huandoku.game.position import Piece, Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.game.rules import SUIT_LETTERS, Rules
from huandoku.solver.analysis.best_play import quickest
from huandoku.solver.bitboard import kernel_game as game
from huandoku.solver.bitboard.layout import WIDTHS
from huandoku.solver.budget import Budget
from huandoku.solver.engine import Engine
from huandoku.solver.engines.search import attempts, scheduler
from huandoku.solver.engines.search.fitted_orderings import FITTED, fitted_ordering, kind_of
from huandoku.solver.engines.search.task_layout import REST, SIDE
from huandoku.solver.portfolio import open_engine
from support.cases import case_position, case_question, load_cases
from support.games import answered_questions, random_game, random_position, random_question, random_rules
from support.oracle import TooBig, distance, truth

OFF, TINY, LARGE = 0, 0.001, 64


def limits(memory=LARGE):
    return Budget(60, memory)


def search():
    return open_engine("search")


@pytest.mark.slow
def test_answers_as_brute_force_does_with_the_table_off_tiny_and_large():
    for position, question, right in answered_questions(1, 500, limit=1500):
        needs_marks = question.within is None and position.rules.can_repeat
        for memory in [LARGE] if needs_marks else [OFF, TINY, LARGE]:
            verdict = search().ask(position, question, limits(memory)).verdict
            assert verdict == ("yes" if right else "no"), (position.rules, position, question, memory)


@pytest.mark.slow
def test_one_table_serves_many_rule_sets_and_questions():
    budget = limits()
    with open_engine("search") as engine:
        for position, question, right in answered_questions(2, 400, limit=1500, sides=(3,)):
            assert engine.holds(position, question, budget) == right, (position.rules, position, question)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["deepen", "search_whole", "prove_yes", "prove_no"])
def test_each_attempt_is_right_by_itself(name, monkeypatch):
    monkeypatch.setattr(scheduler, "attempts_for", lambda _: [(getattr(attempts, name), 1.0)])
    for position, question, right in answered_questions(3, 150, 1000, (1, 2, 3, 4), win="line"):
        assert search().ask(position, question, limits()).verdict == ("yes" if right else "no")


@pytest.mark.slow
def test_each_fitted_ordering_is_right_by_itself(monkeypatch):
    provers = {SIDE: attempts.prove_yes_as_fitted, REST: attempts.prove_no_as_fitted}
    rng, compared = random.Random(7), Counter()
    for _ in range(300):
        position = random_position(rng, random_rules(rng, win="line", players=3))
        player, ally, _ = rng.sample((1, 2, 3), 3)
        goal, side = rng.choice([("win", {player}), ("win", {player, ally}), ("eliminated", {ally})])
        question = Question(goal, player, frozenset(side), rng.randint(1, 4))
        try:
            right = truth(position, question, 500)
        except TooBig:
            continue
        for prover, attempt in provers.items():
            if fitted_ordering(position, question, prover):
                monkeypatch.setattr(scheduler, "attempts_for", lambda _, only=attempt: [(only, 1.0)])
                assert search().holds(position, question, limits()) == right, (position, question)
                compared[kind_of(position, question), prover] += 1
    assert compared.keys() == FITTED.keys() and min(compared.values()) >= 10


@pytest.mark.slow
def test_playing_for_one_line_at_a_time_is_never_wrong(monkeypatch):
    monkeypatch.setattr(scheduler, "attempts_for", lambda _: [(attempts.line_by_line, 1.0)])
    verdicts = []
    for position, question, right in answered_questions(3, 500, 500, (1, 2, 3, None), win="line"):
        if question.goal == "win" and question.is_cooperative(position) and position.rules.lines:
            engine, budget = search(), limits()
            work = engine.begin(position, question, budget)
            work.run(budget, 20_000)
            answer = engine.answer(work, budget)
            verdicts.append(answer.verdict)
            assert answer.verdict in ("unknown", "yes" if right else "no")
            assert answer.verdict != "yes" or question.turns_taken(position, answer.variation) is not None
    assert min(verdicts.count("yes"), verdicts.count("no")) > max(5, verdicts.count("unknown"))


def test_threads_that_share_the_table_agree_with_one(monkeypatch):
    rng, rules = random.Random(4), preset("simple", 6, players=3)
    asked = [(random_game(rng, rules, 6)[0][-1], random_question(rng, rules)) for _ in range(25)]
    alone = [search().ask(*each, limits()).verdict for each in asked]
    monkeypatch.setattr(scheduler, "SOLO_NODES", 0)
    assert [open_engine("search").ask(*each, Budget(60, 1, threads=3)).verdict for each in asked] == alone
    assert set(alone) == {"yes", "no"}


@pytest.mark.slow
@pytest.mark.parametrize("loops", [{"stuck": "retreat"}, {"revival": "always"}])
def test_endless_play_gets_exact_answers_and_distances(loops):
    rng, seen = random.Random(5), []
    while len(seen) < 80:
        rules = random_rules(rng, sides=(2, 3, 3), **loops)
        position, question = random_position(rng, rules), random_question(rng, rules, [None])
        try:
            seen.append(distance(position, question, 1000))
        except TooBig:
            continue
        answer = quickest(position, question, search(), limits())
        assert answer.verdict == ("no" if seen[-1] is None else "yes")
        assert answer.fewest == question.turns_taken(position, answer.variation) == seen[-1]
        assert search().holds(position, question.bounded(10**12), limits()) == (seen[-1] is not None)
    assert None in seen and any(seen)


@pytest.mark.slow
def test_moves_and_counts_are_those_of_the_plain_rules_at_every_width():
    rng = random.Random(6)
    large = [preset("pasture"), preset("suits"), preset("mnk", 25, line=5), preset("mnk", 11, line=4)]
    for rules in large + [random_rules(rng) for _ in range(120)]:
        engine, budget = search(), limits()
        for position in random_game(rng, rules, 100)[0][:: 9 if rules in large else 5]:
            assert engine.legal_moves(position, budget) == position.legal_moves()
            if rules not in large:
                assert engine.count_sequences(position, 2, budget) == Engine.count_sequences(
                    engine, position, 2, budget
                )


def test_tic_tac_toe_has_its_published_counts():
    counts = [search().count_sequences(Position.start(preset("mnk")), depth, limits()) for depth in range(11)]
    assert counts == [1, 9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872, 0]


@pytest.mark.slow
def test_a_count_beyond_64_bits_is_exact():
    position = Position.start(preset("pasture", 4, rows=2, columns=4, players=2))
    count = search().count_sequences(position, 200, limits())
    assert count > 2**64
    assert count == Engine.count_sequences(search(), position, 200, limits())


@pytest.mark.parametrize(
    ("name", "goal"), [("winnable", "win"), ("win-sides", "win"), ("eliminate-sides", "eliminated")]
)
def test_cases(name, goal):
    for case in load_cases(name):
        answer = open_engine("auto").ask(case_position(case), case_question(case, goal), Budget())
        assert answer.verdict == case["expect"]["verdict"], case


GOMOKU = Position.start(preset("mnk", 15, line=5)), Question("win", 1, frozenset({1}))


@pytest.mark.parametrize("name", ["search", "auto"])
def test_out_of_time_is_unknown(name):
    assert open_engine(name).ask(*GOMOKU, Budget(0.1)).verdict == "unknown"


def test_an_unknown_says_what_was_proved():
    engine, budget = search(), limits()
    work = engine.begin(*GOMOKU, budget)
    work.run(budget, 2_000)
    answer = engine.answer(work, budget)
    assert answer.verdict == "unknown"
    assert 4 <= answer.ruled_out < 18  # the first seat wins in 18 turns


def test_reading_a_long_variation_on_a_large_board_keeps_the_deadline():
    rules = Rules(25, 25, (5, 5), 16, 24, tuple(SUIT_LETTERS), (12, 12, 12), line=8, revival="once")
    position, question, engine = Position.start(rules), Question("win", 1, frozenset(rules.seats)), search()
    work = engine.begin(position, question, limits())
    work.run(Budget(None))
    cancelled = Budget()
    cancelled.cancel()
    assert engine.answer(work, cancelled).verdict == "unknown"
    assert question.turns_taken(position, engine.answer(work, Budget(None)).variation)


def random_diagram(rng):
    """A legal position that need not come from any game."""
    while True:
        rules = random_rules(rng)
        cells = rng.sample(range(rules.geometry.size), rng.randint(0, rules.geometry.size // 2))
        pieces = {cell: Piece(rng.choice(rules.seats), rng.choice(rules.kinds)) for cell in cells}
        seats = {
            status: frozenset(seat for seat in rules.seats if rng.random() < 0.15)
            for status in ("doomed", "revived", "gone", "spent")
        }
        streak = tuple(
            rng.randint(0, rules.raid_after if rules.stuck == "retreat" else 0) for _ in rules.seats
        )
        position = Position.diagram(rules, pieces, rng.choice(rules.seats), streak=streak, **seats)
        if not position_faults(position):
            return position


@pytest.mark.slow
@pytest.mark.parametrize("words", WIDTHS)
def test_diagrams_that_were_never_played_in_each_kernel(words, monkeypatch, seed=7, count=300):
    monkeypatch.setattr(game, "words_for", lambda _: words)
    monkeypatch.setattr("huandoku.solver.engines.search.search_engine.kernel_game", game.KernelGame)
    rng, compared = random.Random(seed), []
    for position in (random_diagram(rng) for _ in range(count)):
        question = random_question(rng, position.rules)
        with suppress(TooBig):
            compared.append(right := "yes" if truth(position, question, 1000) else "no")
            assert search().ask(position, question, limits()).verdict == right, (
                position.rules,
                position,
                question,
            )
    assert min(compared.count("yes"), compared.count("no")) > count // 15
