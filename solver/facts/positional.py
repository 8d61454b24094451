"""A question as a positional game: an attacker and a defender take empty cells in turn, to fill a line."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...game.geometry import cell_set, cells_of
from ...game.position import Position
from ...game.properties import Property
from ...game.question import Question
from ...game.rules import Rules


class Contest(NamedTuple):
    """A set of lines is an integer with a bit for each of `rules.lines`."""

    #: The lines that the player can still complete.
    attack: int
    #: Those that its one opponent can. Several opponents are one defender, whose lines are left out.
    counter: int
    free: int
    #: Whether the player is to move.
    attacks: bool

    def after(self, rules: Rules, cell: int) -> "Contest":
        """The contest once the mover has taken a cell. Raises ValueError if it is not free."""
        if not self.free >> cell & 1:
            raise ValueError(cell)
        spared, free = ~lines_through(rules)[cell], self.free ^ 1 << cell
        if self.attacks:
            return Contest(self.attack, self.counter & spared, free, False)
        return Contest(self.attack & spared, self.counter, free, True)


@lru_cache(maxsize=16)
def _line_numbers(rules: Rules) -> dict[int, int]:
    return {line: index for index, line in enumerate(rules.lines)}


@lru_cache(maxsize=16)
def lines_through(rules: Rules) -> tuple[int, ...]:
    """The set of lines through each cell."""
    number = _line_numbers(rules)
    return tuple(cell_set(number[line] for line in lines) for lines in rules.lines_at)


def lines_meeting(rules: Rules, cells: int) -> tuple[int, int, int]:
    """The lines that hold at least one of some cells, at least two, and at least three."""
    through, once, twice, thrice = lines_through(rules), 0, 0, 0
    for cell in cells_of(cells):
        thrice |= twice & through[cell]
        twice |= once & through[cell]
        once |= through[cell]
    return once, twice, thrice


def span(rules: Rules, lines: int) -> int:
    """The cells of a set of lines."""
    cells = 0
    for line in cells_of(lines):
        cells |= rules.lines[line]
    return cells


def image_of_lines(rules: Rules, lines: int, image: Sequence[int]) -> int:
    """What a symmetry makes of a set of lines."""
    number = _line_numbers(rules)
    return cell_set(number[image_of_cells(rules.lines[line], image)] for line in cells_of(lines))


def image_of_cells(cells: int, image: Sequence[int]) -> int:
    """What a symmetry makes of a set of cells."""
    return cell_set(image[cell] for cell in cells_of(cells))


def is_symmetric(rules: Rules, contest: Contest, image: Sequence[int]) -> bool:
    """Whether a symmetry leaves a contest as it is, but for cells on no line."""
    free = contest.free & span(rules, contest.attack | contest.counter)
    return image_of_cells(free, image) == free and all(
        image_of_lines(rules, lines, image) == lines for lines in (contest.attack, contest.counter)
    )


def limits_never_bind(rules: Rules) -> bool:
    """Whether a seat that holds a piece may put it on any empty cell."""
    return not rules.suits and all(
        rules.number_limit[kind] >= min(cells.bit_count(), rules.pieces)
        for kind, _, cells in rules.geometry.units
    )


def is_positional(position: Position, question: Question) -> bool:
    """Whether the player is to win by a line against all the others, pieces stay, and no limit binds.

    One more piece of its own then never harms a seat. A hand that runs out ends the game with no winner.
    """
    rules = position.rules
    is_alone = question.goal == "win" and question.side <= {question.player} and rules.players > 1
    return is_alone and rules.has(Property.WIN_NEEDS_LINE | Property.PIECES_STAY) and limits_never_bind(rules)


def contest_of(position: Position, question: Question) -> Contest | None:
    """The contest of an open question about a positional game."""
    rules, player = position.rules, question.player
    if not is_positional(position, question) or question.settled(position) is not None:
        return None
    own, every = position.cells(player), (1 << len(rules.lines)) - 1
    attack = every & ~lines_meeting(rules, position.occupied & ~own)[0]
    counter = every & ~lines_meeting(rules, own)[0] if rules.players == 2 else 0
    return Contest(attack, counter, position.empty, position.turn == player)


def two_by_two(numbers: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The pairs that a certificate writes in one flat list. Raises ValueError if one is left over."""
    return zip(numbers[::2], numbers[1::2], strict=True)
