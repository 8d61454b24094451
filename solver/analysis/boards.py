"""What `complete` and `find` share: counting the boards that a layout allows."""

from collections.abc import Sequence
from typing import NamedTuple

from ...encodings.layout import Layout
from ...game.position import Piece
from ..budget import Undecided
from ..engines.sat.backend import Backend

#: The linear relaxation sees shortages for which SAT needs a pigeonhole proof. CP-SAT 9.15 has been
#: reported to say INFEASIBLE wrongly with presolve, and with many workers: neither is used.
CP_SAT = {
    "num_workers": 1,
    "linearization_level": 2,
    "cp_model_presolve": False,
    "use_sat_inprocessing": False,
}


class Counted(NamedTuple):
    """How many boards were found, the pieces of the first, and whether the budget lasted."""

    number: int
    first: dict[int, Piece] | None
    finished: bool


def count_boards(model: Backend, layout: Layout, limit: int, assumptions: Sequence[int] = ()) -> Counted:
    """Count up to `limit`, or all for 0."""
    number, first = 0, None

    def note(holding: list[int]) -> bool:
        nonlocal number, first
        number, first = number + 1, layout.read(holding) if first is None else first
        return number != limit

    try:
        model.each_solution(layout.choices, note, assumptions)
    except Undecided:
        return Counted(number, first, False)
    return Counted(number, first, True)
