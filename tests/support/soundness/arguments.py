"""The arguments that a proof names, with true certificates and altered ones."""

from contextlib import suppress
from copy import deepcopy

from huandoku.game.geometry import cells_of
from huandoku.game.question import Question
from huandoku.solver.budget import Undecided
from huandoku.solver.engines.hunt.hunter import Hunter
from huandoku.solver.engines.positional.contest_solver import ContestSolver
from huandoku.solver.facts.bounds import only, turns_left
from huandoku.solver.facts.hunt import is_hunt
from huandoku.solver.facts.positional import contest_of
from huandoku.solver.facts.race import find_race
from huandoku.solver.facts.static import is_hopeless
from huandoku.solver.proofs.check.arguments import ARGUMENTS, shows
from support.awkward import with_piece
from support.soundness.conclusions import (
    BUDGET,
    Subject,
    a_team,
    alone,
    at_its_tightest,
    blocked,
    either,
    no,
    one_rival,
    others,
    yes,
)
from support.soundness.settings import (
    BLOCKING,
    CRAMPED_SUITS,
    DOOM,
    IDLE_SUITS,
    MNK,
    ONE_OF_EACH,
    PLAIN_HUNT,
    RACING,
    RETREAT,
    SHARED_SUITS,
    SUDOKU,
)


def named(name, certificate=True):
    def speaks(position, question):
        with suppress(Undecided):  # out of memory, it says nothing
            return shows(ARGUMENTS[name], position, question, certificate, BUDGET)

    return speaks


def survival(position, question):
    has_turns = min(turns_left(question), position.hand(question.player)) > 0
    return has_turns and named("survival", 8)(position, question)


def resisting(position, question):
    return question.player not in question.side and survival(position, question)


def late_clears(position, question):
    return named("late-clears")(position, question) and not is_hopeless(position, question)


def certified(name, find, goals, *sides):
    """The source for an argument with a certificate. Some are altered, and some tried on a nearby board."""
    argument = ARGUMENTS[name]

    def source(rng, position):
        seats = frozenset(position.rules.seats)
        player = rng.choice(sorted(seats - position.gone))
        question = Question(rng.choice(goals), player, rng.choice(sides)(seats, player))
        if question.settled(position) is not None or (found := find(position, question)) is None:
            return
        tried = [(position, found), (position, altered(rng, found)), (nearby(rng, position), found)]
        for board, certificate in tried:
            if not board.is_over:
                speaks = named(name, certificate)
                yield from at_its_tightest(speaks, argument.succeeds, question.goal, *sides)(rng, board)

    return source


def altered(rng, certificate):
    """A copy in which one list has lost an item, or one number has changed."""
    certificate = part = deepcopy(certificate)
    while part:
        key = rng.choice(list(part)) if isinstance(part, dict) else rng.randrange(len(part))
        if isinstance(part[key], int):
            part[key] = max(0, part[key] + rng.choice([-4, -1, 1, 3]))
        elif isinstance(part[key], list) and (isinstance(part, dict) or rng.random() < 0.7):
            part = part[key]
            continue
        elif isinstance(part, list):
            del part[key]
        break
    return certificate


def nearby(rng, position):
    """The board with one more piece of some seat's, or one fewer."""
    seat = rng.choice([seat for seat in position.rules.seats if seat not in position.gone])
    if position.cells(seat) and rng.random() < 0.3:
        return only(position, ~(1 << rng.choice(list(cells_of(position.cells(seat))))))
    spots = position.spots(seat)
    return with_piece(position, seat, *rng.choice(spots)) if spots else position


def a_race(position, question):
    return find_race(position, question, BUDGET)


def catch(position, question, in_full=False):
    if not is_hunt(position, question) or not question.within:
        return None
    hunter = Hunter(position, question, BUDGET, in_full=in_full)
    hunter.fuel = 10**4
    return hunter if hunter.catches(question.within, 0, 4, BUDGET) else None


def a_hunt(position, question):
    hunters = (catch(position, question.bounded(within), in_full=True) for within in (1, 2, 3))
    return next((hunter.certificate() for hunter in hunters if hunter), None)


def positional_steps(succeeds):
    def find(position, question):
        if contest := contest_of(position, question):
            solver = ContestSolver.of(position.rules, contest)
            return solver.steps(BUDGET) if solver.solve(BUDGET) == succeeds else None
        return None

    return find


NAMED_ARGUMENTS = {
    "idle-suits": Subject(
        either(no(named("idle-suits"), "win", alone), no(named("idle-suits"), "eliminated", others)),
        (IDLE_SUITS | DOOM, IDLE_SUITS | DOOM | {"win": "line", "line": 2, "box": (1, 1)}),
    ),
    "one-round": Subject(no(named("one-round"), "eliminated"), (SHARED_SUITS, DOOM)),
    "last-piece": Subject(no(named("last-piece"), "eliminated"), (RETREAT | {"players": [1, 2, 2, 3]},)),
    "late-clears": Subject(
        either(blocked(no(late_clears, "win")), no(late_clears, "win")),
        (BLOCKING | {"pieces": [3, 6, 6], "number_limit": [(9, 9, 9), (2, 2, 9)]}, BLOCKING),
    ),
    "race": Subject(
        either(
            certified("race", a_race, ["win"], alone, a_team),
            certified("race", a_race, ["eliminated"], one_rival),
        ),
        (RACING,),
    ),
    "survival": Subject(no(resisting, "eliminated", others), (SUDOKU, CRAMPED_SUITS, ONE_OF_EACH, DOOM)),
    "survival, helped": Subject(no(survival, "eliminated"), (SUDOKU, CRAMPED_SUITS, ONE_OF_EACH, DOOM)),
    "hunt": Subject(certified("hunt", a_hunt, ["eliminated"], others), (SUDOKU, PLAIN_HUNT, DOOM)),
    "hunt, cornered": Subject(yes(named("hunt", [0]), "eliminated", others), (PLAIN_HUNT,)),
    "zone-defence": Subject(certified("zone-defence", positional_steps(False), ["win"], alone), (MNK,)),
    "threat-tree": Subject(certified("threat-tree", positional_steps(True), ["win"], alone), (MNK,)),
}
