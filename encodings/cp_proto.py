"""A model kept as CP-SAT's own constraints, in the text form of its CpModelProto."""

from collections import Counter
from collections.abc import Callable, Iterable

from .model import TRUE, Model

VARIABLE = "variables { domain: [0, 1] }"


def references(literals: Iterable[int]) -> list[int]:
    """CP-SAT's numbers for literals: its variables count from 0, and -1 is the negation of 0."""
    return [literal - 1 if literal > 0 else literal for literal in literals]


def linear_sum(literals: list[int]) -> tuple[list[int], list[int], int]:
    """How many of the literals hold, as variables, their coefficients and a constant to add."""
    factors: Counter[int] = Counter()
    for literal in literals:
        factors[abs(literal)] += 1 if literal > 0 else -1
    return references(factors), list(factors.values()), sum(literal < 0 for literal in literals)


class CpProto(Model):
    """Limits become at-most-one and linear constraints, and a gate's inputs one enforced conjunction."""

    def __init__(self, watch: Callable[[int], None] = lambda size: None) -> None:
        super().__init__(watch)
        #: One line for each constraint.
        self.constraints: list[str] = []
        self._clause([TRUE])

    def _clause(self, literals: list[int]) -> None:
        self.constraints.append(f"constraints {{ bool_or {{ literals: {references(literals)} }} }}")

    def _implies_all(self, condition: int, literals: list[int]) -> None:
        enforced, *implied = references([condition, *literals])
        self.constraints.append(
            f"constraints {{ enforcement_literal: {enforced} bool_and {{ literals: {implied} }} }}"
        )

    def _at_most(self, literals: list[int], most: int) -> None:
        if most == 1:
            self.constraints.append(f"constraints {{ at_most_one {{ literals: {references(literals)} }} }}")
            return
        variables, signs, offset = linear_sum(literals)
        domain = [-offset, most - offset]
        self.constraints.append(
            f"constraints {{ linear {{ vars: {variables} coeffs: {signs} domain: {domain} }} }}"
        )

    def _threshold(self, literals: list[int], least: int) -> int:
        result, (variables, signs, offset) = self.literal(), linear_sum(literals)
        for condition, domain in ((result, (least, len(literals))), (-result, (0, least - 1))):
            bounds = [bound - offset for bound in domain]
            linear = f"linear {{ vars: {variables} coeffs: {signs} domain: {bounds} }}"
            self.constraints.append(
                f"constraints {{ enforcement_literal: {references([condition])} {linear} }}"
            )
        self.grow(len(literals))
        return result
