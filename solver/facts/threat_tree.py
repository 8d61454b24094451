"""A forced win in a positional game, in which one answer serves all the defences that miss its zone.

A certificate is a list of steps, numbered from 1, of which the last is the start. Each leads to earlier ones.

    ["threats", [cell, forced answer, ..., cell that completes a line]]
    ["move", cell, step]
    ["defences", [cell, step, ...], [symmetry, ...]]        the cell null is a pass

A step's zone is such that it still wins, and as soon, with one more piece of the defender's outside it. And
one piece of the defender's fewer never harms the attacker. So the answer to one defence, played as though
that defence had been made too, beats any other that is outside its zone.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ...game.position import Position
from ...game.question import Question
from ...game.reasons import arguments as said
from ...game.rules import Rules
from ...game.symmetry import symmetries
from ..answer import Reason
from ..budget import Budget
from .argument import Argument
from .positional import (
    Contest,
    contest_of,
    image_of_cells,
    is_symmetric,
    lines_meeting,
    lines_through,
    span,
    two_by_two,
)

#: Roughly what the checker keeps for each position.
VISIT_BYTES = 500


class Win(NamedTuple):
    """What a step shows in a position."""

    zone: int
    #: The most turns that the attacker needs.
    turns: int


class _Checker:
    """Raises ValueError or LookupError where a step does not win."""

    def __init__(self, rules: Rules, steps: Any, budget: Budget) -> None:
        self.rules, self.steps, self.budget = rules, steps, budget
        self._shown: dict[tuple[int, Contest], Win] = {}

    def win(self, number: int, contest: Contest) -> Win:
        attack, counter, free, attacks = contest
        contest = Contest(attack, counter, free & span(self.rules, attack | counter), attacks)
        if (number, contest) not in self._shown:
            self.budget.check(len(self._shown) * VISIT_BYTES)
            self._shown[number, contest] = self._step(number, contest)
        return self._shown[number, contest]

    def _step(self, number: int, contest: Contest) -> Win:
        match self.steps[number - 1]:
            case "threats", cells if contest.attacks:
                return self._threats(contest, cells)
            case "move", cell, later if contest.attacks and 0 < later < number:
                rest = self.win(later, contest.after(self.rules, cell))
                return Win(rest.zone | 1 << cell, rest.turns + 1)
            case "defences", moves, mirrors if not contest.attacks and all(
                0 < n < number for n in moves[1::2]
            ):
                return self._defences(contest, moves, mirrors)
        raise ValueError("the step does not fit")

    def _threats(self, contest: Contest, cells: Sequence[int]) -> Win:
        rules, zone = self.rules, 0
        for cell, block in two_by_two(cells[:-1]):
            contest = contest.after(rules, cell)
            if not (forced := self._forced(contest, block)):
                raise ValueError("the answer is not forced")
            contest, zone = contest.after(rules, block), zone | forced | 1 << cell
        contest = contest.after(rules, cells[-1])
        if not contest.attack & ~lines_meeting(rules, contest.free)[0]:
            raise ValueError("no line is complete")
        return Win(zone | 1 << cells[-1], len(cells) // 2 + 1)

    def _forced(self, contest: Contest, block: int | None) -> int:
        """If the attacker wins at once unless the defender blocks there, the zone of that; else no cells."""
        rules = self.rules
        _, twice, thrice = lines_meeting(rules, contest.free)
        if contest.counter & ~twice:
            raise ValueError("the defender wins at once")
        if block is None or not contest.attack & ~twice & lines_through(rules)[block]:
            return 0
        return 1 << block | contest.free & span(rules, contest.counter & ~thrice)

    def _defences(self, contest: Contest, moves: Sequence[Any], mirrors: Sequence[int]) -> Win:
        rules, unanswered, zone, turns = self.rules, contest.free, 0, []
        forced = self._forced(contest, moves[0] if len(moves) == 2 else None)
        for cell, later in two_by_two(moves):
            answer = self.win(
                later, contest._replace(attacks=True) if cell is None else contest.after(rules, cell)
            )
            unanswered, zone = unanswered & answer.zone, zone | answer.zone
            turns.append(answer.turns)
        if forced:
            return Win(zone | forced, max(turns))
        for image in (symmetries(rules)[mirror] for mirror in mirrors):
            if is_symmetric(rules, contest, image):
                unanswered &= image_of_cells(unanswered, image)
        if unanswered:
            raise ValueError("a defence has no answer")
        # With no line of the defender's, nothing outside the zones matters, however much of it is taken.
        return Win(contest.free if contest.counter or mirrors else zone, max(turns))


def is_in_time(position: Position, question: Question, turns: int) -> bool:
    """Whether the player chooses its moves against one opponent, with the turns and the pieces for a win."""
    if position.rules.players != 2 or not question.side:
        return False
    player = question.player
    replies = turns - (position.turn == player)
    has_turns = question.within is None or turns <= question.within
    return has_turns and turns <= position.hand(player) and replies <= position.hand(3 - player)


def _check(position: Position, question: Question, steps: Any, budget: Budget) -> bool:
    contest = contest_of(position, question)
    if contest is None:
        return False
    try:
        return is_in_time(
            position, question, _Checker(position.rules, steps, budget).win(len(steps), contest).turns
        )
    except RecursionError:
        return False


def _reasons(position: Position, question: Question, steps: Any) -> Iterator[Reason]:
    player, (kind, first, *_) = question.player, steps[-1]
    if kind == "defences":
        yield Reason(said.THREATS, seat=player, steps=len(steps))
    else:
        cell = first if kind == "move" else first[0]
        yield Reason(
            said.THREATS_FROM, [cell], seat=player, cell=position.rules.geometry.name(cell), steps=len(steps)
        )


THREAT_TREE = Argument("threat-tree", True, _check, _reasons)
