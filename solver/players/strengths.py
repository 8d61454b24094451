"""The computer seats, by the names of their strengths."""

from collections.abc import Callable, Sequence
from random import Random

from ...formats.spelling import plain
from ...game.chinese import ENGLISH_STRENGTHS, Choice
from ...game.errors import Unreadable
from ...game.moves import Move
from ...game.position import Position
from ...game.rules import Rules
from ..budget import Budget
from .arena import arena_at
from .arena_layout import GREEDY_MOVE, RANDOM_MOVE
from .strong import strong_move

Player = Callable[[Position, Random, Budget], Move]


def _compiled(order: int) -> Player:
    return lambda position, rng, budget: arena_at(position, rng.getrandbits(64), budget).move(order)


#: From the weakest up, as the kernel numbers them. Each gives a move for an unfinished game: always the same
#: one for the same position and state of its generator.
PLAYERS: dict[str, Player] = {
    "random": _compiled(RANDOM_MOVE),
    "greedy": _compiled(GREEDY_MOVE),
    "strong": strong_move,
}


def strength_names(given: str | Sequence[str]) -> list[str]:
    """The names in a text or a list, which may be in Chinese. Raises Unreadable unless they are strengths."""
    typed = plain(given).lower().replace(",", " ").split() if isinstance(given, str) else given
    names = [ENGLISH_STRENGTHS.get(name, name) for name in typed]
    for name in names or [""]:
        if name not in PLAYERS:
            raise Unreadable(
                "{name!r:.40} is not a strength; the strengths are {known:commas}",
                name=name,
                known=map(Choice, PLAYERS),
            )
    return names


def strengths(given: str | Sequence[str], rules: Rules) -> tuple[str, ...]:
    """Each seat's strength, from names for seat 1 onward. The last name serves for the remaining seats."""
    names = strength_names(given)
    if len(names) > rules.players:
        raise Unreadable(
            "{count} strengths are named, and the last seat is {last}", count=len(names), last=rules.players
        )
    return (*names, *names[-1:] * (rules.players - len(names)))
