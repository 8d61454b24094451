"""Legal diagrams that games seldom reach: empty hands, closed units, uneven suits, seats doomed or gone."""

from dataclasses import replace

from huandoku.game.faults import position_faults
from huandoku.game.position import Position
from support.games import random_game


def some_positions(rng, rules, count):
    """Unfinished positions: about two in three are awkward diagrams, and the rest come from one game."""
    game = random_game(rng, rules, 2 * rules.geometry.size)[0]
    drawn = [awkward_diagram(rng, rules) if rng.random() < 2 / 3 else rng.choice(game) for _ in range(count)]
    return [position for position in dict.fromkeys(drawn) if not position.is_over]


def awkward_diagram(rng, rules):
    """Each seat has placed none, all, nearly all or some of its pieces, often one suit after another."""
    may_leave = rules.stuck != "end" and rng.random() < 0.3
    gone = frozenset(rng.sample(rules.seats, rng.randrange(rules.players)) if may_leave else ())
    seats = [seat for seat in rules.seats if seat not in gone]
    board, crowded = Position.start(rules), rng.choice(rules.geometry.units).cells
    for seat in rng.sample(seats, len(seats)):
        count = rng.choice([0, 1, rules.pieces, rules.pieces - 1, *rng.choices(range(rules.pieces + 1), k=3)])
        suits = rng.sample(rules.kinds, len(rules.kinds)) if rng.random() < 0.5 else None
        for _ in range(count):
            board = _with_a_piece(rng, board, seat, suits, crowded if rng.random() < 0.3 else 0)
    position = Position.diagram(
        rules, board.pieces(), rng.choice(seats), gone=gone, **_statuses(rng, rules, seats)
    )
    assert not position_faults(position)
    return position


def _with_a_piece(rng, board, seat, suits, crowded):
    """One more piece, unless it would win: of the first of `suits` that fits, and on `crowded` if it can."""
    spots = board.spots(seat)
    if spots and suits:
        first = min({suit for _, suit in spots}, key=suits.index)
        spots = [(cell, suit) for cell, suit in spots if suit == first]
    if not spots:
        return board
    cell, suit = rng.choice([(cell, suit) for cell, suit in spots if crowded >> cell & 1] or spots)
    return with_piece(board, seat, cell, suit)


def with_piece(board, seat, cell, suit):
    """The board with a piece on a cell that is open to it, unless that would win."""
    seat_cells, suit_cells = list(board.seat_cells), list(board.suit_cells)
    seat_cells[seat - 1] |= 1 << cell
    suit_cells[suit] |= 1 << cell
    after = replace(board, seat_cells=tuple(seat_cells), suit_cells=tuple(suit_cells))
    return board if after.shows_win(seat, cell) else after


def with_lines_blocked(rng, board, player):
    """The other seats get pieces on the player's open lines, as far as their limits allow."""
    own = board.cells(player)
    shut = board.rules.geometry.full(own, board.rules.number_limit) & ~own
    for line in board.rules.lines:
        if not line & (shut | board.occupied & ~own):
            spots = [(seat, *spot) for seat in board.rivals(player) for spot in board.spots(seat)]
            if blocks := [(seat, cell, suit) for seat, cell, suit in spots if line >> cell & 1]:
                board = with_piece(board, *rng.choice(blocks))
    return board


def _statuses(rng, rules, seats):
    def some(share):
        return frozenset(seat for seat in seats if rng.random() < share)

    if rules.stuck == "retreat":
        return {"streak": tuple(rng.randint(0, rules.raid_after) for _ in rules.seats)}
    if rules.stuck == "end" or rng.random() < 0.4:
        return {}
    doomed = some(0.25)
    if rules.revival == "never":
        return {"doomed": doomed}
    return {"doomed": doomed, "revived": some(0.25) - doomed, "spent": some(0.3)}
