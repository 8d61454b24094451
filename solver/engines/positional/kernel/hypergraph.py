"""Sets of lines over the empty cells: their weight, and what dominates what."""

from ....native.cells import count, empty, members, only
from ....native.compiler import compiled
from ....native.structs import Cells
from ..graph_layout import WHOLE, ProofTask


@compiled
def span(task: ProofTask, lines: Cells) -> Cells:
    """The cells of some lines."""
    cells = empty()
    for line in members(lines):
        cells |= task.cells[line]
    return cells


@compiled
def lacking(task: ProofTask, lines: Cells, free: Cells, most: int) -> Cells:
    """The empty cells of the lines that lack no more than so many."""
    cells = empty()
    for line in members(lines):
        if count(task.cells[line] & free) <= most:
            cells |= task.cells[line]
    return cells & free


@compiled
def weight(task: ProofTask, lines: Cells, free: Cells) -> int:
    """The Erdős–Selfridge potential."""
    total = 0
    for line in members(lines):
        total += WHOLE >> min(count(task.cells[line] & free), 12)
    return total


@compiled
def dominators(task: ProofTask, lines: Cells, free: Cells, cell: int) -> Cells:
    """The other cells that are on every line that this one is on."""
    common = free & ~only(cell)
    for line in members(lines & task.through[cell]):
        common &= task.cells[line]
    return common


@compiled
def undominated(task: ProofTask, lines: Cells, free: Cells) -> Cells:
    """Cells among which every other has a dominator."""
    for cell in members(free):
        if dominators(task, lines, free, cell):
            free &= ~only(cell)
    return free


@compiled
def without_supersets(task: ProofTask, lines: Cells, free: Cells) -> Cells:
    """Leave out each line that cannot be completed without completing another."""
    for line in members(lines):
        if lines & only(line):
            wider = lines & ~only(line)
            for cell in members(task.cells[line] & free):
                wider &= task.through[cell]
            lines &= ~wider
    return lines


@compiled
def exchange(task: ProofTask, lines: Cells, free: Cells) -> Cells:
    """A threat whose answer blocks no other line, if there is one. A Maker may as well make it at once."""
    for line in members(lines):
        ends = task.cells[line] & free
        if count(ends) == 2:
            for end in members(ends):
                if count(lines & task.through[end]) == 1:
                    return ends & ~only(end)
    return empty()


@compiled
def heaviest(task: ProofTask, lines: Cells, free: Cells) -> int:
    """The greatest weight of the lines through one cell."""
    most = 0
    for cell in members(free):
        most = max(most, weight(task, lines & task.through[cell], free))
    return most


@compiled
def listed_cells(task: ProofTask) -> Cells:
    """The cells of the pairs, or the threat sequence, last found."""
    cells = empty()
    for index in range(task.length):
        cells |= only(task.listed[index])
    return cells
