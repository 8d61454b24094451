"""More pieces on a board at once, within the limits, with no regard to the order of turns."""

from collections.abc import Iterable, Mapping

from ..game.geometry import cells_of
from ..game.position import Piece, Position
from .model import Model


def encode_packing(model: Model, board: Position, needs: Mapping[int, int]) -> dict[tuple[int, Piece], int]:
    """State that each seat of `needs` adds so many pieces to the board, on which every piece stays.

    The result has a literal for each cell and each piece that may be added there.
    """
    rules = board.rules
    added = {
        (cell, Piece(seat, suit)): model.literal()
        for seat in needs
        for suit, cells in enumerate(board.open_cells(seat))
        for cell in cells_of(cells)
    }

    def among(cells: int, seats: Iterable[int], suits: Iterable[int]) -> list[int]:
        pieces = [Piece(seat, suit) for seat in seats for suit in suits]
        return [added[cell, piece] for cell in cells_of(cells) for piece in pieces if (cell, piece) in added]

    everywhere = rules.geometry.all_cells
    for cell in cells_of(everywhere):
        model.at_most(among(1 << cell, needs, rules.kinds), 1)
    for seat, count in needs.items():
        model.exactly(among(everywhere, [seat], rules.kinds), count)
        for suit in rules.kinds:
            model.at_most(among(everywhere, [seat], [suit]), board.hand(seat, suit))
    sharers = [[seat] for seat in needs] if rules.suit_scope == "player" else [list(needs)]
    for kind, _, cells in rules.geometry.units:
        for seat in needs:
            there = (board.cells(seat) & cells).bit_count()
            model.at_most(among(cells, [seat], rules.kinds), rules.number_limit[kind] - there)
        for seats in filter(None, sharers):
            for suit in range(len(rules.suits)):
                there = (board.counted_for_suit(seats[0], suit) & cells).bit_count()
                model.at_most(among(cells, seats, [suit]), rules.suit_limit[kind] - there)
    return added
