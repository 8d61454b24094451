"""Python functions in the seats of `simulate` and `compare`."""

import json
import pickle
import threading
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from random import Random

import pytest

import huandoku
from huandoku import BotError, Budget, Position, Statistics, Undecided, compare, preset, simulate
from huandoku.api.comparisons import RuleSearch, Source, variants
from huandoku.api.simulations import Table
from huandoku.game.moves import in_chinese, placement
from huandoku.render import comparison_table, simulation_words
from huandoku.render.language import Voice
from support.games import random_position, random_rules
from support.recount import recount

DUEL = huandoku.parse(size=4, players=2)
FEW = {"size": 4, "players": 2, "games": 8, "playouts": 8}


def first(position):
    return next(position.generate_moves())


def last(position):
    return position.legal_moves()[-1]


@dataclass
class Dice:
    """It has a state, and is unhashable."""

    rng: Random = field(default_factory=lambda: Random(1))
    asked: list = field(default_factory=list)
    threads: set = field(default_factory=set)

    def __call__(self, position):
        move = self.rng.choice(list(islice(position.generate_moves(), 300)))
        self.asked.append((position, move))
        self.threads.add(threading.current_thread())
        return self.rng.choice(
            [move, move.text.upper().replace(":", " ").replace("+", " "), in_chinese(move)]
        )


@pytest.mark.parametrize("game", ["simple", "suits", "pasture"])
def test_at_nine_seats_a_bot_is_asked_for_each_of_its_choices_in_order(game, tmp_path):
    start, bot, path = Position.start(preset(game)), Dice(), tmp_path / "games.jsonl"
    table = {"max_plies": 400, "playouts": 4}
    counts = simulate(start, 3, strength=[bot, "random", "greedy", "strong", bot], records=path, **table)
    records = [setup.record for setup in huandoku.read_setups(path)]
    assert counts == Statistics.total(recount(start, moves, 400) for moves in records)
    own = [ply for moves in records for ply in start.plies(moves) if ply[0].turn not in (2, 3, 4)]
    assert bot.asked == [(position, move) for position, move in own if position.has_choice]
    assert len(bot.asked) > 30 and (game == "simple" or len(bot.asked) < len(own))
    if game == "pasture":
        kinds = Counter(move.kind for _, move in bot.asked)
        assert min(kinds["place"], kinds["back"], kinds["raid"]) >= 3
    assert all(huandoku.parse(huandoku.position_text(seen)) == seen for seen, _ in bot.asked[::7])
    assert bot.threads == {threading.current_thread()}
    again = Dice()
    assert simulate(start, 3, strength=[again, "random", "greedy", "strong", again], **table) == counts


def test_under_any_rules_a_bots_games_read_back_and_are_counted_truly(tmp_path):
    rng, bot, path, seen = Random(3), Dice(), tmp_path / "games.jsonl", Statistics()
    for _ in range(100):
        start = random_position(rng, random_rules(rng))
        seats = [rng.choice([bot, bot, "random"]) for _ in start.rules.seats]
        counts = simulate(start, 2, strength=seats, max_plies=60, records=path)
        games = list(huandoku.read_setups(path))
        assert [game.start for game in games] == [start] * 2
        assert counts == Statistics.total(recount(start, game.record, 60) for game in games)
        seen.add(counts)
    assert seen.games == 200 and len(bot.asked) > 500


@pytest.mark.parametrize("more", [{"sample": 4}, {"top": 1, "vary": {"line": [2, 3]}}])
@pytest.mark.parametrize("place", ["strength", "rivals"])
def test_a_seeded_bot_gives_the_same_comparison_each_run(place, more):
    bots = Dice(), Dice()
    rows = [compare(**{"strength": "greedy", place: bot}, **FEW, **more)[0].to_json() for bot in bots]
    assert rows[0] == rows[1] and bots[0].asked == bots[1].asked != []
    assert rows[0][place] == rows[0]["rivals"] == ["Dice"] * 2 and rows[0]["verdict"] == "done"
    assert bots[0].threads == {threading.current_thread()}


def test_skill_is_the_strong_seats_wins_against_the_bot():
    (row,) = compare(preset("mnk", 3), strength=first, games=6, sample=6)
    assert (row.wins, row.skill.value) == ([6, 0], 1)


def raising(error):
    def bot(position):
        raise error

    return bot


@pytest.mark.parametrize(
    ("fails", "reason"),
    [
        (lambda position: None, "it returned None, not a move"),
        (lambda position: (1, 2), "it returned (1, 2), not a move"),
        (lambda position: "{x}", "is not a move"),
        (lambda position: "", "is not a move"),
        (lambda position: "r1c1 r2c2", "is not one move"),
        (lambda position: "pass", "pass is not legal: "),
        (lambda position: placement(preset("simple"), 80), "r9c9 is off the 4×4 board"),
        (lambda position: placement(position.rules, min(position.pieces())), "is not legal: "),
        (raising(KeyError("k")), "it raised KeyError('k')"),
        (raising(Undecided()), "it raised Undecided()"),
        (raising(StopIteration()), "it raised StopIteration()"),
    ],
)
def test_a_bot_that_fails_is_named_with_the_position(fails, reason, tmp_path):
    seen, threads = [], threading.active_count()

    def faulty(position):
        seen.append(position)
        is_third_game = sum(len(each.pieces()) == 1 for each in seen) == 3
        return fails(position) if is_third_game else first(position)

    with pytest.raises(BotError) as caught:
        simulate(DUEL, 10**9, strength=["random", faulty], records=tmp_path / "kept")
    error = caught.value
    sentence, diagram = str(error).split("\n", 1)
    assert sentence.startswith("the bot faulty failed as seat 2 in game 3: ") and reason in sentence
    assert huandoku.parse(diagram) == error.position == seen[-1] and (error.bot, error.game) == ("faulty", 3)
    assert f"it raised {error.__cause__!r}" == reason if "raised" in reason else error.__cause__ is None
    assert str(pickle.loads(pickle.dumps(error))) == str(error)
    assert threading.active_count() <= threads and len((tmp_path / "kept").read_text().splitlines()) == 2


@pytest.mark.parametrize("more", [{}, {"top": 1}])
@pytest.mark.parametrize("place", ["strength", "rivals"])
def test_a_failure_ends_a_comparison(place, more):
    with pytest.raises(BotError, match=r"the bot bot failed as seat . in game 1: it raised OSError"):
        compare(**{place: raising(OSError())}, **FEW, **more)


def test_ctrl_c_in_a_bot_is_not_its_fault():
    with pytest.raises(KeyboardInterrupt):
        simulate(DUEL, strength=raising(KeyboardInterrupt()))


def test_a_time_limit_keeps_the_finished_games():
    budget, openings = Budget(None), []

    def bot(position):
        openings.append(position == DUEL)
        if sum(openings) == 5:
            budget.cancel()
        return first(position)

    assert simulate(DUEL, 10**9, strength=bot, budget=budget).games == 4


def test_a_bot_may_ask_the_built_in_seats():
    start = huandoku.parse(game="mnk", size=3)
    assert simulate(start, 3, strength=[partial(huandoku.computer_move, playouts=200), first]).wins == {1: 3}


def test_every_bot_has_a_name_of_its_own():
    def strong(position):
        return first(position)

    one, other = Dice(), Dice()
    seats = [strong, "strong", one, other, one, partial(last), one.__call__, one.__call__, lambda p: first(p)]
    series = Table(1, seats, playouts=2).series(huandoku.parse())
    series.play(Budget(None))
    names = ["strong #2", "strong", "Dice", "Dice #2", "Dice", "last", "__call__", "__call__", "<lambda>"]
    assert json.loads(json.dumps(series.to_json()))["strength"] == names
    assert "between strong #2, strong, Dice, Dice #2, last," in simulation_words.sentence(series)

    def rock(position):
        return first(position)

    (row,) = compare(strength=[rock, Dice()], rivals=Dice(), sample=2, **FEW)
    assert (row.to_json()["strength"], row.to_json()["rivals"]) == (["rock", "Dice"], ["Dice #2"] * 2)
    for lang in ("en", "zh"):
        words = "\n".join(comparison_table.lines([row], Voice(lang)))
        assert "rock" in words and "Dice #2" in words


@pytest.mark.parametrize("junk", [None, 5, [], [first, None], [[first]], [first, "clever"], [first] * 3])
def test_what_is_no_seat_is_refused(junk):
    with pytest.raises(huandoku.Unreadable, match="strength"):
        simulate(DUEL, strength=junk)


@pytest.mark.parametrize("place", ["strength", "rivals"])
def test_a_search_never_resumes_from_the_heats_of_a_bot(place):
    def searched(bot, kept):
        table = Table(8, bot if place == "strength" else "greedy", playouts=8)
        rows = variants([Source("", {"size": 4, "players": 2})], {}, table, bot, {}, is_search=True)
        return RuleSearch(rows, 1, kept).run(Budget(None))[0].to_json()

    kept = {}
    assert searched(lambda p: first(p), kept) and not kept
    dice = Dice()
    assert searched(lambda p: dice(p), kept) and dice.asked and not kept
