"""A strategy as numbered steps, in which positions with the same continuation share a step."""

import json
from collections.abc import Hashable
from statistics import mode

from ...budget import Budget
from ...trampoline import Descent, descend
from ..check.leaves import State, is_own_turn
from ..check.steps import ANY, END, Step
from .strategy_builder import Strategy


def to_steps(strategy: Strategy, budget: Budget) -> tuple[int, list[Step]]:
    """The first step's number, and the steps from number 1. Only a loop leads to a later step."""
    steps: list[Step] = []
    numbers: dict[State, int] = {}
    shared: dict[Hashable, int] = {}
    #: By identity, since one citation serves many states and is slow to compare.
    cited: dict[int, int] = {}
    on_path: set[State] = set()

    def add(step: Step, key: Hashable = None) -> int:
        if key is None or key not in shared:
            steps.append(step)
            shared[key] = len(steps)
        return shared[key]

    def number(state: State) -> Descent[int]:
        budget.check()
        if citation := strategy.cited.get(state):
            if id(citation) not in cited:
                cited[id(citation)] = add(citation, json.dumps(citation))
            return cited[id(citation)]
        if state in on_path and state not in numbers:
            numbers[state] = add({})
        if state not in numbers:
            on_path.add(state)
            step = {}
            for move, following in strategy.moves[state].items():
                step[move.text] = END if following is None else (yield number(following))
            on_path.remove(state)
            if not is_own_turn(*state, strategy.succeeds):
                usual = mode([*step.values(), END])
                step = {text: target for text, target in step.items() if target != usual} | {ANY: usual}
            if state in numbers:
                steps[numbers[state] - 1] = step
            else:
                numbers[state] = add(step, frozenset(step.items()))
        return numbers[state]

    return (descend(number(strategy.start)) if strategy.moves or strategy.cited else END), steps
