"""Random questions for `reach`, and their answers by brute force."""

import random
from functools import cache

from planted import planted

from huandoku.game.conditions.parser import parse_condition
from huandoku.game.reach import Reach
from support.awkward import some_positions
from support.games import random_game, random_rules
from support.oracle import TooBig


def random_reach(rng, position, depths=(0, 1, 2, 3, 4, 5, 6, None)):
    """A question with any kind of side, whose condition some game from the position meets at some time."""
    game, seats = [position], frozenset(position.rules.seats)
    while len(game) < 9 and (moves := game[-1].legal_moves()):
        game.append(game[-1].after(rng.choice(moves)))
    end = rng.choice([game[-1], rng.choice(game), random_game(rng, position.rules, 6)[0][-1]])
    side = rng.choice([seats, seats, frozenset(), *[frozenset(s for s in seats if rng.random() < 0.6)] * 2])
    always = (
        parse_condition(position.rules, planted(rng, rng.choice(game), 1)) if rng.random() < 0.35 else None
    )
    return Reach(
        parse_condition(position.rules, planted(rng, end, rng.randint(1, 3))),
        side,
        rng.choice(depths),
        always,
    )


def fewest_plies(position, question, limit=2_000, deepest=30):
    """The least depth at which it is a yes, or None. Endless play is tried to `deepest`. Raises TooBig."""

    @cache
    def search(node, left):
        if search.cache_info().currsize > limit:
            raise TooBig
        if (settled := question.bounded(left).settled(node)) is not None:
            return settled
        pick = any if node.turn in question.side else all
        return pick(search(node.after(move), left - 1) for move in node.legal_moves())

    depth = deepest if question.within is None else question.within
    return (
        next(plies for plies in range(depth + 1) if search(position, plies))
        if search(position, depth)
        else None
    )


def open_reaches(seed, count, **fixed):
    """Yield (position, question, its fewest plies or None)."""
    rng = random.Random(seed)
    while count > 0:
        for position in some_positions(rng, random_rules(rng, sides=(2, 3, 3), **fixed), 3):
            question = random_reach(rng, position)
            if question.settled(position) is not None or (
                question.within is None and position.rules.can_repeat
            ):
                continue
            try:
                yield position, question, fewest_plies(position, question, 600)
            except TooBig:
                continue
            count -= 1
