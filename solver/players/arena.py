"""The compiled seats as Python drives them: an arena's memory, and the orders that it takes."""

import ctypes
import hashlib
import threading
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ...game.message import Message
from ...game.moves import Move
from ...game.position import Position
from ...game.rules import Rules
from ..bitboard.layout import BACK, CELL_BITS, CELL_SHIFT, NO_CELL, PLACE, RAID, Frame
from ..budget import Budget, off_the_clock
from ..native.memory import Block
from ..native.structs import c_type
from . import arena_layout as layout

WORD = 8

_kept = threading.local()


def load_kernel(rules: Rules, budget: Budget) -> Callable[[int, int], int]:
    """The compiled seats. However little of the budget is left, it waits for them."""
    with off_the_clock():
        from ..bitboard.layout import words_for
        from ..native.kernel import kernel

    seats = kernel(
        f"{__package__}.kernel.dispatch", words_for(rules.geometry.size), Message("the computer seats")
    )
    return seats.load(Budget(None, on_notice=budget.on_notice))


class Arena:
    """A layout.Arena, as `fields`, with all that it points to. It belongs to one thread."""

    def __init__(self, rules: Rules, budget: Budget) -> None:
        self._run = load_kernel(rules, budget)
        from ..bitboard.kernel_game import kernel_game

        self.game = kernel_game(rules, is_hashed=rules.can_repeat)
        self.read_move = lru_cache(layout.MOST_MOVES)(self.game.read_move)
        self._blocks: dict[str, Block] = {}
        self.fields: Any = c_type(layout.Arena, self.game.words)()
        self.fields.game = self.game.address
        frame = c_type(Frame, self.game.words)
        for name in ("given", "root", "frame", "trial"):
            self.allot(name, ctypes.sizeof(frame) + WORD * layout.MOST_MOVES)
        for name in ("by_cell", "ratings"):
            self.allot(name, WORD * layout.MOST_MOVES)
        for name in ("lines_at_root", "lines"):
            self.allot(name, ctypes.sizeof(c_type(layout.LineSets, self.game.words)))
        self._given = frame.from_address(self.fields.given)

    def allot(self, name: str, size: int) -> None:
        """Point a field at so many bytes or more, which are zeros when they are new."""
        if name not in self._blocks or self._blocks[name].size < size:
            self._blocks[name] = Block(size)
            setattr(self.fields, name, self._blocks[name].address)

    def numbers(self, name: str, count: int) -> list[int]:
        """The first numbers that a field points to."""
        return self.view(name, count).tolist()

    def view(self, name: str, count: int) -> memoryview:
        """A copy of the same that is quicker to make, where few of them will be read."""
        return memoryview(ctypes.string_at(getattr(self.fields, name), WORD * count)).cast("q")

    def pose(self, position: Position, seed: object) -> None:
        """Make this the root, and seed the rng by how `seed` is written."""
        self.game.write_position(position, self._given)
        self.fields.seed = int.from_bytes(hashlib.blake2b(repr(seed).encode(), digest_size=WORD).digest())
        self.order(layout.SET_UP)

    def order(self, order: int) -> int:
        """Run the kernel, for some milliseconds at most, without the GIL."""
        self.fields.fuel = layout.FUEL
        return self._run(order, ctypes.addressof(self.fields))

    def move(self, order: int) -> Move:
        """The move at the root that an order asks for."""
        return self.read_move(self.order(order))


def arena_at(position: Position, seed: object, budget: Budget) -> Arena:
    """This thread's arena for single moves and trees, posed anew. Its last use ends here."""
    arena: Arena | None = getattr(_kept, "arena", None)
    if arena is None or arena.game.rules != position.rules:
        arena = _kept.arena = Arena(position.rules, budget)
    arena.pose(position, seed)
    return arena


def code_of(move: Move) -> int:
    """A placement, a take-back or a raid as the kernel has it."""
    cells = (*move.cells, NO_CELL, NO_CELL)[: 3 if move.kind == "raid" else 1]
    code = {"place": PLACE, "back": BACK, "raid": RAID}[move.kind] | move.suit << 3
    return code | sum(cell << CELL_SHIFT + CELL_BITS * which for which, cell in enumerate(cells))
