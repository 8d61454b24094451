"""Who plays a seat: a computer, by the name of its strength, or a bot."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

from ...formats.spelling import plain
from ...game.chinese import ENGLISH_STRENGTHS, Choice
from ...game.errors import Unreadable
from ...game.moves import Move
from ...game.position import Position
from ...game.rules import Rules
from ..budget import Budget
from .arena import arena_at
from .arena_layout import GREEDY_MOVE, RANDOM_MOVE
from .bots import Bot, BotFunction, enter
from .strong import strong_move

Player = Callable[[Position, Random, Budget], Move]
Seat = str | Bot
#: As a caller names the seats, from seat 1.
Strength = str | BotFunction | Sequence[str | BotFunction]

S = TypeVar("S", bound=Seat)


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
    return list(map(_strength_name, typed or [""]))


def _strength_name(given: object) -> str:
    if not isinstance(given, str) or (name := ENGLISH_STRENGTHS.get(given, given)) not in PLAYERS:
        raise Unreadable(
            "{name!r:.40} is not a strength; the strengths are {known:commas}",
            name=given,
            known=map(Choice, PLAYERS),
        )
    return name


def read_seats(given: Strength, beside: Sequence[Seat] = ()) -> list[Seat]:
    """The same, where functions are bots. No bot gets the name of a strength, or of another one `beside`."""
    if isinstance(given, str):
        return list(strength_names(given))
    listed = list(given) if isinstance(given, Iterable) and not callable(given) else [given]
    seats: list[Seat] = []
    for each in listed or [""]:
        seats.append(enter(each, (*PLAYERS, *beside, *seats)) if callable(each) else _strength_name(each))
    return seats


def has_bot(seats: Iterable[Seat]) -> bool:
    """Whether a bot is among them."""
    return any(isinstance(seat, Bot) for seat in seats)


def strengths(given: str | Sequence[str], rules: Rules) -> tuple[str, ...]:
    """Each seat's strength, from names for seat 1 onward."""
    return full_table(strength_names(given), rules)


def full_table(names: Sequence[S], rules: Rules) -> tuple[S, ...]:
    """One for each seat. The last serves for the remaining seats."""
    if len(names) > rules.players:
        raise Unreadable(
            "{count} strengths are named, and the last seat is {last}", count=len(names), last=rules.players
        )
    return (*names, *[names[-1]] * (rules.players - len(names)))
