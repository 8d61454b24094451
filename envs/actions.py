"""The one numbering of actions."""

import operator
from collections.abc import Iterable
from typing import SupportsIndex

from ..game.errors import Unreadable
from ..game.moves import FORCED, Move, parse_move, placement, raid, take_back
from ..game.rules import Rules


class Actions:
    """A rule set's actions, from 0: placements suit by suit; pass, out and clear; take-backs; raid picks.

    A move is one action, but a raid is one pick for each piece that it takes.
    """

    def __init__(self, rules: Rules) -> None:
        if not isinstance(rules, Rules):
            raise Unreadable(
                "{given!r:.40} is not a rule set; use preset() or a position's rules", given=rules
            )
        self.rules = rules
        self._cells = rules.geometry.size
        self._forced = len(rules.kinds) * self._cells
        self._backs = self._forced + len(FORCED)
        self._picks = self._backs + self._cells
        retreats = rules.stuck == "retreat"
        self._count = self._picks + self._cells if retreats else self._backs
        #: The most actions that one move takes.
        self.most_per_move = rules.raid_size if retreats else 1

    def __len__(self) -> int:
        return self._count

    def encode(self, move: Move | str) -> list[int]:
        """The actions that make a move or its text. Whether it is legal is for a position to say."""
        move = parse_move(self.rules, str(move))
        actions = self.picks(move.cells) if move.kind == "raid" else [self.single(move)]
        if actions[0] >= len(self):
            raise Unreadable("{move:.40} is no move of this rule set", move=move.text)
        return actions

    def decode(self, *actions: SupportsIndex) -> Move:
        """The move of one action, or the raid that takes the pieces of some picks."""
        numbers = [self._checked(action) for action in actions]
        if numbers and min(numbers) >= self._picks and len(set(numbers)) == len(numbers):
            return raid(self.rules, (number - self._picks for number in numbers))
        if len(numbers) != 1:
            raise Unreadable("the actions {actions!r:.40} do not make one move", actions=numbers)
        [number] = numbers
        if number < self._forced:
            suit, cell = divmod(number, self._cells)
            return placement(self.rules, cell, suit)
        if number < self._backs:
            return FORCED[number - self._forced]
        return take_back(self.rules, number - self._backs)

    def single(self, move: Move) -> int:
        """The action of a move of these rules that is not a raid."""
        if move.kind == "place":
            return move.suit * self._cells + move.cells[0]
        return self._backs + move.cells[0] if move.kind == "back" else self._forced + FORCED.index(move)

    def picks(self, cells: Iterable[int]) -> list[int]:
        """The actions that pick the pieces on some cells for a raid."""
        return [self._picks + cell for cell in cells]

    def _checked(self, action: SupportsIndex) -> int:
        try:
            if 0 <= (number := operator.index(action)) < len(self):
                return number
        except TypeError:
            pass
        raise Unreadable(
            "an action is a whole number from 0 to {most:,}, not {action!r:.40}",
            most=len(self) - 1,
            action=action,
        )
