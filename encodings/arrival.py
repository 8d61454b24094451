"""A game from the empty board that arrives at a diagram."""

from ..game.position import Position
from ..game.properties import Property
from .model import FALSE, Model
from .tally import reaches
from .unrolling import Unrolling


class Arrival:
    """The rules unrolled from the empty board, with the diagram as their target."""

    def __init__(self, model: Model, diagram: Position) -> None:
        self.model, self.diagram = model, diagram
        self.unrolling = Unrolling(model, Position.start(diagram.rules))
        self._guided = 0

    def after(self, slots: int) -> list[int]:
        """Literals that all hold just when so many slots lead to the diagram's board and statuses."""
        diagram, rules, state = self.diagram, self.diagram.rules, self.unrolling.state(slots)
        self._guide(slots)
        facts = [(state.over, True)] if diagram.winner else []
        boards = [(state.own[seat], diagram.cells(seat)) for seat in rules.seats]
        for literals, cells in [*boards, *zip(state.suit, diagram.suit_cells, strict=False)]:
            facts += [(literal, bool(cells >> cell & 1)) for cell, literal in enumerate(literals)]
        for seat in rules.seats:
            facts.append((state.gone[seat], seat in diagram.gone))
            if seat not in diagram.gone:
                facts.append((state.doomed[seat], seat in diagram.doomed))
                facts.append((state.revived[seat], seat in diagram.revived))
                facts.append((state.spent[seat], seat in diagram.spent))
                streak = diagram.streak[seat - 1]
                facts += [
                    (reaches(state.streak[seat], n), streak >= n) for n in range(1, rules.raid_after + 1)
                ]
        return list(dict.fromkeys(literal if holds else -literal for literal, holds in facts))

    def _guide(self, slots: int) -> None:
        """Where hands only shrink, a seat that is not gone has placed only what the diagram shows."""
        diagram, plies = self.diagram, self.unrolling.plies[self._guided : slots]
        if diagram.rules.has(Property.HANDS_SHRINK):
            for ply in plies:
                if ply.seat in diagram.gone:
                    continue
                for cell, picked in ply.placed.cells.items():
                    seat, suit = diagram.piece_at(cell) or (None, 0)
                    self.model.clause([-picked, ply.suits[suit] if seat == ply.seat else FALSE])
        self._guided = max(slots, self._guided)
