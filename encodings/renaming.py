"""Renamings of seats, suits and cells that leave a question about diagrams as it is.

Diagrams that differ by one are equally good, so a search for any one, or for a best one, may keep just one.
"""

from collections.abc import Sequence
from itertools import pairwise

from ..game.conditions.tree import Expression, NotNegative, Term, Truth, terms_of, weighted
from ..game.geometry import cell_set, cells_of
from ..game.position import Position
from ..game.properties import Property
from ..game.symmetry import symmetries


def representatives(position: Position, nodes: Sequence[Expression], *, seats_alike: bool) -> list[Truth]:
    """Truths that some renaming of any diagram meets. Each orders counts that the others leave unchanged."""
    if not position.rules.has(Property.SYMMETRIC):
        return []
    terms = [term for node in nodes for term in terms_of(node)]
    ordered = [*pairwise(_suits(position, terms)), *_corners(position, terms)]
    if seats_alike:
        ordered += pairwise(_seats(position, terms))
    return [NotNegative(weighted((1, more), (-1, fewer))) for more, fewer in ordered]


def _seats(position: Position, terms: list[Term]) -> list[Term]:
    """The pieces of each active seat that has none yet, is not named and is not to move."""
    special = {position.turn, *(term.seat for term in terms)}
    return [
        Term("pieces", seat)
        for seat in position.rules.seats
        if seat not in special and position.status(seat) == "active" and not position.cells(seat)
    ]


def _suits(position: Position, terms: list[Term]) -> list[Term]:
    """The pieces of each suit that has none yet and is not named."""
    named = {term.suit for term in terms}
    return [
        Term("pieces", suit=suit)
        for suit, cells in enumerate(position.suit_cells)
        if suit not in named and not cells
    ]


def _corners(position: Position, terms: list[Term]) -> list[tuple[Term, Term]]:
    """The pieces in the first corner of the board, with those in each of its images."""
    rules = position.rules
    kept = {*position.seat_cells, *position.suit_cells, *(term.cells or 0 for term in terms)}
    images = [to for to in symmetries(rules) if all(_image(to, cells) == cells for cells in kept)]
    corner = rules.geometry.boxes[0].cells
    others = {_image(to, corner) for to in images} - {corner}
    return [(Term("pieces", cells=corner), Term("pieces", cells=other)) for other in sorted(others)]


def _image(to: Sequence[int], cells: int) -> int:
    return cell_set(to[cell] for cell in cells_of(cells))
