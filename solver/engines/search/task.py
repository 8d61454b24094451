"""One walk of the kernel, as Python drives it."""

import ctypes
import hashlib
import math
from collections.abc import Generator
from functools import lru_cache
from typing import NamedTuple

from ....game.message import Message
from ....game.moves import Move
from ....game.position import Position
from ....game.properties import Property
from ....game.question import Question
from ...bitboard import layout
from ...bitboard.kernel_game import KernelGame, seat_bits
from ...budget import Budget, Undecided
from ...native.kernel import Kernel, kernel
from ...native.memory import Block
from ...native.structs import c_type
from . import task_layout
from .hash_table import ENTRY_BYTES, FIRST_ENTRIES, HashTable, entries_within
from .ordering_weights import Ordering

#: Enough for some ten thousand plies.
STACK_BYTES = 1 << 24
#: Two frames with the longest move lists.
STACK_MARGIN = 1 << 17
#: The nodes between two pauses. A slice doubles from the first, up to some tens of milliseconds of work.
FIRST_SLICE, LONGEST_SLICE, SLICE_WORK = 200, 50_000, 20_000_000
#: While it grows, the table needs so many times its new size.
GROWTH = 1.25

#: A shortcut is on only where it is listed, and the rules have all that it needs.
NEEDS = {
    task_layout.LIVE_LINES: Property.LINE_WINS | Property.HANDS_SHRINK,
    task_layout.HOLDING_OUT: Property.LINE_WINS | Property.STUCK_IS_DOOMED,
    task_layout.POTENTIAL: Property.LINE_WINS | Property.PIECES_STAY,
    task_layout.MOBILITY: Property.ORDINARY_TURNS,
    task_layout.FORCED_REPLIES: Property.ORDINARY_TURNS,
    task_layout.MIRRORS: Property.SYMMETRIC,
    task_layout.LIKE_SUITS: Property.SYMMETRIC,
    task_layout.THREATS: Property.HANDS_SHRINK,
    task_layout.RACE: Property.LINE_WINS | Property.HANDS_SHRINK | Property.DOOM_ON_OWN_TURN,
}
#: The properties that the kernel reads, each from the field of its name.
FLAGS = ("ordinary_turns", "pieces_stay", "stuck_is_doomed", "stuck_retreats", "only_placing_wins", "finite")

Steps = Generator[None, None, int]


def search_kernel(words: int) -> Kernel:
    """The search's compiled code, at this width."""
    return kernel(f"{__package__}.kernel.dispatch", words, Message("the search"))


class Pass(NamedTuple):
    """How to search: within how many turns, and with which team trying only its best moves."""

    left: int
    ordering: Ordering
    prover: int = task_layout.NEITHER
    discrepancies: int = 0
    seed: int = 0
    backwards: bool = False
    reruns: int = 0


class SharedTable:
    """The transposition table of all an engine's tasks. It starts small, and grows within a limit."""

    def __init__(self, megabytes: float) -> None:
        self.most = entries_within(megabytes / GROWTH)
        self.current = HashTable(min(FIRST_ENTRIES, self.most))
        self.is_growing = False

    @property
    def held_bytes(self) -> int:
        """The memory that it takes now."""
        return self.current.size * ENTRY_BYTES

    @property
    def most_bytes(self) -> int:
        """The memory that it may come to take."""
        return int(GROWTH * self.most * ENTRY_BYTES) if self.current.size < self.most else self.held_bytes

    def limit(self, megabytes: float) -> None:
        """From now on it grows within so much. It keeps what it has."""
        self.most = max(self.current.size, entries_within(megabytes / GROWTH))

    def release(self) -> None:
        """Give its memory back now. A cycle of references may keep the object until the collector comes."""
        self.current = HashTable(min(FIRST_ENTRIES, self.most))


@lru_cache(maxsize=1024)
def _salts(game: KernelGame, *question: object) -> tuple[int, int]:
    digest = hashlib.blake2b(repr((game.rules, question)).encode(), digest_size=16).digest()
    return int.from_bytes(digest[:8], signed=True), int.from_bytes(digest[8:], signed=True)


class Task:
    """A task_layout.SearchState with its stack."""

    def __init__(self, game: KernelGame, table: SharedTable, budget: Budget, stack: int = 0) -> None:
        stack = max(stack, STACK_BYTES)
        self.game, self._shared, self._kernel = game, table, search_kernel(game.words).load(budget)
        self._task = task = c_type(task_layout.SearchState, game.words)()
        self._given, self._stack = c_type(layout.Frame, game.words)(), Block(stack + STACK_MARGIN)
        self._root = type(self._given).from_address(self._stack.address)
        self._address, rules = ctypes.addressof(task), game.rules
        node_work = game.words * (rules.geometry.size * len(rules.kinds) + len(rules.lines))
        self._slice, self._longest_slice = FIRST_SLICE, min(LONGEST_SLICE, SLICE_WORK // node_work)
        self._ordering: Ordering | None = None
        self._posed: Position | None = None
        self._marks: HashTable | None = None
        self._deepest = 0
        self._sound = sum(shortcut for shortcut, needs in NEEDS.items() if rules.has(needs))
        task.game, task.given = game.address, ctypes.addressof(self._given)
        task.root, task.stack_end = self._stack.address, self._stack.address + stack
        for name in FLAGS:
            setattr(task, name, rules.has(Property[name.upper()]))

    @property
    def nodes(self) -> int:
        """The positions that it has visited since it was last posed one."""
        return int(self._task.nodes)

    @property
    def held_bytes(self) -> int:
        """The memory for its marks, and for as much of its stack as it has been seen to use."""
        return self._deepest + (self._marks.size * ENTRY_BYTES if self._marks else 0)

    @property
    def was_misled(self) -> bool:
        """Whether the last lap took a position for a no that proved to be a yes."""
        return bool(self._task.misled)

    def opening_moves(self) -> list[Move]:
        """After a pass that the root's team has won: its moves in a row, as far as the search tried any."""
        frame, moves, side = self._root, [], self._task.side
        moves_at = type(frame).seats.offset + self.game.rules.players * ctypes.sizeof(frame.seats[0])
        while frame.best != layout.NO_MOVE and side >> frame.turn & 1 == side >> self._root.turn & 1:
            moves.append(self.game.read_move(frame.best))
            frame = type(frame).from_address(ctypes.addressof(frame) + moves_at + 8 * frame.move_count)
        return moves

    def pose(self, position: Position, shortcuts: int) -> None:
        """Set the root, and the ways of searching less that may be used."""
        if position is not self._posed:
            self.game.write_position(position, self._given)
            self._posed = position
        self._task.shortcuts, self._task.nodes, self._slice = shortcuts & self._sound, 0, FIRST_SLICE

    def aim(self, question: Question, line: int | None = None) -> None:
        """Set the question, but for its bound. With `line`, a no only says that this line cannot be made."""
        task, asked = self._task, (question.goal == "win", question.player - 1, seat_bits(question.side))
        task.wants_win, task.player, task.side, task.lap = *asked, 0
        task.first_line, task.last_line = line or 0, len(self.game.rules.lines) if line is None else line + 1
        task.key_salt, task.check_salt = _salts(self.game, *asked, line)

    def use_marks(self, marks: HashTable, lap: int = 0) -> None:
        """Give it a table for counts, or for a lap of the search for a trap."""
        self._marks, self._task.marks, self._task.lap = marks, marks.address, lap

    def search(self, how: Pass, most_nodes: float = math.inf) -> Steps:
        """Run a pass, pausing after each slice of nodes. Returns its result, or UNSURE past so many."""
        task = self._task
        left, ordering, task.prover, task.discrepancies, task.seed, task.backwards, task.reruns = how
        self._use(ordering)
        return self._work(task_layout.START, task_layout.ADVANCE, left, most_nodes)

    def count(self, depth: int) -> Steps:
        """Count the move sequences, pausing after each slice of nodes. Returns the count, or UNSURE."""
        return self._work(task_layout.START_COUNT, task_layout.COUNT, depth)

    def finish(self, steps: Steps, budget: Budget, most_nodes: float = math.inf) -> int:
        """The result of a pass or a count; UNSURE past so many nodes. Raises Undecided."""
        try:
            while self.nodes < most_nodes:
                budget.check()
                budget.progress.nodes = max(budget.progress.nodes, self.nodes)
                next(steps)
        except StopIteration as finished:
            return int(finished.value)
        return task_layout.UNSURE

    def follow(self, left: int, ordering: Ordering) -> list[Move]:
        """A slice of the variation that the table holds, from a root that is a yes within `left` turns."""
        self._given.left, self._task.stop_at = left, self._longest_slice
        self._use(ordering)
        return self._moves(task_layout.FOLLOW, 64)[0]

    def legal_moves(self, most: int) -> list[Move]:
        """The root's moves. Raises Undecided if there are more than `most`."""
        moves, total = self._moves(task_layout.LIST_MOVES, 256)
        if total > max(most, len(moves)):
            raise Undecided
        return moves if len(moves) == total else self._moves(task_layout.LIST_MOVES, total)[0]

    def _use(self, ordering: Ordering) -> None:
        if ordering is not self._ordering:
            self._ordering, self._task.ordering[:] = ordering, [(*vars(part).values(),) for part in ordering]

    def _moves(self, order: int, room: int) -> tuple[list[Move], int]:
        output = (ctypes.c_int64 * room)()
        self._task.output, self._task.output_size = ctypes.addressof(output), room
        total = self._order(order)
        return [self.game.read_move(code) for code in output[:total]], total

    def _work(self, begin: int, go_on: int, left: int, most_nodes: float = math.inf) -> Steps:
        self._given.left = left
        result = self._order(begin)
        while result == task_layout.OPEN:
            if self._task.nodes >= most_nodes:
                return task_layout.UNSURE
            self._task.stop_at = self._task.nodes + self._slice
            if (result := self._order(go_on)) == task_layout.OPEN:
                self._slice = min(2 * self._slice, self._longest_slice)
                self._deepest = max(self._deepest, self._task.top - self._task.root)
                yield
        return result

    def _order(self, order: int) -> int:
        shared = self._shared
        if shared.current.size < shared.most and shared.current.is_crowded and not shared.is_growing:
            self._grow_table()
        # Holding the table keeps it alive for this call, should another thread replace it meanwhile.
        table = shared.current
        self._task.table = table.address
        return self._kernel(order, self._address)

    def _grow_table(self) -> None:
        shared, task = self._shared, self._task
        shared.is_growing, old = True, shared.current
        try:
            new = HashTable(4 * old.size if 16 * old.size <= shared.most else shared.most)
        except Undecided:  # the machine has less memory than the cap allows
            shared.most = old.size
            return
        marks, task.marks, task.table = task.marks, old.address, new.address
        self._kernel(task_layout.REHASH, self._address)
        task.marks, shared.current, shared.is_growing = marks, new, False
