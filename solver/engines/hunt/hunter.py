"""The hunt's kernel as Python drives it."""

import ctypes
from collections.abc import Iterator
from typing import Any

from ....game.message import Message
from ....game.moves import Move
from ....game.position import Position
from ....game.question import Question
from ...bitboard.kernel_game import kernel_game
from ...bitboard.layout import Frame
from ...budget import Budget
from ...facts.hunt import may_corner
from ...native.kernel import Kernel, kernel
from ...native.memory import Block
from ...native.structs import c_type
from . import hunt_layout as layout

WORD = 8
#: The work of one call, in about a ply each.
FUEL = 20_000
#: The log has room for the first line of any strategy, or for about as much as a proof's line can hold.
SHORT_LOG, LONG_LOG = 2 * layout.PLAN_SLOTS, 2_000_000
#: Roughly what an entry of the log costs, with its copies on the way to a certificate.
ENTRY_BYTES = 100
#: The plies that annealing a helped plan may play, for each unit of width and at most.
HELP_PLIES, MOST_HELP_PLIES = 1_000, 400_000


def hunt_kernel(position: Position) -> Kernel:
    """The compiled code that this position needs."""
    return kernel(f"{__package__}.kernel.chase", kernel_game(position.rules).words, Message("the hunt"))


class Hunter:
    """Attempts at one question, whatever its bound. The same attempt always has the same result."""

    def __init__(self, position: Position, question: Question, budget: Budget, *, in_full: bool) -> None:
        self.position, self.question, self.game = position, question, kernel_game(position.rules)
        self._run, words = hunt_kernel(position).load(budget), self.game.words
        self._blocks: list[Block] = []
        #: The work that is left for attempts.
        self.fuel = 0
        frame, levels = c_type(Frame, words), c_type(layout.Level, words) * (layout.MOST_TURNS + 1)
        frame_bytes = ctypes.sizeof(frame) + WORD * layout.MOST_REPLIES
        frames = self._allot(frame_bytes * 2 * (layout.MOST_TURNS + 2))
        addresses = iter(range(frames, frames + self._blocks[-1].size, frame_bytes))
        hunt: Any = c_type(layout.Hunt, words)()
        hunt.game, hunt.given, hunt.trial = self.game.address, next(addresses), next(addresses)
        hunt.may_corner = may_corner(position.rules)
        hunt.levels = self._allot(ctypes.sizeof(levels))
        for level in levels.from_address(hunt.levels):
            level.start, level.end = next(addresses), next(addresses)
        hunt.log_room = max(SHORT_LOG, min(LONG_LOG, budget.memory_bytes // ENTRY_BYTES) if in_full else 0)
        hunt.log = self._allot(WORD * hunt.log_room)
        hunt.victim, hunt.is_helped = question.player - 1, question.player in question.side
        self.game.write_position(position, frame.from_address(hunt.given))
        self._hunt = hunt

    def catches(self, within: int, spare: int, width: int, budget: Budget) -> bool | None:
        """Whether this attempt finds a strategy, or None if the fuel runs out. Raises Undecided."""
        hunt, order = self._hunt, layout.BEGIN
        hunt.within, hunt.spare, hunt.width, hunt.rng = within, spare, width, width << 40
        hunt.effort = min(HELP_PLIES * width, MOST_HELP_PLIES) // (self.position.rules.players * within)
        while self.fuel > 0:
            budget.check()
            hunt.stop_at = (before := hunt.work) + FUEL
            result, order = self._run(order, ctypes.addressof(hunt)), layout.RESUME
            self.fuel -= hunt.work - before
            budget.progress.nodes += hunt.work - before
            if result != layout.OPEN:
                return result == layout.CAUGHT
        return None

    def variation(self) -> tuple[Move, ...]:
        """The first line of the strategy just found: the victim's most promising defence."""
        position, moves = self.position, (self.game.read_move(code) for code in self._log() if code >= 0)
        line: list[Move] = []
        while not self.question.holds(position):
            line.append(next(moves))
            position = position.after(line[-1])
        return tuple(line)

    def certificate(self) -> list[int] | None:
        """The strategy just found, as facts/hunt.py reads it, if the log has held it all."""
        if self._hunt.log_size > self._hunt.log_room:
            return None
        log, kinds = list(self._log()), len(self.position.rules.kinds)
        moves = {code: self.game.read_move(code) for code in set(log) if code >= 0}
        numbers = {code: move.cells[0] * kinds + move.suit for code, move in moves.items() if move.cells}
        return [-1 - code if code < 0 else numbers[code] for code in log if code < 0 or code in numbers]

    def _log(self) -> Iterator[int]:
        size = min(self._hunt.log_size, self._hunt.log_room)
        return iter(memoryview(ctypes.string_at(self._hunt.log, WORD * size)).cast("q"))

    def _allot(self, size: int) -> int:
        self._blocks.append(Block(size))
        return self._blocks[-1].address
