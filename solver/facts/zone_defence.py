"""A defence in a positional game, built up from pairings and relevance zones.

A certificate is a list of steps, numbered from 1. Each makes a Defence out of earlier ones, with no regard
to the position; step 0 is the one that stops nothing. Only the last is compared with the board. Cells and
sets of cells are numbers, as in game/geometry.py.

    ["pairs", step, [cell, partner, ...]]
    ["replies", [cell, step, ...], [cell, dominator, ...], spare cells]
    ["weights", [cells, ...]]
    ["won", cells]
    ["image", step, symmetry]
    ["move", step, cell]        the last, where the defender is to move

Every rule rests on this: one more piece never harms the defender. So if a cell that it should take is its
own already, or it has no cell to answer with, it takes any other.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ...game.geometry import cells_of
from ...game.message import Message
from ...game.position import Position
from ...game.question import Question
from ...game.reasons import arguments as said
from ...game.rules import Rules
from ...game.symmetry import symmetries
from ..answer import Reason
from ..budget import Budget
from .argument import Argument
from .positional import (
    contest_of,
    image_of_cells,
    image_of_lines,
    lines_meeting,
    lines_through,
    two_by_two,
)

#: A reason names no more pairs than this.
MOST_NAMED = 12


class Defence(NamedTuple):
    """If the defender holds `held` and `zone` is empty, the attacker, to move, completes none of `stopped`.

    That is so even if the attacker holds every other cell. The defender plays only in the zone, and may end
    the game by completing one of the lines `threats`.
    """

    zone: int = 0
    stopped: int = 0
    held: int = 0
    threats: int = 0


def _require(fact: object) -> None:
    if not fact:
        raise ValueError


def _paired(rules: Rules, rest: Defence, cells: Sequence[int]) -> Defence:
    """The defender answers either cell of a pair with the other, and any other move as before."""
    through, zone, stopped = lines_through(rules), rest.zone, rest.stopped
    for one, other in two_by_two(cells):
        stopped |= through[one] & through[other]
        zone |= 1 << one | 1 << other
    _require(zone.bit_count() == rest.zone.bit_count() + len(cells))
    return Defence(zone, stopped, rest.held, rest.threats)


def _after_moves(rules: Rules, replies: Sequence[int], made: list[Defence]) -> tuple[Defence, int]:
    """What holds if the defender takes any one of some cells, and goes on by its step.

    With it come the cells that are in the zone of every one of these replies.
    """
    through, zone, stopped, held, threats, common = lines_through(rules), 0, -1, 0, 0, -1
    _require(replies)
    for cell, step in two_by_two(replies):
        rest, stopped_now, taken = made[step], through[cell], 1 << cell
        zone, common = zone | rest.zone | taken, common & (rest.zone | taken)
        stopped &= rest.stopped | stopped_now
        held, threats = held | rest.held & ~taken, threats | rest.threats
    return Defence(zone, stopped, held, threats), common


def _replied(
    rules: Rules, replies: Defence, unanswered: int, dominated: Sequence[int], spare: int
) -> Defence:
    """Each reply answers every move outside its own zone. A move inside all the zones must be dominated."""
    zone, stopped, held, threats = replies
    zone |= _cells(rules, spare)
    if threats:  # a reply that wins comes too late for a line that the attacker's move completes
        stopped &= lines_meeting(rules, zone)[1]
    if unanswered:
        # The attacker gains nothing by a cell if another is on all its lines: the defender swaps the two.
        through, lost = lines_through(rules), 0
        _require(list(cells_of(unanswered)) == list(dominated[::2]))
        for cell, better in two_by_two(dominated):
            _require((zone & ~unanswered) >> better & 1 and not threats & through[cell] & ~through[better])
            lost |= stopped & through[cell] & ~through[better]
        stopped, overlapping = stopped & ~lost, _overlapping(rules)
        for line in cells_of(lost):  # it is stopped all the same if completing it completes one that is
            beside = zone & ~rules.lines[line]
            for other in cells_of(stopped & overlapping[line]):
                stopped |= (not rules.lines[other] & beside) << line
    return Defence(zone, stopped, held, threats)


@lru_cache(maxsize=16)
def _overlapping(rules: Rules) -> list[int]:
    return [lines_meeting(rules, line)[1] for line in rules.lines]


def _won(rules: Rules, line: int) -> Defence:
    """The defender holds a line, so the game is over."""
    return Defence(0, (1 << len(rules.lines)) - 1, line, 1 << rules.lines.index(line))


def _image(rules: Rules, defence: Defence, image: Sequence[int]) -> Defence:
    zone, held = (image_of_cells(cells, image) for cells in (defence.zone, defence.held))
    stopped, threats = (image_of_lines(rules, lines, image) for lines in (defence.stopped, defence.threats))
    return Defence(zone, stopped, held, threats)


def _outweighed(rules: Rules, parts: Sequence[int]) -> Defence:
    """The Erdős–Selfridge test, by which the defender gets a cell in each of some parts of lines.

    A part that lacks n cells weighs 1 / 2**n. Together they weigh less than 1 after any move. By taking the
    heaviest cell, the defender takes away as much as the next move can add.
    """
    through, whole, zone, stopped, total = lines_through(rules), 1 << rules.longest_line, 0, 0, 0
    weights: dict[int, int] = defaultdict(int)
    for part in parts:
        weight, lines = whole >> min(_cells(rules, part).bit_count(), rules.longest_line), -1
        for cell in cells_of(part):
            weights[cell] += weight
            lines &= through[cell]
        zone, stopped, total = zone | part, stopped | lines, total + weight
    _require(total + max(weights.values(), default=0) < whole)
    return Defence(zone, stopped)


def _cells(rules: Rules, cells: int) -> int:
    _require(0 <= cells <= rules.geometry.all_cells)
    return cells


def _check(position: Position, question: Question, steps: Any, budget: Budget) -> bool:
    rules, contest, made = position.rules, contest_of(position, question), [Defence()]
    if contest is None:
        return False
    if not contest.attacks and steps and steps[-1][0] == "move":
        *steps, (_, last, first_move) = steps
    else:
        last, first_move = len(steps), None
    for step in steps:
        budget.check()
        match step:
            case "pairs", rest, cells:
                defence = _paired(rules, made[rest], cells)
            case "replies", replies, dominated, spare:
                defence = _replied(rules, *_after_moves(rules, replies, made), dominated, spare)
            case "weights", parts:
                defence = _outweighed(rules, parts)
            case "won", line:
                defence = _won(rules, line)
            case "image", rest, symmetry:
                defence = _image(rules, made[rest], symmetries(rules)[symmetry])
            case _:
                return False
        _require(not defence.zone & defence.held)
        made.append(defence)
    whole = made[last] if first_move is None else _after_moves(rules, (first_move, last), made)[0]
    defenders = position.occupied & ~position.cells(question.player)
    return not (
        whole.zone & position.cells(question.player)
        or whole.held & ~defenders
        or contest.attack & ~whole.stopped
        or whole.threats & ~contest.counter
    )


def _reasons(position: Position, question: Question, steps: Any) -> Iterator[Reason]:
    rules, player, contest = position.rules, question.player, contest_of(position, question)
    assert contest
    if steps and steps[-1][0] == "move":
        *steps, (_, _, cell) = steps
        yield Reason(said.DEFENCE_BEGINS, [cell], cell=rules.geometry.name(cell))
        contest = contest.after(rules, cell)
    if all(step[0] == "pairs" for step in steps):
        cells = [cell for step in steps for cell in step[2]]
        pairs = ["/".join(map(rules.geometry.name, pair)) for pair in two_by_two(cells)]
        if pairs:
            kind = said.NAMED_PAIRING if len(pairs) <= MOST_NAMED else said.PAIRING
            yield Reason(kind, cells, seat=player, pairs=pairs)
        else:
            yield Reason(said.NO_LINE_LEFT, seat=player)
    else:
        counts, ending = Counter(step[0] for step in steps), Message(said.ALL_BLOCKED)
        for step, kind in said.ZONE_ENDINGS.items():
            if counts[step]:
                ending = Message(said.EITHER, one=ending, other=Message(kind))
        lines = contest.attack.bit_count()
        yield Reason(said.ZONE_DEFENCE, seat=player, lines=lines, points=counts["replies"], ending=ending)


ZONE_DEFENCE = Argument("zone-defence", False, _check, _reasons)
