"""The rules on bitboards: where a seat may place, and what a move does."""

from ..native.cells import cells_if, count, empty, first_seat, how_many, members, only, times
from ..native.compiler import compiled, inlined
from ..native.structs import Cells
from .layout import (
    BACK,
    CELL_BITS,
    CELL_SHIFT,
    CLEAR,
    ELIMINATE,
    END,
    NEVER,
    NO_CELL,
    ONCE,
    OUT,
    PASS,
    PLACE,
    Frame,
    Game,
)

STREAK_FACTS = 1 << 20


@compiled
def move_kind(move: int) -> int:
    return move & 7


@compiled
def move_suit(move: int) -> int:
    return move >> 3 & 7


@compiled
def move_cell(move: int, which: int) -> int:
    return move >> (CELL_SHIFT + CELL_BITS * which) & NO_CELL


@compiled
def has(seats: int, seat: int) -> bool:
    return seats >> seat & 1 != 0


@compiled
def scramble(number: int) -> int:
    """A one-to-one mix of all 64 bits."""
    number = times(number ^ (number >> 32 & 0xFFFFFFFF), 0x2545F4914F6CDD1D)
    number = times(number ^ (number >> 29 & 0x7FFFFFFFF), 0x5851F42D4C957F2D)
    return number ^ (number >> 32 & 0xFFFFFFFF)


@compiled
def toggle(frame: Frame, fact: int) -> None:
    """Put a fact (a piece on a cell, a seat's streak) into the hashes, or take it out."""
    frame.key ^= scramble(fact + 0x1F3D5B79A2C4E681)
    frame.check ^= scramble(fact + 0x6A09E667F3BCC909)


@compiled
def standing(frame: Frame) -> int:
    """A hash of the turn and the statuses."""
    return scramble(
        scramble(frame.doomed | frame.revived << 16 | frame.gone << 32 | frame.spent << 48) ^ frame.turn
    )


@compiled
def set_streak(frame: Frame, seat: int, streak: int) -> None:
    before = frame.seats[seat].streak
    if before != streak:
        toggle(frame, STREAK_FACTS + seat * 4 + before)
        toggle(frame, STREAK_FACTS + seat * 4 + streak)
        frame.seats[seat].streak = streak


@inlined
def closed_around(game: Game, pieces: Cells, cell: int, limit: list[int]) -> Cells:
    """Those of a cell's row, column and box in which `pieces` has reached its limit."""
    units = game.squares[cell].units
    return (
        cells_if(count(pieces & units[0]) >= limit[0], units[0])
        | cells_if(count(pieces & units[1]) >= limit[1], units[1])
        | cells_if(count(pieces & units[2]) >= limit[2], units[2])
    )


@compiled
def closed_by(game: Game, pieces: Cells, limit: list[int]) -> Cells:
    """The pieces, and the units that they have closed. It goes by the pieces or the units, which is less."""
    closed = pieces
    if 3 * count(pieces) < game.unit_count:
        for cell in members(pieces):
            closed |= closed_around(game, pieces, cell, limit)
    else:
        for i in range(game.unit_count):
            unit = game.units[i]
            closed |= cells_if(count(pieces & unit) >= max(limit[game.unit_kinds[i]], 1), unit)
    return closed


@compiled
def holds_suit(game: Game, frame: Frame, seat: int, suit: int) -> bool:
    return count(frame.seats[seat].own & frame.suit_cells[suit]) < game.pieces_per_suit


@inlined
def open_to_suit(game: Game, frame: Frame, seat: int, suit: int) -> Cells:
    """The cells where the seat could place a piece of this suit."""
    cells = game.playable & ~(frame.occupied | frame.seats[seat].shut)
    cells = cells_if(holds_suit(game, frame, seat, suit), cells)
    if game.suit_shared:
        return cells & ~frame.suit_shut[suit]
    if game.suit_binds and cells:
        return cells & ~closed_by(game, frame.seats[seat].own & frame.suit_cells[suit], game.suit_limit)
    return cells


@compiled
def open_to(game: Game, frame: Frame, seat: int) -> Cells:
    """The cells where the seat could place some piece."""
    cells = empty()
    if game.suit_binds:
        for suit in range(game.kinds):
            cells |= open_to_suit(game, frame, seat, suit)
    elif frame.seats[seat].hand:
        cells = game.playable & ~(frame.occupied | frame.seats[seat].shut)
    return cells


@compiled
def suits_on(game: Game, frame: Frame, pieces: Cells) -> int:
    """The suits among some pieces, a bit for each; -1 if a suit occurs twice."""
    suits = 0
    if not game.has_suits:
        return suits
    for suit in range(game.kinds):
        same = count(pieces & frame.suit_cells[suit])
        if same > 1:
            return -1
        suits |= same << suit
    return suits


@compiled
def winning_cells(game: Game, frame: Frame, seat: int, suit: int) -> Cells:
    """The cells where the seat could place this suit and win by it."""
    own = frame.seats[seat].own
    if not game.wins_by_line:
        return open_to_suit(game, frame, seat, suit) if frame.seats[seat].hand == 1 else empty()
    cells = frame.seats[seat].finish & ~frame.occupied
    if not cells:
        return cells
    cells &= open_to_suit(game, frame, seat, suit)
    if not game.has_suits:
        return cells
    winning = empty()
    for cell in members(cells):
        for i in range(game.squares[cell].first_line, game.squares[cell].last_line):
            others = game.lines_through[i] & ~only(cell)
            if not others & ~own and not has(suits_on(game, frame, others), suit):
                winning |= only(cell)
    return winning


@compiled
def any_winning_cells(game: Game, frame: Frame, seat: int) -> Cells:
    cells = empty()
    if not game.wins_by_line or frame.seats[seat].finish & ~frame.occupied:
        for suit in range(game.kinds):
            cells |= winning_cells(game, frame, seat, suit)
    return cells


@compiled
def in_play(frame: Frame, seat: int) -> bool:
    return not has(frame.doomed | frame.gone, seat)


@compiled
def can_be_revived(game: Game, frame: Frame, seat: int) -> bool:
    return game.revival != NEVER and not has(frame.spent, seat)


@compiled
def out_for_good(game: Game, frame: Frame) -> int:
    """The seats that are gone, or doomed with no hope of revival."""
    return frame.gone | (frame.doomed if game.revival == NEVER else frame.doomed & frame.spent)


@compiled
def is_out_for_good(game: Game, frame: Frame, seat: int) -> bool:
    return has(out_for_good(game, frame), seat)


@compiled
def last_seat(game: Game, frame: Frame) -> int:
    """The seat that is in play while every other is out for good, or -1."""
    left = game.all_seats & ~out_for_good(game, frame)
    return first_seat(left) if how_many(left) == 1 and not left & frame.doomed else -1


@inlined
def is_over(game: Game, frame: Frame) -> bool:
    if frame.winner >= 0:
        return True
    if game.stuck == END:
        return not open_to(game, frame, frame.turn)
    return not frame.holding & ~(frame.doomed | frame.gone)


@inlined
def seat_after(game: Game, frame: Frame, seat: int) -> int:
    """The next seat that is not gone. If all are, the same seat."""
    present = game.all_seats & ~frame.gone
    later = present & -2 << seat
    return first_seat(later if later else present if present else 1 << seat)


@compiled
def follow_lines(game: Game, frame: Frame, seat: int, cell: int) -> bool:
    """Note what the lines through the seat's new piece lack. True if one of them wins."""
    mover, wins = frame.seats[seat], False
    for i in range(game.squares[cell].first_line, game.squares[cell].last_line):
        missing = game.lines_through[i] & ~mover.own
        mover.finish |= cells_if(count(missing) == 1, missing)
        if not missing and suits_on(game, frame, game.lines_through[i]) >= 0:
            wins = True
    return wins


@inlined
def put(game: Game, frame: Frame, seat: int, cell: int, suit: int) -> bool:
    """Put a piece on the board. True if that wins."""
    mover, square = frame.seats[seat], game.squares[cell]
    piece = square.itself
    own, hand = mover.own | piece, mover.hand - 1
    mover.own, mover.hand = own, hand
    frame.holding &= ~((hand == 0) << seat)
    frame.occupied |= piece
    frame.suit_cells[suit] |= piece
    if game.is_hashed:
        toggle(frame, cell << 7 | seat << 3 | suit)
    if game.closes_peers:
        mover.shut |= square.peers
    elif game.number_binds:
        mover.shut |= piece | closed_around(game, own, cell, game.number_limit)
    else:
        mover.shut |= piece
    if game.suit_shared:
        frame.suit_shut[suit] |= closed_around(game, frame.suit_cells[suit], cell, game.suit_limit)
    if not game.wins_by_line:
        return hand == 0
    if game.shortest_line > 2 and not own & square.partners:
        return False
    return follow_lines(game, frame, seat, cell)


@compiled
def lift(game: Game, frame: Frame, seat: int, cells: Cells) -> None:
    """Send some of a seat's pieces back to its hand. With lines, only a seat that leaves loses pieces."""
    if not cells:
        return
    owner = frame.seats[seat]
    owner.own &= ~cells
    owner.hand += count(cells)
    owner.shut = closed_by(game, owner.own, game.number_limit)
    frame.holding |= 1 << seat
    frame.occupied &= ~cells
    for suit in range(game.kinds):
        lost = cells & frame.suit_cells[suit]
        if lost:
            frame.suit_cells[suit] &= ~lost
            if game.is_hashed:
                for cell in members(lost):
                    toggle(frame, cell << 7 | seat << 3 | suit)
            if game.suit_shared:
                frame.suit_shut[suit] = closed_by(game, frame.suit_cells[suit], game.suit_limit)


@inlined
def place(game: Game, frame: Frame, cell: int, suit: int) -> None:
    seat = frame.turn
    set_streak(frame, seat, 0)
    if put(game, frame, seat, cell, suit):
        frame.winner = seat
    elif game.when_blocked:
        for other in range(game.players):
            holds_a_piece = other != seat and in_play(frame, other) and frame.seats[other].hand > 0
            if holds_a_piece and not open_to(game, frame, other):
                frame.doomed |= 1 << other


@compiled
def drop_out(game: Game, frame: Frame) -> None:
    saved = frame.doomed & ~frame.spent if game.revival != NEVER else 0
    frame.doomed = frame.doomed & ~saved | 1 << frame.turn
    frame.revived |= saved
    if game.revival == ONCE:
        frame.spent |= saved


@compiled
def withdraw(game: Game, frame: Frame, cells: Cells) -> None:
    """The mover takes its own pieces off the board, and is gone if it has none left there."""
    seat = frame.turn
    lift(game, frame, seat, cells)
    if frame.seats[seat].own:
        set_streak(frame, seat, min(frame.seats[seat].streak + 1, game.raid_after))
    else:
        set_streak(frame, seat, 0)
        frame.gone |= 1 << seat
        frame.doomed &= ~(1 << seat)
        frame.spent &= ~(1 << seat)


@compiled
def raid(game: Game, frame: Frame, move: int) -> None:
    raided = empty()
    for which in range(3):
        if move_cell(move, which) != NO_CELL:
            raided |= only(move_cell(move, which))
    for seat in range(game.players):
        lift(game, frame, seat, frame.seats[seat].own & raided)
    set_streak(frame, frame.turn, 0)


@inlined
def play_inline(game: Game, frame: Frame, move: int) -> None:
    """Make a legal move, in a loop that does little else."""
    seat, kind = frame.turn, move_kind(move)
    frame.revived &= ~(1 << seat)
    if kind == PLACE:
        place(game, frame, move_cell(move, 0), move_suit(move))
    elif kind == OUT and game.stuck == ELIMINATE:
        drop_out(game, frame)
    elif kind == OUT or kind == CLEAR:  # noqa: SIM109
        withdraw(game, frame, frame.seats[seat].own)
    elif kind == BACK:
        withdraw(game, frame, only(move_cell(move, 0)))
    elif kind != PASS:
        raid(game, frame, move)
    if game.last_seat_wins and frame.winner < 0:
        frame.winner = last_seat(game, frame)
    frame.turn = seat_after(game, frame, seat)


@compiled
def play(game: Game, frame: Frame, move: int) -> None:
    """Make a legal move."""
    play_inline(game, frame, move)
