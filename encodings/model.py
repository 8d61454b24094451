"""The small interface that every encoding is written against: literal, clause and at-most.

A literal is a variable's number, negative for its negation. TRUE and FALSE are literals too, and are
folded away here, so that what a position already settles never reaches a solver.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

TRUE, FALSE = 1, -1

#: A model reports its size each time that it has grown by this much.
WATCH_INTERVAL = 2048


def constant(fact: object) -> int:
    """TRUE or FALSE."""
    return TRUE if fact else FALSE


class Model(ABC):
    """Boolean constraints. `watch` is told the size as it grows, and may raise to stop the work."""

    def __init__(self, watch: Callable[[int], None] = lambda size: None) -> None:
        #: The number of the last variable.
        self.variables = TRUE
        #: Roughly how many clauses the constraints amount to.
        self.size = 0
        self._watch, self._next_watch = watch, WATCH_INTERVAL

    def literal(self) -> int:
        """A new variable."""
        self.variables += 1
        return self.variables

    def clause(self, literals: Iterable[int]) -> None:
        """At least one of these holds."""
        open_literals = [literal for literal in literals if literal != FALSE]
        if TRUE not in open_literals:
            self._clause(open_literals)
            self.grow(1 + len(open_literals) // 16)

    def implies_all(self, condition: int, literals: Iterable[int]) -> None:
        """If the condition holds, so does each of these."""
        implied = [literal for literal in literals if literal != TRUE]
        if implied and condition != FALSE:
            self._implies_all(condition, implied)
            self.grow(len(implied))

    def at_most(self, literals: Iterable[int], most: int) -> None:
        """No more than `most` of these hold. One that is listed twice counts twice."""
        listed = list(literals)
        most -= listed.count(TRUE)
        listed = [literal for literal in listed if abs(literal) != TRUE]
        if most < 0:
            self.clause([])
        elif most == 0:
            self.implies_all(TRUE, [-literal for literal in listed])
        elif most < len(listed):
            if len(set(map(abs, listed))) < len(listed):
                listed = [self._gate([literal]) for literal in listed]
            if most == len(listed) - 1:
                self._clause([-literal for literal in listed])
            else:
                self._at_most(listed, most)
        self.grow(len(listed))

    def at_least(self, literals: Iterable[int], least: int) -> None:
        """No fewer than `least` of these hold."""
        negations = [-literal for literal in literals]
        self.at_most(negations, len(negations) - least)

    def exactly(self, literals: Iterable[int], count: int) -> None:
        """Just `count` of these hold."""
        listed = list(literals)
        self.at_most(listed, count)
        self.at_least(listed, count)

    # Gates. Each result is fixed by its inputs, so a gate never adds a solution.

    def all_of(self, literals: Iterable[int]) -> int:
        """A literal that holds just when all of these do."""
        open_literals = [literal for literal in literals if literal != TRUE]
        if FALSE in open_literals:
            return FALSE
        if len(open_literals) < 2:
            return open_literals[0] if open_literals else TRUE
        return self._gate(open_literals)

    def any_of(self, literals: Iterable[int]) -> int:
        """A literal that holds just when one of these does."""
        return -self.all_of([-literal for literal in literals])

    def both(self, first: int, second: int) -> int:
        """`all_of` for two."""
        if first in (TRUE, second) or second == FALSE:
            return second
        if second == TRUE or first == FALSE:
            return first
        return FALSE if first == -second else self._gate([first, second])

    def either(self, first: int, second: int) -> int:
        """`any_of` for two."""
        return -self.both(-first, -second)

    def both_or(self, first: int, second: int, other: int) -> int:
        """(first and second) or other, in one gate: the shape of most changes from one move to the next."""
        if first == FALSE or second == FALSE or other == TRUE:
            return other
        if first == TRUE or second == TRUE or other == FALSE:
            return self.either(self.both(first, second), other)
        result = self.literal()
        self._clause([result, -other])
        self._clause([result, -first, -second])
        self._clause([-result, other, first])
        self._clause([-result, other, second])
        self.grow(4)
        return result

    def threshold(self, literals: Iterable[int], least: int) -> int:
        """A literal that holds just when at least so many of these do. One listed twice counts twice."""
        listed = list(literals)
        least -= listed.count(TRUE)
        listed = [literal for literal in listed if abs(literal) != TRUE]
        if not 0 < least <= len(listed):
            return constant(least <= 0)
        if least == 1:
            return self.any_of(dict.fromkeys(listed))
        if least == len(listed):
            return self.all_of(dict.fromkeys(listed))
        return self._threshold(listed, least)

    def _threshold(self, literals: list[int], least: int) -> int:
        """A sequential counter, of those that hold or of those that do not, whichever is the narrower."""
        if least > len(literals) - least + 1:
            return -self._threshold([-literal for literal in literals], len(literals) - least + 1)
        reached = [TRUE] + [FALSE] * least
        for literal in literals:
            reached[1:] = [self.both_or(reached[n], literal, reached[n + 1]) for n in range(least)]
        return reached[least]

    def _gate(self, literals: list[int]) -> int:
        result = self.literal()
        self._implies_all(result, literals)
        self._clause([result, *[-literal for literal in literals]])
        self.grow(len(literals) + 1)
        return result

    def grow(self, clauses: int) -> None:
        """Count work and memory worth so many clauses."""
        self.size += clauses
        if self.size >= self._next_watch:
            self._next_watch = self.size + WATCH_INTERVAL
            self._watch(self.size)

    # What a back end supplies. It also makes variable TRUE true.

    @abstractmethod
    def _clause(self, literals: list[int]) -> None:
        """Take a clause, which may be empty."""

    @abstractmethod
    def _at_most(self, literals: list[int], most: int) -> None:
        """Take a limit on distinct variables, with 0 < most < len(literals) - 1."""

    def _implies_all(self, condition: int, literals: list[int]) -> None:
        for literal in literals:
            self._clause([-condition, literal])
