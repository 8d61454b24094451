"""Whether a position is legal and can be reached."""

from dataclasses import dataclass

from ..formats.setup import Setup
from ..game.errors import Illegal
from ..game.faults import position_faults
from ..game.position import Position
from ..solver.answer import Answer, Verdict
from ..solver.budget import Budget
from .positions import parse_setup


@dataclass(frozen=True)
class Legality:
    """What `check` found."""

    #: The rules that the diagram breaks, or else the first bad move of its record.
    faults: tuple[str, ...] = ()
    #: Whether a game arrives at the position, if that was asked and it is legal.
    reachable: Answer | None = None

    @property
    def verdict(self) -> Verdict:
        """Yes if all that was checked holds."""
        if self.faults:
            return "no"
        return self.reachable.verdict if self.reachable else "yes"


def check(
    position: str | Position | Setup,
    *,
    reachable: bool = False,
    engine: str = "auto",
    budget: Budget | None = None,
) -> Legality:
    """Whether a position or its text is legal, with its record, and with `reachable` whether it can arise."""
    try:
        setup = parse_setup(position) if isinstance(position, str) else position
    except Illegal as error:
        return Legality(error.faults)
    if isinstance(setup, Position):
        if faults := position_faults(setup):
            return Legality(tuple(fault.text for fault in faults))
        setup = Setup(setup, setup)
    if not reachable:
        return Legality()
    if engine in ("auto", "rules") and setup.start == Position.start(setup.start.rules):
        return Legality(reachable=Answer("yes", "rules", setup.record))
    from ..solver.analysis.reachable import reach

    return Legality(reachable=reach(setup.position, budget or Budget(), engine))


def reachable(position: Position, *, engine: str = "auto", budget: Budget | None = None) -> Answer:
    """Whether a game arrives at the position. The variation starts from the empty board."""
    from ..solver.analysis.reachable import reach

    return reach(position, budget or Budget(), engine)
