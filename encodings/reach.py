"""The question of `reach` on an unrolling. Its bound counts plies, and a gone seat's slot is none."""

from ..game.position import Position
from ..game.question import longest_game
from ..game.reach import Reach
from .aimed import AimedUnrolling
from .conditions import ConditionEncoder
from .model import FALSE, TRUE, Model
from .tally import Tally, plus, reaches


class ReachUnrolling(AimedUnrolling):
    """Here the `turns` of a bound are plies."""

    question: Reach

    def __init__(self, model: Model, position: Position, question: Reach) -> None:
        super().__init__(model, position, question)
        self.conditions = ConditionEncoder(model)
        self.horizon = reach_horizon(position, question)
        #: By the number of slots: `always` has held so far; so has it and `where` holds now; the idle slots.
        self._allowed: list[int] = []
        self._hits: list[int] = []
        self._idle: list[Tally] = [()]
        #: By the number of plies: the slots that surely hold so many.
        self._slots = [0]
        self._reached: dict[int, int] = {}
        self._hopeful: dict[int, int] = {}

    def slots(self, turns: int) -> int:
        """Up to the next seat that is surely not gone there is a ply, and so there is in any whole round."""
        players = self.position.rules.players
        while len(self._slots) <= turns:
            start = self._slots[-1]
            if self._is_surely_over(start):
                return start
            end = start + 1
            while end < start + players and self.state(end - 1).gone[self.seat_at(end - 1)] != FALSE:
                end += 1
            self._slots.append(end)
        return self._slots[turns]

    def reached(self, turns: int) -> int:
        if turns not in self._reached:
            ways = []
            for slots in range(self.slots(turns) + 1):
                is_in_time = TRUE if slots <= turns else reaches(self._idle_in(slots), slots - turns)
                ways.append(FALSE if is_in_time == FALSE else self.model.both(self._hit(slots), is_in_time))
            self._reached[turns] = self.model.any_of(ways)
        return self._reached[turns]

    def hopeful(self, turns: int) -> int:
        if turns not in self._hopeful:
            slots = self.slots(turns)
            hits = [self._hit(each) for each in range(slots + 1)]
            goes_on = FALSE if self._is_surely_over(slots) else -self.state(slots).over
            self._hopeful[turns] = self.model.any_of([*hits, self.model.both(self._allowed[slots], goes_on)])
        return self._hopeful[turns]

    def is_late(self, plies: int, turns: int) -> bool:
        return plies > turns

    def _is_surely_over(self, slots: int) -> bool:
        most = most_plies(self.position, self.position.rules.players)
        return self.state(slots).over == TRUE or (most is not None and slots >= most)

    def _hit(self, slots: int) -> int:
        where, always = self.question.where, self.question.always
        while len(self._hits) <= slots:
            now = self.moment(len(self._hits))
            allowed = self._allowed[-1] if self._allowed else TRUE
            if always and allowed != FALSE:
                allowed = self.model.both(allowed, self.conditions.holds(always.truth, *now))
            hit = (
                FALSE
                if allowed == FALSE
                else self.model.both(allowed, self.conditions.holds(where.truth, *now))
            )
            self._allowed.append(allowed)
            self._hits.append(hit)
        return self._hits[slots]

    def _idle_in(self, slots: int) -> Tally:
        while len(self._idle) <= slots:
            slot = len(self._idle) - 1
            self._idle.append(
                plus(self.model, self._idle[-1], self.state(slot).gone[self.seat_at(slot)], slot + 1)
            )
        return self._idle[slots]


def most_plies(position: Position, seats: int) -> int | None:
    """A bound on the plies or slots that are left, with so many in a round; None if play can be endless."""
    rounds = [longest_game(position, seat) for seat in position.rules.seats]
    return None if position.rules.can_repeat else seats * (1 + max(each or 0 for each in rounds))


def reach_horizon(position: Position, question: Reach) -> int | None:
    """The fewest plies that are known to decide the question, or None if there is no such number."""
    bounds = question.within, most_plies(position, position.rules.players - len(position.gone))
    return min((bound for bound in bounds if bound is not None), default=None)
