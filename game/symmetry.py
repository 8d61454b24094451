"""The reflections and turns of the board that leave a rule set as it is."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

from .geometry import cell_set, cells_of
from .moves import Move
from .position import Position
from .properties import Property
from .rules import Rules


@lru_cache(maxsize=64)
def symmetries(rules: Rules) -> tuple[tuple[int, ...], ...]:
    """Each symmetry as the image of every cell, the identity first.

    A symmetry keeps the playable cells, the boxes and the lines. One that exchanges rows with columns also
    needs a square board, and the same limits both ways.
    """
    rows, columns = rules.rows, rules.columns
    if not rules.has(Property.SYMMETRIC):
        return (tuple(range(rows * columns)),)
    pairs = [(rows, columns), rules.number_limit[:2], *([rules.suit_limit[:2]] if rules.suits else [])]
    can_transpose = all(down == across for down, across in pairs)

    def image(cell: int, transpose: bool, flip_rows: bool, flip_columns: bool) -> int:
        row, column = divmod(cell, columns)
        row, column = rows - 1 - row if flip_rows else row, columns - 1 - column if flip_columns else column
        return column * columns + row if transpose else row * columns + column

    transposes = (False, True) if can_transpose else (False,)
    ways = product(transposes, (False, True), (False, True))
    images = dict.fromkeys(tuple(image(cell, *way) for cell in range(rows * columns)) for way in ways)
    shapes = {unit.cells for unit in rules.geometry.boxes}, set(rules.lines), {rules.playable}
    return tuple(
        to
        for to in images
        if all(cell_set(to[cell] for cell in cells_of(one)) in kind for kind in shapes for one in kind)
    )


def first_twins(position: Position, moves: Iterable[Move]) -> Iterator[tuple[Move, Move]]:
    """Each legal move, with the first that is just as good: a mirror image, or in another unused suit."""
    pieces = position.pieces()
    kept = [
        image
        for image in symmetries(position.rules)
        if all(pieces.get(image[cell]) == piece for cell, piece in pieces.items())
    ]

    def canonical(move: Move) -> tuple[int, ...]:
        is_unused = not position.suit_cells[move.suit] and position.rules.has(Property.SYMMETRIC)
        suit = -1 if is_unused else move.suit
        return suit, *min(sorted(image[cell] for cell in move.cells) for image in kept)

    firsts: dict[tuple[int, ...], Move] = {}
    return ((move, firsts.setdefault(canonical(move), move)) for move in moves)
