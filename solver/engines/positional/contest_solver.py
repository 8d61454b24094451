"""Deciding a contest: by a pairing that repeats, or by two proof-number searches side by side."""

import threading
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakValueDictionary

from ....game.geometry import cells_of
from ....game.rules import Rules
from ...budget import Budget, Undecided
from ...facts.positional import Contest
from .certificates import Steps, certificate
from .graph_layout import THREATS
from .periodic_pairing import pairing_steps
from .proof_numbers import ProofNumberSearch, kernel_for

#: The moves that a search tries between two looks at the clock.
SLICE = 2_000
#: The slices that the search for a draw has before the one for a win joins it.
LEAD = 10
#: With no more lines than this, the search's own look for pairings is enough.
FEW_LINES = 64

_in_use: "WeakValueDictionary[tuple[Rules, Contest], ContestSolver]" = WeakValueDictionary()


class ContestSolver:
    """It keeps its work from one call to the next."""

    def __init__(self, rules: Rules, contest: Contest) -> None:
        self.rules, self.contest = rules, contest
        #: Whether the attacker wins, given the turns and the pieces; None while that is open.
        self.verdict: bool | None = None
        self._searches: list[ProofNumberSearch] = []
        self._steps: Steps | None = None
        self._has_tried_pairing = False
        self._lock = threading.Lock()

    @classmethod
    def of(cls, rules: Rules, contest: Contest) -> "ContestSolver":
        """The solver that someone still holds for the contest, or a new one."""
        return _in_use.setdefault((rules, contest), cls(rules, contest))

    @property
    def held_bytes(self) -> int:
        """The memory that its searches have touched."""
        return sum(search.bytes_used for search in self._searches)

    def solve(self, budget: Budget) -> bool:
        """The verdict. Raises Undecided, also when more time would not help."""
        with self._lock:
            is_searchable = kernel_for(self.rules, self.contest) is not None
            if (
                self.verdict is None
                and not self._has_tried_pairing
                and self.contest.attack.bit_count() > FEW_LINES
            ):
                self._steps = pairing_steps(self.rules, self.contest, budget, insist=not is_searchable)
                self.verdict, self._has_tried_pairing = None if self._steps is None else False, True
            if self.verdict is None and is_searchable:
                self._search(budget)
        if self.verdict is None:
            raise Undecided
        return self.verdict

    def steps(self, budget: Budget) -> Steps:
        """The certificate of the verdict. Raises Undecided."""
        with self._lock:
            if self._steps is None:
                self._steps = certificate(self._searches[0], budget)
        return self._steps

    def variation(self) -> list[int]:
        """The cells of a game that the attacker wins, against the defence that was tried first."""
        search, cells = self._searches[0], []
        node = search.root
        while node.kind != THREATS:
            if relaxed := search.relaxed(node):
                node = relaxed
                continue
            moves = list(search.used_moves(node))
            cell, child = next((move for move in reversed(moves) if move[0] is not None), moves[0])
            if cell is None:  # any move outside the zone is as good as the pass
                cell = next(cells_of(search.cells(node.moves) & ~search.cells(child.zone)))
            cells.append(cell)
            node = child
        with self._lock:
            return [*cells, *search.listed(node)]

    def defence(self) -> int | None:
        """A cell that holds for a defender that is to move; None if any will."""
        if self._steps is not None:
            return self._steps[-1][2] if self._steps and self._steps[-1][0] == "move" else None
        search = self._searches[0]
        if search.root.kind == THREATS:
            with self._lock:
                return search.listed(search.root)[0]
        return next((cell for cell, _ in search.used_moves(search.root)), None)

    def _search(self, budget: Budget) -> None:
        searches = self._searches
        if not searches:
            searches.append(ProofNumberSearch(self.rules, self.contest, budget, seeks_win=False))
        if len(searches) == 1 and all(self._advance(searches, budget) for _ in range(LEAD)):
            searches.append(ProofNumberSearch(self.rules, self.contest, budget, seeks_win=True))
        share = budget.part()

        def work(own: list[ProofNumberSearch]) -> None:
            while self._advance(own, share):
                pass

        with ThreadPoolExecutor(1) as pool:
            try:
                helper = pool.submit(work, searches[1:]) if searches[1:] and budget.cores > 1 else None
                work(searches[:1] if helper else searches)
            finally:
                share.cancel()
        if helper:
            helper.result()
        if decided := [search for search in searches if search.verdict is not None]:
            self._searches, self.verdict = decided[:1], decided[0].verdict

    def _advance(self, own: list[ProofNumberSearch], budget: Budget) -> bool:
        """Give each of some searches a slice. False if that is of no use, or there is no room for it."""
        is_open = all(search.verdict is None for search in self._searches)
        has_room = self.held_bytes < budget.memory_bytes
        return is_open and has_room and budget.remaining > 0 and all(search.advance(SLICE) for search in own)
