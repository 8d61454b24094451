"""A game played an action at a time. Both libraries' environments are views of it."""

from copy import copy
from functools import lru_cache
from typing import Any, Literal, SupportsIndex

import numpy as np

from ..formats.writer import position_text
from ..game.errors import Illegal, Unreadable
from ..game.faults import move_fault
from ..game.geometry import cell_set, cells_of
from ..game.message import Message
from ..game.moves import Move, raid
from ..game.position import Position
from ..game.rules import Rules
from ..solver.players.game import Game
from .actions import Actions

#: OpenSpiel counts a game's actions in 32 bits.
MOST_PLIES = 100_000_000

Ending = Literal["won", "nobody", "repeated", "unfinished"]

#: OpenSpiel asks for the same text once for each player.
_text = lru_cache(maxsize=1)(position_text)


class Episode:
    """A game from the empty board, and the picks of the raid that is under way."""

    def __init__(self, rules: Rules, max_plies: int) -> None:
        self.actions = Actions(rules)
        if not isinstance(max_plies, int | np.integer) or not 1 <= max_plies <= MOST_PLIES:
            raise Unreadable(
                "max_plies must be a whole number from 1 to {most:,}, not {count!r:.40}",
                most=MOST_PLIES,
                count=max_plies,
            )
        self.max_plies = int(max_plies)
        self.game = Game(Position.start(rules))
        #: The set of cells picked so far.
        self.picked = 0
        #: None while the game goes on.
        self.ending: Ending | None = None
        self._legal: tuple[int, ...] | None = None

    def __deepcopy__(self, memo: dict[int, Any]) -> "Episode":
        """Tree search clones at every playout. Rules, positions and moves never change, and are shared."""
        twin = copy(self)
        twin.game = copy(self.game)
        vars(twin.game).update({name: copy(value) for name, value in vars(self.game).items()})
        return twin

    def __str__(self) -> str:
        """The position as `parse` reads it, with the picks or a cut-off in a comment."""
        lines = [_text(self.position)]
        if self.picked:
            lines.append("# picked: " + " ".join(self.position.rules.geometry.names(self.picked)))
        if self.is_cut_off:
            lines.append(f"# {self.ending}")
        return "\n".join(lines)

    @property
    def position(self) -> Position:
        """It does not change until a raid's last pick."""
        return self.game.position

    @property
    def is_cut_off(self) -> bool:
        """Whether play has stopped in a position from which the rules would go on."""
        return self.ending in ("repeated", "unfinished")

    def legal_actions(self) -> tuple[int, ...]:
        """In ascending order. Any targets make a raid, so every one that is left may be picked next."""
        if self._legal is None:
            if self.ending:
                self._legal = ()
            elif self._first_move().kind == "raid":
                self._legal = tuple(self.actions.picks(cells_of(self.position.raid_targets() & ~self.picked)))
            else:
                self._legal = tuple(sorted(map(self.actions.single, self.position.generate_moves())))
        return self._legal

    def apply(self, action: SupportsIndex) -> None:
        """Take an action. One that is refused changes nothing."""
        if self.ending:
            raise Illegal(Message("the game is over"))
        move = self.actions.decode(action)
        if int(action) not in self.legal_actions():
            raise Illegal(
                Message(
                    "action {action}, {move}, is not legal: {fault}",
                    action=int(action),
                    move=move,
                    fault=self._fault(move),
                )
            )
        self._legal = None
        if move.kind == "raid":
            self.picked |= cell_set(move.cells)
            if self.picked.bit_count() < len(self._first_move().cells):
                return
            move, self.picked = raid(self.position.rules, cells_of(self.picked)), 0
        self.game.play(move)
        self.ending = self._ending()

    def returns(self) -> list[float]:
        """From seat 1: 1 for a winner, and -1 shared among all the others. Without a winner, 0 for all."""
        seats, winner = self.position.rules.seats, self.position.winner
        if winner is None:
            return [0.0] * len(seats)
        return [1.0 if seat == winner else losing_reward(len(seats)) for seat in seats]

    def _first_move(self) -> Move:
        """All the legal moves are of its kind, and all raids of its size."""
        return next(self.position.generate_moves())

    def _fault(self, move: Move) -> Message | None:
        """Why an action is not legal, given the move that it decodes to."""
        if move.kind == "raid" and self.picked & cell_set(move.cells):
            return Message("that piece is picked already")
        return move_fault(self.position, move)

    def _ending(self) -> Ending | None:
        if self.position.is_over:
            return "won" if self.position.winner else "nobody"
        if self.game.is_repeated:
            return "repeated"
        return "unfinished" if len(self.game.moves) >= self.max_plies else None


def losing_reward(players: int) -> float:
    """The least that a seat can get. A seat that plays alone has no one to lose to."""
    return -1 / (players - 1) if players > 1 else 0.0


class EpisodeView:
    """What an environment or a state tells of its game, in huandoku's terms."""

    _episode: Episode

    @property
    def position(self) -> Position:
        """The position after the last whole move."""
        return self._episode.position

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves from the empty board, forced ones too."""
        return tuple(self._episode.game.moves)

    @property
    def picks(self) -> tuple[int, ...]:
        """The cells picked for the raid that is under way."""
        return tuple(cells_of(self._episode.picked))

    @property
    def ending(self) -> Ending | None:
        """How the game ended, or None while it goes on."""
        return self._episode.ending
