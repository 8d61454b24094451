"""The searches, and each shortcut of the compiled one."""

from contextlib import suppress

from huandoku.game.question import Question
from huandoku.solver.budget import Budget
from huandoku.solver.engines.empty_hand.empty_hand_engine import EmptyHandEngine
from huandoku.solver.engines.sat.sat_engine import SatEngine
from huandoku.solver.engines.search import task_layout
from huandoku.solver.facts import empty_hand
from support.oracle import TooBig, truth
from support.soundness.arguments import catch
from support.soundness.conclusions import (
    BOUNDS,
    BUDGET,
    Subject,
    a_team,
    alone,
    at_the_fewest_turns,
    bare_search,
    blocked,
    everyone,
    no_one,
    one_rival,
    open_question,
    others,
    searched,
    yes,
)
from support.soundness.settings import (
    BLOCKING,
    DOOM,
    HANDS,
    LINES,
    MNK,
    PLAIN_HUNT,
    RACING,
    RETREAT,
    SHARED_SUITS,
    SUDOKU,
    THREE_SUITS,
    TWO_SUITS,
)


def by_sat(rng, position):
    if question := open_question(rng, position, bounds=(0, 1, 2, 3)):
        yield position, question, SatEngine().holds(position, question, Budget(None))


def guided_strategies(rng, position):
    """What the empty-hand engine says of a question that has opponents, where no count settles it."""
    question = open_question(rng, position, bounds=(None, 3, 2))
    if (
        question
        and not question.is_cooperative(position)
        and not empty_hand.counting_bound(position, question)
    ):
        answer = EmptyHandEngine().ask(position, question, BUDGET)
        if answer.verdict != "unknown":
            yield position, question, answer.verdict == "yes"


def shortcut(name, goals=("win", "eliminated"), sides=(everyone, alone, others, no_one, a_team)):
    """The search's verdict with one shortcut, wherever that changes its work; and with all of them."""

    def verdict_by_a_cut(position, question):
        verdict, nodes = searched(position, question, getattr(task_layout, name))
        return None if verdict is None or nodes == searched(position, question)[1] else verdict

    def source(rng, position):
        seats = frozenset(position.rules.seats)
        for player in sorted(seats - position.gone):
            question = Question(
                rng.choice(goals), player, rng.choice(sides)(seats, player), rng.choice(BOUNDS)
            )
            if question.settled(position) is not None:
                continue
            if verdict := verdict_by_a_cut(position, question):
                question = at_the_fewest_turns(rng, position, question)
                verdict = verdict_by_a_cut(position, question)
            if verdict is not None:
                assert searched(position, question, task_layout.ALL_SHORTCUTS)[0] in (verdict, None)
                yield position, question, verdict

    return source


def unaided_search(rng, position):
    if (question := open_question(rng, position)) and (
        verdict := bare_search(position, question)
    ) is not None:
        yield position, question, verdict


def plain_rules(position, question):
    with suppress(TooBig):
        return truth(position, question, 150)
    return None


SEARCHES = {
    "the search with no shortcut": Subject(unaided_search, judge=plain_rules),
    "the hunt's kernel": Subject(yes(catch, "eliminated", others, everyone), (SUDOKU, PLAIN_HUNT, DOOM)),
    "sat": Subject(by_sat, ({"sides": (2, 3, 3)},)),
    "guided strategies": Subject(guided_strategies, (RETREAT, HANDS)),
}


SHORTCUTS = {
    "LIVE_LINES": Subject(shortcut("LIVE_LINES", ["win"]), (LINES, BLOCKING)),
    "HOLDING_OUT": Subject(
        blocked(shortcut("HOLDING_OUT", ["win"], [alone])), (BLOCKING | {"suits": ()}, BLOCKING)
    ),
    "POTENTIAL": Subject(shortcut("POTENTIAL", ["win"], [alone]), (MNK | {"sides": (3, 4)},)),
    "THREATS": Subject(
        shortcut("THREATS", sides=[alone, others, a_team]),
        (LINES | {"line": 2}, LINES, SHARED_SUITS | {"sides": (2, 3, 3)}, HANDS),
    ),
    "MOBILITY": Subject(shortcut("MOBILITY", ["eliminated"]), (DOOM, SHARED_SUITS, RETREAT)),
    "FORCED_REPLIES": Subject(shortcut("FORCED_REPLIES", ["win"], [alone, a_team]), (LINES, SHARED_SUITS)),
    "MIRRORS": Subject(
        shortcut("MIRRORS"), ({"pieces": [2, 3], "suits": (), "regions": ()}, {"regions": ()})
    ),
    "LIKE_SUITS": Subject(shortcut("LIKE_SUITS"), ({"suits": [TWO_SUITS, THREE_SUITS]},)),
    "RACE": Subject(shortcut("RACE", sides=[alone, a_team, one_rival]), (RACING,)),
}
