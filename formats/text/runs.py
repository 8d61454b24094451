"""Grids that are set apart as their bands are. A lost band shifts the rest, and shows only at the end."""

from collections import deque
from collections.abc import Iterator

from ...game.message import Message
from .blocks import Block, Grid

#: The most grids that wait for the end of their run.
MOST_HELD = 1_000


def checked_runs(blocks: Iterator[Block | None]) -> Iterator[Block | None]:
    """The same blocks, with grids held back until their run is known to come out even."""
    held: deque[Grid] = deque()
    for block in blocks:
        if not (isinstance(block, Grid) and block.runs_on):
            yield from held
            held.clear()
        elif held and set(block.bands) <= set(held[-1].bands) and len(block.bands) != len(held[-1].bands):
            for grid in (*held, block):
                grid.fault = grid.fault or (
                    Message(
                        "a band of rows is lost or doubled by line {line}, and the same gap lies between "
                        "bands and between grids, so no grid is sure; put a title or a wider gap above each",
                        line=block.row_lines[-1],
                    )
                )
        if isinstance(block, Grid) and (block.gaps or held):
            held.append(block)
        else:
            yield block
        if len(held) > MOST_HELD:
            yield held.popleft()
    yield from held
