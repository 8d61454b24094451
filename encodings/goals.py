"""A question's goal as literals of an unrolling, and the number of turns after which it is settled."""

from itertools import combinations

from ..game.geometry import cells_of
from ..game.position import Position
from ..game.properties import Property
from ..game.question import Question, longest_game
from .aimed import AimedUnrolling
from .facts import Guard
from .limits import capacity
from .model import FALSE, TRUE, Model, constant
from .state import State


def needs_own_move(position: Position, question: Question) -> bool:
    """Whether the goal is a win that only a placement of the player's can bring."""
    return question.goal == "win" and position.rules.has(Property.ONLY_PLACING_WINS)


def last_chance(position: Position, question: Question) -> int | None:
    """If the goal ever holds, it does within this many turns of the player. None if play can be endless.

    Without take-backs and endless revival, every turn of the player up to its win or its last `out`
    is a placement, but for the `out` and the pass that a revival can add.
    """
    seat, longest = question.player, longest_game(position, question.player)
    if not longest or (question.goal == "win" and not needs_own_move(position, question)):
        return longest
    room = capacity(position.rules) - position.cells(seat).bit_count()
    decisive = min(position.hand(seat), room + (question.goal == "eliminated"))
    return min(longest, decisive + 2 * position.can_be_revived(seat) + (seat in position.revived))


def first_chance(position: Position, question: Question) -> int:
    """The goal takes at least this many turns of the player: one for each piece that a win still lacks."""
    if not needs_own_move(position, question):
        return 0
    if position.rules.has(Property.EMPTY_HAND_WINS):
        return position.hand(question.player)
    missing = ~position.cells(question.player)
    return min(((line & missing).bit_count() for line in position.rules.lines), default=0)


def horizon(position: Position, question: Question) -> int | None:
    """The fewest turns that are known to decide the question, or None if there is no such number."""
    bounds = (question.within, last_chance(position, question))
    return min((bound for bound in bounds if bound is not None), default=None)


class GoalUnrolling(AimedUnrolling):
    """An unrolling with a goal. Both goals, once they hold, go on holding in every later state."""

    question: Question

    def __init__(
        self, model: Model, position: Position, question: Question, guard: Guard | None = None
    ) -> None:
        super().__init__(model, position, question, guard)
        self.first_chance, self.horizon = first_chance(position, question), horizon(position, question)
        self._reached: dict[int, int] = {}
        self._hopeful: dict[int, int] = {}

    def slots(self, turns: int) -> int:
        """How many slots count toward the goal within so many of the player's turns."""
        players = self.position.rules.players
        before_next_turn = (self.question.player - self.position.turn) % players + turns * players
        ends_on_own_move = needs_own_move(self.position, self.question)
        return max(0, before_next_turn - players + 1) if ends_on_own_move else before_next_turn

    def reached(self, turns: int) -> int:
        """Whether the goal holds within so many turns."""
        if turns < self.first_chance:
            return FALSE
        if turns not in self._reached:
            model, state, seat = self.model, self.state(self.slots(turns)), self.question.player
            self._reached[turns] = state.won[seat]
            if self.question.goal == "eliminated":
                for_good = model.either(-state.can_be_revived(seat), state.over)
                self._reached[turns] = model.both_or(state.doomed[seat], for_good, state.gone[seat])
        return self._reached[turns]

    def hopeful(self, turns: int) -> int:
        """A literal that holds after so many turns in every line that reaches the goal, then or later."""
        if turns not in self._hopeful:
            model, state, seat = self.model, self.state(self.slots(turns)), self.question.player
            rules = self.position.rules
            if self.question.goal == "win":
                in_play = model.both_or(state.doomed[seat], state.can_be_revived(seat), -state.doomed[seat])
                needs = [in_play, -state.gone[seat]]
                if needs_own_move(self.position, self.question):
                    needs += [state.holding[seat], self.has_means(state)]
            else:
                can_drop_out = FALSE if rules.has(Property.PIECES_STAY) else state.holding[seat]
                needs = [model.either(can_drop_out, state.doomed[seat])]
            later = model.all_of([-state.over, *needs])
            self._hopeful[turns] = model.either(self.reached(turns), later)
        return self._hopeful[turns]

    def has_means(self, state: State) -> int:
        """Whether the player's limits leave room for its whole hand, or its own pieces leave it a line."""
        rules = self.position.rules
        if rules.has(Property.EMPTY_HAND_WINS):
            return constant(capacity(rules) == rules.pieces)
        if not rules.has(Property.LINE_WINS | Property.HANDS_SHRINK):
            return TRUE
        # Nothing is taken back, so what a seat's own pieces close stays closed.
        model, seat, limits = self.model, self.question.player, state.limits
        own, usable = state.own[seat], {}
        for cell, lines in enumerate(rules.lines_at):
            if lines:
                closing = [state.full(i) for i in limits.closing(seat)[cell][0] if limits.all[i].suit is None]
                taken = state.occupied[cell] if rules.has(Property.PIECES_STAY) else FALSE
                usable[cell] = model.either(own[cell], -model.any_of([taken, *closing]))
        live = []
        for line in rules.lines:
            if (clear := model.all_of([usable[cell] for cell in cells_of(line)])) != FALSE:
                pairs = combinations(cells_of(line), 2)
                alike = (
                    model.all_of([own[a], own[b], same[a], same[b]]) for a, b in pairs for same in state.suit
                )
                live.append(model.both(clear, -model.any_of(alike)))
        return model.any_of(live)
