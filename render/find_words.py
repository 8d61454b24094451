"""What `find` found, in words."""

from typing import TYPE_CHECKING

from ..game.message import Message

if TYPE_CHECKING:
    from ..solver.analysis.find.finder import Found


def counted(found: "Found", limit: int, reachable: bool) -> Message:
    """Whether there is a diagram, or how many there are."""
    if found.verdict == "no":
        return _none(reachable)
    if not found.board:
        return Message("Whether any diagram will do is unknown.")
    if found.verdict == "unknown":
        return Message("The number of diagrams is unknown; proved: {proved}.", proved=so_far(found))
    if limit == 1 and reachable:
        return Message("This diagram meets the condition, and a game arrives at it.")
    if limit == 1:
        return Message("This diagram meets the condition.")
    if found.count == limit:
        return Message("The condition holds in at least {diagrams}.", diagrams=_diagrams(found, reachable))
    return Message("The condition holds in exactly {diagrams}.", diagrams=_diagrams(found, reachable))


def optimised(found: "Found", where: str | None, measure: str, most: bool, reachable: bool) -> Message:
    """The optimum of a measure, or what is known of it."""
    if found.verdict == "no":
        return _none(reachable)
    if found.verdict == "unknown":
        return Message("The optimum is unknown; proved: {proved}.", proved=so_far(found, measure, most))
    claim = _optimum(found, measure, most)
    if where and reachable:
        return Message('Among reachable diagrams that meet "{where}", {claim}.', where=where, claim=claim)
    if where:
        return Message('Among legal diagrams that meet "{where}", {claim}.', where=where, claim=claim)
    if reachable:
        return Message("Among reachable diagrams, {claim}.", claim=claim)
    return Message("Among legal diagrams, {claim}.", claim=claim)


def so_far(found: "Found", measure: str = "", most: bool = False) -> Message:
    """What an unfinished search has to show."""
    if found.count:
        return Message("at least {diagrams}", diagrams=_diagrams(found, reachable=False))
    if found.bound is None:
        return Message("nothing yet")
    numbers = {"measure": measure, "bound": found.bound}
    if found.value is None and most:
        return Message("no diagram yet, and {measure} cannot be more than {bound}", **numbers)
    if found.value is None:
        return Message("no diagram yet, and {measure} cannot be less than {bound}", **numbers)
    if most:
        return Message("{measure} can be {value}, and no more than {bound}", value=found.value, **numbers)
    return Message("{measure} can be {value}, and no less than {bound}", value=found.value, **numbers)


def _optimum(found: "Found", measure: str, most: bool) -> Message:
    if most:
        return Message("the most that {measure} can be is {value}", measure=measure, value=found.value)
    return Message("the least that {measure} can be is {value}", measure=measure, value=found.value)


def _none(reachable: bool) -> Message:
    if reachable:
        return Message("No reachable diagram meets the condition.")
    return Message("No legal diagram meets the condition.")


def _diagrams(found: "Found", reachable: bool) -> Message:
    if reachable:
        return Message("{count:# reachable diagram|# reachable diagrams}", count=found.count)
    return Message("{count:# diagram|# diagrams}", count=found.count)
