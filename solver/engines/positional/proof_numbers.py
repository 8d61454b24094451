"""The compiled proof-number search of one contest, and the graph that it leaves."""

import ctypes
from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import getitem
from typing import Any

from ....game.geometry import cell_set, cells_of
from ....game.message import Message
from ....game.rules import Rules
from ....game.symmetry import symmetries
from ...budget import Budget, Undecided
from ...facts.positional import Contest, is_symmetric, lines_through, span
from ...native.kernel import Kernel, kernel
from ...native.memory import Block
from ...native.structs import Cells, c_type
from . import graph_layout as layout
from .styles import steer

#: The widths of bitboard, in words, for which there are kernels. A 7×7 board with its 60 lines of 5 fits 1.
WIDTHS = (1, 4)
MOST_BUCKETS, MOST_MB = 1 << 20, 1 << 14


def kernel_for(rules: Rules, contest: Contest) -> Kernel | None:
    """The narrowest kernel that has room for the contest's lines and cells, if any has."""
    live = contest.attack | contest.counter
    bits = max(live.bit_count(), (contest.free & span(rules, live)).bit_count() + 1)
    words = next((words for words in WIDTHS if bits <= 64 * words), None)
    return kernel(f"{__package__}.kernel.dfpn", words, Message("the m,n,k search")) if words else None


class ProofNumberSearch:
    """It is run a little at a time. Its nodes are read with the board's own numbers for cells and lines."""

    def __init__(self, rules: Rules, contest: Contest, budget: Budget, *, seeks_win: bool) -> None:
        fitting = kernel_for(rules, contest)
        if not fitting:
            raise Undecided
        self.rules, self.contest, self._run, self._words = rules, contest, fitting.load(budget), fitting.words
        live = contest.attack | contest.counter
        self._lines = list(cells_of(live))
        # Of two moves with the same merit, the search prefers the first: so, the nearer to the centre.
        self._cells = sorted(cells_of(contest.free & span(rules, live)), key=self._distance_from_centre)
        self._blocks: list[Block] = []
        self._task = task = c_type(layout.ProofTask, self._words)()
        steer(task, seeks_win)
        self._allot(int(min(budget.memory_mb, MOST_MB) * 2**20))

        root = self._nodes[0]
        root.attack, root.counter = (self._packed(lines, self._lines) for lines in contest[:2])
        root.free, root.attacks = self._packed(contest.free, self._cells), contest.attacks
        size = task.nowhere = len(self._cells)
        images, task.images = self._array(ctypes.c_int64, 8 * size)
        for number, image in enumerate(symmetries(rules)):
            if number and is_symmetric(rules, contest, image):
                root.mirrors |= 1 << number
                images[number * size : (number + 1) * size] = [
                    self._cells.index(image[c]) for c in self._cells
                ]
        self._order(layout.START, root)
        self.root = self._nodes[task.root]

    @property
    def verdict(self) -> bool | None:
        """Whether the attacker wins; None while that is open."""
        root = self.root
        return None if root.win and root.lose else bool(root.lose if self.contest.attacks else root.win)

    @property
    def node_count(self) -> int:
        """How many positions it holds."""
        return int(self._task.node_count)

    @property
    def bytes_used(self) -> int:
        """The memory that it has touched."""
        task = self._task
        graph = task.node_count * ctypes.sizeof(self.root) + task.edge_count * ctypes.sizeof(self._edges[0])
        return int(graph + 8 * task.bucket_count)

    def advance(self, moves: int) -> bool:
        """Try about so many more moves. False if there is no memory for that."""
        task = self._task
        # One move makes no more nodes than there are cells: its child, and a chain of relaxed games.
        moves = min(moves, (self._room - task.node_count) // (task.nowhere + 1), self._room - task.edge_count)
        if moves > 0:
            task.edge_limit = task.edge_count + moves
            self._order(layout.ADVANCE, self.root)
        return moves > 0

    def relaxed(self, node: Any) -> Any:
        """The relaxed game that decided a node, or None."""
        relaxed = self._nodes[node.relaxed]
        return relaxed if node.relaxed and (node.kind == layout.REDUCED or not relaxed.lose) else None

    def used_moves(self, node: Any) -> Iterator[tuple[int | None, Any]]:
        """The moves that a decided node's proof uses, with their children. None is a pass."""
        index = node.first_edge
        while index:
            edge = self._edges[index]
            if not edge.factor:
                yield (
                    self._cells[edge.cell] if edge.cell < len(self._cells) else None,
                    self._nodes[edge.child],
                )
            index = edge.next

    def listed(self, node: Any) -> tuple[int, ...]:
        """The pairs that a node set aside, or the pairing or the threat sequence that decided it."""
        self._order(layout.LIST, node)
        return tuple(self._cells[cell] for cell in self._listed[: self._task.length])

    def cells(self, bitboard: Any) -> int:
        """One of a node's sets of cells."""
        return _unpacked(bitboard, self._cell_bytes)

    def lines(self, bitboard: Any) -> int:
        """One of a node's sets of lines."""
        return _unpacked(bitboard, self._line_bytes)

    def _distance_from_centre(self, cell: int) -> int:
        rows, columns = self.rules.rows, self.rules.columns
        return (2 * (cell // columns) + 1 - rows) ** 2 + (2 * (cell % columns) + 1 - columns) ** 2

    def _allot(self, size: int) -> None:
        task, rules, cell_count = self._task, self.rules, len(self._cells)
        node, edge, bitboard = (c_type(item, self._words) for item in (layout.ProofNode, layout.Edge, Cells))
        self._room = size // (ctypes.sizeof(node) + ctypes.sizeof(edge) + 8)
        task.bucket_count = min(1 << (self._room // 4).bit_length(), MOST_BUCKETS)
        self._nodes, task.nodes = self._array(node, self._room + 4 * cell_count + 4)
        self._edges, task.edges = self._array(edge, self._room + 4)
        _, task.buckets = self._array(ctypes.c_int64, task.bucket_count)
        self._listed, task.listed = self._array(ctypes.c_int64, cell_count + 2)
        _, task.weights = self._array(ctypes.c_int64, cell_count)
        cells, task.cells = self._array(bitboard, len(self._lines))
        through, task.through = self._array(bitboard, cell_count + 1)
        for index, line in enumerate(self._lines):
            cells[index] = self._packed(rules.lines[line], self._cells)
        for index, cell in enumerate(self._cells):
            through[index] = self._packed(lines_through(rules)[cell], self._lines)

    @cached_property
    def _cell_bytes(self) -> list[list[int]]:
        return _by_bytes(self._cells)

    @cached_property
    def _line_bytes(self) -> list[list[int]]:
        return _by_bytes(self._lines)

    def _order(self, order: int, node: Any) -> None:
        self._task.given = ctypes.addressof(node)
        self._run(order, ctypes.addressof(self._task))

    def _array(self, item: Any, length: int) -> tuple[Any, int]:
        self._blocks.append(block := Block(ctypes.sizeof(item) * length))
        return (item * length).from_address(block.address), block.address

    def _packed(self, members: int, numbering: Sequence[int]) -> Any:
        bits = cell_set(index for index, member in enumerate(numbering) if members >> member & 1)
        return c_type(Cells, self._words).from_buffer_copy(bits.to_bytes(8 * self._words, "little"))


def _by_bytes(numbering: Sequence[int]) -> list[list[int]]:
    """For each byte of a bitboard, the set that each of its values stands for."""
    tables = []
    for start in range(0, len(numbering), 8):
        table = [0]
        for member in numbering[start : start + 8]:
            table += [members | 1 << member for members in table]
        tables.append(table)
    return tables


def _unpacked(bitboard: Any, tables: list[list[int]]) -> int:
    return sum(map(getitem, tables, bytes(bitboard)))
