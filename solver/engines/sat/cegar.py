"""Two parties on one unrolling: each move is proposed by the solver, against the other party's plan.

At each position the solver is asked for a whole line that gets the mover's party what it wants, while
the other party follows its plan: the moves that it last proposed, wherever they are legal. Elsewhere
the other party helps. So if there is no such line, the mover has lost, and one plan has refuted all of
its remaining tries at once. If there is one, its first move is tried, and what defeats it is the new plan.
"""

from collections.abc import Hashable, Iterator
from itertools import islice
from typing import NamedTuple

from ....game.moves import PASS, Move
from ....game.position import Position
from ....game.question import Asked
from ....game.reach import Reach
from ...budget import POSITION_BYTES
from ...facts.canonical import canonical_key
from ...trampoline import Descent, descend
from .backend import Backend
from .bmc import Prover

#: So many results are remembered, however little memory the formula leaves.
LEAST_KNOWN = 1_000


class Decision(NamedTuple):
    """A position, the slot of its seat to move, and the literals of the moves that led to it."""

    position: Position
    slot: int
    path: tuple[int, ...]


class TwoParties(Prover):
    """Decides a question with seats on both sides, by counterexample-guided refinement."""

    def __init__(self, model: Backend, position: Position, question: Asked) -> None:
        super().__init__(model, position, question)
        self._question = question.bounded(None)
        self._root = Decision(position, 0, ())
        #: By slot: the move that was last proposed there.
        self._plan: dict[int, Move] = {}
        self._making: dict[tuple[int, Move], int] = {}
        self._following: dict[tuple[int, Move], int] = {}
        #: By target, position and slot: a move that gets the mover's party its way, or None.
        self._known: dict[tuple[int, Position, Hashable], Move | None] = {}
        #: The same for a position and all its images: whether the side gets its way.
        self._forced: dict[tuple[int, Hashable, Hashable], bool] = {}

    def forces(self, target: int, turns: int, effort: float) -> bool:
        self._forget()
        if (ended := self._ended(self._root, target, turns)) is not None:
            return ended
        self.suggest(turns)
        return (self._good_move(self._root, target, turns) is not None) == self._on_side(0)

    def is_hopeless(self, turns: int, effort: float) -> bool:
        within = self.unrolling.question.within
        if within is not None and within - turns <= 2:  # too near the end to be worth a search
            self.suggest(turns)
            return self.model.attempt([self.unrolling.hopeful(turns)], effort) is False
        return super().is_hopeless(turns, effort)

    def variation(self, turns: int) -> list[Move]:
        unrolling, node, moves = self.unrolling, self._root, []
        while not self._question.holds(node.position):
            # The other seats put up a longest defence: one that holds for a turn less.
            bound = turns if self._on_side(node.slot) else turns - 1
            in_time = bound >= 0 and node.slot < unrolling.slots(bound)
            good = self._good_move(node, unrolling.reached(bound), bound) if in_time else None
            moves.append(good or next(node.position.generate_moves()))
            node = self._after(node, moves[-1])
        return moves

    def _good_move(self, node: Decision, target: int, turns: int) -> Move | None:
        """A move that gets the mover's party its way."""
        return descend(self._search(node, target, turns, planned=False))

    def _search(self, node: Decision, target: int, turns: int, planned: bool) -> Descent[Move | None]:
        key, on_side = (target, node.position, self._time(node)), self._on_side(node.slot)
        if key in self._known:
            return self._known[key]
        good = None
        for move, proposed in self._tries(node, target if on_side else -target, turns, planned):
            child = self._after(node, move)
            if (forced := self._ended(child, target, turns)) is None:
                alike = target, self._likeness(child.position), self._time(child)
                if (forced := self._forced.get(alike)) is None:
                    ally = self._on_side(child.slot) == on_side
                    reply = yield self._search(child, target, turns, proposed and ally)
                    forced = self._forced[alike] = (reply is not None) == self._on_side(child.slot)
            if forced == on_side:
                good = move
                break
        # The formula counts twice, for the clauses that the solver learns.
        room = self.model.budget.memory_bytes - 2 * self.model.size * self.model.clause_bytes
        if len(self._known) > max(room // (2 * POSITION_BYTES), LEAST_KNOWN):
            self._forget()
        self._known[key] = good
        return good

    def _time(self, node: Decision) -> Hashable:
        """How much of the bound a line has used. Where that counts plies, its slot does not tell."""
        return (node.slot, len(node.path)) if isinstance(self._question, Reach) else node.slot

    def _likeness(self, position: Position) -> Hashable:
        """A condition may name any cell or suit, so for one no two positions are alike."""
        return position if isinstance(self._question, Reach) else canonical_key(position)

    def _forget(self) -> None:
        self._known.clear()
        self._forced.clear()

    def _tries(self, node: Decision, aim: int, turns: int, planned: bool) -> Iterator[tuple[Move, bool]]:
        """The moves that the other party's plan, as it changes, does not refute.

        With each: whether the rest of the mover's plan was proposed along with it.
        """
        self.model.budget.check()
        some = list(islice(node.position.generate_moves(), 2))
        if len(some) == 1:
            yield some[0], planned
            return
        later = range(node.slot, self.unrolling.slots(turns))
        ours = [slot for slot in later if self._on_side(slot) == self._on_side(node.slot)]
        theirs = [slot for slot in later if self._on_side(slot) != self._on_side(node.slot)]
        untried: list[int] = []
        while planned or self.model.solve([*node.path, aim, *untried, *map(self._follows_plan, theirs)]):
            if not planned:
                for slot in ours:
                    if move := self.unrolling.ply(slot).read(self.model.holds):
                        self._plan[slot] = move
            planned, move = False, self._plan[node.slot]
            yield move, True
            untried.append(-self._makes(node.slot, move))

    def _ended(self, node: Decision, target: int, turns: int) -> bool | None:
        """Whether the target holds, if the line has come to its end."""
        if self.unrolling.is_late(len(node.path), turns) and target == self.unrolling.reached(turns):
            return False
        settled = self._question.settled(node.position)
        if settled is None and node.slot >= self.unrolling.slots(turns):
            return target != self.unrolling.reached(turns) and self.model.solve([*node.path, target])
        return settled

    def _after(self, node: Decision, move: Move) -> Decision:
        position = node.position.after(move)
        idle = (position.turn - node.position.turn - 1) % position.rules.players
        return Decision(position, node.slot + 1 + idle, (*node.path, self._makes(node.slot, move)))

    def _on_side(self, slot: int) -> bool:
        return self.unrolling.seat_at(slot) in self._question.side

    def _makes(self, slot: int, move: Move) -> int:
        if (slot, move) not in self._making:
            self._making[slot, move] = self.model.all_of(self.unrolling.ply(slot).making(move))
        return self._making[slot, move]

    def _follows_plan(self, slot: int) -> int:
        """Whether the slot's seat makes its planned move, so far as that is legal."""
        move = self._plan.get(slot, PASS)
        if (slot, move) not in self._following:
            self._following[slot, move] = self.unrolling.ply(slot).making_if_legal(move)
        return self._following[slot, move]
