"""Positions that differ only by a symmetry of the board or by the names of the suits.

The rules treat them alike, so any question has the same answer in all of them.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from itertools import compress

from ...game.geometry import cell_set, cells_of
from ...game.moves import Move, placement, raid, take_back
from ...game.position import Position
from ...game.properties import Property
from ...game.rules import Rules
from ...game.symmetry import symmetries

#: A symmetry, as the image of each cell and then of each suit. The suits are numbered on from the cells.
Symmetry = tuple[int, ...]

MOST_SYMMETRIES = 600
#: On a board of up to so many cells, a game's positions can all be listed, and images are often met.
SMALL_BOARD = 25


def canonical_key(position: Position, *, any_seat: bool = False) -> Hashable:
    """A key that is equal for two positions exactly when one is an image of the other.

    With `any_seat` the seats lose their numbers too: they count from the mover on, without the gone ones.
    """
    if not position.rules.has(Property.SYMMETRIC):
        return position
    images, cells = _imager(position.rules), position.seat_cells
    standing: Hashable
    if any_seat:
        order = sorted(set(position.rules.seats) - position.gone, key=lambda s: (s < position.turn, s))
        cells = (0, *map(position.cells, order))
        standing = tuple((position.status(s), s in position.spent, position.streak[s - 1]) for s in order)
    else:
        statuses = position.doomed, position.revived, position.gone, position.spent
        standing = position.turn, position.winner, position.streak, *statuses
    by_seat = list(zip(*map(images, cells), strict=True))
    by_suit = zip(*map(images, position.suit_cells), strict=True)
    seats = min(by_seat)
    return *seats, *min(map(sorted, compress(by_suit, map(seats.__eq__, by_seat)))), standing


def has_like_lines(position: Position) -> bool:
    """Whether play from here is likely to reach images of one position, so that keys are worth making."""
    if position.rules.can_repeat or position.suit_cells.count(0) > 1:
        return True
    images = _imager(position.rules)
    moved = min(
        ((image & ~position.occupied).bit_count() for image in images(position.occupied)[1:]), default=9
    )
    return moved <= 1


def symmetry_between(position: Position, image: Position) -> Symmetry:
    """A symmetry that turns one board into another with the same canonical key."""
    rules, images = position.rules, _imager(position.rules)
    for number, cells in enumerate(_group(rules)):
        seats, suits = (
            [images(c)[number] for c in sets] for sets in (position.seat_cells, position.suit_cells)
        )
        if tuple(seats) == image.seat_cells and sorted(suits) == sorted(image.suit_cells):
            before, after = (sorted(rules.kinds, key=sets.__getitem__) for sets in (suits, image.suit_cells))
            return *cells, *(len(cells) + after[before.index(suit)] for suit in rules.kinds)
    raise ValueError("the boards are not images of one another")


def image_of(move: Move, symmetry: Symmetry, rules: Rules) -> Move:
    """The same move on the turned board."""
    cells, size = [symmetry[cell] for cell in move.cells], rules.geometry.size
    if move.kind == "place":
        return placement(rules, cells[0], symmetry[size + move.suit] - size)
    if move.kind == "back":
        return take_back(rules, cells[0])
    return raid(rules, cells) if cells else move


@lru_cache(maxsize=2)
def _group(rules: Rules) -> tuple[tuple[int, ...], ...]:
    """The symmetries of the cells. A later release may add to them, and stored proofs need all these."""
    if (
        rules.has(Property.EMPTY_HAND_WINS | Property.SYMMETRIC)
        and (size := rules.geometry.size) <= SMALL_BOARD
    ):
        return tuple(dict.fromkeys(symmetry[:size] for symmetry in rearrangements(rules)))
    return symmetries(rules)


@lru_cache(maxsize=2)
def _imager(rules: Rules) -> Callable[[int], tuple[int, ...]]:
    """A function from a set of cells to its image under each symmetry."""
    shares = [[1 << cell for cell in images] for images in zip(*_group(rules), strict=True)]
    nothing = [0] * len(shares[0])

    @lru_cache(maxsize=2**13)  # a move changes one seat's cells and one suit's, so most calls repeat
    def images(cells: int) -> tuple[int, ...]:
        return tuple(map(sum, zip(nothing, *[shares[cell] for cell in cells_of(cells)], strict=True)))

    return images


def rearrangements(rules: Rules) -> list[Symmetry]:
    """For a game without lines: as many symmetries as are worth their cost, a group with the identity first.

    Rows may change places within their boxes, and so may whole rows of boxes, columns likewise, and suits.
    """
    group = [tuple(range(rules.geometry.size + len(rules.kinds)))]
    generators: list[Symmetry] = []
    boxes = {box.cells for box in rules.geometry.boxes}
    for generator in _exchanges(rules):
        if {cell_set(generator[cell] for cell in cells_of(box)) for box in boxes} != boxes:
            continue
        if cell_set(generator[cell] for cell in cells_of(rules.playable)) != rules.playable:
            continue
        larger, known = list(group), set(group)
        for symmetry in larger:
            for other in (*generators, generator):
                product = tuple(other[i] for i in symmetry)
                if product not in known and len(known) <= MOST_SYMMETRIES:
                    known.add(product)
                    larger.append(product)
        if len(larger) <= MOST_SYMMETRIES:
            group, generators = larger, [*generators, generator]
    return group


def _exchanges(rules: Rules) -> Iterator[Symmetry]:
    size, columns = rules.geometry.size, rules.columns
    cells, suits = range(size), range(size, size + len(rules.kinds))
    yield from ((*image, *suits) for image in symmetries(rules))
    yield from ((*cells, *(size + suit for suit in order)) for order in _swaps(len(suits), 1))
    for order in _swaps(rules.rows, rules.box[0]):
        yield (*(order[cell // columns] * columns + cell % columns for cell in cells), *suits)
    for order in _swaps(columns, rules.box[1]):
        yield (*(cell - cell % columns + order[cell % columns] for cell in cells), *suits)


def _swaps(count: int, block: int) -> Iterator[list[int]]:
    """Orders in which the first two things of a block, or two neighbouring blocks, change places."""
    things = list(range(count))
    pairs = [(first, 1) for first in range(0, count, block) if block > 1]
    for first, width in [*pairs, *((first, block) for first in range(0, count - block, block))]:
        middle, end = first + width, first + 2 * width
        yield things[:first] + things[middle:end] + things[first:middle] + things[end:]
