"""A user's Python function in a seat. The plain rules check each of its moves."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from inspect import ismethod
from itertools import chain, count

from ...formats.record import parse_typed
from ...formats.writer import position_text
from ...game.errors import HuandokuError, Unreadable
from ...game.faults import move_fault
from ...game.message import Message
from ...game.moves import Move
from ...game.position import Position

BotFunction = Callable[[Position], Move | str]


class BotError(HuandokuError):
    """A bot raised an exception, which is the cause of this one, or gave no legal move."""

    #: The bot's name, the number of the game from 1, and the position in which its seat was to move.
    bot: str
    game: int
    position: Position


@dataclass(frozen=True, eq=False)
class Bot:
    """A function, and the name that tells it from the other seats."""

    function: BotFunction
    name: str

    def __str__(self) -> str:
        return self.name

    def move(self, position: Position, game: int) -> Move:
        """Its legal move in the game of this number, from 1. Raises BotError."""
        try:
            given: object = self.function(position)
        except Exception as error:
            fault = Message("it raised {error:.200}", error=repr(error))
            raise self._error(position, game, fault) from error
        if not isinstance(given, Move | str):
            fault = Message("it returned {given:.60}, not a move or its text", given=repr(given))
            raise self._error(position, game, fault)
        try:
            move = parse_typed(position.rules, str(given))  # a Move may be of another board
        except Unreadable as error:
            raise self._error(position, game, error.message) from None
        if broken := move_fault(position, move):
            raise self._error(
                position, game, Message("{move} is not legal: {fault}", move=move, fault=broken)
            )
        return move

    def _error(self, position: Position, game: int, fault: Message) -> BotError:
        message = Message(
            "the bot {name} failed as {seat:seat} in game {game}: {fault}. The position:\n{position}",
            name=self.name,
            seat=position.turn,
            game=game,
            fault=fault,
            position=position_text(position),
        )
        error = BotError(message)
        error.bot, error.game, error.position = self.name, game, position
        return error


def enter(function: BotFunction, others: Iterable[str | Bot]) -> Bot:
    """A function's bot among other seats. If one of them has its name already, it gets a number too."""
    taken = set()
    for other in others:
        if isinstance(other, Bot) and _is_same(function, other.function):
            return other
        taken.add(str(other))
    name = _name(function)
    names = chain([name], (f"{name} #{number}" for number in count(2)))
    return Bot(function, next(name for name in names if name not in taken))


def _is_same(one: BotFunction, other: BotFunction) -> bool:
    """Equal objects may each have a state of their own. A method is a new object at every mention."""
    return one is other or (ismethod(one) and one == other)


def _name(function: BotFunction) -> str:
    if isinstance(function, partial) and not hasattr(function, "__name__"):
        return _name(function.func)
    return str(getattr(function, "__name__", type(function).__name__))
