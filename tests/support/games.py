"""Seeded random rule sets, positions and questions, small enough for brute force."""

import random
from contextlib import suppress
from dataclasses import replace

from huandoku.game.errors import BadRules
from huandoku.game.position import Position
from huandoku.game.question import Question
from huandoku.game.rules import CHOICES, Rules
from support.oracle import TooBig, truth

#: Every setting with words, but for what `_varied` draws.
USUAL_CHOICES = {key: words for key, words in CHOICES.items() if key != "last_seat"} | {
    "directions": ("diagonal", "all")
}

#: Of mixed sizes, with gaps, and some inside others. The first four fit two suits.
SHAPES = (
    "X./.X",
    "X../..X",
    "X.X",
    "XX",
    "X",
    "XX/X.",
    "X../..X/.X.",
    "X../.X./..X",
    "XXX",
    "XXX/X..",
    "XX/XX",
)


def random_rules(rng, sides=(2, 3, 3, 4, 4), **fixed):
    """A rule set in which any setting may differ from the presets."""
    while True:
        rows, columns = rng.choice(sides), rng.choice(sides)
        suits = ("rock", "paper", "scissors")[: rng.choice([0, 0, 1, 2, 2, 3])]
        settings = {key: rng.choice(words) for key, words in USUAL_CHOICES.items()} | {
            "rows": rows,
            "columns": columns,
            "box": tuple(rng.choice([d for d in (1, 2, 2, 3) if n % d == 0]) for n in (rows, columns)),
            "players": rng.choice([1, 2, 2, 2, 3, 3, 3, 4]),
            "pieces": len(suits) * rng.randint(1, 3) if suits else rng.randint(1, 6),
            "suits": suits,
            "number_limit": tuple(rng.choice([1, 1, 1, 2, 9]) for _ in range(3)),
            "suit_limit": tuple(rng.choice([1, 1, 2, 2, 9]) for _ in range(3)),
            "line": rng.choice([1, 2, 2, 2, 3, 3, 3, 3]),
        }
        try:
            rules = Rules(**settings | fixed)
        except BadRules:
            continue
        return _varied(rules, fixed)


def _varied(rules, fixed):
    """The same rules, now and then with each of the settings that no preset uses."""
    rng = random.Random(repr(rules.settings()))
    signs = "ABCDE"[: rng.randint(1, 5)]
    regions = tuple("".join(rng.choices(signs, k=rules.columns)) for _ in range(rules.rows))
    for key, value in (("last_seat", "wins"), ("directions", "straight"), ("regions", regions)):
        if key not in fixed and rng.random() < 0.35 and not (key == "regions" and "box" in fixed):
            with suppress(BadRules):
                rules = replace(rules, **{key: value})
    return _with_tables(rules, fixed)


def _with_tables(rules, fixed):
    rng = random.Random(f"tables of {rules}")
    names = list(rules.geometry.cells)
    drawn = {
        "blocked": tuple(rng.sample(names, rng.randint(1, max(1, len(names) // 4)))),
        "shapes": tuple(rng.sample(SHAPES[: 4 if len(rules.suits) == 2 else None], rng.randint(1, 3))),
        "raid_after": rng.randint(1, 3),
        "raid_size": rng.randint(1, 3),
    }
    for key, value in drawn.items():
        if key not in fixed and rng.random() < (0.5 if "raid" in key else 0.2):
            with suppress(BadRules):
                rules = replace(rules, **{key: value})
    return rules


def random_game(rng, rules, plies):
    """The positions of a random game of at most `plies` moves, and its moves."""
    positions, moves = [Position.start(rules)], []
    while len(moves) < plies and (legal := positions[-1].legal_moves()):
        moves.append(rng.choice(legal))
        positions.append(positions[-1].after(moves[-1]))
    return positions, moves


def random_position(rng, rules):
    """A position of a random game, seldom a finished one."""
    positions, _ = random_game(rng, rules, 2 * rules.geometry.size)
    return rng.choice(positions if rng.random() < 0.1 else positions[:-1] or positions)


def random_question(rng, rules, bounds=(0, 1, 2, 2, 3, 3, 4, None, None)):
    """A question with any goal and any kind of side."""
    seats, player = frozenset(rules.seats), rng.choice(rules.seats)
    some = frozenset(seat for seat in seats if rng.random() < 0.5)
    side = rng.choice([seats, frozenset({player}), seats - {player}, frozenset(), some])
    return Question(rng.choice(["win", "eliminated"]), player, side, rng.choice(bounds))


def answered_questions(seed, count, limit=3_000, bounds=(0, 1, 2, 2, 3, 3, 4, None, None), **fixed):
    """Yield `count` random (position, question, right answer)."""
    rng = random.Random(seed)
    while count:
        rules = random_rules(rng, **fixed)
        position, question = random_position(rng, rules), random_question(rng, rules, bounds)
        try:
            answer = truth(position, question, limit)
        except TooBig:
            continue
        count -= 1
        yield position, question, answer
