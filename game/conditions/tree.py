"""What a condition is once it has been read. Every node is a whole number, and a truth is 1 or 0."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

#: The terms that count cells, and can be narrowed to a suit or to part of the board.
CELL_TERMS = ("pieces", "open", "threats")
#: The terms that are 1 or 0 for a seat, and count the seats if none is named.
SEAT_TERMS = ("stuck", "won", "doomed", "revived", "gone")
TERMS = (*CELL_TERMS, *SEAT_TERMS, "turn", "over")

TermName = Literal["pieces", "open", "threats", "stuck", "won", "doomed", "revived", "gone", "turn", "over"]


@dataclass(frozen=True)
class Term:
    """One measure of a position. None is any seat, any suit, or the whole board."""

    name: TermName
    seat: int | None = None
    suit: int | None = None
    cells: int | None = None


@dataclass(frozen=True)
class Sum:
    """A constant plus some nodes, each with its factor."""

    parts: tuple[tuple[int, "Expression"], ...] = ()
    constant: int = 0


@dataclass(frozen=True)
class NotNegative:
    """Whether a sum is 0 or more. Every comparison comes down to this."""

    total: Sum


@dataclass(frozen=True)
class AllOf:
    """Whether each of some truths holds."""

    parts: tuple["Truth", ...]


@dataclass(frozen=True)
class AnyOf:
    """Whether one of some truths holds."""

    parts: tuple["Truth", ...]


Truth: TypeAlias = NotNegative | AllOf | AnyOf
Expression: TypeAlias = Term | Sum | Truth


@dataclass(frozen=True)
class Condition:
    """A statement, with the text that it was read from. It fits only the rule set that it was read for."""

    text: str
    truth: Truth = field(repr=False, compare=False)


@dataclass(frozen=True)
class Measure:
    """A number to make small or large, with its text."""

    text: str
    total: Sum = field(repr=False, compare=False)


def weighted(*parts: tuple[int, Expression], constant: int = 0) -> Sum:
    """The sum of some nodes times their factors, with inner sums opened and like nodes gathered."""
    factors: dict[Expression, int] = {}
    for factor, node in parts:
        inner = node if isinstance(node, Sum) else Sum(((1, node),))
        constant += factor * inner.constant
        for inner_factor, each in inner.parts:
            factors[each] = factors.get(each, 0) + factor * inner_factor
    return Sum(tuple((factor, node) for node, factor in factors.items() if factor), constant)


def negation(truth: Truth) -> Truth:
    """The truth that holds just when this one does not."""
    match truth:
        case NotNegative(total):
            return NotNegative(weighted((-1, total), constant=-1))
        case AllOf(parts):
            return AnyOf(tuple(map(negation, parts)))
        case AnyOf(parts):
            return AllOf(tuple(map(negation, parts)))


def terms_of(node: Expression) -> list[Term]:
    """The different terms in a node, in the order in which they are written."""
    match node:
        case Term():
            return [node]
        case NotNegative(total):
            return terms_of(total)
        case Sum(parts):
            return list(dict.fromkeys(term for _, part in parts for term in terms_of(part)))
        case AllOf(truths) | AnyOf(truths):
            return list(dict.fromkeys(term for truth in truths for term in terms_of(truth)))
