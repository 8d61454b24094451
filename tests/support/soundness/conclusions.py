"""Holding what a fact, an argument or a shortcut concludes to brute force.

A source is a function of a random generator and a position. It yields conclusions: a position, an open
question and the verdict that it gives. The judge is the compiled search with no shortcut, which is itself a
source, and is judged by the plain rules.
"""

import random
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from huandoku.game.question import Question
from huandoku.solver.budget import Budget
from huandoku.solver.engines.search.search_engine import SearchEngine
from support.awkward import some_positions, with_lines_blocked
from support.games import random_rules

BUDGET = Budget(None, 4)
#: The most nodes for one verdict. A conclusion that the judge cannot settle in so many is not counted.
NODES = 20_000
POSITIONS_A_RULE_SET = 12
#: From the bound that says most for a no to that which says least.
BOUNDS = (None, 6, 5, 4, 3, 2, 1, 0)


def searched(position, question, shortcuts=0):
    """The search's verdict, or None if it takes too many nodes; and its nodes."""
    with SearchEngine() as engine:
        engine.shortcuts = shortcuts
        work = engine.begin(position, question, BUDGET, wants_moves=False)
        work.run(BUDGET, NODES)
    return (work.holds() if work.is_decided else None), work.nodes


def bare_search(position, question):
    return searched(position, question)[0]


class Subject(NamedTuple):
    """A source of conclusions, and the settings under which it has most to say.

    Where the search is the judge, one rule set in ten has any settings.
    """

    source: Callable
    settings: tuple[dict, ...] = ({},)
    judge: Callable = bare_search


def compare(subject, seed, wanted, most_rule_sets):
    """Judge different conclusions until there are so many. Returns how many there were."""
    rng, judged = random.Random(seed), set()
    for _ in range(most_rule_sets):
        is_free = subject.judge is bare_search and rng.random() < 0.1
        settings = {} if is_free else rng.choice(subject.settings)
        drawn = {
            key: rng.choice(value) if isinstance(value, list) else value for key, value in settings.items()
        }
        rules = random_rules(rng, **drawn)
        for start in some_positions(rng, rules, POSITIONS_A_RULE_SET):
            for position, question, verdict in subject.source(rng, start):
                key = hash((rules, position, question))
                if key not in judged and (truth := subject.judge(position, question)) is not None:
                    assert truth == verdict, (rules, position, question)
                    judged.add(key)
        if len(judged) >= wanted:
            break
    return len(judged)


def everyone(seats, player):
    return seats


def alone(seats, player):
    return {player}


def others(seats, player):
    return seats - {player}


def no_one(seats, player):
    return set()


def at_its_tightest(speaks, verdict, goal, *sides):
    """The source for a test of a position and a question: for each seat, the most that it will say.

    A no is taken at the longest bound and with the largest side, and a yes at the shortest and the smallest.
    """

    def source(rng, position):
        seats = frozenset(position.rules.seats)
        for player in sorted(seats - position.gone):
            side = rng.choice(sides)(seats, player)
            for within in reversed(BOUNDS) if verdict else BOUNDS:
                question = Question(goal, player, side, within)
                if question.settled(position) is None and speaks(position, question):
                    yield position, _hardest_side(rng, speaks, verdict, position, question), verdict
                    break

    return source


def _hardest_side(rng, speaks, verdict, position, question):
    seats = sorted(question.side if verdict else set(position.rules.seats) - question.side)
    for seat in rng.sample(seats, len(seats)):
        harder = replace(question, side=question.side ^ {seat})
        if speaks(position, harder):
            question = harder
    return question


def open_question(rng, position, goals=("win", "eliminated"), bounds=BOUNDS):
    """A question with any kind of side that the position does not settle, or None."""
    seats = frozenset(position.rules.seats)
    player = rng.choice(sorted(seats - position.gone))
    some = {seat for seat in seats if rng.random() < 0.5}
    side = rng.choice([seats, {player}, seats - {player}, set(), some])
    question = Question(rng.choice(goals), player, side, rng.choice(bounds))
    return question if question.settled(position) is None else None


def either(*sources):
    def source(rng, position):
        return rng.choice(sources)(rng, position)

    return source


def a_team(seats, player):
    return {player, player % len(seats) + 1} if len(seats) > 3 else {player}


def one_rival(seats, player):
    return {player % len(seats) + 1}


def no(speaks, goal, *sides):
    return at_its_tightest(speaks, False, goal, *(sides or [everyone]))


def yes(speaks, goal, *sides):
    return at_its_tightest(speaks, True, goal, *sides)


def blocked(source):
    """The source, on the board with one seat's lines blocked and no seat doomed."""

    def on_a_blocked_board(rng, position):
        player = rng.choice(position.rules.seats)
        board = with_lines_blocked(rng, replace(position, doomed=frozenset()), player)
        return () if board.is_over else source(rng, board)

    return on_a_blocked_board


def at_the_fewest_turns(rng, position, question):
    """For a yes, its fewest turns or one less, where a bound that is one turn out goes wrong."""
    if bare_search(position, question):
        for within in range(8 if question.within is None else question.within):
            sooner = question.bounded(within)
            if sooner.settled(position) is None and bare_search(position, sooner):
                return question.bounded(max(0, within - (rng.random() < 0.2)))
    return question
