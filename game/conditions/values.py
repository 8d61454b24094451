"""What a condition comes to in a position, by the plain rules."""

from typing import assert_never

from ..geometry import union
from ..position import Position
from ..threats import threats
from .tree import AllOf, AnyOf, Expression, NotNegative, Sum, Term, Truth


def is_true(truth: Truth, position: Position) -> bool:
    """Whether it holds."""
    match truth:
        case NotNegative(total):
            return value(total, position) >= 0
        case AllOf(parts):
            return all(is_true(part, position) for part in parts)
        case AnyOf(parts):
            return any(is_true(part, position) for part in parts)


def value(node: Expression, position: Position) -> int:
    """Its number."""
    if isinstance(node, Term):
        return _term(node, position)
    if isinstance(node, Sum):
        return node.constant + sum([factor * value(part, position) for factor, part in node.parts])
    return int(is_true(node, position))


def counted_cells(term: Term, position: Position) -> int:
    """The cells that `pieces`, `open` or `threats` counts."""
    if term.name == "pieces":
        cells = position.matching(term.seat, term.suit)
    elif term.seat is None or term.seat in position.gone:
        cells = 0
    else:
        by_suit = position.open_cells(term.seat) if term.name == "open" else threats(position, term.seat)
        cells = union(by_suit) if term.suit is None else by_suit[term.suit]
    return cells if term.cells is None else cells & term.cells


def _term(term: Term, position: Position) -> int:
    seats = position.rules.seats if term.seat is None else (term.seat,)
    match term.name:
        case "pieces" | "open" | "threats":
            return counted_cells(term, position).bit_count()
        case "stuck":
            return sum(seat not in position.gone and position.is_stuck(seat) for seat in seats)
        case "won":
            return int(position.winner in seats)
        case "doomed" | "revived" | "gone":
            return sum(position.status(seat) == term.name for seat in seats)
        case "turn":
            return int(position.turn == term.seat and not position.is_over)
        case "over":
            return int(position.is_over)
        case _:
            assert_never(term.name)
