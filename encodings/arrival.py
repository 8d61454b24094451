"""A game from the empty board that arrives at a diagram."""

from ..game.position import RAID_STREAK, Position
from .model import Model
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
                facts += [(reaches(state.streak[seat], n), streak >= n) for n in range(1, RAID_STREAK + 1)]
        return list(dict.fromkeys(literal if holds else -literal for literal, holds in facts))

    def _guide(self, slots: int) -> None:
        """Where seats do not retreat, one that is not gone has placed only what the diagram shows."""
        diagram = self.diagram
        for ply in self.unrolling.plies[self._guided : slots] if diagram.rules.stuck != "retreat" else ():
            for cell, picked in ply.placed.cells.items() if ply.seat not in diagram.gone else ():
                piece = diagram.piece_at(cell)
                self.model.clause(
                    [-picked, *([ply.suits[piece.suit]] if piece and piece.seat == ply.seat else [])]
                )
        self._guided = max(slots, self._guided)
