"""The facts of piece_counts.py as constraints: each diagram that a game arrives at meets them."""

from itertools import pairwise

from ....encodings.diagram import Diagram
from ....encodings.model import FALSE, TRUE
from ....game.conditions.tree import NotNegative, Term, weighted
from ....game.geometry import cells_of
from ....game.properties import Property
from ...facts.bounds import FOREVER
from .piece_counts import is_upset, reopened, turns_had


class CountConstraints:
    """A diagram has several solutions with these, as the rounds of its game may be in doubt."""

    def __init__(self, diagram: Diagram) -> None:
        self._diagram, self._model = diagram, diagram.model
        position, rules, model = diagram.position, diagram.rules, diagram.model
        #: By seat, the fewest and the most of its turns that did not go on the pieces that it shows.
        self._spare = {seat: turns_had(position.with_pieces({}), seat) for seat in rules.seats}
        most = min(rules.pieces, rules.geometry.size) + max(fewest for fewest, _ in self._spare.values())
        #: The finished rounds, as a tally. Its top stands for any more, since no seat needs more.
        self._rounds = [model.literal() for _ in range(most)]
        #: By seat, whether it has moved in the round after those.
        self._moved = {seat: model.literal() for seat in rules.seats}
        self._order_turns()
        #: If it holds, the counts are those of a game in which every move was a placement.
        self.opening = FALSE
        if not is_upset(position):
            self.opening = model.literal()
            for seat in rules.seats:
                model.implies_all(self.opening, [self._has_had(seat, 0), -self._has_had(seat, 1)])
        if rules.has(Property.HANDS_SHRINK):
            self._turns_agree()
        if rules.has(Property.STUCK_IS_DOOMED):
            self._were_stuck()
        if rules.has(Property.LINE_WINS):
            self._won_once()
        if rules.has(Property.STUCK_RETREATS):
            self._some_seat_was_stuck()

    def _has_had(self, seat: int, spare: int) -> int:
        """Whether the seat has had at least so many turns more than it has pieces on the board."""
        placed = self._diagram.census.totals[seat, None][0]
        turns = [*self._rounds, self._moved[seat]]
        return self._model.threshold([*turns, *(-piece for piece in placed)], len(placed) + spare)

    def _order_turns(self) -> None:
        """A winner moved last. Without one, a finished game may have ended anywhere in a round."""
        diagram, model = self._diagram, self._model
        for earlier, later in [*pairwise(self._rounds), *pairwise(self._moved.values())]:
            model.clause([earlier, -later])
        last_movers = [(diagram.position.turn - 1, -diagram.state.over), *diagram.shows_win.items()]
        for last, shown in last_movers:
            model.implies_all(shown, [x if seat <= last else -x for seat, x in self._moved.items()])

    def _turns_agree(self) -> None:
        diagram, rules = self._diagram, self._diagram.rules
        for seat, (fewest, most) in self._spare.items():
            self._model.clause([self._has_had(seat, fewest)])
            if most != FOREVER:
                passes = -diagram.state.holding[seat] if rules.has(Property.STUCK_PLAYS_ON) else FALSE
                loops = self._is_stuck(seat) if rules.can_repeat else FALSE
                self._model.clause([passes, loops, -self._has_had(seat, most + 1)])

    def _were_stuck(self) -> None:
        position = self._diagram.position
        if not position.gone:
            upset = sorted(position.doomed | position.revived | position.spent)
            self._model.implies_all(TRUE, map(self._is_stuck, upset))
        self._model.implies_all(TRUE, [self._diagram.state.holding[seat] for seat in sorted(position.doomed)])

    def _won_once(self) -> None:
        """Every completed line passes through the last piece."""
        is_last = {cell: self._model.literal() for cell in cells_of(self._diagram.rules.playable)}
        self._model.at_most(is_last.values(), 1)
        for lines in self._diagram.lines.values():
            for line, completed in lines.items():
                self._model.clause([-completed, *(is_last[cell] for cell in cells_of(line))])

    def _some_seat_was_stuck(self) -> None:
        """Unless it is an opening, a seat has few placements, or at most one piece left of a suit."""
        diagram, rules, signs = self._diagram, self._diagram.rules, [self.opening]
        for seat in rules.seats:
            placements = ((-1, Term("open", seat, suit)) for suit in rules.kinds)
            signs.append(diagram.holds(NotNegative(weighted(*placements, constant=max(reopened(rules))))))
            for hand in diagram.state.limits.hands(seat):
                signs.append(self._model.threshold(diagram.state.tallies[hand], rules.pieces_per_suit - 1))
        self._model.clause(signs)

    def _is_stuck(self, seat: int) -> int:
        return self._diagram.holds(NotNegative(weighted((1, Term("stuck", seat)), constant=-1)))
