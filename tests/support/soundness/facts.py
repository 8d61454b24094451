"""The facts that a proof may end a line with, unnamed."""

from dataclasses import replace

from huandoku.encodings.goals import first_chance, horizon
from huandoku.game.geometry import cell_set, cells_of
from huandoku.game.question import Question
from huandoku.solver.engines.empty_hand.packing import no_packing
from huandoku.solver.facts import canonical, empty_hand, static, static_defences, tactics
from huandoku.solver.facts.bounds import turns_left
from huandoku.solver.proofs.check.leaves import is_own_turn
from support.soundness.conclusions import (
    BUDGET,
    Subject,
    alone,
    at_its_tightest,
    at_the_fewest_turns,
    bare_search,
    blocked,
    either,
    everyone,
    no,
    no_one,
    open_question,
    others,
    yes,
)
from support.soundness.settings import BLOCKING, DOOM, HANDS, LAST_SEAT, LINES, MNK, RETREAT, SHARED_SUITS


def past_the_horizon(rng, position):
    """What the encodings' last turn does not bring, no later one does."""
    question = open_question(rng, position, bounds=[None])
    last = question and horizon(position, question)
    if last and bare_search(position, question.bounded(last)) is False:
        yield position, question, False


def too_soon(position, question):
    return question.within is not None and question.within < first_chance(position, question)


def by_seat(fact):
    return lambda position, question: fact(position, question.player, turns_left(question)) is not None


def by_own_moves(fact):
    """A fact that rules out a win by the player's own placement, where there is no other way to win."""
    return lambda position, question: (
        position.rules.last_seat == "plays-on" and by_seat(fact)(position, question)
    )


def cannot_outlast(position, question):
    return position.rules.last_seat == "wins" and static.is_hopeless(position, question)


def blockers_hold_out(position, question):
    if position.rules.suits or static.is_hopeless(position, question):
        return False
    return static_defences._blockers_hold_out(position, question)


def has_cells_to_itself(position, question):
    return question.within != 0 and static_defences.is_held_off(position, question)


def unpackable(rng, position):
    """It says most with no bound, and else only where the player has no turn to spare."""
    seats = frozenset(position.rules.seats)
    player = rng.choice(sorted(seats - position.gone))
    for within in (None, position.hand(player)):
        if no_packing(position, question := Question("win", player, seats, within), BUDGET):
            yield position, question, False
            return


def at_once(succeeds):
    def speaks(position, question):
        return is_own_turn(position, question, succeeds) and tactics.wins_at_once(
            position, question, succeeds
        )

    sides = (everyone, alone) if succeeds else (others, no_one)
    return either(*(at_its_tightest(speaks, succeeds, goal, *sides) for goal in ("win", "eliminated")))


def sure_threat(succeeds):
    return lambda position, question: tactics.has_a_sure_threat(position, question, succeeds)


def no_tries(rng, position):
    """A move that a proof need not answer loses for the mover's party."""
    for _ in range(4):
        if question := open_question(rng, position, ["win"]):
            left_out = sorted(set(position.legal_moves()) - set(tactics.tries(position, question)))
            for move in rng.sample(left_out, min(2, len(left_out))):
                after, rest = position.after(move), question.after_turn(position.turn)
                yield after, rest, position.turn not in question.side


def images(rng, position):
    """A position with the same canonical key has the same answer."""
    cells, suits = rng.choice(canonical._group(position.rules)), list(position.suit_cells)
    rng.shuffle(suits)

    def turned(sets):
        return tuple(cell_set(cells[cell] for cell in cells_of(each)) for each in sets)

    image = replace(position, seat_cells=turned(position.seat_cells), suit_cells=turned(suits))
    assert canonical.canonical_key(image) == canonical.canonical_key(position)
    if image != position and (question := open_question(rng, position)):
        question = at_the_fewest_turns(rng, position, question)
        if (verdict := bare_search(position, question)) is not None:
            yield image, question, verdict


broken_lines = no(by_own_moves(static._lines_broken), "win")


FACTS = {
    "stays in play": Subject(no(by_seat(static._stays_in_play), "eliminated"), (DOOM, SHARED_SUITS)),
    "keeps a piece": Subject(no(by_seat(static._keeps_a_piece), "eliminated"), (RETREAT,)),
    "lines broken": Subject(either(broken_lines, blocked(broken_lines)), (LINES, BLOCKING)),
    "hand too full": Subject(no(by_own_moves(static._hand_too_full), "win"), (HANDS, RETREAT)),
    "cannot outlast": Subject(no(cannot_outlast, "win"), (LAST_SEAT,)),
    "inevitable": Subject(yes(static.is_inevitable, "eliminated", no_one), (DOOM,)),
    "outrun": Subject(no(lambda at, asked: empty_hand._outrun(at, asked.player), "win"), (HANDS, RETREAT)),
    "too crowded": Subject(no(empty_hand._crowded, "win"), (HANDS | {"stuck": "end", "revival": "never"},)),
    "no packing": Subject(unpackable, (HANDS, RETREAT)),
    "cells to itself": Subject(no(has_cells_to_itself, "eliminated", others), (DOOM | {"suits": ()},)),
    "outweighed": Subject(no(static_defences._is_outweighed, "win", alone), (MNK,)),
    "blockers hold out": Subject(blocked(no(blockers_hold_out, "win", alone)), (BLOCKING | {"suits": ()},)),
    "a win at hand, yes": Subject(at_once(True), (LINES, HANDS)),
    "a win at hand, no": Subject(at_once(False), (LINES, HANDS)),
    "a sure threat, yes": Subject(yes(sure_threat(True), "win", alone), (LINES, SHARED_SUITS, HANDS)),
    "a sure threat, no": Subject(
        either(no(sure_threat(False), "win", alone), no(sure_threat(False), "eliminated", others)),
        (LINES, SHARED_SUITS, HANDS),
    ),
    "no tries": Subject(no_tries, (LINES, SHARED_SUITS, HANDS)),
    "past the horizon": Subject(past_the_horizon),
    "too soon": Subject(no(too_soon, "win"), (LINES, HANDS)),
    "images": Subject(images),
}
