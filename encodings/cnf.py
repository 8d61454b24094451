"""A model kept as plain clauses, for DIMACS files and refutations."""

from collections.abc import Callable, Iterator
from itertools import combinations

from .model import FALSE, TRUE, Model

#: "At most one" of this many literals or fewer is stated pair by pair.
PAIRWISE = 9


class Cnf(Model):
    """The same constraints always give the same clauses, whatever libraries are installed."""

    def __init__(self, watch: Callable[[int], None] = lambda size: None) -> None:
        super().__init__(watch)
        self.clauses = [[TRUE]]

    def dimacs(self) -> Iterator[str]:
        """The clauses as lines of DIMACS."""
        return (" ".join(map(str, [*clause, 0])) for clause in self.clauses)

    def _clause(self, literals: list[int]) -> None:
        self.clauses.append(list(dict.fromkeys(literals)) or [FALSE])

    def _at_most(self, literals: list[int], most: int) -> None:
        if most == 1 and len(literals) <= PAIRWISE:
            self.clauses += ([-first, -second] for first, second in combinations(literals, 2))
            return
        # A sequential counter: reached[n] says that n of the literals so far hold.
        reached = [TRUE] + [FALSE] * most
        for literal in literals:
            self.clause([-literal, -reached[most]])
            reached[1:] = [self.both_or(reached[n], literal, reached[n + 1]) for n in range(most)]
