"""The choice of one cell."""

from collections.abc import Callable, Iterable

from ..game.geometry import Geometry, Unit
from .model import FALSE, TRUE, Model


def options(model: Model, count: int, happens: int) -> list[int]:
    """Literals of which one or more hold if `happens` does, and otherwise none."""
    if count == 1 or happens == FALSE:
        return [happens] * count
    literals = [model.literal() for _ in range(count)]
    model.clause([-happens, *literals])
    model.implies_all(-happens, [-literal for literal in literals])
    return literals


class Pick:
    """One of some cells if `happens` holds, and otherwise none."""

    def __init__(self, model: Model, geometry: Geometry, cells: Iterable[int], happens: int) -> None:
        self.model, self.happens = model, happens
        listed = list(cells) if happens != FALSE else []
        #: The literal of each cell that may be picked.
        self.cells = dict(zip(listed, options(model, len(listed), happens), strict=True))
        self._cell_of = {picked: cell for cell, picked in self.cells.items()}
        members: dict[Unit, list[int]] = {}
        for cell, picked in self.cells.items():
            for unit in geometry.units_at[cell]:
                members.setdefault(unit, []).append(picked)
        self._units = {
            unit: happens if len(picked) == len(listed) else model.any_of(picked)
            for unit, picked in members.items()
        }
        # One row and one column make one cell.
        for kind in range(3):
            model.at_most([inside for unit, inside in self._units.items() if unit.kind == kind], 1)

    def at(self, cell: int) -> int:
        """Whether this cell is picked."""
        return self.cells.get(cell, FALSE)

    def read(self, holds: Callable[[int], bool]) -> int:
        """The cell that is picked in a solution in which one is."""
        return self._cell_of[next(filter(holds, self._cell_of))]

    def within(self, unit: Unit | None) -> int:
        """Whether a cell of the unit is picked; of the whole board, for None."""
        return self.happens if unit is None else self._units.get(unit, FALSE)

    def finds(self, by_cell: list[int]) -> int:
        """Whether a cell is picked and its literal among these holds."""
        model, values = self.model, {by_cell[cell] for cell in self.cells}
        if values <= {TRUE, FALSE}:
            return model.any_of(picked for cell, picked in self.cells.items() if by_cell[cell] == TRUE)
        found = model.literal()
        model.clause([-found, self.happens])
        for cell, picked in self.cells.items():
            model.clause([-picked, -by_cell[cell], found])
            model.clause([-picked, by_cell[cell], -found])
        return found

    def follow(self, earlier: "Pick") -> None:
        """Allow only a cell that comes after the one of an earlier pick."""
        passed = FALSE
        for cell in sorted(self.cells.keys() | earlier.cells.keys()):
            self.model.clause([-self.at(cell), passed])
            passed = self.model.either(passed, earlier.at(cell))
